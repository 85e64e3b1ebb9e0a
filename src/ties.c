// Keys that put cells with equal pseudotime in an order that looks random, yet follows from the
// data: not from the order of cells or genes, nor from a gene's unit.
#include "entry-points.h"
#include "expression.h"
#include "hash.h"
#include "memory.h"
#include <R_ext/Utils.h>
#include <math.h>
#include <stdlib.h>

// No simple fraction of this is near a whole number, so a change of unit moves no count's level.
static const double N_LEVELS = 65521.6180339887;

typedef struct {
  uint64_t hash;
  int index;
} hashed;

// Each value's place within its gene's range. The least is at level 0.
static void find_levels(const double *values, const int n, int *levels) {
  double least = INFINITY;
  double most = -INFINITY;
  for (int i = 0; i < n; i++) {
    least = values[i] < least ? values[i] : least;
    most = values[i] > most ? values[i] : most;
  }
  for (int i = 0; i < n; i++) {
    levels[i] = values[i] > least ? (int)((values[i] - least) / (most - least) * N_LEVELS) : 0;
  }
}

static int compare_hashed(const void *a, const void *b) {
  const hashed *const first = a;
  const hashed *const second = b;
  return first->hash == second->hash ? first->index - second->index
                                     : (first->hash > second->hash ? 1 : -1);
}

// Makes equal hashes differ, by numbering the copies in their order.
static void part_copies(uint64_t *hashes, const int n) {
  hashed *const sorted = allocate(n, sizeof *sorted);
  for (int i = 0; i < n; i++) {
    sorted[i] = (hashed){hashes[i], i};
  }
  qsort(sorted, n, sizeof *sorted, compare_hashed);
  for (int i = 0, copy = 0; i < n; i++) {
    copy = i > 0 && sorted[i].hash == sorted[i - 1].hash ? copy + 1 : 0;
    hashes[sorted[i].index] = hash_combine(sorted[i].hash, copy);
  }
}

// `time_ranks` holds, for each lineage, the rank of each cell's pseudotime, or 0 if it is off it.
// A gene is known by its course along time. Only genes with the same course, as rare ones can
// have, are told apart by their place in `genes_by_name`.
SEXP scribe_tie_keys(SEXP expression, SEXP genes_by_name, SEXP time_ranks) {
  const expression_matrix matrix = expression_from_r(expression);
  const int n = matrix.n_cells;
  const int *const gene_numbers = INTEGER_RO(genes_by_name);
  double *const scratch = allocate(n, sizeof *scratch);
  int *const levels = allocate(n, sizeof *levels);
  uint64_t *const cells = allocate(n, sizeof *cells);
  uint64_t *const genes = allocate(matrix.n_genes, sizeof *genes);
  for (int i = 0; i < n; i++) {
    cells[i] = 0;
    for (int lineage = 0; lineage < Rf_length(time_ranks); lineage++) {
      cells[i] = hash_combine(cells[i], INTEGER_ELT(VECTOR_ELT(time_ranks, lineage), i));
    }
  }
  for (int gene = 0; gene < matrix.n_genes; gene++) {
    R_CheckUserInterrupt();
    find_levels(gene_values(&matrix, gene_numbers[gene] - 1, scratch), n, levels);
    genes[gene] = 0;
    for (int i = 0; i < n; i++) {
      genes[gene] += levels[i] > 0 ? hash_combine(cells[i], levels[i]) : 0;
    }
  }
  part_copies(genes, matrix.n_genes);
  for (int gene = 0; gene < matrix.n_genes; gene++) {
    R_CheckUserInterrupt();
    find_levels(gene_values(&matrix, gene_numbers[gene] - 1, scratch), n, levels);
    for (int i = 0; i < n; i++) {
      cells[i] += levels[i] > 0 ? hash_combine(genes[gene], levels[i]) : 0;
    }
  }
  // Identical cells would stand together, which is a signal.
  part_copies(cells, n);
  SEXP keys = Rf_allocVector(REALSXP, n);
  for (int i = 0; i < n; i++) {
    REAL(keys)[i] = (double)(cells[i] >> 11);
  }
  return keys;
}
