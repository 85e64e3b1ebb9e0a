// GRISLI's velocity of a cell is a weighted sum of all cells of its lineage; this finds the
// weights.
#include "entry-points.h"
#include "threads.h"
#include <math.h>

typedef struct {
  int n;
  const double *times;    // ascending, in units of the time bandwidth
  const double *norms;    // squared, in units of the space bandwidth
  const double *products; // of every cell with each cell of the block
  const int *block;
  double *weights;
} velocity_job;

// The kernel's shares of the finite differences to cells start..end. With many genes the kernel
// underflows, so it is taken relative to its largest exponent.
static double weigh_side(const velocity_job *job, const int cell, const double *products,
                         const int start, const int end, const double share, double *weights) {
  double largest = -INFINITY;
  for (int other = start; other < end; other++) {
    const double lag = job->times[other] - job->times[cell];
    weights[other] = products[other] - (job->norms[other] + lag * lag) / 2;
    largest = weights[other] > largest ? weights[other] : largest;
  }
  double total = 0;
  for (int other = start; other < end; other++) {
    const double lag = job->times[other] - job->times[cell];
    const double exponent = weights[other] - largest;
    weights[other] = exponent > -200 ? lag * exp(exponent) : 0;
    total += lag * weights[other];
  }
  double sum = 0;
  const double stretch = total > 0 ? share / total : 0;
  for (int other = start; other < end; other++) {
    weights[other] *= stretch;
    sum += weights[other];
  }
  return sum;
}

static void weigh_cell(void *data, const int column, const int thread, task_runner *runner) {
  (void)thread;
  (void)runner;
  const velocity_job *const job = data;
  const int cell = job->block[column] - 1;
  const double *const products = job->products + (size_t)column * job->n;
  double *const weights = job->weights + (size_t)column * job->n;
  int n_earlier = 0;
  int first_later = 0;
  for (int other = 0; other < job->n; other++) {
    n_earlier += job->times[other] < job->times[cell];
    first_later += job->times[other] <= job->times[cell];
    weights[other] = 0;
  }
  const double share = n_earlier > 0 && first_later < job->n ? 0.5 : 1;
  weights[cell] = -weigh_side(job, cell, products, 0, n_earlier, share, weights) -
                  weigh_side(job, cell, products, first_later, job->n, share, weights);
}

SEXP scribe_velocity_weights(SEXP products, SEXP norms, SEXP times, SEXP block, SEXP threads) {
  const int n_block = Rf_length(block);
  SEXP weights = PROTECT(Rf_allocMatrix(REALSXP, Rf_length(times), n_block));
  velocity_job job = {.n = Rf_length(times),
                      .times = REAL_RO(times),
                      .norms = REAL_RO(norms),
                      .products = REAL_RO(products),
                      .block = INTEGER_RO(block),
                      .weights = REAL(weights)};
  run_tasks(weigh_cell, &job, n_block, usable_threads(Rf_asInteger(threads), n_block), R_NilValue);
  UNPROTECT(1);
  return weights;
}
