#include "variables.h"

#include "expression.h"
#include "memory.h"
#include "threads.h"
#include <float.h>
#include <math.h>

typedef struct {
  expression_matrix matrix;
  const int *cells;
  int gene;
} variable_source;

typedef struct {
  variable_table table;
  const variable_source *sources;
  bool scale;
  size_t scratch_length;
  double *scratch;
} reading_job;

// Brings the values within [-2, 2] by a power of two, which is exact, so no square overflows.
static double remove_exponent(double *values, const int n) {
  double largest = DBL_MIN;
  for (int i = 0; i < n; i++) {
    largest = fabs(values[i]) > largest ? fabs(values[i]) : largest;
  }
  const double unit = ldexp(1, ilogb(largest));
  const double shrink = 1 / unit;
  for (int i = 0; i < n; i++) {
    values[i] *= shrink;
  }
  return unit;
}

// Centres on the value nearest the mean, which no outlier can drag away from the rest: floats are
// finest near zero. Returns the unit of the result.
static double standardise(double *values, const int n, const bool scale, float *result) {
  const double unit = remove_exponent(values, n);
  double mean = 0;
  for (int i = 0; i < n; i++) {
    mean += values[i] - values[0];
  }
  mean = values[0] + mean / n;

  double squares = 0;
  double centre = values[0];
  double least_square = INFINITY;
  for (int i = 0; i < n; i++) {
    const double square = (values[i] - mean) * (values[i] - mean);
    squares += square;
    if (square < least_square) {
      least_square = square;
      centre = values[i];
    }
  }
  const double spread = scale && squares > 0 ? sqrt(squares / n) : 1;
  const double shrink = 1 / spread;
  for (int i = 0; i < n; i++) {
    result[i] = (float)((values[i] - centre) * shrink);
  }
  return squares > 0 ? unit * spread : 0;
}

static void read_variable(void *data, const int index, const int thread, task_runner *runner) {
  (void)runner;
  const reading_job *const job = data;
  const variable_source *const source = &job->sources[index];
  const int n = job->table.n_samples;
  double *const samples = job->scratch + thread * job->scratch_length;
  const double *const values = gene_values(&source->matrix, source->gene, samples + n);
  for (int i = 0; i < n; i++) {
    samples[i] = values[source->cells[i] - 1];
  }
  float *const result = job->table.values + (size_t)index * n;
  job->table.units[index] = standardise(samples, n, job->scale, result);
}

static void share_one_unit(const variable_table *table) {
  double shared = 0;
  for (int index = 0; index < table->n_variables; index++) {
    shared = fmax(shared, table->units[index]);
  }
  for (int index = 0; index < table->n_variables; index++) {
    if (!is_constant(table, index)) {
      const float shrink = (float)(table->units[index] / shared);
      float *const values = table->values + (size_t)index * table->n_samples;
      for (int i = 0; i < table->n_samples; i++) {
        values[i] *= shrink;
      }
      table->units[index] = shared;
    }
  }
}

variable_table read_variables(SEXP sources, const bool scale, const int threads) {
  variable_table table = {.n_samples = Rf_length(VECTOR_ELT(VECTOR_ELT(sources, 0), 2))};
  for (int s = 0; s < Rf_length(sources); s++) {
    table.n_variables += Rf_length(VECTOR_ELT(VECTOR_ELT(sources, s), 1));
  }
  table.values = allocate((size_t)table.n_variables * table.n_samples, sizeof(float));
  table.units = allocate(table.n_variables, sizeof(double));

  variable_source *const unpacked = allocate(table.n_variables, sizeof *unpacked);
  int most_cells = 0;
  for (int s = 0, index = 0; s < Rf_length(sources); s++) {
    SEXP source = VECTOR_ELT(sources, s);
    const expression_matrix matrix = expression_from_r(VECTOR_ELT(source, 0));
    SEXP genes = VECTOR_ELT(source, 1);
    for (int g = 0; g < Rf_length(genes); g++) {
      unpacked[index++] = (variable_source){.matrix = matrix,
                                            .cells = INTEGER_RO(VECTOR_ELT(source, 2)),
                                            .gene = INTEGER_ELT(genes, g) - 1};
    }
    most_cells = max_int(most_cells, matrix.n_cells);
  }

  const int team = usable_threads(threads, table.n_variables);
  reading_job job = {.table = table,
                     .sources = unpacked,
                     .scale = scale,
                     .scratch_length = (size_t)table.n_samples + most_cells};
  job.scratch = allocate(team * job.scratch_length, sizeof(double));
  run_tasks(read_variable, &job, table.n_variables, team, R_NilValue);
  if (!scale) {
    share_one_unit(&table);
  }
  return table;
}
