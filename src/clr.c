// Context likelihood of relatedness: how far a score stands out in its row and in its column.
#include "entry-points.h"
#include "memory.h"
#include <R_ext/Utils.h>
#include <math.h>
#include <string.h>

// Welford's running moments, under which equal scores have a spread of exactly 0.
typedef struct {
  double count;
  double mean;
  double squares;
} moments;

static void observe(moments *line, const double score) {
  const double step = score - line->mean;
  line->mean += step / ++line->count;
  line->squares += step * (score - line->mean);
}

static double squared_excess(const moments *line, const double score) {
  const double excess = score - line->mean;
  return excess > 0 && line->squares > 0 ? excess * excess * (line->count - 1) / line->squares : 0;
}

SEXP scribe_clr(SEXP scores) {
  const size_t n_rows = Rf_nrows(scores);
  const size_t n_columns = Rf_ncols(scores);
  moments *const rows = allocate(n_rows + n_columns, sizeof *rows);
  moments *const columns = rows + n_rows;
  memset(rows, 0, (n_rows + n_columns) * sizeof *rows);
  SEXP result = PROTECT(Rf_duplicate(scores));
  double *const values = REAL(result);

  for (size_t j = 0; j < n_columns; j++) {
    R_CheckUserInterrupt();
    for (size_t i = 0; i < n_rows; i++) {
      if (!isnan(values[j * n_rows + i])) {
        observe(&rows[i], values[j * n_rows + i]);
        observe(&columns[j], values[j * n_rows + i]);
      }
    }
  }
  for (size_t j = 0; j < n_columns; j++) {
    R_CheckUserInterrupt();
    for (size_t i = 0; i < n_rows; i++) {
      double *const score = &values[j * n_rows + i];
      *score =
          isnan(*score)
              ? NA_REAL
              : sqrt(squared_excess(&rows[i], *score) + squared_excess(&columns[j], *score)) / 2;
    }
  }
  UNPROTECT(1);
  return result;
}
