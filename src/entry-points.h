// What R calls. R has validated every argument; indices count from 1.
#ifndef SCRIBE_ENTRY_POINTS_H
#define SCRIBE_ENTRY_POINTS_H

#include <Rinternals.h>

SEXP scribe_additive_basis(SEXP columns, SEXP n_bases, SEXP threads);
SEXP scribe_best_degrees(SEXP costs, SEXP budget);
SEXP scribe_clr(SEXP scores);
SEXP scribe_cmi(SEXP sources, SEXP settings);
SEXP scribe_cmi_panels(SEXP sources, SEXP x, SEXP given, SEXP settings, SEXP threads,
                       SEXP progress);
SEXP scribe_cross_map(SEXP embeddings, SEXP regulators, SEXP library, SEXP in_library, SEXP threads,
                      SEXP progress);
SEXP scribe_cross_product(SEXP a, SEXP b, SEXP threads, SEXP progress);
SEXP scribe_entropy(SEXP sources, SEXP settings);
SEXP scribe_granger(SEXP regulator_features, SEXP target_features, SEXP responses, SEXP added,
                    SEXP n_linear, SEXP threads, SEXP progress);
SEXP scribe_instruction_sets(void);
SEXP scribe_lasso_entries(SEXP x, SEXP y, SEXP n_steps);
SEXP scribe_partial_correlations(SEXP blocks, SEXP loadings, SEXP extras, SEXP crossed,
                                 SEXP coefficients, SEXP regulator_of, SEXP place_of, SEXP inverse,
                                 SEXP own_penalty, SEXP threads);
SEXP scribe_stability_selection(SEXP x, SEXP y, SEXP excluded, SEXP weights, SEXP n_fits,
                                SEXP alpha, SEXP seed, SEXP threads, SEXP progress);
SEXP scribe_tie_keys(SEXP expression, SEXP genes_by_name, SEXP time_ranks);
SEXP scribe_use_instruction_set(SEXP name);
SEXP scribe_velocity_weights(SEXP products, SEXP norms, SEXP times, SEXP block, SEXP threads);
SEXP scribe_window_means(SEXP values, SEXP first, SEXP last);

#endif
