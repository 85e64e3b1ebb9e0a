// Randomised stability selection: how early each regulator enters each target's lasso path, over
// random halves of the samples with randomly weakened regulators.
#include "entry-points.h"
#include "hash.h"
#include "kernels.h"
#include "memory.h"
#include <math.h>

typedef struct {
  lasso_path path;
  double *shrink; // 1 / the length of each regulator
  double *x;      // the half's samples
  double *y;
  double *correlations; // [target][stride]
  int *order;
  double *tallies; // [weighting][target][regulator], then the signs' likewise
} selection_workspace;

typedef struct {
  int n_samples;
  int n_regulators;
  int n_targets;
  const double *x;
  const double *y;
  const int *excluded; // by target; NA for none
  double alpha;
  uint64_t seed;
  int n_steps;
  int n_weightings;
  const double *weights; // [weighting][step]
  selection_workspace *workspaces;
} selection_job;

static double *zeros(const size_t n) {
  return memset(allocate(n, sizeof(double)), 0, n * sizeof(double));
}

static lasso_path path_allocate(const int n_regulators, const int n_steps) {
  const size_t stride = (size_t)ceiling_ratio(n_regulators, LASSO_PADDING) * LASSO_PADDING;
  const int most_entries = min_int(n_steps, n_regulators);
  const int most_pivots = 2 * most_entries + 1;
  return (lasso_path){.n_regulators = n_regulators,
                      .stride = stride,
                      .most_entries = most_entries,
                      .gram = zeros(stride * n_regulators),
                      .penalties = zeros(stride),
                      .values = zeros(stride),
                      .slopes = zeros(stride),
                      .upper = zeros(stride),
                      .lower = zeros(stride),
                      .distances = zeros(stride),
                      .signs = allocate(stride, sizeof(int)),
                      .has_entered = allocate(stride, sizeof(int)),
                      .most_pivots = most_pivots,
                      .pivots = zeros(stride * most_pivots),
                      .reciprocals = zeros(most_pivots),
                      .factors = zeros(most_pivots),
                      .entries = allocate(most_entries, sizeof(int)),
                      .entry_signs = allocate(most_entries, sizeof(int))};
}

static size_t n_pairs(const selection_job *job) {
  return (size_t)job->n_regulators * job->n_targets;
}

static selection_workspace workspace_allocate(const selection_job *job, const size_t n) {
  const lasso_path path = path_allocate(job->n_regulators, job->n_steps);
  return (selection_workspace){.path = path,
                               .shrink = zeros(path.stride),
                               .x = allocate(n * job->n_regulators, sizeof(double)),
                               .y = allocate(n * job->n_targets, sizeof(double)),
                               .correlations = zeros(path.stride * job->n_targets),
                               .order = allocate(job->n_samples, sizeof(int)),
                               .tallies = zeros(n_pairs(job) * (job->n_weightings + 1))};
}

// Draws depend on the seed and their own number alone, and so not on threads or blocks.
static double uniform_draw(const uint64_t stream, const int number) {
  return (double)(hash_combine(stream, number) >> 11) * 0x1p-53;
}

static void shuffle(int *order, const int n, const uint64_t stream) {
  for (int i = 0; i < n; i++) {
    const int other = (int)(uniform_draw(stream, i) * (i + 1));
    order[i] = other < i ? order[other] : i;
    order[other] = i;
  }
}

static void take_rows(const double *from, const size_t n_rows, const size_t n_columns,
                      const int *rows, const size_t n, double *to) {
  for (size_t column = 0; column < n_columns; column++) {
    for (size_t i = 0; i < n; i++) {
      to[column * n + i] = from[column * n_rows + rows[i]];
    }
  }
}

// Fills the Gram matrix and the correlations, for regulators of unit length.
static void correlate(const selection_job *job, const selection_workspace *workspace,
                      const double *x, const double *y, const int n, task_runner *runner) {
  const lasso_path *const path = &workspace->path;
  const int p = job->n_regulators;
  const size_t stride = path->stride;
  memset(path->gram, 0, stride * p * sizeof(double));
  memset(workspace->correlations, 0, stride * job->n_targets * sizeof(double));
  kernels()->multiply_tile(&(product_tile){x, x, n, p, p, path->gram, stride}, runner);
  kernels()->multiply_tile(
      &(product_tile){x, y, n, p, job->n_targets, workspace->correlations, stride}, runner);
  for (int i = 0; i < p; i++) {
    const double squares = path->gram[i * stride + i];
    workspace->shrink[i] = path->penalties[i] = isnormal(squares) ? 1 / sqrt(squares) : 0;
  }
  for (int j = 0; j < p; j++) {
    for (int i = 0; i < p; i++) {
      path->gram[j * stride + i] *= workspace->shrink[i] * workspace->shrink[j];
    }
  }
}

static void follow_target(selection_workspace *workspace, const int target, const int excluded,
                          task_runner *runner) {
  lasso_path *const path = &workspace->path;
  for (size_t i = 0; i < path->stride; i++) {
    path->values[i] = workspace->correlations[target * path->stride + i] * workspace->shrink[i];
  }
  kernels()->follow_path(path, excluded, runner);
}

static void tally_entries(const selection_job *job, const lasso_path *path, double *tallies) {
  for (int step = 0; step < path->n_entries; step++) {
    double *tally = tallies + path->entries[step];
    for (size_t weighting = 0; weighting < (size_t)job->n_weightings; weighting++) {
      *tally += job->weights[weighting * job->n_steps + step];
      tally += n_pairs(job);
    }
    *tally += job->weights[step] * path->entry_signs[step];
  }
}

// Fits 2s and 2s + 1 take the two halves of split s.
static void fit_half(void *data, const int fit, const int thread, task_runner *runner) {
  const selection_job *const job = data;
  selection_workspace *const workspace = &job->workspaces[thread];
  shuffle(workspace->order, job->n_samples, hash_combine(job->seed, fit / 2));
  const int *const rows = workspace->order + (fit % 2 == 0 ? 0 : job->n_samples / 2);
  const int n = (job->n_samples + fit % 2) / 2;
  take_rows(job->x, job->n_samples, job->n_regulators, rows, n, workspace->x);
  take_rows(job->y, job->n_samples, job->n_targets, rows, n, workspace->y);
  correlate(job, workspace, workspace->x, workspace->y, n, runner);
  // Multiplying a regulator by a draw is dividing its penalty by it.
  const uint64_t stream = hash_combine(~job->seed, fit);
  for (int i = 0; i < job->n_regulators; i++) {
    workspace->path.penalties[i] /= 1 - (1 - job->alpha) * uniform_draw(stream, i);
  }
  for (int target = 0; target < job->n_targets; target++) {
    if (target % 16 == 0 && !keep_going_at(runner, (double)target / job->n_targets)) {
      return;
    }
    const int excluded = job->excluded[target];
    follow_target(workspace, target, excluded == NA_INTEGER ? NO_REGULATOR : excluded - 1, runner);
    tally_entries(job, &workspace->path, workspace->tallies + (size_t)target * job->n_regulators);
  }
}

static selection_job job_from_r(SEXP x, SEXP y, const int n_steps) {
  return (selection_job){.n_samples = Rf_nrows(x),
                         .n_regulators = Rf_ncols(x),
                         .n_targets = Rf_ncols(y),
                         .x = REAL_RO(x),
                         .y = REAL_RO(y),
                         .n_steps = n_steps};
}

// Returns a column for each weighting, with the summed weight of each pair's entries, and one with
// the first weighting signed. Weights are whole numbers, so sums are exact in any order.
SEXP scribe_stability_selection(SEXP x, SEXP y, SEXP excluded, SEXP weights, SEXP n_fits,
                                SEXP alpha, SEXP seed, SEXP threads, SEXP progress) {
  selection_job job = job_from_r(x, y, Rf_nrows(weights));
  job.excluded = INTEGER_RO(excluded);
  job.alpha = Rf_asReal(alpha);
  job.seed = hash_combine(0, Rf_asInteger(seed));
  job.n_weightings = Rf_ncols(weights);
  job.weights = REAL_RO(weights);
  const int team = usable_threads(Rf_asInteger(threads), Rf_asInteger(n_fits));
  job.workspaces = allocate(team, sizeof *job.workspaces);
  for (int thread = 0; thread < team; thread++) {
    job.workspaces[thread] = workspace_allocate(&job, ceiling_ratio(job.n_samples, 2));
  }
  run_tasks(fit_half, &job, Rf_asInteger(n_fits), team, progress);

  SEXP result = Rf_allocMatrix(REALSXP, (int)n_pairs(&job), job.n_weightings + 1);
  double *const totals = REAL(result);
  for (R_xlen_t i = 0; i < Rf_xlength(result); i++) {
    totals[i] = 0;
    for (int thread = 0; thread < team; thread++) {
      totals[i] += job.workspaces[thread].tallies[i];
    }
  }
  return result;
}

static void fit_whole(void *data, const int task, const int thread, task_runner *runner) {
  const selection_job *const job = data;
  correlate(job, &job->workspaces[thread], job->x, job->y, job->n_samples, runner);
  follow_target(&job->workspaces[thread], task, NO_REGULATOR, runner);
}

// One path on all samples, as signed regulator numbers in their order of entry.
SEXP scribe_lasso_entries(SEXP x, SEXP y, SEXP n_steps) {
  selection_job job = job_from_r(x, y, Rf_asInteger(n_steps));
  selection_workspace workspace = workspace_allocate(&job, 0);
  job.workspaces = &workspace;
  run_tasks(fit_whole, &job, 1, 1, R_NilValue);
  SEXP entries = Rf_allocVector(INTSXP, workspace.path.n_entries);
  for (int step = 0; step < workspace.path.n_entries; step++) {
    INTEGER(entries)[step] = (workspace.path.entries[step] + 1) * workspace.path.entry_signs[step];
  }
  return entries;
}
