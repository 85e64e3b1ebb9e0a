# A view of the data pairs `predictor` with `response`, two banded matrices of
# samples x genes, over the `n` samples of the bands that it uses. Regression
# methods ask which regulators' predictors explain a target's response.
new_view <- function(predictor, response, is_used = TRUE) {
    list(
        predictor = predictor, response = response, is_used = is_used,
        n = sum(band_sizes(predictor) * is_used)
    )
}

# A function that gives the views of some genes. Those of regulators need no
# response.
view_maker <- function(dynamics) {
    if (dynamics$kind == "pseudotime") {
        windows <- pseudotime_windows(dynamics)
        return(function(genes, run, are_targets = TRUE) {
            pseudotime_views(dynamics, genes, windows, run)
        })
    }
    steps <- transitions(dynamics, 1L)
    bounds <- if (steps$n > most_plain_samples) c(0L, steps$n) else 0:steps$n
    function(genes, run, are_targets = TRUE) {
        view <- change_view(
            dynamics, genes, steps, TRUE, bounds, are_targets, run
        )
        list(change = view)
    }
}

pseudotime_views <- function(dynamics, genes, windows, run) {
    values <- band_basis(band_genes(
        dynamics$expression, genes, windows$cells, windows$bounds, run,
        around = windows$around
    ), 1L, run)
    sums <- band_sums(values)
    sizes <- cbind(as.double(band_sizes(values)))
    has <- function(window) seq_along(sizes) %in% window[, "row"]
    means <- function(window) {
        levels <- array(0, dim(sums))
        levels[window[, "row"], ] <-
            window_means(sums, window) / c(window_means(sizes, window))
        level_bands(levels, values$bounds)
    }
    trend <- means(windows$around)
    fluctuation <- values
    fluctuation$levels <- values$levels - trend$levels
    views <- list(
        backward = new_view(means(windows$past), values, has(windows$past)),
        forward = new_view(values, means(windows$future), has(windows$future)),
        same_cell = c(
            new_view(fluctuation, fluctuation),
            list(values = values, trend = trend)
        )
    )
    # Lineages that are all one time point have no past or future.
    Filter(function(view) view$n >= fewest_samples, views)
}

# A tracked gene's change is taken over the next step and, at half weight, the
# next two, which averages out some of the noise in measuring it.
change_view <- function(dynamics, genes, steps, samples, bounds, are_targets,
                        run) {
    read <- function(values, cells, weights = 1) {
        cells <- cbind(cells)[samples, , drop = FALSE]
        band_genes(values, genes, cells, bounds, run, weights)
    }
    before <- steps$cells_before(1L)
    change <- if (are_targets && is_tracked(dynamics)) {
        cells <- cbind(before, steps$cells_before(0L), steps$cells_after())
        read(dynamics$expression, cells, c(-1.5, 1, 0.5))
    } else if (are_targets) {
        read(dynamics$velocity, before)
    }
    new_view(read(dynamics$expression, before), change)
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
    view <- views$same_cell
    strength <- colSums(view$trend$levels^2 * band_sizes(view$trend))
    genes <- utils::head(order(strength, decreasing = TRUE), 200)
    trend <- level_bands(
        view$trend$levels[, genes, drop = FALSE], view$trend$bounds
    )
    ridge <- new_ridge(
        new_view(view$values, NULL), 1L, 3 * length(strength), run
    )
    crossed <- band_product(ridge$bases, trend, run)
    slopes <- ridge_coefficients(ridge$fits[[1]], list(trend), crossed, run)
    own <- slopes[cbind(genes, seq_along(genes))]
    share <- ratio(sum(own * strength[genes]), sum(strength[genes]))
    0.6 * min(1, max(0, 1 - 2 * share))
}
