#' Turning points, and smoothing along time
#'
#' `turning_points()` finds where each gene changes fastest on each lineage or
#' run: the inflection of its curve, smoothed over about a fifth of the lineage.
#' `method_rdi(delays = "turning_points")` takes its delays from these points.
#'
#' `smooth_dynamics()` lets the trends in noisy data show. It replaces each
#' value with the gene's mean over the cells within `radius` steps, together
#' with any cells that have the same time as one of those. That also mixes each
#' cell's future into its past, so do not use [test_edges()] on the result. The
#' default method does its own smoothing.
#'
#' @inheritParams infer_network
#' @param genes A character vector of gene names, or `NULL` for all.
#' @param radius A whole number of steps.
#' @return `turning_points()` gives a data frame of `lineage` (or run), `gene`,
#'   the `time` and `step` of the turn, and its `direction`: 1 for a rise and -1
#'   for a fall. A constant gene has direction 0 and no time.
#'   `smooth_dynamics()` gives dynamics whose values are dense, not sparse.
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 2)$dynamics
#' turning_points(dynamics, c("Mash1", "Brn2", "Tuj1"))
#' smooth_dynamics(dynamics, radius = 3)
#' @export
turning_points <- function(data, genes = NULL) {
    dynamics <- as_dynamics(data)
    genes <- choose_genes(genes, known_genes(dynamics), "genes")
    paths <- timed_paths(dynamics, "A turning point")
    without_row_names(do.call(rbind, Map(function(path, lineage) {
        turns <- path_turns(dynamics, genes, path)
        data.frame(
            lineage = lineage, gene = genes, time = path$times[turns$step],
            turns
        )
    }, paths, names(paths))))
}

# Curves smoothed twice over a tenth of the cells, and windows of that size.
smooth_course <- function(values, times) {
    at <- round(rank(times))
    window <- function(radius) tied_window(times, at - radius, at + radius)
    radius <- ceiling(length(times) / 20)
    # A lopsided window would pull the curve's ends towards its middle.
    room <- pmin(radius, at - 1, length(times) - at)
    even <- window(pmax(ceiling(radius / 4), room))
    curves <- window_means(window_means(values, even), even)
    list(curves = curves, around = window(radius))
}

path_turns <- function(dynamics, genes, path) {
    blocks <- index_blocks(length(genes), 2^19 / length(path$cells))
    do.call(Map, c(c, lapply(blocks, function(at) {
        steepest_steps(dynamics, genes[at], path)
    })))
}

steepest_steps <- function(dynamics, genes, path) {
    values <- standard_genes(dynamics, genes, path$cells)
    course <- smooth_course(values, path$times)
    slopes <- course$curves[course$around[, "last"], , drop = FALSE] -
        course$curves[course$around[, "first"], , drop = FALSE]
    # Rounding must not choose among equally steep steps; the middle one stands.
    step <- apply(abs(slopes), 2, function(steepness) {
        steepest <- which(steepness >= max(steepness) - 1e-9)
        steepest[ceiling(length(steepest) / 2)]
    })
    direction <- as.integer(sign(slopes[cbind(step, seq_along(step))]))
    list(step = replace(step, direction == 0, NA), direction = direction)
}

# A function that gives, for some targets, the regulators x targets index of the
# delay nearest the mean gap between two genes' turning points.
turning_delays <- function(dynamics, regulators, delays) {
    paths <- timed_paths(dynamics, "A turning point")
    steps_of <- function(genes) {
        do.call(rbind, lapply(paths, function(path) {
            path_turns(dynamics, genes, path)$step
        }))
    }
    from <- steps_of(regulators)
    midpoints <- (delays[-1] + delays[-length(delays)]) / 2
    function(targets) {
        gaps <- apply(steps_of(targets), 2, function(to) {
            colMeans(to - from, na.rm = TRUE)
        })
        index <- findInterval(replace(gaps, is.na(gaps), 0), midpoints) + 1L
        pair_matrix(index, regulators, targets)
    }
}

#' @rdname turning_points
#' @export
smooth_dynamics <- function(data, radius = 5) {
    radius <- check_whole(radius, 1, 1e8)
    dynamics <- as_dynamics(data)
    check_timed(dynamics, "Smoothing")
    check_memory(
        48 * prod(dim(dynamics)),
        "Smooth values are dense: keep fewer genes, as {.fn trend_genes} ranks
        them."
    )
    values <- as.matrix(dynamics$expression)
    # Means are taken of differences from one cell, so constants stay exact.
    first <- rep(values[1, ], each = nrow(values))
    shifted <- values - first
    totals <- 0 * values
    for (index in seq_along(dynamics$paths)) {
        cells <- dynamics$paths[[index]]
        at <- seq_along(cells)
        around <- tied_window(dynamics$times[[index]], at - radius, at + radius)
        totals[cells, ] <- totals[cells, ] +
            window_means(shifted[cells, , drop = FALSE], around)
    }
    dynamics$expression <- first + totals / tabulate(unlist(dynamics$paths))
    dynamics$notes <- c(
        dynamics$notes, paste("Smoothed over", radius, "steps each way")
    )
    dynamics
}
