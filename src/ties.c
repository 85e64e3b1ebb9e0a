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

// The cells in which a gene is above its least value, and the place of each within its range.
typedef struct {
  int n;
  int *cells;
  int *levels;
  double *scratch;
} gene_levels;

static void find_levels(const expression_matrix *matrix, const int gene, gene_levels *found) {
  const double *values = NULL;
  const int *cells = NULL;
  int n = stored_gene(matrix, gene, &values, &cells);
  double least = n < matrix->n_cells ? 0 : INFINITY;
  double most = -least;
  for (int i = 0; i < n; i++) {
    least = values[i] < least ? values[i] : least;
    most = values[i] > most ? values[i] : most;
  }
  // Zeros can be passed over only when they are the least.
  if (least < 0) {
    values = gene_values(matrix, gene, found->scratch);
    cells = NULL;
    n = matrix->n_cells;
  }
  found->n = 0;
  for (int i = 0; i < n; i++) {
    const int level =
        values[i] > least ? (int)((values[i] - least) / (most - least) * N_LEVELS) : 0;
    found->cells[found->n] = cells == NULL ? i : cells[i];
    found->levels[found->n] = level;
    found->n += level > 0;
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

// A gene is known by its course along time, which `cells` holds so far. Only genes with the same
// course, as rare ones can have, are told apart by their place in `genes_by_name`.
static void add_genes(const expression_matrix *matrix, const int *genes_by_name, uint64_t *cells) {
  gene_levels found = {.cells = allocate(matrix->n_cells, sizeof(int)),
                       .levels = allocate(matrix->n_cells, sizeof(int)),
                       .scratch = allocate(matrix->n_cells, sizeof(double))};
  uint64_t *const genes = allocate(matrix->n_genes, sizeof *genes);
  for (int gene = 0; gene < matrix->n_genes; gene++) {
    R_CheckUserInterrupt();
    find_levels(matrix, genes_by_name[gene] - 1, &found);
    genes[gene] = 0;
    for (int i = 0; i < found.n; i++) {
      genes[gene] += hash_combine(cells[found.cells[i]], found.levels[i]);
    }
  }
  part_copies(genes, matrix->n_genes);
  for (int gene = 0; gene < matrix->n_genes; gene++) {
    R_CheckUserInterrupt();
    find_levels(matrix, genes_by_name[gene] - 1, &found);
    for (int i = 0; i < found.n; i++) {
      cells[found.cells[i]] += hash_combine(genes[gene], found.levels[i]);
    }
  }
}

// Each of `sources` is a matrix and its genes in order of name. `time_ranks` holds, for each
// lineage, the rank of each cell's pseudotime, or 0 if it is off it.
SEXP scribe_tie_keys(SEXP sources, SEXP time_ranks) {
  const int n = expression_from_r(VECTOR_ELT(VECTOR_ELT(sources, 0), 0)).n_cells;
  uint64_t *const cells = allocate(n, sizeof *cells);
  for (int i = 0; i < n; i++) {
    cells[i] = 0;
    for (int lineage = 0; lineage < Rf_length(time_ranks); lineage++) {
      cells[i] = hash_combine(cells[i], INTEGER_ELT(VECTOR_ELT(time_ranks, lineage), i));
    }
  }
  for (int index = 0; index < Rf_length(sources); index++) {
    SEXP source = VECTOR_ELT(sources, index);
    const expression_matrix matrix = expression_from_r(VECTOR_ELT(source, 0));
    add_genes(&matrix, INTEGER_RO(VECTOR_ELT(source, 1)), cells);
  }
  // Identical cells would stand together, which is a signal.
  part_copies(cells, n);
  SEXP keys = Rf_allocVector(REALSXP, n);
  for (int i = 0; i < n; i++) {
    REAL(keys)[i] = (double)(cells[i] >> 11);
  }
  return keys;
}
