#include "expression.h"

#include <string.h>

expression_matrix expression_from_r(SEXP matrix) {
  if (Rf_isMatrix(matrix)) {
    return (expression_matrix){
        .n_cells = Rf_nrows(matrix), .n_genes = Rf_ncols(matrix), .values = REAL_RO(matrix)};
  }
  const int *const shape = INTEGER_RO(Rf_getAttrib(matrix, Rf_install("Dim")));
  return (expression_matrix){.n_cells = shape[0],
                             .n_genes = shape[1],
                             .values = REAL_RO(Rf_getAttrib(matrix, Rf_install("x"))),
                             .gene_starts = INTEGER_RO(Rf_getAttrib(matrix, Rf_install("p"))),
                             .cells = INTEGER_RO(Rf_getAttrib(matrix, Rf_install("i")))};
}

const double *gene_values(const expression_matrix *matrix, const int gene, double *scratch) {
  if (matrix->gene_starts == NULL) {
    return matrix->values + (size_t)gene * matrix->n_cells;
  }
  memset(scratch, 0, matrix->n_cells * sizeof *scratch);
  for (int entry = matrix->gene_starts[gene]; entry < matrix->gene_starts[gene + 1]; entry++) {
    scratch[matrix->cells[entry]] = matrix->values[entry];
  }
  return scratch;
}

int stored_gene(const expression_matrix *matrix, const int gene, const double **values,
                const int **cells) {
  if (matrix->gene_starts == NULL) {
    *values = gene_values(matrix, gene, NULL);
    *cells = NULL;
    return matrix->n_cells;
  }
  *values = matrix->values + matrix->gene_starts[gene];
  *cells = matrix->cells + matrix->gene_starts[gene];
  return matrix->gene_starts[gene + 1] - matrix->gene_starts[gene];
}
