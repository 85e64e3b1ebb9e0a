#include "bands.h"

#include "entry-points.h"
#include "memory.h"
#include "threads.h"
#include <R_ext/Utils.h>

enum { LEVELS_AT, BOUNDS_AT, STARTS_AT, ROWS_AT, DEVIATIONS_AT, UNITS_AT };

banded_matrix bands_from_r(SEXP bands) {
  SEXP levels = VECTOR_ELT(bands, LEVELS_AT);
  const int n_groups = Rf_length(VECTOR_ELT(bands, STARTS_AT)) - 1;
  return (banded_matrix){.n_bands = Rf_nrows(levels),
                         .n_columns = Rf_ncols(levels),
                         .group = n_groups > 0 ? Rf_ncols(levels) / n_groups : 1,
                         .bounds = INTEGER_RO(VECTOR_ELT(bands, BOUNDS_AT)),
                         .starts = REAL_RO(VECTOR_ELT(bands, STARTS_AT)),
                         .rows = INTEGER(VECTOR_ELT(bands, ROWS_AT)),
                         .levels = REAL(levels),
                         .deviations = REAL(VECTOR_ELT(bands, DEVIATIONS_AT))};
}

SEXP allocate_bands(SEXP bounds, SEXP starts, SEXP rows, const int group) {
  SEXP bands = PROTECT(Rf_mkNamed(
      VECSXP, (const char *[]){"levels", "bounds", "starts", "rows", "deviations", "units", ""}));
  SET_VECTOR_ELT(bands, LEVELS_AT,
                 Rf_allocMatrix(REALSXP, Rf_length(bounds) - 1, (Rf_length(starts) - 1) * group));
  SET_VECTOR_ELT(bands, BOUNDS_AT, bounds);
  SET_VECTOR_ELT(bands, STARTS_AT, starts);
  SET_VECTOR_ELT(bands, ROWS_AT, rows);
  SET_VECTOR_ELT(bands, DEVIATIONS_AT, Rf_allocVector(REALSXP, Rf_xlength(rows) * group));
  SET_VECTOR_ELT(bands, UNITS_AT, Rf_allocVector(REALSXP, Rf_length(starts) - 1));
  UNPROTECT(1);
  return bands;
}

double *band_units(SEXP bands) {
  return REAL(VECTOR_ELT(bands, UNITS_AT));
}

SEXP allocate_bands_like(SEXP bands, const int group) {
  return allocate_bands(VECTOR_ELT(bands, BOUNDS_AT), VECTOR_ELT(bands, STARTS_AT),
                        VECTOR_ELT(bands, ROWS_AT), group);
}

banded_column band_column(const banded_matrix *matrix, const int column) {
  const size_t start = (size_t)matrix->starts[column / matrix->group];
  const size_t n_listed = (size_t)matrix->starts[column / matrix->group + 1] - start;
  return (banded_column){.n_bands = matrix->n_bands,
                         .n_listed = (int)n_listed,
                         .bounds = matrix->bounds,
                         .rows = matrix->rows + start,
                         .levels = matrix->levels + (size_t)column * matrix->n_bands,
                         .deviations = matrix->deviations + start * matrix->group +
                                       column % matrix->group * n_listed};
}

// The sum of a band. `entry` is the first that it lists, and moves past its last.
static double band_sum(const banded_column *column, const int band, int *entry) {
  double sum = column->levels[band] * (column->bounds[band + 1] - column->bounds[band]);
  for (; is_listed_by(column, *entry, band); ++*entry) {
    sum += column->deviations[*entry];
  }
  return sum;
}

static double band_dot(const banded_column *a, const banded_column *b) {
  double sum = 0;
  for (int band = 0, summed = 0, in_a = 0, in_b = 0; band < a->n_bands; band++) {
    sum += b->levels[band] * band_sum(a, band, &summed);
    for (; is_listed_by(b, in_b, band); in_b++) {
      while (in_a < summed && a->rows[in_a] < b->rows[in_b]) {
        in_a++;
      }
      const double deviation =
          in_a < summed && a->rows[in_a] == b->rows[in_b] ? a->deviations[in_a] : 0;
      sum += b->deviations[in_b] * (a->levels[band] + deviation);
    }
  }
  return sum;
}

typedef struct {
  banded_matrix a;
  banded_matrix b;
  double *result;
} dot_job;

static void multiply_groups(void *data, const int gene, const int thread, task_runner *runner) {
  (void)thread;
  (void)runner;
  const dot_job *const job = data;
  double *dots = job->result + (size_t)gene * job->a.group * job->b.group;
  for (int j = 0; j < job->b.group; j++) {
    const banded_column b = band_column(&job->b, gene * job->b.group + j);
    for (int i = 0; i < job->a.group; i++) {
      const banded_column a = band_column(&job->a, gene * job->a.group + i);
      *dots++ = band_dot(&a, &b);
    }
  }
}

// For each gene, a column with the products of its group in `a` and its group in `b`.
SEXP scribe_band_dots(SEXP a, SEXP b, SEXP threads) {
  dot_job job = {.a = bands_from_r(a), .b = bands_from_r(b)};
  const int n_genes = job.a.n_columns / job.a.group;
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, job.a.group * job.b.group, n_genes));
  job.result = REAL(result);
  run_tasks(multiply_groups, &job, n_genes, usable_threads(Rf_asInteger(threads), n_genes),
            R_NilValue);
  UNPROTECT(1);
  return result;
}

SEXP scribe_band_sums(SEXP bands) {
  const banded_matrix matrix = bands_from_r(bands);
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, matrix.n_bands, matrix.n_columns));
  double *sums = REAL(result);
  for (int index = 0; index < matrix.n_columns; index++) {
    const banded_column column = band_column(&matrix, index);
    for (int band = 0, entry = 0; band < matrix.n_bands; band++) {
      *sums++ = band_sum(&column, band, &entry);
    }
  }
  UNPROTECT(1);
  return result;
}

SEXP scribe_band_values(SEXP bands, SEXP wanted_rows) {
  const banded_matrix matrix = bands_from_r(bands);
  const int n_wanted = Rf_length(wanted_rows);
  const int *const wanted = INTEGER_RO(wanted_rows);
  double *const values = allocate(matrix.bounds[matrix.n_bands], sizeof *values);
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, n_wanted, matrix.n_columns));
  double *kept = REAL(result);
  for (int index = 0; index < matrix.n_columns; index++) {
    R_CheckUserInterrupt();
    const banded_column column = band_column(&matrix, index);
    for (int band = 0; band < matrix.n_bands; band++) {
      for (int row = matrix.bounds[band]; row < matrix.bounds[band + 1]; row++) {
        values[row] = column.levels[band];
      }
    }
    for (int entry = 0; entry < column.n_listed; entry++) {
      values[column.rows[entry]] += column.deviations[entry];
    }
    for (int i = 0; i < n_wanted; i++) {
      *kept++ = values[wanted[i] - 1];
    }
  }
  UNPROTECT(1);
  return result;
}
