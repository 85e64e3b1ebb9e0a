# Ridge regression on all regulators at once, prepared once for every target.
# With bases Z, each of `fits` holds what is needed of P = (Z'Z + penalty)^-1.
new_ridge <- function(predictors, n_bases, penalties, run) {
    bases <- additive_basis(predictors, n_bases, run)
    runs <- split_run(run, rep(1, length(penalties) + 1))
    # With more columns than samples, ZZ' is the smaller matrix to invert.
    is_wide <- ncol(bases) > nrow(bases)
    tall <- if (is_wide) t(bases) else bases
    gram <- cross_product(tall, tall, runs[[1]])
    fits <- Map(function(penalty, run) {
        inverse <- invert(gram + diag(penalty, nrow(gram)), run)
        if (is_wide) {
            wide_fit(bases, n_bases, inverse, penalty, run)
        } else {
            tall_fit(n_bases, inverse, penalty)
        }
    }, penalties, runs[-1])
    first <- first_of_group(ncol(bases), n_bases)
    list(
        bases = bases, n_bases = n_bases, fits = fits,
        loadings = vapply(seq_along(first), function(column) {
            sum(bases[, column] * bases[, first[column]])
        }, numeric(1))
    )
}

# For each column of Z, the first column of the same regulator.
first_of_group <- function(n_columns, n_bases) {
    rep(seq(1L, n_columns, by = n_bases), each = n_bases)
}

# Where P's diagonal blocks lie, in the order of an n_bases x ncol(Z) matrix.
block_positions <- function(n_columns, n_bases) {
    first <- rep(first_of_group(n_columns, n_bases), each = n_bases)
    cbind(
        first + seq_len(n_bases) - 1L, rep(seq_len(n_columns), each = n_bases)
    )
}

tall_fit <- function(n_bases, inverse, penalty) {
    list(
        penalty = penalty, inverse = inverse,
        blocks = matrix(
            inverse[block_positions(nrow(inverse), n_bases)], n_bases
        )
    )
}

# With H = (ZZ' + penalty)^-1 Z, P Z' is H' and P is (I - Z'H) / penalty.
wide_fit <- function(bases, n_bases, inverse, penalty, run) {
    hat <- cross_product(inverse, bases, run)
    at <- block_positions(ncol(bases), n_bases)
    products <- vapply(seq_len(nrow(at)), function(entry) {
        sum(bases[, at[entry, 1]] * hat[, at[entry, 2]])
    }, numeric(1))
    blocks <- ((at[, 1] == at[, 2]) - products) / penalty
    list(penalty = penalty, hat = hat, blocks = matrix(blocks, n_bases))
}

# P Z' responses, where `crossed` is Z' responses.
ridge_coefficients <- function(fit, responses, crossed, run) {
    if (is.null(fit$hat)) {
        return(cross_product(fit$inverse, crossed, run))
    }
    cross_product(fit$hat, responses, run)
}

inverse_columns <- function(ridge, fit, columns, run) {
    if (is.null(fit$hat)) {
        return(fit$inverse[, columns, drop = FALSE])
    }
    inverse <- -cross_product(
        ridge$bases, fit$hat[, columns, drop = FALSE], run
    )
    diagonal <- cbind(columns, seq_along(columns))
    inverse[diagonal] <- inverse[diagonal] + 1
    inverse / fit$penalty
}

# For each penalty, a regulators x targets matrix of signed partial
# correlations; see src/partial.c. `regulator_of` matches targets to regulators.
# In its own model a target is not a regulator: it enters through `n_own` bases
# of `own`, at `own_penalty` times the penalty.
partial_correlations <- function(ridge, own, responses, regulator_of, n_own,
                                 own_penalty, run) {
    extras <- cbind(
        if (n_own > 0) additive_basis(own, n_own, run),
        additive_basis(responses, 1L, run)
    )
    runs <- split_run(run, c(1, rep(0.2, length(ridge$fits))))
    crossed <- cross_product(ridge$bases, extras, runs[[1]])
    selves <- regulator_of[!is.na(regulator_of)]
    columns <- c(
        outer(seq_len(ridge$n_bases), (selves - 1) * ridge$n_bases, "+")
    )
    Map(function(fit, run) {
        .Call(
            C_partial_correlations, fit$blocks, ridge$loadings, extras, crossed,
            ridge_coefficients(fit, extras, crossed, run), regulator_of,
            match(regulator_of, selves),
            inverse_columns(ridge, fit, columns, run),
            own_penalty * fit$penalty, run$threads
        )
    }, ridge$fits, runs[-1])
}
