// The order in which regulators enter the lasso path, given their Gram matrix.
#ifndef SCRIBE_LASSO_H
#define SCRIBE_LASSO_H

#include <stddef.h>

enum { NO_REGULATOR = -1, LASSO_PADDING = 8 };

// Arrays by regulator have `stride` entries: whole vectors, of which the spare ones are 0.
typedef struct {
  int n_regulators;
  size_t stride;
  int most_entries;
  // Regulators are scaled to unit length, and each one's penalty makes up for it. A penalty of 0
  // keeps a regulator out.
  double *gram;
  double *penalties;

  // By regulator. While it is in the model `values` is its coefficient, and otherwise its
  // correlation with the residual; `slopes` is how that moves as lambda falls.
  double *values;
  double *slopes;
  // A value may lie between -lambda * lower and lambda * upper; -infinity means no bound.
  double *upper;
  double *lower;
  double *distances;
  int *signs; // of the coefficient, or 0 when out of the model
  int *has_entered;

  // The swept Gram matrix is `gram` less the sum of pivot[t] pivot[t]' reciprocals[t].
  int n_pivots;
  int most_pivots;
  double *pivots;
  double *reciprocals;
  double *factors;

  int n_entries;
  int *entries;
  int *entry_signs;
} lasso_path;

#endif
