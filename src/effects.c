// Each target's slopes on a few candidate regulators, by a ridge regression that learns which of
// them matter: after each fit, a candidate's penalty falls with its share of the evidence.
// All products are of standardised columns, over the number of samples.
#include "entry-points.h"
#include "memory.h"
#include "threads.h"
#include <math.h>

// These keep the matrix regular when a gene is constant, or a candidate has been given up.
static const double LEAST_VARIANCE = 1e-6;
static const double OWN_PENALTY = 1e-6;

typedef struct {
  int n_regulators;
  int n_candidates;
  int n_rounds;
  double n_samples;
  const double *gram;
  const int *candidates;   // [target][candidate], then zeros
  const double *variances; // likewise, before any fit
  const double *response;  // [target][regulator]
  const double *own;       // likewise for the target's own level, or NULL
  const double *among;     // [target]: own with itself, own with response, response with itself
  double *scratch;
  double *slopes;
  double *own_slopes;
  double *driven; // the spread of what the candidates add up to
} effect_job;

// The candidates of one target, and then its own level if that is in the model.
typedef struct {
  int n_chosen;
  int n;
  double *gram;
  double *inverse;
  double *crossed;
  double *slopes;
  double *evidence;
  double *variances;
} target_model;

static size_t scratch_size(const int n_candidates) {
  const size_t n = n_candidates + 1;
  return 2 * n * n + 4 * n;
}

static target_model gather_model(const effect_job *job, const size_t target, double *scratch) {
  const int *const chosen = job->candidates + target * job->n_candidates;
  int k = 0;
  while (k < job->n_candidates && chosen[k] > 0) {
    k++;
  }
  const size_t n = k + (job->own != NULL);
  double *const vectors = scratch + 2 * n * n;
  const target_model model = {.n_chosen = k,
                              .n = (int)n,
                              .gram = scratch,
                              .inverse = scratch + n * n,
                              .crossed = vectors,
                              .slopes = vectors + n,
                              .evidence = vectors + 2 * n,
                              .variances = vectors + 3 * n};
  const size_t p = job->n_regulators;
  for (int a = 0; a < k; a++) {
    for (int b = 0; b < k; b++) {
      model.gram[a * n + b] = job->gram[(chosen[a] - 1) * p + chosen[b] - 1];
    }
    model.crossed[a] = job->response[target * p + chosen[a] - 1];
    model.variances[a] = job->variances[target * job->n_candidates + a];
    if (job->own != NULL) {
      model.gram[a * n + k] = model.gram[k * n + a] = job->own[target * p + chosen[a] - 1];
    }
  }
  if (job->own != NULL) {
    model.gram[k * n + k] = job->among[3 * target];
    model.crossed[k] = job->among[3 * target + 1];
  }
  return model;
}

// In place, by Gauss and Jordan. A positive definite matrix needs no pivoting.
static void invert(double *matrix, const size_t n) {
  for (size_t pivot = 0; pivot < n; pivot++) {
    double *const row = matrix + pivot * n;
    const double scale = 1 / row[pivot];
    row[pivot] = 1;
    for (size_t b = 0; b < n; b++) {
      row[b] *= scale;
    }
    for (size_t a = 0; a < n; a++) {
      if (a != pivot) {
        const double factor = matrix[a * n + pivot];
        matrix[a * n + pivot] = 0;
        for (size_t b = 0; b < n; b++) {
          matrix[a * n + b] -= factor * row[b];
        }
      }
    }
  }
}

// Sets the slopes, and gives the variance that they explain.
static double fit_once(const target_model *model) {
  const size_t n = model->n;
  memcpy(model->inverse, model->gram, n * n * sizeof *model->gram);
  for (int a = 0; a < model->n; a++) {
    model->inverse[a * n + a] +=
        a < model->n_chosen ? 1 / fmax(model->variances[a], LEAST_VARIANCE) : OWN_PENALTY;
  }
  invert(model->inverse, n);
  double explained = 0;
  for (size_t a = 0; a < n; a++) {
    model->slopes[a] = 0;
    for (size_t b = 0; b < n; b++) {
      model->slopes[a] += model->inverse[a * n + b] * model->crossed[b];
    }
    explained += model->slopes[a] * model->crossed[a];
  }
  return explained;
}

// A candidate's evidence is its squared slope, in units of that slope's variance.
static void reweigh(const target_model *model, const double *first_variances, const double noise) {
  double typical = 1;
  for (int a = 0; a < model->n_chosen; a++) {
    model->evidence[a] =
        model->slopes[a] * model->slopes[a] / (noise * model->inverse[a * model->n + a]);
    typical += model->evidence[a] / model->n_chosen;
  }
  for (int a = 0; a < model->n_chosen; a++) {
    model->variances[a] = first_variances[a] * model->evidence[a] / typical;
  }
}

static void fit_target(void *data, const int target, const int thread, task_runner *runner) {
  (void)runner;
  const effect_job *const job = data;
  const size_t first = (size_t)target * job->n_candidates;
  const target_model model =
      gather_model(job, target, job->scratch + thread * scratch_size(job->n_candidates));
  double explained = fit_once(&model);
  for (int round = 0; round < job->n_rounds; round++) {
    const double residual = fmax(job->among[3 * (size_t)target + 2] - explained, LEAST_VARIANCE);
    reweigh(&model, job->variances + first, residual / job->n_samples);
    explained = fit_once(&model);
  }
  double squares = 0;
  for (int a = 0; a < job->n_candidates; a++) {
    job->slopes[first + a] = a < model.n_chosen ? model.slopes[a] : 0;
    for (int b = 0; a < model.n_chosen && b < model.n_chosen; b++) {
      squares += model.slopes[a] * model.gram[a * model.n + b] * model.slopes[b];
    }
  }
  job->own_slopes[target] = job->own != NULL ? model.slopes[model.n_chosen] : 0;
  job->driven[target] = sqrt(fmax(squares, 0));
}

SEXP scribe_sparse_slopes(SEXP gram, SEXP candidates, SEXP variances, SEXP response, SEXP own,
                          SEXP among, SEXP n_samples, SEXP n_rounds, SEXP threads) {
  const int n_targets = Rf_ncols(candidates);
  effect_job job = {.n_regulators = Rf_nrows(gram),
                    .n_candidates = Rf_nrows(candidates),
                    .n_rounds = Rf_asInteger(n_rounds),
                    .n_samples = Rf_asReal(n_samples),
                    .gram = REAL_RO(gram),
                    .candidates = INTEGER_RO(candidates),
                    .variances = REAL_RO(variances),
                    .response = REAL_RO(response),
                    .own = Rf_isNull(own) ? NULL : REAL_RO(own),
                    .among = REAL_RO(among)};
  const int team = usable_threads(Rf_asInteger(threads), n_targets);
  job.scratch = allocate(team * scratch_size(job.n_candidates), sizeof(double));
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"slopes", "own_slopes", "driven", ""}));
  job.slopes =
      REAL(SET_VECTOR_ELT(result, 0, Rf_allocMatrix(REALSXP, job.n_candidates, n_targets)));
  job.own_slopes = REAL(SET_VECTOR_ELT(result, 1, Rf_allocVector(REALSXP, n_targets)));
  job.driven = REAL(SET_VECTOR_ELT(result, 2, Rf_allocVector(REALSXP, n_targets)));
  run_tasks(fit_target, &job, n_targets, team, R_NilValue);
  UNPROTECT(1);
  return result;
}
