#' SCODE
#'
#' SCODE describes expression along time by linear differential equations,
#' `dx/dt = A x`, where `A` holds the effect of each gene on each other. Give it
#' to [infer_network()]. It needs time or pseudotime; velocity alone is not
#' enough. An edge's score is the absolute value of its entry of `A`, averaged
#' over repeats, and its sign is that entry's sign.
#'
#' Expression `x` is fitted as a mixture of a few exponential curves `z`:
#' `x = W z`, with `dz/dt = B z` and `B` diagonal. That implies `A = W B W+`,
#' where `W+` is the pseudo-inverse of `W`.
#'
#' Time is scaled to run from 0 to 1, and the rates in `B` are found by random
#' search from -10 to 2, following [set.seed()]. Each lineage or run is fitted
#' separately, with an equal share of the repeats. All genes of the data enter
#' the fit, unscaled, so their units matter.
#'
#' @param rank A whole number up to 100: how many exponentials.
#' @param tries A whole number up to 2,000: how many rates each search tries.
#' @param repeats A whole number: how many searches to average.
#' @return A method for [infer_network()].
#' @references Matsumoto et al. (2017). SCODE: an efficient regulatory network
#'   inference algorithm from single-cell RNA-Seq during differentiation.
#'   *Bioinformatics* 33, 2314-2321.
#' @examples
#' set.seed(1)
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' infer_network(dynamics, method = method_scode(repeats = 10))
#' @export
method_scode <- function(rank = 4, tries = 100, repeats = 50) {
    new_method("scode", list(
        rank = check_whole(rank, 1, 100), tries = check_whole(tries, 1, 2000),
        repeats = check_whole(repeats, 1, 1e4)
    ))
}

#' @export
fit_settings.scribe_method_scode <- function(method, dynamics, regulators,
                                             targets, run) {
    n_paths <- length(timed_paths(dynamics, "SCODE"))
    # The candidate rates of each search, on each path.
    shape <- c(
        method$rank + method$tries, ceiling(method$repeats / n_paths), n_paths
    )
    attr(method, "draws") <- array(stats::runif(prod(shape), -10, 2), shape)
    method
}

#' @export
prepare_dynamics.scribe_method_scode <- function(method, dynamics, regulators,
                                                 run) {
    paths <- timed_paths(dynamics, "SCODE")
    dynamics <- without_covariates(dynamics)
    runs <- split_run(run, rep(1, length(paths)))
    fits <- unlist(recursive = FALSE, Map(function(path, draws, run) {
        values <- varying_genes(dynamics$expression, path$cells)
        times <- (path$times - path$times[1]) / diff(range(path$times))
        Map(
            fit_scode, list(values), list(times), asplit(draws, 2), method$rank,
            split_run(run, rep(1, ncol(draws)))
        )
    }, paths, asplit(attr(method, "draws"), 3), runs))
    # The mean of the repeats' A is one product of their stacked factors.
    stacked <- function(factor) {
        values <- do.call(rbind, lapply(fits, `[[`, factor))
        `colnames<-`(values, gene_names(dynamics))
    }
    dynamics$by_gene <- list(
        from = stacked("inverse") / length(fits), to = stacked("rates")
    )
    dynamics$expression <- dynamics$expression[0, , drop = FALSE]
    dynamics
}

# A constant would stand in for an intercept, so it becomes 0.
varying_genes <- function(expression, cells) {
    values <- expression[cells, , drop = FALSE]
    blocks <- index_blocks(ncol(values), 2^21 / length(cells))
    varies <- unlist(lapply(blocks, function(genes) {
        is_varying(dense_genes(values, genes))
    }))
    if (is_sparse(values)) {
        return(values %*% Matrix::Diagonal(x = varies + 0))
    }
    times_columns(values, varies)
}

#' @export
method_cost.scribe_method_scode <- function(method, size) {
    n_rates <- method$rank + method$tries
    n_fits <- max(method$repeats, size$lineages)
    n <- size$samples / size$lineages
    seen <- size$targets_seen
    each <- if (seen < 1) 6e-10 * seen else product_seconds
    new_cost(
        shared = n_fits * n_rates * (4e-5 + n * (3e-8 + each * size$genes) +
            5e-10 * n_rates * size$genes),
        target = product_seconds * n_fits * method$rank * size$regulators,
        memory = 32 * size$genes * (n * seen + n_fits * method$rank) +
            32 * n * n_rates
    )
}

#' @export
block_scorer.scribe_method_scode <- function(method, dynamics, regulators,
                                             run) {
    from <- dense_genes(dynamics$by_gene$from, regulators)
    function(targets, run) {
        effects <- cross_product(
            from, dense_genes(dynamics$by_gene$to, targets), run
        )
        list(
            score = abs(effects), sign = as.integer(sign(effects)),
            delay = NA_integer_
        )
    }
}

# One search among `rates`. Gives W+ and t(W B), both rank x genes.
fit_scode <- function(values, times, rates, rank, run) {
    rates <- c(rates)
    curves <- exp(outer(times, rates))
    crossed <- if (is_sparse(values)) {
        unname(as.matrix(Matrix::crossprod(curves, values)))
    } else {
        cross_product(curves, values, run)
    }
    # The published code adds noise of up to 0.001 to z, which acts as a ridge.
    gram <- cross_product(curves, curves, run) +
        diag(length(times) * 1e-6 / 3, length(rates))
    chosen <- search_rates(gram, tcrossprod(crossed), rank)
    loadings <- solve(gram[chosen, chosen], crossed[chosen, , drop = FALSE])
    run$progress(1)
    list(
        inverse = pseudo_inverse_of_t(loadings),
        rates = rates[chosen] * loadings
    )
}

# Each candidate after the first `rank` may replace one rate, in turn.
search_rates <- function(gram, explained, rank) {
    fit <- function(chosen) {
        sum(chol2inv(chol(gram[chosen, chosen])) * explained[chosen, chosen])
    }
    chosen <- seq_len(rank)
    best <- fit(chosen)
    for (candidate in seq(rank + 1, nrow(gram))) {
        trial <- replace(chosen, (candidate - 1) %% rank + 1, candidate)
        quality <- fit(trial)
        if (quality > best) {
            chosen <- trial
            best <- quality
        }
    }
    chosen
}

# The Moore-Penrose inverse of t(rows), in the shape of `rows`. A column of
# zeros stays exactly that.
pseudo_inverse_of_t <- function(rows) {
    parts <- svd(rows, nv = 0)
    sizes <- parts$d * (parts$d > 1e-6 * parts$d[1])
    parts$u %*% (ratio(1, sizes^2) * crossprod(parts$u, rows))
}
