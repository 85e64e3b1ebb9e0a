# How tightly each pair is coupled in one set of cells, in the terms that two
# such sets can be compared by.

# Prepares the regulators, and gives a function that reads some targets. That
# gives regulators x targets matrices, and for both
# the `regulators` and the `targets` their coupling_genes().
# - If `alone`: the `correlation` of each pair's departures, given the target's
#   own level where its change is seen, and that correlation's `variance`.
# - With a `penalty`: its `partial` correlation given all other regulators, and
#   the `slope` that goes with it, with its `error`.
coupling_reader <- function(dynamics, regulators, run, alone, penalty = NULL) {
    design <- departure_design(dynamics, run)
    samples <- design$samples
    columns <- present_columns(
        samples, gene_reader(dynamics, regulators, run), 1, run
    )
    squared <- if (alone) squared_bands(columns)
    ridge <- if (is.null(penalty)) list(columns = columns) else
        new_ridge(columns, samples, penalty * samples$n, run)
    known <- coupling_genes(dynamics, regulators, columns, columns, samples)
    function(targets, run) {
        runs <- split_run(run, c(2, alone, !is.null(penalty)))
        reader <- gene_reader(dynamics, targets, run)
        own <- response <- present_columns(samples, reader, 1, run)
        if (is_directed(design)) {
            response <- response_columns(design, reader, run)
        }
        products <- target_products(
            ridge, if (is_directed(design)) own, response, runs[[1]]
        )
        found <- list(
            regulators = known,
            targets = coupling_genes(dynamics, targets, own, response, samples)
        )
        if (alone) {
            uneven <- unevenness(squared, squared_bands(response), runs[[2]])
            found <- c(found, plain_couplings(products, uneven, design))
        }
        if (!is.null(penalty)) {
            fit <- fit_targets(
                ridge, products, match(targets, regulators), runs[[3]]
            )[[1]]
            freedom <- max(design$freedom - ridge_freedom(ridge), 1)
            found <- c(found, partial_couplings(fit, found, freedom))
        }
        found
    }
}

plain_couplings <- function(products, uneven, design) {
    n <- design$n
    correlation <- products$response / n
    if (is_directed(design)) {
        correlation <- t(pair_correlations(
            t(products$response), t(products$own) / n, products$among[[2]],
            products$among[[3]], n
        ))
    }
    # Even normal values are uneven by this much, if they are correlated.
    uneven <- pmax(uneven / (1 + 2 * correlation^2), 1)
    list(correlation = correlation, variance = uneven / (design$freedom - 1))
}

partial_couplings <- function(fit, found, freedom) {
    partial <- fit$correlations
    units <- outer(ratio(1, found$regulators$spread), found$targets$spread)
    t <- partial * sqrt(freedom / pmax(1 - partial^2, 1e-12))
    list(
        partial = partial, freedom = freedom, slope = fit$slopes * units,
        error = abs(ratio(fit$slopes, t)) * units
    )
}

# For each gene, the `spread` of what is predicted of it, and its `clarity`: how
# far a change in its true level moves it, in units of its own spread.
coupling_genes <- function(dynamics, genes, own, response, samples) {
    moved <- count_response(dynamics, genes, samples$cells)
    list(spread = response$unit, clarity = ratio(moved, own$unit))
}

# By how much the mean of a gene's logs rises as the log of its true level does.
# For a Poisson count N whose log is f(N), that is the mean of
# N (f(N) - f(N - 1)), which is small for a gene that is seldom seen. It is 1
# for values that are not logs of counts.
count_response <- function(dynamics, genes, cells) {
    if (is.null(dynamics$one_count)) {
        return(rep(1, length(genes)))
    }
    is_used <- tabulate(cells, ncol(dynamics)) > 0
    .Call(
        C_count_responses, dynamics$expression,
        match(genes, gene_names(dynamics)), dynamics$one_count, is_used
    ) / sum(is_used)
}

# Adds `one_count`: what a single count comes to in each cell, going by its
# least value that is not 0. What cannot be logs of counts gets none.
with_one_count <- function(dynamics) {
    values <- stored_values(dynamics$expression)
    if (!has_negatives(values) && max(values, 0) <= scale_rules$beyond_logs) {
        dynamics$one_count <- expm1(.Call(C_least_values, dynamics$expression))
    }
    dynamics
}
