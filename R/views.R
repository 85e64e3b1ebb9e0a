# A view of the data pairs `predictor` with `response`, two samples x genes
# matrices. Regression methods ask which regulators' predictors explain a
# target's response.

# A function that gives the views of some genes.
view_maker <- function(dynamics) {
    if (dynamics$kind == "pseudotime") {
        windows <- pseudotime_windows(dynamics)
        return(function(genes) pseudotime_views(dynamics, genes, windows))
    }
    steps <- transitions(dynamics, 1L)
    function(genes) list(change = change_view(dynamics, genes, steps))
}

pseudotime_views <- function(dynamics, genes, windows) {
    values <- dense_genes(dynamics$expression, genes, windows$cells)
    values <- standardise(fill_dropouts(values, windows$around))
    cells_with <- function(window) values[window[, "row"], , drop = FALSE]
    trend <- window_means(values, windows$around)
    fluctuation <- values - trend
    views <- list(
        backward = list(
            predictor = window_means(values, windows$past),
            response = cells_with(windows$past)
        ),
        forward = list(
            predictor = cells_with(windows$future),
            response = window_means(values, windows$future)
        ),
        same_cell = list(
            predictor = fluctuation, response = fluctuation, trend = trend
        )
    )
    # Lineages that are all one time point have no past or future.
    Filter(function(view) nrow(view$predictor) >= fewest_samples, views)
}

# A tracked gene's change is taken over the next step and, at half weight, the
# next two, which averages out some of the noise in measuring it.
change_view <- function(dynamics, genes, steps) {
    values <- standard_genes(dynamics, genes)
    present <- values[steps$cells_before(1L), , drop = FALSE]
    if (is_tracked(dynamics)) {
        change <- values[steps$cells_before(0L), , drop = FALSE] +
            values[steps$cells_after(), , drop = FALSE] / 2 - 1.5 * present
    } else if (all(genes %in% possible_targets(dynamics))) {
        change <- dense_genes(dynamics$velocity, genes, steps$cells_before(0L))
        change <- standardise(change)
    } else {
        change <- NULL
    }
    list(predictor = present, response = change)
}

# How a view is fitted and weighed, given the `shape` (samples, regulators) of
# its predictors. Penalties are for standardised data. `n_own` caps the bases of
# the target's own predictor, which takes `own_penalty` times the penalty.
view_rule <- function(view, kind, shape, same_cell) {
    rule <- function(weight, penalty, n_own, own_penalty = 0.01) {
        as.list(environment())
    }
    heavy <- 10 * shape[2]
    if (kind == "velocity") {
        # Decay is linear in the gene itself; a curve would absorb production.
        return(rule(1, heavy, n_own = 1))
    }
    if (kind != "pseudotime") {
        # A heavy penalty suits noisy data. The light one, for clean data, fades
        # as samples outnumber coefficients, short of making the fit singular.
        light <- min(5 * shape[2]^2 / shape[1], heavy) + shape[1] / 1e7
        return(rule(c(1, 2) / 3, c(heavy, light), n_own = Inf))
    }
    # Windows overlap, so more cells add little: the penalty grows with them.
    penalty <- 3 * shape[2] + shape[1] / 20
    lagged <- 1 - same_cell
    switch(view,
        backward = rule(lagged * 3 / 4, penalty, n_own = 1, own_penalty = 1),
        forward = rule(lagged / 4, penalty, n_own = 1),
        same_cell = rule(same_cell, penalty, n_own = 0)
    )
}

# The weight of same-cell evidence on pseudotime. Lags can only tell genes apart
# as far as they have trends of their own. A gene's coefficient when its trend
# is regressed on all genes measures that; from 1/2 on, lags decide alone.
same_cell_weight <- function(views, run) {
    if (length(views) == 1) {
        return(1)
    }
    trend <- views$same_cell$trend
    values <- trend + views$same_cell$response
    strength <- colMeans(trend^2)
    genes <- utils::head(order(strength, decreasing = TRUE), 200)
    trend <- trend[, genes, drop = FALSE]
    ridge <- new_ridge(values, 1L, 3 * ncol(values), run)
    crossed <- cross_product(ridge$bases, trend, run)
    slopes <- ridge_coefficients(ridge$fits[[1]], trend, crossed, run)
    own <- slopes[cbind(genes, seq_along(genes))]
    share <- ratio(sum(own * strength[genes]), sum(strength[genes]))
    0.6 * min(1, max(0, 1 - 2 * share))
}
