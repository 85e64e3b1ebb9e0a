// What R calls. R has validated every argument; indices count from 1.
#ifndef SCRIBE_ENTRY_POINTS_H
#define SCRIBE_ENTRY_POINTS_H

#include <Rinternals.h>

SEXP scribe_additive_basis(SEXP columns, SEXP band_weights, SEXP spreads, SEXP threads);
SEXP scribe_gene_sums(SEXP expression, SEXP least_large);
SEXP scribe_band_dots(SEXP a, SEXP b, SEXP threads);
SEXP scribe_band_genes(SEXP source, SEXP factors, SEXP bounds, SEXP threads);
SEXP scribe_band_projections(SEXP bands, SEXP features, SEXP by_band, SEXP threads);
SEXP scribe_band_sums(SEXP bands);
SEXP scribe_band_values(SEXP bands, SEXP wanted_rows);
SEXP scribe_best_degrees(SEXP costs, SEXP budget);
SEXP scribe_clr(SEXP scores, SEXP pairs, SEXP shape, SEXP line_moments);
SEXP scribe_cmi(SEXP sources, SEXP settings);
SEXP scribe_cmi_panels(SEXP sources, SEXP x, SEXP given, SEXP settings, SEXP threads,
                       SEXP progress);
SEXP scribe_count_responses(SEXP expression, SEXP genes, SEXP one_count, SEXP is_used);
SEXP scribe_cross_map(SEXP embeddings, SEXP regulators, SEXP library, SEXP in_library, SEXP threads,
                      SEXP progress);
SEXP scribe_cross_product(SEXP a, SEXP b, SEXP threads, SEXP progress);
SEXP scribe_decompress(SEXP from, SEXP to, SEXP is_gzip);
SEXP scribe_describe_genes(SEXP expression, SEXP genes, SEXP threads);
SEXP scribe_deviation_product(SEXP a, SEXP b, SEXP threads, SEXP progress);
SEXP scribe_entropy(SEXP sources, SEXP settings);
SEXP scribe_fill_dropouts(SEXP bands);
SEXP scribe_fingerprint(SEXP object);
SEXP scribe_gene_support(SEXP expression, SEXP is_used, SEXP threads);
SEXP scribe_granger(SEXP regulator_features, SEXP target_features, SEXP responses, SEXP added,
                    SEXP n_linear, SEXP allowed, SEXP threads, SEXP progress);
SEXP scribe_instruction_sets(void);
SEXP scribe_file_numbers(SEXP paths);
SEXP scribe_is_special_file(SEXP path);
SEXP scribe_lasso_entries(SEXP x, SEXP y, SEXP n_steps);
SEXP scribe_least_values(SEXP expression);
SEXP scribe_line_moments(SEXP scores, SEXP pairs, SEXP shape);
SEXP scribe_log_counts(SEXP expression, SEXP cell_sizes);
SEXP scribe_nearest_points(SEXP coordinates, SEXP k, SEXP threads, SEXP progress);
SEXP scribe_partial_correlations(SEXP blocks, SEXP loadings, SEXP among, SEXP crossed,
                                 SEXP coefficients, SEXP regulator_of, SEXP place_of, SEXP inverse,
                                 SEXP own_penalty, SEXP threads);
SEXP scribe_robust_variances(SEXP columns, SEXP chosen, SEXP basis, SEXP slopes, SEXP residual,
                             SEXP stretches, SEXP threads);
SEXP scribe_sparse_slopes(SEXP gram, SEXP candidates, SEXP variances, SEXP response, SEXP own,
                          SEXP among, SEXP n_samples, SEXP n_rounds, SEXP threads);
SEXP scribe_splicing_gamma(SEXP source, SEXP moments, SEXP columns, SEXP threads, SEXP progress);
SEXP scribe_splicing_moments(SEXP source, SEXP threads, SEXP progress);
SEXP scribe_splicing_velocity(SEXP source, SEXP moments, SEXP columns, SEXP gamma, SEXP threads,
                              SEXP progress);
SEXP scribe_stability_selection(SEXP x, SEXP y, SEXP excluded, SEXP weights, SEXP n_fits,
                                SEXP alpha, SEXP seed, SEXP threads, SEXP progress);
SEXP scribe_tie_keys(SEXP sources, SEXP time_ranks);
SEXP scribe_transpose(SEXP x);
SEXP scribe_usable_threads(SEXP threads);
SEXP scribe_use_instruction_set(SEXP name);
SEXP scribe_velocity_weights(SEXP products, SEXP norms, SEXP times, SEXP block, SEXP threads);
SEXP scribe_weighted_genes(SEXP expression, SEXP genes, SEXP weights, SEXP starts, SEXP threads,
                           SEXP progress);
SEXP scribe_window_means(SEXP values, SEXP first, SEXP last);

#endif
