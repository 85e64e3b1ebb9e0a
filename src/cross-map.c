// Convergent cross mapping: how well a target's nearest states in a library estimate each
// regulator. One search for each of the target's states serves all regulators.
#include "entry-points.h"
#include "kernels.h"
#include "memory.h"
#include <R_ext/Utils.h>
#include <math.h>

// States are standardised, and their distances tie within this.
static const double SAME_DISTANCE = 1e-10;

typedef struct {
  int n;
  int dims;
  int n_regulators;
  int n_library;
  const int *library;       // sample numbers from 1
  const int *in_library;    // by sample
  const double *embeddings; // [target][dimension][sample]
  const double *regulators; // [sample][regulator], centred
  double *skills;
  struct map_workspace *workspaces;
} map_job;

typedef struct map_workspace {
  const double *embedding;
  float *coordinates;
  const float **columns;
  float *centre;
  sample_space space;
  neighbourhood found;
  // What was found, loose samples first: its distance, and how many samples other than the query.
  double *distances;
  int *counts;
  double *sorted;
  double *clump_totals; // [clump][regulator]
  double *estimates;
  double *sums; // of estimates, their squares, their products with the truth, and its squares
} map_workspace;

static map_workspace workspace_allocate(const map_job *job) {
  const size_t n = job->n_library;
  const size_t p = job->n_regulators;
  return (map_workspace){.coordinates = allocate(n * job->dims, sizeof(float)),
                         .columns = allocate(job->dims, sizeof(float *)),
                         .centre = allocate(job->dims, sizeof(float)),
                         .space = space_allocate(job->n_library, job->dims),
                         .found = neighbourhood_allocate(job->n_library),
                         .distances = allocate(n, sizeof(double)),
                         .counts = allocate(n, sizeof(int)),
                         .sorted = allocate(n, sizeof(double)),
                         .clump_totals = allocate(most_clumps(job->n_library) * p, sizeof(double)),
                         .estimates = allocate(p, sizeof(double)),
                         .sums = allocate(4 * p, sizeof(double))};
}

static int sample_in_row(const map_job *job, const map_workspace *work, const int row) {
  return job->library[work->space.samples[row]] - 1;
}

static const double *regulators_in(const map_job *job, const int sample) {
  return job->regulators + (size_t)sample * job->n_regulators;
}

static void add_scaled(double *totals, const double *values, const double weight, const int n) {
  for (int i = 0; i < n; i++) {
    totals[i] += weight * values[i];
  }
}

static void index_library(const map_job *job, map_workspace *work) {
  for (size_t dim = 0; dim < (size_t)job->dims; dim++) {
    float *const column = work->coordinates + dim * job->n_library;
    for (int i = 0; i < job->n_library; i++) {
      column[i] = (float)work->embedding[dim * job->n + job->library[i] - 1];
    }
    work->columns[dim] = column;
  }
  space_build(&work->space, work->columns, job->dims);
  for (int clump = 0; clump < work->space.clumps.n_points; clump++) {
    double *const totals = work->clump_totals + (size_t)clump * job->n_regulators;
    memset(totals, 0, job->n_regulators * sizeof *totals);
    for (int row = work->space.clump_starts[clump]; row < work->space.clump_starts[clump + 1];
         row++) {
      add_scaled(totals, regulators_in(job, sample_in_row(job, work, row)), 1, job->n_regulators);
    }
  }
}

static double distance_between(const map_job *job, const map_workspace *work, const int a,
                               const int b) {
  double squares = 0;
  for (size_t start = 0; start < (size_t)job->dims * job->n; start += job->n) {
    const double difference = work->embedding[start + a] - work->embedding[start + b];
    squares += difference * difference;
  }
  return sqrt(squares);
}

// The distance to the k-th nearest of those found, or infinity if they are too few.
static double measure_found(const map_job *job, map_workspace *work, const int query, const int k) {
  const neighbourhood *const found = &work->found;
  int n_sorted = 0;
  for (int i = 0; i < found->loose.length + found->clumps.length; i++) {
    const int at = i - found->loose.length;
    const int clump = at < 0 ? -1 : found->clumps.points[at];
    const int sample =
        sample_in_row(job, work, at < 0 ? found->loose.points[i] : work->space.clump_starts[clump]);
    const bool is_own_clump = at >= 0 && found->clumps.distances[at] == 0;
    work->distances[i] = is_own_clump ? 0 : distance_between(job, work, query, sample);
    work->counts[i] =
        at < 0 ? sample != query
               : clump_size(&work->space, clump) - (is_own_clump && job->in_library[query]);
    for (int copy = 0; copy < min_int(work->counts[i], k); copy++) {
      work->sorted[n_sorted++] = work->distances[i];
    }
  }
  if (n_sorted < k) {
    return INFINITY;
  }
  rPsort(work->sorted, n_sorted, k - 1);
  return work->sorted[k - 1];
}

// The tree measures in the max norm, which is never above the Euclidean. So the search is complete
// once all that it has not seen is farther than the k-th distance.
static double find_neighbours(const map_job *job, map_workspace *work, const int query,
                              const int k) {
  float largest = 0;
  for (size_t dim = 0; dim < (size_t)job->dims; dim++) {
    work->centre[dim] = (float)work->embedding[dim * job->n + query];
    largest = fmaxf(largest, fabsf(work->centre[dim]));
  }
  work->found.loose.length = work->found.clumps.length = 0;
  float inner = 0;
  float outer = LEAST_SLACK;
  for (;;) {
    inner = kernels()->search_space(&work->space, work->centre, inner, outer, &work->found);
    const double radius = measure_found(job, work, query, k);
    const float needed = (float)(radius + SAME_DISTANCE) + TIE_SLACK((float)radius, largest);
    if (inner >= needed) {
      return radius;
    }
    outer = isinf(radius) ? 2 * inner : needed;
  }
}

// Weights fall as exp(-distance / nearest distance). Samples tied for the last place share it.
static void estimate_regulators(const map_job *job, map_workspace *work, const int query) {
  const int k = job->dims + 1;
  const double radius = find_neighbours(job, work, query, k);
  const int n_loose = work->found.loose.length;
  const int n_found = n_loose + work->found.clumps.length;
  double nearest = INFINITY;
  int n_inside = 0;
  int n_tied = 0;
  for (int i = 0; i < n_found; i++) {
    nearest = work->counts[i] > 0 && work->distances[i] < nearest ? work->distances[i] : nearest;
    n_inside += work->distances[i] < radius - SAME_DISTANCE ? work->counts[i] : 0;
    n_tied += fabs(work->distances[i] - radius) <= SAME_DISTANCE ? work->counts[i] : 0;
  }
  memset(work->estimates, 0, job->n_regulators * sizeof(double));
  double total = 0;
  for (int i = 0; i < n_found; i++) {
    const double distance = work->distances[i];
    if (work->counts[i] == 0 || distance > radius + SAME_DISTANCE) {
      continue;
    }
    const double share = distance < radius - SAME_DISTANCE ? 1 : (double)(k - n_inside) / n_tied;
    const double weight =
        share * (nearest > SAME_DISTANCE ? exp(-distance / nearest) : distance <= SAME_DISTANCE);
    total += weight * work->counts[i];
    if (i < n_loose) {
      const int sample = sample_in_row(job, work, work->found.loose.points[i]);
      add_scaled(work->estimates, regulators_in(job, sample), weight, job->n_regulators);
    } else {
      const int clump = work->found.clumps.points[i - n_loose];
      const int n_own = clump_size(&work->space, clump) - work->counts[i];
      add_scaled(work->estimates, work->clump_totals + (size_t)clump * job->n_regulators, weight,
                 job->n_regulators);
      add_scaled(work->estimates, regulators_in(job, query), -weight * n_own, job->n_regulators);
    }
  }
  for (int i = 0; i < job->n_regulators; i++) {
    work->estimates[i] /= total;
  }
}

static void map_target(void *data, const int target, const int thread, task_runner *runner) {
  const map_job *const job = data;
  map_workspace *const work = &job->workspaces[thread];
  const size_t p = job->n_regulators;
  work->embedding = job->embeddings + (size_t)target * job->dims * job->n;
  index_library(job, work);
  double *const sums = memset(work->sums, 0, 4 * p * sizeof(double));
  for (int query = 0; query < job->n; query++) {
    if (query % 64 == 0 && !keep_going_at(runner, (double)query / job->n)) {
      return;
    }
    estimate_regulators(job, work, query);
    const double *const truth = regulators_in(job, query);
    for (size_t i = 0; i < p; i++) {
      sums[4 * i] += work->estimates[i];
      sums[4 * i + 1] += work->estimates[i] * work->estimates[i];
      sums[4 * i + 2] += work->estimates[i] * truth[i];
      sums[4 * i + 3] += truth[i] * truth[i];
    }
  }
  for (size_t i = 0; i < p; i++) {
    const double squares = sums[4 * i + 1] - sums[4 * i] * sums[4 * i] / job->n;
    const bool varies = squares > 1e-10 * sums[4 * i + 1];
    job->skills[target * p + i] = varies ? sums[4 * i + 2] / sqrt(squares * sums[4 * i + 3]) : 0;
  }
}

// `embeddings` is samples x dimensions x targets, and `regulators` regulators x samples.
SEXP scribe_cross_map(SEXP embeddings, SEXP regulators, SEXP library, SEXP in_library, SEXP threads,
                      SEXP progress) {
  const int *const shape = INTEGER_RO(Rf_getAttrib(embeddings, R_DimSymbol));
  map_job job = {.n = shape[0],
                 .dims = shape[1],
                 .n_regulators = Rf_nrows(regulators),
                 .n_library = Rf_length(library),
                 .library = INTEGER_RO(library),
                 .in_library = LOGICAL_RO(in_library),
                 .embeddings = REAL_RO(embeddings),
                 .regulators = REAL_RO(regulators)};
  const int team = usable_threads(Rf_asInteger(threads), shape[2]);
  job.workspaces = allocate(team, sizeof *job.workspaces);
  for (int thread = 0; thread < team; thread++) {
    job.workspaces[thread] = workspace_allocate(&job);
  }
  SEXP skills = PROTECT(Rf_allocMatrix(REALSXP, job.n_regulators, shape[2]));
  job.skills = REAL(skills);
  run_tasks(map_target, &job, shape[2], team, progress);
  UNPROTECT(1);
  return skills;
}
