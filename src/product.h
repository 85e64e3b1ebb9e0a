#ifndef SCRIBE_PRODUCT_H
#define SCRIBE_PRODUCT_H

#include "threads.h"
#include <stddef.h>

// Adds t(a) %*% b, for some columns of each, to `result`.
// The columns in a tile of a banded matrix.
enum { ROW_WIDTH = 64 };

typedef struct {
  const double *a;
  const double *b;
  int n_rows;
  int a_width;
  int b_width;
  double *result;
  size_t result_stride;
} product_tile;

#endif
