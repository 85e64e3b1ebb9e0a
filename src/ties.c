// Keys that put cells with equal pseudotime in an order that looks random, yet follows from the
// data alone: not from the order or names of cells and genes, nor from a gene's unit.
#include "entry-points.h"
#include "expression.h"
#include "hash.h"
#include "memory.h"
#include <R_ext/Utils.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// No simple fraction of this is near a whole number, so a change of unit moves no count's level.
static const double N_LEVELS = 65521.6180339887;

typedef struct {
  uint64_t hash;
  int cell;
} hashed_cell;

// Adds one gene to every cell's hash. Genes are told apart by their own course along time.
static void hash_gene(const double *values, const uint64_t *times, const int n,
                      hashed_cell *cells) {
  double least = INFINITY;
  double most = -INFINITY;
  for (int i = 0; i < n; i++) {
    least = values[i] < least ? values[i] : least;
    most = values[i] > most ? values[i] : most;
  }
  const double range = most - least;
  if (!isnormal(range)) {
    return;
  }
  uint64_t gene = 0;
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < n; i++) {
      const uint64_t level =
          values[i] > least ? (uint64_t)((values[i] - least) / range * N_LEVELS) : 0;
      if (level > 0 && pass == 0) {
        gene += hash_combine(times[i], level);
      } else if (level > 0) {
        cells[i].hash += hash_combine(gene, level);
      }
    }
  }
}

static int compare_hashes(const void *a, const void *b) {
  const uint64_t first = ((const hashed_cell *)a)->hash;
  const uint64_t second = ((const hashed_cell *)b)->hash;
  return (first > second) - (first < second);
}

// `time_ranks` holds, for each lineage, the rank of each cell's pseudotime, or 0 if it is off it.
SEXP scribe_tie_keys(SEXP expression, SEXP time_ranks) {
  const expression_matrix matrix = expression_from_r(expression);
  const int n = matrix.n_cells;
  uint64_t *const times = allocate(n, sizeof *times);
  double *const scratch = allocate(n, sizeof *scratch);
  hashed_cell *const cells = allocate(n, sizeof *cells);
  for (int i = 0; i < n; i++) {
    times[i] = 0;
    for (int lineage = 0; lineage < Rf_length(time_ranks); lineage++) {
      times[i] = hash_combine(times[i], INTEGER_ELT(VECTOR_ELT(time_ranks, lineage), i));
    }
    cells[i] = (hashed_cell){.hash = times[i], .cell = i};
  }
  for (int gene = 0; gene < matrix.n_genes; gene++) {
    R_CheckUserInterrupt();
    hash_gene(gene_values(&matrix, gene, scratch), times, n, cells);
  }
  // Identical cells would stand together, which is a signal; numbering the copies parts them.
  qsort(cells, n, sizeof *cells, compare_hashes);
  SEXP keys = Rf_allocVector(REALSXP, n);
  for (int i = 0, copy = 0; i < n; i++) {
    copy = i > 0 && cells[i].hash == cells[i - 1].hash ? copy + 1 : 0;
    REAL(keys)[cells[i].cell] = (double)(hash_combine(cells[i].hash, copy) >> 11);
  }
  return keys;
}
