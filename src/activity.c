// Weighted sums of genes in every cell, at a cost that follows the values which are not zero.
#include "entry-points.h"
#include "expression.h"
#include "memory.h"
#include "threads.h"
#include <math.h>

typedef struct {
  expression_matrix matrix;
  const int *genes;
  const double *weights;
  const int *starts; // of each sum in `genes` and `weights`, from 0
  double *result;
} gene_job;

static void describe_gene(void *data, const int index, const int thread, task_runner *runner) {
  (void)thread;
  (void)runner;
  const gene_job *const job = data;
  const double *values = NULL;
  const int *cells = NULL;
  const int n_stored = stored_gene(&job->matrix, job->genes[index] - 1, &values, &cells);
  const int n_zeros = job->matrix.n_cells - n_stored;
  double least = n_zeros > 0 ? 0 : INFINITY;
  double most = n_zeros > 0 ? 0 : -INFINITY;
  double mean = 0;
  for (int i = 0; i < n_stored; i++) {
    least = values[i] < least ? values[i] : least;
    most = values[i] > most ? values[i] : most;
    mean += values[i];
  }
  mean /= job->matrix.n_cells;
  double squares = n_zeros * mean * mean;
  for (int i = 0; i < n_stored; i++) {
    squares += (values[i] - mean) * (values[i] - mean);
  }
  double *const result = job->result + 4 * (size_t)index;
  result[0] = mean;
  // Rounding must not make a constant gene vary.
  result[1] = most > least ? sqrt(squares / job->matrix.n_cells) : 0;
  result[2] = least;
  result[3] = most;
}

// A column for each gene: its mean, standard deviation, least and greatest value.
SEXP scribe_describe_genes(SEXP expression, SEXP genes, SEXP threads) {
  const int n_genes = Rf_length(genes);
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, 4, n_genes));
  gene_job job = {
      .matrix = expression_from_r(expression), .genes = INTEGER_RO(genes), .result = REAL(result)};
  run_tasks(describe_gene, &job, n_genes, usable_threads(Rf_asInteger(threads), n_genes),
            R_NilValue);
  UNPROTECT(1);
  return result;
}

static void add_genes(void *data, const int sum, const int thread, task_runner *runner) {
  (void)thread;
  const gene_job *const job = data;
  double *const totals = job->result + (size_t)sum * job->matrix.n_cells;
  memset(totals, 0, job->matrix.n_cells * sizeof *totals);
  for (int term = job->starts[sum]; term < job->starts[sum + 1] && keep_going(runner); term++) {
    const double *values = NULL;
    const int *cells = NULL;
    const int n_stored = stored_gene(&job->matrix, job->genes[term] - 1, &values, &cells);
    const double weight = job->weights[term];
    for (int i = 0; i < n_stored; i++) {
      totals[cells != NULL ? cells[i] : i] += weight * values[i];
    }
  }
}

// Gives cells x sums.
SEXP scribe_weighted_genes(SEXP expression, SEXP genes, SEXP weights, SEXP starts, SEXP threads,
                           SEXP progress) {
  const int n_sums = Rf_length(starts) - 1;
  gene_job job = {.matrix = expression_from_r(expression),
                  .genes = INTEGER_RO(genes),
                  .weights = REAL_RO(weights),
                  .starts = INTEGER_RO(starts)};
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, job.matrix.n_cells, n_sums));
  job.result = REAL(result);
  run_tasks(add_genes, &job, n_sums, usable_threads(Rf_asInteger(threads), n_sums), progress);
  UNPROTECT(1);
  return result;
}
