// Context likelihood of relatedness: how far a score stands out in its row and in its column.
// Scores fill a matrix of the given shape, or else `pairs` gives their places in one, from 1.
#include "entry-points.h"
#include <R_ext/Utils.h>
#include <math.h>
#include <string.h>

// Welford's running moments, under which equal scores have a spread of exactly 0.
typedef struct {
  double count;
  double mean;
  double squares;
} moments;

typedef struct {
  const double *pairs;
  size_t n_rows;
  size_t row;
  size_t column;
} place;

static place first_place(SEXP pairs, SEXP shape) {
  return (place){.pairs = Rf_isNull(pairs) ? NULL : REAL_RO(pairs),
                 .n_rows = INTEGER_ELT(shape, 0)};
}

// Scores must be visited in turn.
static inline void visit(place *at, const R_xlen_t score) {
  if (at->pairs != NULL) {
    at->row = ((size_t)at->pairs[score] - 1) % at->n_rows;
    at->column = ((size_t)at->pairs[score] - 1) / at->n_rows;
  } else if (score > 0 && ++at->row == at->n_rows) {
    at->row = 0;
    at->column++;
    R_CheckUserInterrupt();
  }
}

static void observe(moments *line, const double score) {
  const double step = score - line->mean;
  line->mean += step / ++line->count;
  line->squares += step * (score - line->mean);
}

static double squared_excess(const moments *line, const double score) {
  const double excess = score - line->mean;
  return excess > 0 && line->squares > 0 ? excess * excess * (line->count - 1) / line->squares : 0;
}

// A column of moments for each row, and then for each column.
SEXP scribe_line_moments(SEXP scores, SEXP pairs, SEXP shape) {
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, 3, INTEGER_ELT(shape, 0) + INTEGER_ELT(shape, 1)));
  moments *const lines = (moments *)REAL(result);
  for (int line = 0; line < Rf_ncols(result); line++) {
    lines[line] = (moments){0};
  }
  const double *const values = REAL_RO(scores);
  place at = first_place(pairs, shape);
  for (R_xlen_t i = 0, n = Rf_xlength(scores); i < n; i++) {
    visit(&at, i);
    if (!isnan(values[i])) {
      observe(&lines[at.row], values[i]);
      observe(&lines[at.n_rows + at.column], values[i]);
    }
  }
  UNPROTECT(1);
  return result;
}

SEXP scribe_clr(SEXP scores, SEXP pairs, SEXP shape, SEXP line_moments) {
  const moments *const lines = (const moments *)REAL_RO(line_moments);
  SEXP result = PROTECT(Rf_duplicate(scores));
  double *const values = REAL(result);
  place at = first_place(pairs, shape);
  for (R_xlen_t i = 0, n = Rf_xlength(scores); i < n; i++) {
    visit(&at, i);
    values[i] = isnan(values[i]) ? NA_REAL
                                 : sqrt(squared_excess(&lines[at.row], values[i]) +
                                        squared_excess(&lines[at.n_rows + at.column], values[i])) /
                                       2;
  }
  UNPROTECT(1);
  return result;
}
