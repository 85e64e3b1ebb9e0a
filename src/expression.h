// Reads genes from a cells x genes matrix of doubles or a dgCMatrix, alike.
#ifndef SCRIBE_EXPRESSION_H
#define SCRIBE_EXPRESSION_H

#include <Rinternals.h>

typedef struct {
  int n_cells;
  int n_genes;
  const double *values;
  const int *gene_starts; // NULL when dense
  const int *cells;
} expression_matrix;

expression_matrix expression_from_r(SEXP matrix);

// One gene's value in every cell. A sparse gene is written out in `scratch`.
const double *gene_values(const expression_matrix *matrix, int gene, double *scratch);

// Points at the values that are stored for a gene, and at their cells, or NULL if that is all of
// them in order. Returns their number.
int stored_gene(const expression_matrix *matrix, int gene, const double **values,
                const int **cells);

#endif
