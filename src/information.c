// One estimate of conditional mutual information or entropy, in any number of dimensions.
#include "entry-points.h"
#include "kernels.h"
#include "memory.h"
#include "variables.h"
#include <R_ext/Utils.h>
#include <Rmath.h>

// The variables are x, z and y in that order, so each of the four spaces is a run of them.
typedef struct {
  estimator_settings settings;
  variable_table table;
  const float **columns;
  int x_dims;
  int z_dims;
  sample_space space;
  neighbourhood found;
  float *centre;
  double *candidates;
  float *radii;  // by sample: the distance to its k-th neighbour, or 0 if that is a tie
  float *limits; // by sample: its ball holds what is nearer than this
  double *clump_weights;
  density_workspace density;
  const float *weights; // NULL unless uniformised
  double estimate;
} information_job;

static information_job job_from_r(SEXP sources, SEXP settings) {
  information_job job = {.settings = estimator_from_r(settings)};
  job.table = read_variables(sources, job.settings.scale, 1);
  const int n = job.table.n_samples;
  const int dims = job.table.n_variables;
  job.columns = allocate(dims, sizeof *job.columns);
  for (int dim = 0; dim < dims; dim++) {
    job.columns[dim] = variable(&job.table, dim);
  }
  job.x_dims = Rf_length(VECTOR_ELT(VECTOR_ELT(sources, 0), 1));
  job.space = space_allocate(n, dims);
  job.found = neighbourhood_allocate(n);
  job.centre = allocate(dims, sizeof(float));
  job.candidates = allocate(n, sizeof(double));
  job.radii = allocate(n, sizeof(float));
  job.limits = allocate(n, sizeof(float));
  job.clump_weights = allocate(most_clumps(n), sizeof(double));
  if (job.settings.uniform) {
    job.density = density_allocate(n, dims);
  }
  return job;
}

// Lists the distances found, with no more copies of a clump's than can matter.
static int list_candidates(const information_job *job) {
  int length = 0;
  for (int i = 0; i < job->found.loose.length; i++) {
    job->candidates[length++] = job->found.loose.distances[i];
  }
  for (int i = 0; i < job->found.clumps.length; i++) {
    const int size = clump_size(&job->space, job->found.clumps.points[i]);
    for (int copy = 0; copy < min_int(size, job->settings.k + 1); copy++) {
      job->candidates[length++] = job->found.clumps.distances[i];
    }
  }
  return length;
}

// The centre finds itself too, so its k-th neighbour is entry k counting from 0.
static float kth_distance(information_job *job, const float guess) {
  const float growth = 1 + 1 / (float)job->space.dims;
  job->found.loose.length = job->found.clumps.length = 0;
  float beyond = kernels()->search_space(&job->space, job->centre, 0, guess, &job->found);
  int length = list_candidates(job);
  while (length <= job->settings.k) {
    beyond = kernels()->search_space(&job->space, job->centre, beyond,
                                     beyond * growth + LEAST_SLACK, &job->found);
    length = list_candidates(job);
  }
  rPsort(job->candidates, length, job->settings.k);
  return (float)job->candidates[job->settings.k];
}

// Weighs the samples by the density of x and z, then finds their balls among all variables.
static bool find_balls(information_job *job, task_runner *runner) {
  if (job->settings.uniform) {
    job->weights = uniform_weights(&job->density, job->columns, job->x_dims + job->z_dims,
                                   !job->settings.closed, runner);
  }
  space_build(&job->space, job->columns, job->table.n_variables);
  float radius = 0;
  for (int row = 0; row < job->table.n_samples; row++) {
    if (row % 16 == 0 && !keep_going(runner)) {
      return false;
    }
    const int sample = job->space.samples[row];
    const float largest_coordinate = locate_sample(&job->space, sample, job->centre);
    radius = kth_distance(job, radius * 1.1F + LEAST_SLACK);
    const float slack = TIE_SLACK(radius, largest_coordinate);
    job->radii[sample] = radius > slack ? radius : 0;
    job->limits[sample] = job->settings.closed ? radius + slack : fmaxf(radius - slack, slack);
  }
  return true;
}

static double weight_of(const float *weights, const int sample) {
  return weights ? weights[sample] : 1;
}

static double weigh_found(const information_job *job, const float *weights) {
  double total = weights ? 0 : job->found.loose.length;
  for (int i = 0; weights && i < job->found.loose.length; i++) {
    total += weights[job->space.samples[job->found.loose.points[i]]];
  }
  for (int i = 0; i < job->found.clumps.length; i++) {
    total += job->clump_weights[job->found.clumps.points[i]];
  }
  return total;
}

// The weighted mean of psi(what a sample's ball holds) in the space last built. Each neighbour
// counts as its entry of `weights`, or as 1 if that is NULL.
static double mean_digamma(information_job *job, const float *weights, task_runner *runner) {
  const sample_space *const space = &job->space;
  for (int clump = 0; clump < space->clumps.n_points; clump++) {
    job->clump_weights[clump] = 0;
    for (int row = space->clump_starts[clump]; row < space->clump_starts[clump + 1]; row++) {
      job->clump_weights[clump] += weight_of(weights, space->samples[row]);
    }
  }
  double sum = 0;
  for (int row = 0; row < space->n_samples && (row % 16 != 0 || keep_going(runner)); row++) {
    const int sample = space->samples[row];
    locate_sample(space, sample, job->centre);
    job->found.loose.length = job->found.clumps.length = 0;
    kernels()->search_space(space, job->centre, 0, job->limits[sample], &job->found);
    const double own = job->settings.closed ? weight_of(weights, sample) : 0;
    sum += weight_of(job->weights, sample) * digamma(weigh_found(job, weights) - own);
  }
  return sum / space->n_samples;
}

static bool all_constant(const variable_table *table, const int first, const int end) {
  for (int index = first; index < end; index++) {
    if (!is_constant(table, index)) {
      return false;
    }
  }
  return true;
}

static void estimate_cmi(void *data, const int task, const int thread, task_runner *runner) {
  (void)task;
  (void)thread;
  information_job *const job = data;
  const int dims = job->table.n_variables;
  const int first_y = job->x_dims + job->z_dims;
  if (all_constant(&job->table, 0, job->x_dims) || all_constant(&job->table, first_y, dims) ||
      !find_balls(job, runner)) {
    return;
  }
  job->estimate = mean_digamma(job, NULL, runner);
  space_build(&job->space, job->columns, first_y);
  job->estimate -= mean_digamma(job, NULL, runner);
  space_build(&job->space, job->columns + job->x_dims, dims - job->x_dims);
  job->estimate -= mean_digamma(job, job->weights, runner);
  space_build(&job->space, job->columns + job->x_dims, job->z_dims);
  job->estimate += mean_digamma(job, job->weights, runner);
}

// The mean of psi(n) - psi(count) + log(volume of the ball) - log(weight). A ball of ties has no
// volume: it stands for a point of mass count / n.
static void estimate_entropy(void *data, const int task, const int thread, task_runner *runner) {
  (void)task;
  (void)thread;
  information_job *const job = data;
  if (!find_balls(job, runner)) {
    return;
  }
  int n_varying = 0;
  double log_units = 0;
  for (int dim = 0; dim < job->x_dims; dim++) {
    if (!is_constant(&job->table, dim)) {
      n_varying++;
      log_units += log(job->table.units[dim]);
    }
  }
  const int n = job->table.n_samples;
  double sum = 0;
  for (int sample = 0; sample < n; sample++) {
    const double radius = job->radii[sample];
    const double log_volume = radius > 0 ? n_varying * log(2 * radius) + log_units : 0;
    const double weight = weight_of(job->weights, sample);
    sum += weight * (digamma(n) + log_volume - log(weight));
  }
  job->estimate = sum / n - mean_digamma(job, NULL, runner);
}

SEXP scribe_cmi(SEXP sources, SEXP settings) {
  information_job job = job_from_r(sources, settings);
  job.z_dims = Rf_length(VECTOR_ELT(VECTOR_ELT(sources, 1), 1));
  run_tasks(estimate_cmi, &job, 1, 1, R_NilValue);
  return Rf_ScalarReal(job.estimate);
}

SEXP scribe_entropy(SEXP sources, SEXP settings) {
  information_job job = job_from_r(sources, settings);
  run_tasks(estimate_entropy, &job, 1, 1, R_NilValue);
  return Rf_ScalarReal(job.estimate);
}
