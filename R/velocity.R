#' Estimate velocity
#'
#' Estimates each gene's rate of change in each cell: from unspliced counts if
#' the dynamics have them, and otherwise from pseudotime or time.
#'
#' @section From unspliced counts:
#' This is the steady-state model, as in velocyto and scVelo's deterministic
#' mode. Each cell's spliced and unspliced counts are first averaged over its
#' neighbours. Those are its 30 nearest cells on 30 principal components, and
#' the cells that have it among their own 30 nearest. The 5% of cells in which a
#' gene is highest are taken to be at steady state, and their slope of unspliced
#' on spliced is `gamma`. Velocity is `unspliced - gamma * spliced`, so it is
#' positive while a gene is switched on.
#'
#' A gene with no positive `gamma` is left out. Values that [as_dynamics()] did
#' not transform are assumed to be `log(1 + x)`, unless they pass 25.
#' `as_dynamics(dynamics, velocity = "unspliced")` pairs this velocity with the
#' averaged spliced counts, as the published methods expect.
#'
#' @section From pseudotime or time:
#' This is GRISLI's kernel estimate. A cell is compared with each other cell,
#' and their difference in expression is divided by their difference in time,
#' `dt`. These slopes are averaged with the weights
#' `dt^2 exp(-dt^2 / (2 a)) exp(-dx^2 / (2 b))`, where `dx` is the distance
#' between the two cells in expression. Velocity is the mean of two such
#' averages, one over earlier cells and one over later cells, or just one of
#' them at either end of time.
#'
#' `a` is the 10th percentile of `dt^2` over pairs of cells, and `b` that of
#' `dx`. Where a percentile is 0, the mean is used instead. With over 2,500
#' cells, the percentiles come from 2,500 that are evenly spaced in time.
#'
#' Each lineage or run is estimated separately, and a cell on several takes the
#' mean of its estimates. A cell whose lineage or run has only one time point
#' gets `NA`. Computing time grows with the square of the number of cells in a
#' lineage, and memory in proportion to that number.
#'
#' @inheritParams infer_network
#' @return A dense genes x cells matrix. From unspliced counts, it is in
#'   normalised counts. Otherwise it is the change per unit of time in the
#'   values of `as.matrix(as_dynamics(data))`.
#' @references La Manno et al. (2018). RNA velocity of single cells. *Nature*
#'   560, 494-498.
#'
#'   Aubin-Frankowski and Vert (2020). Gene regulation inference from
#'   single-cell RNA-seq data with linear differential equations and velocity
#'   inference. *Bioinformatics* 36, 4774-4780.
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' velocity <- estimate_velocity(dynamics)
#' velocity[1:3, 1:4]
#' as_dynamics(dynamics, velocity = velocity)
#'
#' counts <- simulate_neurogenesis("splicing", cells = 300)$dynamics
#' estimate_velocity(counts)[1:3, 1:4]
#' @export
estimate_velocity <- function(data, threads = getOption("scribe.threads", 2)) {
    dynamics <- as_dynamics(data)
    if (!is.null(dynamics$unspliced)) {
        moving <- spliced_rates(dynamics, gene_names(dynamics), threads)
        return(t(moving$velocity))
    }
    run <- new_run(threads, "Estimating velocity")
    kernel_velocity(without_covariates(dynamics), run)
}

velocity_bytes <- function(n_cells, n_genes) {
    40 * as.double(n_cells) * n_genes
}

kernel_velocity <- function(dynamics, run) {
    paths <- timed_paths(dynamics, "Estimating velocity")
    check_memory(
        velocity_bytes(ncol(dynamics), nrow(dynamics)),
        "Velocity is dense: keep fewer genes, as {.fn trend_genes} ranks them."
    )
    velocity <- array(0, dim(dynamics), dimnames(dynamics))
    cells <- lapply(paths, `[[`, "cells")
    n_paths <- tabulate(unlist(cells), ncol(dynamics))
    runs <- split_run(run, lengths(cells)^2)
    for (index in seq_along(paths)) {
        path <- paths[[index]]
        estimate <- velocity_estimator(dynamics$expression, path, run)
        n <- length(path$cells)
        blocks <- index_blocks(n, 96)
        block_runs <- split_run(runs[[index]], lengths(blocks))
        for (at in seq_along(blocks)) {
            cells <- path$cells[blocks[[at]]]
            velocity[, cells] <- velocity[, cells] + times_columns(
                estimate(blocks[[at]], block_runs[[at]]), 1 / n_paths[cells]
            )
            block_runs[[at]]$progress(1)
        }
    }
    velocity[, n_paths == 0] <- NA
    velocity
}

# A function that gives the genes x cells velocity of a block of a path's cells.
velocity_estimator <- function(expression, path, run) {
    values <- dense_genes(expression, TRUE, path$cells)
    # Distances come from products, which lose least about one of the cells.
    for (gene in seq_len(ncol(values))) {
        values[, gene] <- values[, gene] - values[1, gene]
    }
    n <- nrow(values)
    spaced <- evenly_spaced(n, 2500)
    time_unit <- sqrt(bandwidth(stats::dist(path$times[spaced])^2))
    space_unit <- sqrt(bandwidth(
        cell_distances(t(values[spaced, , drop = FALSE]), run)
    ))
    norms <- rowSums(values^2) / space_unit^2
    by_cell <- t(values) / space_unit
    times <- (path$times - path$times[1]) / time_unit
    function(block, run) {
        release_memory(values)
        runs <- split_run(run, c(1, 1))
        products <-
            cross_product(by_cell, by_cell[, block, drop = FALSE], runs[[1]])
        weights <-
            .Call(
                C_velocity_weights, products, norms, times, block, run$threads
            )
        cross_product(values, weights, runs[[2]]) / time_unit
    }
}

# As stats::dist() of the columns, many times faster.
cell_distances <- function(by_cell, run) {
    run$progress <- function(share) NULL
    norms <- colSums(by_cell^2)
    cells <- seq_along(norms)
    unlist(lapply(index_blocks(length(cells), 96), function(block) {
        sums <- outer(norms, norms[block], "+")
        squares <- sums -
            2 * cross_product(by_cell, by_cell[, block, drop = FALSE], run)
        squares[squares < 1e-13 * sums] <- 0
        sqrt(squares[outer(cells, block, ">")])
    }))
}

bandwidth <- function(spreads) {
    choices <- c(stats::quantile(spreads, 0.1, names = FALSE), mean(spreads), 1)
    choices[choices > 0][1]
}
