// A matrix whose rows are cut into bands. Within a band each column holds one level, except in the
// rows that it lists. A sparse gene has this form, and keeps it when it is centred, has a trend
// taken out or is bent by a curve, so work and memory follow the values that are not zero.
// See R/design-bands.R.
#ifndef SCRIBE_BANDS_H
#define SCRIBE_BANDS_H

#include <Rinternals.h>

// Each `group` of adjacent columns lists the same rows.
typedef struct {
  int n_bands;
  int n_columns;
  int group;
  const int *bounds;    // band b is rows bounds[b] to bounds[b + 1] - 1, from 0
  const double *starts; // of each group in `rows`
  int *rows;
  double *levels;
  double *deviations; // from the level
} banded_matrix;

typedef struct {
  int n_bands;
  int n_listed;
  const int *bounds;
  int *rows;
  double *levels;
  double *deviations;
} banded_column;

banded_matrix bands_from_r(SEXP bands);

// An R object with these bounds, starts and rows, and room for its levels and deviations.
SEXP allocate_bands(SEXP bounds, SEXP starts, SEXP rows, int group);

// Likewise, with `group` columns for each column of `bands`, whose rows they share.
SEXP allocate_bands_like(SEXP bands, int group);

// Of bands from allocate_bands(): what each group's first column was divided by to make it.
double *band_units(SEXP bands);

banded_column band_column(const banded_matrix *matrix, int column);

// Whether the column's `entry` is one that it lists in `band` or before.
static inline int is_listed_by(const banded_column *column, const int entry, const int band) {
  return entry < column->n_listed && column->rows[entry] < column->bounds[band + 1];
}

#endif
