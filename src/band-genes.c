// Reads genes into a banded matrix, in units of their range. A sample is a weighted sum of a gene's
// values in some cells, and is listed unless those are all zero or its band has no other sample.
// The factors of every sample have the same sum, so that those with only zeros are equal.
#include "bands.h"
#include "entry-points.h"
#include "expression.h"
#include "memory.h"
#include "threads.h"
#include <math.h>

typedef struct {
  double *gene;
  double *samples;
  bool *is_seen;
} gene_workspace;

typedef struct {
  expression_matrix matrix;
  const int *genes;
  int n_samples;
  int n_terms;
  const int *cells;      // [term][sample]
  const double *factors; // likewise
  int n_bands;
  const int *bounds;
  gene_workspace *workspaces;
  double *counts;
  double *ranges;
  banded_matrix result;
} gene_job;

static const double *find_seen(const gene_job *job, const int index, const gene_workspace *work) {
  const double *const gene = gene_values(&job->matrix, job->genes[index] - 1, work->gene);
  memset(work->is_seen, 0, job->n_samples * sizeof *work->is_seen);
  for (int term = 0; term < job->n_terms; term++) {
    const int *const cells = job->cells + (size_t)term * job->n_samples;
    for (int i = 0; i < job->n_samples; i++) {
      work->is_seen[i] |= gene[cells[i] - 1] != 0;
    }
  }
  return gene;
}

static void count_listed(void *data, const int index, const int thread, task_runner *runner) {
  (void)runner;
  const gene_job *const job = data;
  const gene_workspace *const work = &job->workspaces[thread];
  find_seen(job, index, work);
  int count = 0;
  for (int band = 0; band < job->n_bands; band++) {
    const bool is_shared = job->bounds[band + 1] - job->bounds[band] > 1;
    for (int i = job->bounds[band]; i < job->bounds[band + 1]; i++) {
      count += is_shared & work->is_seen[i];
    }
  }
  job->counts[index] = count;
}

// Gives the gene's range.
static double gather_samples(const gene_job *job, const double *gene, double *samples) {
  const size_t n = job->n_samples;
  double least = INFINITY;
  double most = -INFINITY;
  for (size_t i = 0; i < n * job->n_terms; i++) {
    const double value = gene[job->cells[i] - 1];
    least = value < least ? value : least;
    most = value > most ? value : most;
  }
  memset(samples, 0, n * sizeof *samples);
  for (int term = 0; term < job->n_terms && most > least; term++) {
    const int *const cells = job->cells + term * n;
    const double *const factors = job->factors + term * n;
    for (size_t i = 0; i < n; i++) {
      samples[i] += factors[i] * ((gene[cells[i] - 1] - least) / (most - least));
    }
  }
  return most - least;
}

static void read_gene(void *data, const int index, const int thread, task_runner *runner) {
  (void)runner;
  const gene_job *const job = data;
  const gene_workspace *const work = &job->workspaces[thread];
  job->ranges[index] = gather_samples(job, find_seen(job, index, work), work->samples);
  const banded_column column = band_column(&job->result, index);
  for (int band = 0, entry = 0; band < job->n_bands; band++) {
    const int end = job->bounds[band + 1];
    int unseen = job->bounds[band];
    while (unseen < end - 1 && work->is_seen[unseen]) {
      unseen++;
    }
    column.levels[band] = work->samples[unseen];
    for (int i = job->bounds[band]; i < end && end - job->bounds[band] > 1; i++) {
      if (work->is_seen[i]) {
        column.rows[entry] = i;
        column.deviations[entry++] = work->samples[i] - column.levels[band];
      }
    }
  }
}

SEXP scribe_band_genes(SEXP source, SEXP factors, SEXP bounds, SEXP threads) {
  const int n_genes = Rf_length(VECTOR_ELT(source, 1));
  gene_job job = {.matrix = expression_from_r(VECTOR_ELT(source, 0)),
                  .genes = INTEGER_RO(VECTOR_ELT(source, 1)),
                  .n_samples = INTEGER_ELT(bounds, Rf_length(bounds) - 1),
                  .n_terms = Rf_ncols(factors),
                  .cells = INTEGER_RO(VECTOR_ELT(source, 2)),
                  .factors = REAL_RO(factors),
                  .n_bands = Rf_length(bounds) - 1,
                  .bounds = INTEGER_RO(bounds)};
  const int team = usable_threads(Rf_asInteger(threads), n_genes);
  job.workspaces = allocate(team, sizeof *job.workspaces);
  for (int thread = 0; thread < team; thread++) {
    job.workspaces[thread] = (gene_workspace){.gene = allocate(job.matrix.n_cells, sizeof(double)),
                                              .samples = allocate(job.n_samples, sizeof(double)),
                                              .is_seen = allocate(job.n_samples, sizeof(bool))};
  }

  SEXP starts = PROTECT(Rf_allocVector(REALSXP, n_genes + 1));
  REAL(starts)[0] = 0;
  job.counts = REAL(starts) + 1;
  run_tasks(count_listed, &job, n_genes, team, R_NilValue);
  for (int gene = 0; gene < n_genes; gene++) {
    job.counts[gene] += job.counts[gene - 1];
  }
  SEXP rows = PROTECT(Rf_allocVector(INTSXP, (R_xlen_t)REAL(starts)[n_genes]));
  SEXP result = PROTECT(allocate_bands(bounds, starts, rows, 1));
  job.result = bands_from_r(result);
  job.ranges = band_units(result);
  run_tasks(read_gene, &job, n_genes, team, R_NilValue);
  UNPROTECT(3);
  return result;
}
