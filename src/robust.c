// For test_edges(): the variance of the sum of a residual times a column, once the covariates are
// taken out of that column, without assuming that samples are alike or independent.
#include "entry-points.h"
#include "memory.h"
#include "threads.h"
#include <math.h>

typedef struct {
  int n_samples;
  const double *columns;
  const int *chosen;
  int n_covariates;
  const double *basis;
  const double *slopes; // [chosen column][covariate]
  const double *residual;
  int n_stretches;
  const int *stretches; // of each sample, from 1
  double *scratch;
  double *result;
} robust_job;

// From the sums over stretches of time. The column's own effect is taken out, since few stretches
// would take it for noise, and the jackknife's correction makes up for that.
static double stretch_variance(const robust_job *job, const double *left, double *scratch) {
  double *const squares = memset(scratch, 0, 2 * (size_t)job->n_stretches * sizeof *scratch);
  double *const sums = squares + job->n_stretches;
  double all_squares = 0;
  double all_sums = 0;
  for (int i = 0; i < job->n_samples;) {
    const int stretch = job->stretches[i];
    double square = 0;
    double sum = 0;
    for (; i < job->n_samples && job->stretches[i] == stretch; i++) {
      square += left[i] * left[i];
      sum += left[i] * job->residual[i];
    }
    squares[stretch - 1] += square;
    sums[stretch - 1] += sum;
    all_squares += square;
    all_sums += sum;
  }
  double variance = 0;
  for (int stretch = 0; stretch < job->n_stretches; stretch++) {
    const double leverage = squares[stretch] / all_squares;
    const double deleted = (sums[stretch] - leverage * all_sums) / fmax(1 - leverage, 1e-3);
    variance += deleted * deleted;
  }
  return variance;
}

static void estimate(void *data, const int index, const int thread, task_runner *runner) {
  (void)runner;
  const robust_job *const job = data;
  const size_t n = job->n_samples;
  double *const left = job->scratch + thread * (n + 2 * (size_t)job->n_stretches);
  const double *const column = job->columns + (job->chosen[index] - 1) * n;
  const double *const slopes = job->slopes + (size_t)index * job->n_covariates;
  double white = 0;
  for (size_t i = 0; i < n; i++) {
    double value = column[i];
    for (int covariate = 0; covariate < job->n_covariates; covariate++) {
      value -= slopes[covariate] * job->basis[covariate * n + i];
    }
    left[i] = value;
    white += value * value * job->residual[i] * job->residual[i];
  }
  job->result[2 * (size_t)index] = white;
  job->result[2 * (size_t)index + 1] =
      job->n_stretches > 0 ? stretch_variance(job, left, left + n) : 0;
}

// White's estimate and that from stretches, for each of the `chosen` columns.
SEXP scribe_robust_variances(SEXP columns, SEXP chosen, SEXP basis, SEXP slopes, SEXP residual,
                             SEXP stretches, SEXP threads) {
  robust_job job = {.n_samples = Rf_nrows(columns),
                    .columns = REAL_RO(columns),
                    .chosen = INTEGER_RO(chosen),
                    .n_covariates = Rf_ncols(basis),
                    .basis = REAL_RO(basis),
                    .slopes = REAL_RO(slopes),
                    .residual = REAL_RO(residual),
                    .stretches = INTEGER_RO(stretches)};
  for (int i = 0; i < Rf_length(stretches); i++) {
    job.n_stretches = max_int(job.n_stretches, job.stretches[i]);
  }
  const int team = usable_threads(Rf_asInteger(threads), Rf_length(chosen));
  job.scratch = allocate(team * (job.n_samples + 2 * (size_t)job.n_stretches), sizeof(double));
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, 2, Rf_length(chosen)));
  job.result = REAL(result);
  run_tasks(estimate, &job, Rf_length(chosen), team, R_NilValue);
  UNPROTECT(1);
  return result;
}
