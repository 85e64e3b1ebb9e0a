// Expands each column into the basis of an additive model: the column itself, then half-waves of a
// cosine across its range. Wave k has a standard deviation of 1 / k, so that a ridge penalty
// favours smooth curves, as a smoothing spline's does.
#include "entry-points.h"
#include "memory.h"
#include "threads.h"
#include <R_ext/Constants.h>
#include <R_ext/Utils.h>
#include <math.h>
#include <string.h>

// Columns come from standardised genes, so a spread below this is only rounding.
static const double LEAST_SPREAD = 1e-8;
// The waves leave out this share of each tail, so that outliers do not stretch them.
static const double TAIL = 0.005;

typedef struct {
  const double *columns;
  int n;
  int n_bases;
  double *result;
} basis_job;

static void set_spread(double *values, const int n, const double wanted) {
  double mean = 0;
  for (int i = 0; i < n; i++) {
    mean += values[i];
  }
  mean /= n;
  double squares = 0;
  for (int i = 0; i < n; i++) {
    squares += (values[i] - mean) * (values[i] - mean);
  }
  const double spread = sqrt(squares / n);
  const double stretch = spread > LEAST_SPREAD ? wanted / spread : 0;
  for (int i = 0; i < n; i++) {
    values[i] = (values[i] - mean) * stretch;
  }
}

static void fill_waves(const double *values, const int n, const int n_waves, double *waves) {
  const int tail = (int)(TAIL * n);
  memcpy(waves, values, n * sizeof *waves);
  rPsort(waves, n, tail);
  const double low = waves[tail];
  rPsort(waves, n, n - 1 - tail);
  const double range = waves[n - 1 - tail] - low;
  const double stretch = range > LEAST_SPREAD ? M_PI / range : 0;
  for (int i = 0; i < n; i++) {
    const double angle = (values[i] - low) * stretch;
    const double first = angle <= 0 ? 1 : angle >= M_PI ? -1 : cos(angle);
    double previous = 1;
    double current = first;
    for (int wave = 0; wave < n_waves; wave++) {
      waves[(size_t)wave * n + i] = current;
      const double next = 2 * first * current - previous;
      previous = current;
      current = next;
    }
  }
  for (int wave = 0; wave < n_waves; wave++) {
    set_spread(waves + (size_t)wave * n, n, 1.0 / (wave + 1));
  }
}

static void expand(void *data, const int column, const int thread, task_runner *runner) {
  (void)thread;
  (void)runner;
  const basis_job *const job = data;
  const size_t n = job->n;
  double *const bases = job->result + column * n * job->n_bases;
  memcpy(bases, job->columns + column * n, n * sizeof *bases);
  set_spread(bases, job->n, 1);
  if (job->n_bases > 1) {
    fill_waves(bases, job->n, job->n_bases - 1, bases + n);
  }
}

SEXP scribe_additive_basis(SEXP columns, SEXP n_bases, SEXP threads) {
  basis_job job = {
      .columns = REAL_RO(columns), .n = Rf_nrows(columns), .n_bases = Rf_asInteger(n_bases)};
  const int n_columns = Rf_ncols(columns);
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, job.n, n_columns * job.n_bases));
  job.result = REAL(result);
  run_tasks(expand, &job, n_columns, usable_threads(Rf_asInteger(threads), n_columns), R_NilValue);
  UNPROTECT(1);
  return result;
}
