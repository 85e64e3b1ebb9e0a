#include "entry-points.h"
#include "memory.h"
#include <R_ext/Utils.h>

// Row i of the result is the mean of rows first[i] to last[i] of `values`.
SEXP scribe_window_means(SEXP values, SEXP first, SEXP last) {
  const size_t n_rows = Rf_nrows(values);
  const size_t n_windows = Rf_length(first);
  const int *const starts = INTEGER_RO(first);
  const int *const ends = INTEGER_RO(last);
  double *const totals = allocate(n_rows + 1, sizeof *totals);
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, Rf_length(first), Rf_ncols(values)));
  for (int column = 0; column < Rf_ncols(values); column++) {
    R_CheckUserInterrupt();
    const double *const rows = REAL_RO(values) + column * n_rows;
    double *const means = REAL(result) + column * n_windows;
    totals[0] = 0;
    for (size_t row = 0; row < n_rows; row++) {
      totals[row + 1] = totals[row] + rows[row];
    }
    for (size_t i = 0; i < n_windows; i++) {
      means[i] = (totals[ends[i]] - totals[starts[i] - 1]) / (ends[i] - starts[i] + 1);
    }
  }
  UNPROTECT(1);
  return result;
}
