// A tile of t(a) %*% b. R's own BLAS is often the reference one, which is some ten times slower,
// uses one thread and cannot be interrupted.
#ifndef SCRIBE_KERNEL_PRODUCT_H
#define SCRIBE_KERNEL_PRODUCT_H

#include "bands.h"
#include "memory.h"
#include "product.h"
#include "simd.h"

enum { A_STEP = 4, B_STEP = 3, ROWS_IN_CACHE = 512 };

// All products of A_STEP columns with B_STEP others, kept in registers.
INLINE void multiply_columns(const double *const *a, const double *const *b, const int n_rows,
                             double products[A_STEP][B_STEP]) {
  doubles sums[A_STEP][B_STEP] = {0};
  int row = 0;
  for (; row + DOUBLE_LANES <= n_rows; row += DOUBLE_LANES) {
#pragma GCC unroll 12
    for (int pair = 0; pair < A_STEP * B_STEP; pair++) {
      const int i = pair / B_STEP;
      const int j = pair % B_STEP;
      sums[i][j] += *(const doubles *)(a[i] + row) * *(const doubles *)(b[j] + row);
    }
  }
#pragma GCC unroll 12
  for (int pair = 0; pair < A_STEP * B_STEP; pair++) {
    const int i = pair / B_STEP;
    const int j = pair % B_STEP;
    double sum = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < DOUBLE_LANES; lane++) {
      sum += sums[i][j][lane];
    }
    for (int rest = row; rest < n_rows; rest++) {
      sum += a[i][rest] * b[j][rest];
    }
    products[i][j] = sum;
  }
}

// Past the tile's edge its last column stands in, and those products are not stored.
INLINE void point_at_columns(const double **columns, const int n, const double *first,
                             const size_t stride, const int available) {
  for (int i = 0; i < n; i++) {
    columns[i] = first + min_int(i, available - 1) * stride;
  }
}

KERNEL void multiply_tile(const product_tile *tile, task_runner *runner) {
  const size_t stride = tile->n_rows;
  for (int row = 0; row < tile->n_rows && keep_going(runner); row += ROWS_IN_CACHE) {
    for (int j = 0; j < tile->b_width; j += B_STEP) {
      const double *b[B_STEP];
      point_at_columns(b, B_STEP, tile->b + j * stride + row, stride, tile->b_width - j);
      for (int i = 0; i < tile->a_width; i += A_STEP) {
        const double *a[A_STEP];
        point_at_columns(a, A_STEP, tile->a + i * stride + row, stride, tile->a_width - i);
        double products[A_STEP][B_STEP];
        multiply_columns(a, b, min_int(ROWS_IN_CACHE, tile->n_rows - row), products);
        for (int dj = 0; dj < min_int(B_STEP, tile->b_width - j); dj++) {
          for (int di = 0; di < min_int(A_STEP, tile->a_width - i); di++) {
            tile->result[(j + dj) * tile->result_stride + i + di] += products[di][dj];
          }
        }
      }
    }
  }
}

// Adds to `sums` each row of the tile, which holds rows `start` to `end` - 1, times the column's
// deviation there. Takes entries from `first` on, and returns the one after the last.
KERNEL int add_rows(const double *tile, const int start, const int end, const banded_column *column,
                    const int first, double *sums) {
  enum { VECTORS = 8 };
  int entry = first;
  for (int lane = 0; lane < ROW_WIDTH; lane += VECTORS * DOUBLE_LANES) {
    doubles partial[VECTORS] = {0};
    for (entry = first; entry < column->n_listed && column->rows[entry] < end; entry++) {
      const doubles *const row =
          (const doubles *)(tile + (size_t)(column->rows[entry] - start) * ROW_WIDTH + lane);
#pragma GCC unroll 8
      for (int i = 0; i < VECTORS; i++) {
        partial[i] += row[i] * column->deviations[entry];
      }
    }
#pragma GCC unroll 8
    for (int i = 0; i < VECTORS; i++) {
      ((doubles *)(sums + lane))[i] += partial[i];
    }
  }
  return entry;
}

#endif
