// Steps on the whole of the input, which in R or Matrix would each make several copies of it.
#include "entry-points.h"
#include "expression.h"
#include "memory.h"
#include <R_ext/Utils.h>
#include <math.h>

SEXP scribe_are_whole(SEXP numbers) {
  const double *const values = REAL_RO(numbers);
  const R_xlen_t n = Rf_xlength(numbers);
  R_xlen_t i = 0;
  while (i < n && values[i] == floor(values[i])) {
    i++;
  }
  return Rf_ScalarLogical(i == n);
}

// The stored values of log(1 + expression / sizes).
SEXP scribe_log_counts(SEXP expression, SEXP cell_sizes) {
  const expression_matrix matrix = expression_from_r(expression);
  const double *const sizes = REAL_RO(cell_sizes);
  SEXP result = PROTECT(Rf_allocVector(REALSXP, matrix.gene_starts == NULL
                                                    ? Rf_xlength(expression)
                                                    : matrix.gene_starts[matrix.n_genes]));
  double *logs = REAL(result);
  for (int gene = 0; gene < matrix.n_genes; gene++) {
    R_CheckUserInterrupt();
    const double *values = NULL;
    const int *cells = NULL;
    const int n = stored_gene(&matrix, gene, &values, &cells);
    for (int i = 0; i < n; i++) {
      *logs++ = log1p(values[i] / sizes[cells == NULL ? i : cells[i]]);
    }
  }
  UNPROTECT(1);
  return result;
}

// The slots of t(x), for a dgCMatrix x.
SEXP scribe_transpose(SEXP x) {
  const expression_matrix matrix = expression_from_r(x);
  const int n_rows = matrix.n_cells;
  SEXP slots = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"p", "i", "x", ""}));
  int *const starts = INTEGER(SET_VECTOR_ELT(slots, 0, Rf_allocVector(INTSXP, n_rows + 1)));
  memset(starts, 0, ((size_t)n_rows + 1) * sizeof *starts);
  const double *values = NULL;
  const int *rows = NULL;
  for (int column = 0; column < matrix.n_genes; column++) {
    const int n = stored_gene(&matrix, column, &values, &rows);
    for (int i = 0; i < n; i++) {
      starts[rows[i] + 1]++;
    }
  }
  int *const next = allocate(n_rows, sizeof *next);
  for (int row = 0; row < n_rows; row++) {
    next[row] = starts[row];
    starts[row + 1] += starts[row];
  }
  int *const places = INTEGER(SET_VECTOR_ELT(slots, 1, Rf_allocVector(INTSXP, starts[n_rows])));
  double *const moved = REAL(SET_VECTOR_ELT(slots, 2, Rf_allocVector(REALSXP, starts[n_rows])));
  for (int column = 0; column < matrix.n_genes; column++) {
    R_CheckUserInterrupt();
    const int n = stored_gene(&matrix, column, &values, &rows);
    for (int i = 0; i < n; i++) {
      places[next[rows[i]]] = column;
      moved[next[rows[i]]++] = values[i];
    }
  }
  UNPROTECT(1);
  return slots;
}
