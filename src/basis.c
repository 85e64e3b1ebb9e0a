// Expands each column into the basis of an additive model: the column itself, then half-waves of a
// cosine across its range, each centred and given its own spread. Each band is then multiplied by
// the root of its weight, so that plain products are weighted ones.
#include "bands.h"
#include "entry-points.h"
#include "memory.h"
#include "threads.h"
#include <R_ext/Constants.h>
#include <R_ext/Utils.h>
#include <math.h>

// Columns are in units of a gene's range or spread, so a spread below this is only rounding.
static const double LEAST_SPREAD = 1e-8;
// The waves leave out this share of each tail, so that outliers do not stretch them.
static const double TAIL = 0.005;

enum { N_SCRATCH = 6 };

typedef struct {
  banded_matrix columns;
  const double *band_weights;
  const double *spreads;
  banded_matrix result;
  double *units;
  size_t capacity;
  double *scratch;
} basis_job;

// A column's levels and then its listed values, with how many samples each stands for, and their
// total weight.
typedef struct {
  int n;
  double n_samples;
  double *values;
  double *counts;
  double *weights;
} weighted_values;

static void weigh(const banded_column *column, const double *band_weights, weighted_values *set) {
  set->n = column->n_bands + column->n_listed;
  set->n_samples = 0;
  for (int band = 0, entry = 0; band < column->n_bands; band++) {
    int n_level = column->bounds[band + 1] - column->bounds[band];
    set->n_samples += (band_weights[band] > 0) * n_level;
    for (; is_listed_by(column, entry, band); entry++, n_level--) {
      set->values[column->n_bands + entry] = column->levels[band] + column->deviations[entry];
      set->counts[column->n_bands + entry] = band_weights[band] > 0;
      set->weights[column->n_bands + entry] = band_weights[band];
    }
    set->values[band] = column->levels[band];
    set->counts[band] = (band_weights[band] > 0) * n_level;
    set->weights[band] = band_weights[band] * n_level;
  }
}

// Stores `values`, which are laid out as the set's, centred and with the `wanted` spread.
// Returns the spread that they had.
static double store(const weighted_values *set, const double *values, const double wanted,
                    const double *band_weights, const banded_column column) {
  double mean = 0;
  for (int i = 0; i < set->n; i++) {
    mean += set->weights[i] * values[i];
  }
  mean /= set->n_samples;
  double squares = 0;
  for (int i = 0; i < set->n; i++) {
    squares += set->weights[i] * (values[i] - mean) * (values[i] - mean);
  }
  const double spread = sqrt(squares / set->n_samples);
  for (int band = 0, entry = 0; band < column.n_bands; band++) {
    const double stretch = spread > LEAST_SPREAD ? sqrt(band_weights[band]) * wanted / spread : 0;
    column.levels[band] = (values[band] - mean) * stretch;
    for (; is_listed_by(&column, entry, band); entry++) {
      column.deviations[entry] = (values[column.n_bands + entry] - values[band]) * stretch;
    }
  }
  return spread;
}

// The cosine of each value's place between the tails, from 0 to pi.
static void first_wave(const weighted_values *set, const double spread, double *wave) {
  const int tail = (int)(TAIL * set->n_samples);
  int n = 0;
  for (int i = 0; i < set->n; i++) {
    // More copies than fill a tail would move neither end.
    for (int copy = 0; copy < set->counts[i] && copy <= tail; copy++) {
      wave[n++] = set->values[i];
    }
  }
  rPsort(wave, n, tail);
  const double low = wave[tail];
  rPsort(wave, n, n - 1 - tail);
  const double range = wave[n - 1 - tail] - low;
  const double stretch = spread > LEAST_SPREAD && range > LEAST_SPREAD * spread ? M_PI / range : 0;
  for (int i = 0; i < set->n; i++) {
    const double angle = (set->values[i] - low) * stretch;
    wave[i] = angle <= 0 ? 1 : angle >= M_PI ? -1 : cos(angle);
  }
}

static void expand(void *data, const int index, const int thread, task_runner *runner) {
  (void)runner;
  const basis_job *const job = data;
  double *const scratch = job->scratch + thread * job->capacity * N_SCRATCH;
  weighted_values set = {
      .values = scratch, .weights = scratch + job->capacity, .counts = scratch + 5 * job->capacity};
  const banded_column column = band_column(&job->columns, index);
  const int n_bases = job->result.group;
  weigh(&column, job->band_weights, &set);
  const double spread = store(&set, set.values, job->spreads[0], job->band_weights,
                              band_column(&job->result, index * n_bases));
  job->units[index] = spread;
  if (n_bases == 1) {
    return;
  }
  double *const first = scratch + 2 * job->capacity;
  double *const previous = scratch + 3 * job->capacity;
  double *const wave = scratch + 4 * job->capacity;
  first_wave(&set, spread, first);
  for (int k = 1; k < n_bases; k++) {
    for (int i = 0; i < set.n; i++) {
      const double next = k == 1 ? first[i] : 2 * first[i] * wave[i] - previous[i];
      previous[i] = k == 1 ? 1 : wave[i];
      wave[i] = next;
    }
    store(&set, wave, job->spreads[k], job->band_weights,
          band_column(&job->result, index * n_bases + k));
  }
}

// The weights of the samples that have any must average 1.
SEXP scribe_additive_basis(SEXP columns, SEXP band_weights, SEXP spreads, SEXP threads) {
  basis_job job = {.columns = bands_from_r(columns),
                   .band_weights = REAL_RO(band_weights),
                   .spreads = REAL_RO(spreads)};
  SEXP result = PROTECT(allocate_bands_like(columns, Rf_length(spreads)));
  job.result = bands_from_r(result);
  job.units = band_units(result);
  const int team = usable_threads(Rf_asInteger(threads), job.columns.n_columns);
  job.capacity = (size_t)job.columns.n_bands + job.columns.bounds[job.columns.n_bands];
  job.scratch = allocate(team * job.capacity * N_SCRATCH, sizeof(double));
  run_tasks(expand, &job, job.columns.n_columns, team, R_NilValue);
  UNPROTECT(1);
  return result;
}
