#include "entry-points.h"
#include "kernels.h"
#include "threads.h"
#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

// The cast through void (*)(void) tells the compiler that the change of type is meant.
#define ENTRY(name, n_arguments)                                                                   \
  { #name, (DL_FUNC)(void (*)(void))scribe_##name, n_arguments }

static const R_CallMethodDef entry_points[] = {
    ENTRY(additive_basis, 4),
    ENTRY(band_dots, 3),
    ENTRY(band_genes, 4),
    ENTRY(band_projections, 4),
    ENTRY(band_sums, 1),
    ENTRY(band_values, 2),
    ENTRY(best_degrees, 2),
    ENTRY(clr, 4),
    ENTRY(cmi, 2),
    ENTRY(cmi_panels, 6),
    ENTRY(count_responses, 4),
    ENTRY(cross_map, 6),
    ENTRY(cross_product, 4),
    ENTRY(decompress, 3),
    ENTRY(describe_genes, 3),
    ENTRY(deviation_product, 4),
    ENTRY(entropy, 2),
    ENTRY(fill_dropouts, 1),
    ENTRY(file_numbers, 1),
    ENTRY(fingerprint, 1),
    ENTRY(gene_sums, 2),
    ENTRY(gene_support, 3),
    ENTRY(granger, 8),
    ENTRY(instruction_sets, 0),
    ENTRY(is_special_file, 1),
    ENTRY(lasso_entries, 3),
    ENTRY(least_values, 1),
    ENTRY(line_moments, 3),
    ENTRY(log_counts, 2),
    ENTRY(nearest_points, 4),
    ENTRY(partial_correlations, 10),
    ENTRY(robust_variances, 7),
    ENTRY(sparse_slopes, 9),
    ENTRY(splicing_gamma, 5),
    ENTRY(splicing_moments, 3),
    ENTRY(splicing_velocity, 6),
    ENTRY(stability_selection, 9),
    ENTRY(tie_keys, 2),
    ENTRY(transpose, 1),
    ENTRY(usable_threads, 1),
    ENTRY(use_instruction_set, 1),
    ENTRY(velocity_weights, 5),
    ENTRY(weighted_genes, 6),
    ENTRY(window_means, 3),
    {NULL, NULL, 0},
};

attribute_visible void R_init_scribe(DllInfo *library) {
  R_registerRoutines(library, NULL, entry_points, NULL, NULL);
  R_useDynamicSymbols(library, FALSE);
  R_forceSymbols(library, TRUE);
  kernels_init();
  threads_init();
}
