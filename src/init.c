#include "entry-points.h"
#include "kernels.h"
#include "threads.h"
#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

// The cast through void (*)(void) tells the compiler that the change of type is meant.
#define ENTRY(name, n_arguments)                                                                   \
  { #name, (DL_FUNC)(void (*)(void))scribe_##name, n_arguments }

static const R_CallMethodDef entry_points[] = {
    ENTRY(additive_basis, 3),
    ENTRY(best_degrees, 2),
    ENTRY(clr, 1),
    ENTRY(cmi, 2),
    ENTRY(cmi_panels, 6),
    ENTRY(cross_map, 6),
    ENTRY(cross_product, 4),
    ENTRY(entropy, 2),
    ENTRY(granger, 7),
    ENTRY(instruction_sets, 0),
    ENTRY(lasso_entries, 3),
    ENTRY(partial_correlations, 10),
    ENTRY(stability_selection, 9),
    ENTRY(tie_keys, 3),
    ENTRY(use_instruction_set, 1),
    ENTRY(velocity_weights, 5),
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
