// t(a) %*% b, cut into tiles for the threads.
#include "product.h"

#include "entry-points.h"
#include "kernels.h"
#include "memory.h"

enum { TILE = 96 };

typedef struct {
  product_tile whole;
  bool is_symmetric;
} product_job;

static void multiply(void *data, const int task, const int thread, task_runner *runner) {
  (void)thread;
  const product_job *const job = data;
  product_tile tile = job->whole;
  const int i = task % ceiling_ratio(tile.a_width, TILE) * TILE;
  const int j = task / ceiling_ratio(tile.a_width, TILE) * TILE;
  if (job->is_symmetric && i > j) {
    return;
  }
  tile.a += (size_t)i * tile.n_rows;
  tile.b += (size_t)j * tile.n_rows;
  tile.a_width = min_int(TILE, tile.a_width - i);
  tile.b_width = min_int(TILE, tile.b_width - j);
  tile.result += j * tile.result_stride + i;
  kernels()->multiply_tile(&tile, runner);
  if (job->is_symmetric && i < j) {
    double *const mirror = job->whole.result + i * tile.result_stride + j;
    for (int row = 0; row < tile.a_width; row++) {
      for (int column = 0; column < tile.b_width; column++) {
        mirror[row * tile.result_stride + column] = tile.result[column * tile.result_stride + row];
      }
    }
  }
}

SEXP scribe_cross_product(SEXP a, SEXP b, SEXP threads, SEXP progress) {
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, Rf_ncols(a), Rf_ncols(b)));
  memset(REAL(result), 0, Rf_xlength(result) * sizeof(double));
  product_job job = {.whole = {.a = REAL_RO(a),
                               .b = REAL_RO(b),
                               .n_rows = Rf_nrows(a),
                               .a_width = Rf_ncols(a),
                               .b_width = Rf_ncols(b),
                               .result = REAL(result),
                               .result_stride = Rf_ncols(a)},
                     .is_symmetric = a == b};
  const int n_tasks = ceiling_ratio(Rf_ncols(a), TILE) * ceiling_ratio(Rf_ncols(b), TILE);
  run_tasks(multiply, &job, n_tasks, usable_threads(Rf_asInteger(threads), n_tasks), progress);
  UNPROTECT(1);
  return result;
}
