# Ridge regression on all regulators at once, prepared once for every target.
# With bases Z, each of `fits` holds what is needed of P = (Z'Z + penalty)^-1.
# There is a fit for each of `n_bases` and, within that, each penalty. Those
# with fewer bases use some `columns` of the one Z.
new_ridge <- function(view, n_bases, penalties, run) {
    most <- max(n_bases)
    bases <- band_basis(view$predictor, most, run, view$is_used)
    release_memory(bases$deviations)
    runs <- split_run(run, c(most^2, n_bases^2))
    gram <- NULL
    # With more columns than samples, ZZ' is the smaller matrix to invert.
    if (ncol(bases$levels) > max(bases$bounds)) {
        bases <- band_values(bases)
    } else {
        bases$sums <- band_sums(bases)
        gram <- band_product(bases, bases, runs[[1]])
    }
    n_regulators <- ncol(view$predictor$levels)
    fits <- Map(function(n_bases, run) {
        columns <- group_columns(seq_len(n_regulators), most, n_bases)
        fits <- if (is.null(gram)) {
            dense_fits(bases[, columns, drop = FALSE], n_bases, penalties, run)
        } else {
            tall_fits(
                gram[columns, columns, drop = FALSE], n_bases, penalties, run
            )
        }
        lapply(fits, c, list(columns = columns))
    }, n_bases, runs[-1])
    list(bases = bases, fits = unlist(fits, recursive = FALSE))
}

# The first `n` columns of some regulators, each of which has `n_bases`.
group_columns <- function(regulators, n_bases, n = n_bases) {
    c(outer(seq_len(n), (regulators - 1L) * n_bases, "+"))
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

penalised_inverse <- function(gram, penalty, run) {
    diag(gram) <- diag(gram) + penalty
    on.exit(release_memory(gram))
    invert(gram, run)
}

tall_fits <- function(gram, n_bases, penalties, run) {
    n <- nrow(gram)
    loadings <- gram[cbind(seq_len(n), first_of_group(n, n_bases))]
    Map(function(penalty, run) {
        inverse <- penalised_inverse(gram, penalty, run)
        list(
            penalty = penalty, inverse = inverse, loadings = loadings,
            blocks = matrix(inverse[block_positions(n, n_bases)], n_bases)
        )
    }, penalties, split_run(run, rep(1, length(penalties))))
}

# With H = (ZZ' + penalty)^-1 Z, P Z' is H' and P is (I - Z'H) / penalty.
dense_fits <- function(bases, n_bases, penalties, run) {
    runs <- split_run(run, rep(1, length(penalties) + 1))
    if (ncol(bases) <= nrow(bases)) {
        gram <- cross_product(bases, bases, runs[[1]])
        return(tall_fits(gram, n_bases, penalties, runs[[2]]))
    }
    tall <- t(bases)
    gram <- cross_product(tall, tall, runs[[1]])
    rm(tall)
    products <- function(a, b, at) {
        vapply(seq_len(nrow(at)), function(entry) {
            sum(a[, at[entry, 1]] * b[, at[entry, 2]])
        }, numeric(1))
    }
    n <- ncol(bases)
    at <- block_positions(n, n_bases)
    loadings <- products(
        bases, bases, cbind(seq_len(n), first_of_group(n, n_bases))
    )
    Map(function(penalty, run) {
        hat <- cross_product(penalised_inverse(gram, penalty, run), bases, run)
        blocks <- ((at[, 1] == at[, 2]) - products(bases, hat, at)) / penalty
        list(
            penalty = penalty, hat = hat, loadings = loadings,
            blocks = matrix(blocks, n_bases)
        )
    }, penalties, runs[-1])
}

# P Z' times each of the banded `responses`, where `crossed` is Z' times them.
ridge_coefficients <- function(fit, responses, crossed, run) {
    if (is.null(fit$hat)) {
        return(cross_product(fit$inverse, crossed, run))
    }
    do.call(cbind, lapply(responses, band_product, a = fit$hat, run = run))
}

inverse_columns <- function(ridge, fit, columns, run) {
    if (is.null(fit$hat)) {
        return(fit$inverse[, columns, drop = FALSE])
    }
    hat <- fit$hat[, columns, drop = FALSE]
    inverse <- cross_product(ridge$bases, hat, run)
    inverse <- -inverse[fit$columns, , drop = FALSE]
    diagonal <- cbind(columns, seq_along(columns))
    inverse[diagonal] <- inverse[diagonal] + 1
    inverse / fit$penalty
}

# For each fit, a regulators x targets matrix of signed partial correlations;
# see src/partial.c. `regulator_of` matches the view's targets to regulators. In
# its own model a target is not a regulator: it enters through `n_own` bases of
# its predictor, at `own_penalty` times the penalty.
partial_correlations <- function(ridge, view, regulator_of, n_own, own_penalty,
                                 run) {
    basis <- function(bands, n) band_basis(bands, n, run, view$is_used)
    own <- if (n_own > 0) basis(view$predictor, n_own)
    extras <- c(if (n_own > 0) list(own), list(basis(view$response, 1L)))
    runs <- split_run(run, rep(1, length(extras) + length(ridge$fits)))
    products <- do.call(cbind, Map(
        band_product, list(ridge$bases), extras, runs[seq_along(extras)]
    ))
    selves <- regulator_of[!is.na(regulator_of)]
    Map(function(fit, run) {
        crossed <- products[fit$columns, , drop = FALSE]
        columns <- group_columns(selves, nrow(fit$blocks))
        .Call(
            C_partial_correlations, fit$blocks, fit$loadings, extras, crossed,
            ridge_coefficients(fit, extras, crossed, run), regulator_of,
            match(regulator_of, selves),
            inverse_columns(ridge, fit, columns, run),
            own_penalty * fit$penalty, run$threads
        )
    }, ridge$fits, runs[-seq_along(extras)])
}
