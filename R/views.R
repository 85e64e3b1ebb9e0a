# A view of the data pairs `predictor` with `response`, two samples x genes
# matrices. Regression methods ask which regulators' predictors explain a
# target's response.
fewest_samples <- 6

# A function that gives the views of some genes.
view_maker <- function(dynamics) {
    if (dynamics$kind == "pseudotime") {
        windows <- pseudotime_windows(dynamics)
        return(function(genes) pseudotime_views(dynamics, genes, windows))
    }
    steps <- transitions(dynamics, 1L)
    function(genes) list(change = change_view(dynamics, genes, steps))
}

dense_genes <- function(values, genes, cells = TRUE) {
    unname(as.matrix(values[cells, genes, drop = FALSE]))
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
    values <- standardise(dense_genes(dynamics$expression, genes))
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

# How each view is fitted and weighed. A penalty is `per_gene` times the
# regulators plus `per_sample` times the samples, on standardised data. `n_own`
# caps the bases of the target's own predictor, which takes `own_penalty` times
# that penalty.
view_rules <- function(kind, same_cell) {
    rule <- function(weight, per_gene, per_sample, n_own, own_penalty = 0.01) {
        as.list(environment())
    }
    lagged <- 1 - same_cell
    switch(kind,
        # Windows overlap, so more cells add little: the penalty grows with them.
        pseudotime = list(
            backward = rule(lagged * 3 / 4, 3, 0.05, n_own = 1, own_penalty = 1),
            forward = rule(lagged / 4, 3, 0.05, n_own = 1),
            same_cell = rule(same_cell, 3, 0.05, n_own = 0)
        ),
        # Decay is linear in the gene itself; a curve would absorb production.
        velocity = list(change = rule(1, 10, 0, n_own = 1)),
        # A light penalty suits clean data and a heavy one noisy data.
        list(change = rule(c(1, 2) / 3, c(10, 0.3), 0, n_own = Inf))
    )
}

# The weight of same-cell evidence on pseudotime. Lags can only tell genes apart
# as far as they have trends of their own. A gene's coefficient when its trend is
# regressed on all genes measures that; lags decide alone once it averages 1/2.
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
