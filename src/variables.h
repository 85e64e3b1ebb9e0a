// The samples that the nearest-neighbour estimators see: centred, scaled, in single precision.
#ifndef SCRIBE_VARIABLES_H
#define SCRIBE_VARIABLES_H

#include <Rinternals.h>
#include <stdbool.h>

typedef struct {
  int n_samples;
  int n_variables;
  float *values; // one variable after another
  double *units; // the original size of one unit of each variable; 0 for a constant
} variable_table;

// `sources` is a list of list(matrix, genes, cells), all with as many cells. Their genes become
// the variables, in order. Without `scale`, all variables share one unit.
variable_table read_variables(SEXP sources, bool scale, int threads);

static inline const float *variable(const variable_table *table, const int index) {
  return table->values + (size_t)index * table->n_samples;
}

static inline bool is_constant(const variable_table *table, const int index) {
  return table->units[index] == 0;
}

#endif
