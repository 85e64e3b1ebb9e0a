// How far logs of counts follow a gene's true level; see count_response() in R.
#include "entry-points.h"
#include "expression.h"
#include <float.h>
#include <math.h>

// The least value above 0 in each cell, or infinity.
SEXP scribe_least_values(SEXP expression) {
  const expression_matrix matrix = expression_from_r(expression);
  SEXP result = PROTECT(Rf_allocVector(REALSXP, matrix.n_cells));
  double *const least = REAL(result);
  for (int cell = 0; cell < matrix.n_cells; cell++) {
    least[cell] = INFINITY;
  }
  for (int gene = 0; gene < matrix.n_genes; gene++) {
    const double *values = NULL;
    const int *cells = NULL;
    const int n_stored = stored_gene(&matrix, gene, &values, &cells);
    for (int i = 0; i < n_stored; i++) {
      double *const its = least + (cells != NULL ? cells[i] : i);
      *its = values[i] > 0 && values[i] < *its ? values[i] : *its;
    }
  }
  UNPROTECT(1);
  return result;
}

// `one_count` is what a single count comes to in each cell before its log is taken. Gives each
// gene's total over the cells that are used.
SEXP scribe_count_responses(SEXP expression, SEXP genes, SEXP one_count, SEXP is_used) {
  const expression_matrix matrix = expression_from_r(expression);
  const double *const steps = REAL_RO(one_count);
  const int *const used = LOGICAL_RO(is_used);
  SEXP result = PROTECT(Rf_allocVector(REALSXP, Rf_length(genes)));
  for (int index = 0; index < Rf_length(genes); index++) {
    const double *values = NULL;
    const int *cells = NULL;
    const int n_stored = stored_gene(&matrix, INTEGER_ELT(genes, index) - 1, &values, &cells);
    double total = 0;
    for (int i = 0; i < n_stored; i++) {
      const int cell = cells != NULL ? cells[i] : i;
      if (used[cell] && values[i] > 0) {
        const double level = expm1(values[i]);
        // FPKM has values so small that a step is none.
        const double step = fmax(steps[cell] / (1 + level), DBL_EPSILON);
        total -= level / (1 + level) * log1p(-step) / step;
      }
    }
    REAL(result)[index] = total;
  }
  UNPROTECT(1);
  return result;
}
