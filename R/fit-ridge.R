# Ridge regression on all regulators at once, prepared once for every target.
# With the regulators' `columns` Z, each of `fits` holds what is needed of
# P = (Z'Z + penalty)^-1, for one of the `penalties`.
new_ridge <- function(columns, samples, penalties, run) {
    runs <- split_run(run, rep(1, length(penalties) + 1))
    # With more columns than samples, ZZ' is the smaller matrix to invert.
    if (length(columns$scale) > length(samples$cells)) {
        values <- column_values(columns, samples)
        tall <- t(values)
        gram <- cross_product(tall, tall, runs[[1]])
        rm(tall)
        fit <- function(...) wide_fit(values, ...)
    } else {
        gram <- column_product(columns, columns, runs[[1]])
        fit <- tall_fit
    }
    fits <- Map(function(penalty, run) {
        inverse <- invert(gram + diag(penalty, nrow(gram)), run)
        release_memory(gram)
        fit(inverse, penalty, columns$n_bases, run)
    }, penalties, runs[-1])
    list(columns = columns, fits = fits)
}

# The `n_bases` columns of each of some regulators.
group_columns <- function(regulators, n_bases) {
    c(outer(seq_len(n_bases), (regulators - 1L) * n_bases, "+"))
}

# Where P's diagonal blocks lie, in the order of an n_bases x ncol(Z) matrix.
block_positions <- function(n_columns, n_bases) {
    column <- rep(seq_len(n_columns), each = n_bases)
    cbind((column - 1L) %/% n_bases * n_bases + seq_len(n_bases), column)
}

tall_fit <- function(inverse, penalty, n_bases, run) {
    at <- block_positions(nrow(inverse), n_bases)
    list(
        penalty = penalty, blocks = matrix(inverse[at], n_bases),
        times = function(b, run) cross_product(inverse, b, run),
        columns = function(columns, run) inverse[, columns, drop = FALSE]
    )
}

# With H = (ZZ' + penalty)^-1 Z, P is (I - Z'H) / penalty.
wide_fit <- function(values, inverse, penalty, n_bases, run) {
    hat <- cross_product(values, inverse, run)
    rm(inverse)
    at <- block_positions(ncol(values), n_bases)
    explained <- vapply(seq_len(nrow(at)), function(entry) {
        sum(values[, at[entry, 1]] * hat[at[entry, 2], ])
    }, numeric(1))
    finish <- function(b, hat_b, run) {
        (b - cross_product(values, hat_b, run)) / penalty
    }
    list(
        penalty = penalty,
        blocks = matrix(((at[, 1] == at[, 2]) - explained) / penalty, n_bases),
        times = function(b, run) finish(b, cross_product(hat, b, run), run),
        columns = function(columns, run) {
            unit <- outer(seq_len(ncol(values)), columns, "==")
            finish(unit, t(hat[columns, , drop = FALSE]), run)
        }
    )
}

# The products that fitting some targets needs: of the regulators with the
# targets' `own` present (or NULL) and their `response`, and `among` those two.
target_products <- function(ridge, own, response, run) {
    runs <- split_run(run, c(own$n_bases %||% 0, 1))
    list(
        own = if (!is.null(own)) column_product(ridge$columns, own, runs[[1]]),
        response = column_product(ridge$columns, response, runs[[2]]),
        among = list(
            own$dots %||% numeric(),
            if (is.null(own)) numeric() else column_dots(own, response, run),
            response$dots
        )
    )
}

# A fit for each penalty, with what prediction needs: the `slopes` of each
# target on the regulators' columns and its `own_slopes`, and the signed partial
# `correlations`, regulators x targets; see src/partial.c.
#
# `regulator_of` matches the targets to regulators. In its own model a target is
# not a regulator: it enters through its own present, nearly unpenalised.
fit_targets <- function(ridge, products, regulator_of, run) {
    n_bases <- ridge$columns$n_bases
    crossed <- cbind(products$own, products$response)
    selves <- regulator_of[!is.na(regulator_of)]
    loadings <- ridge$columns$dots[seq_len(n_bases), ]
    Map(function(fit, run) {
        .Call(
            C_partial_correlations, fit$blocks, loadings, products$among,
            crossed, fit$times(crossed, run), regulator_of,
            match(regulator_of, selves),
            fit$columns(group_columns(selves, n_bases), run),
            constants$own_penalty * fit$penalty, run$threads
        )
    }, ridge$fits, split_run(run, rep(1, length(ridge$fits))))
}

# The degrees of freedom that the first fit spends: the trace of Z'Z P.
ridge_freedom <- function(ridge) {
    fit <- ridge$fits[[1]]
    at <- block_positions(ncol(fit$blocks), nrow(fit$blocks))
    ncol(fit$blocks) - fit$penalty * sum(fit$blocks[at[, 1] == at[, 2]])
}
