# Smooth curves along time, for every picture that has them.
curve_rules <- list(
    n_points = 100, n_bins = 400,
    # The kernel's standard deviation is at least this share of the time, and
    # reaches this many cells, times the root of their number.
    least_width = 0.05, reach = 2,
    # With no more times than this, each is a capture, and has its own mean.
    most_captures = 15
)

are_captures <- function(times) {
    n_times <- length(unique(times))
    n_times <= curve_rules$most_captures && length(times) >= 3 * n_times
}

clock_name <- function(dynamics) {
    if (is_tracked(dynamics)) {
        return("Time")
    }
    is_captured <- all(vapply(dynamics$times, are_captures, NA))
    if (is_captured) "Capture time" else "Pseudotime"
}

# Curves through cells x genes `values`. Gives each point's `time` and its
# `support`, from 0 where no cell is near to 1, and points x genes matrices of
# the `trend` and its standard `error`. Cells of one `unit` depend on each
# other.
smooth_curves <- function(values, times, unit = NULL) {
    smoother <- new_smoother(times)
    bin <- smoother$bin
    sums <- rowsum(values, bin)
    trend <- smoother$at_points %*% sums
    residuals <- values - (smoother$at_bins %*% sums)[bin, , drop = FALSE]
    variances <- smoother$at_points^2 %*% rowsum(residuals^2, bin)
    n_units <- length(unique(unit))
    if (n_units >= subsample_rules$fewest_replicates) {
        between <- apply(residuals, 2, function(left) {
            by_unit <- Matrix::sparseMatrix(
                bin, match(unit, unique(unit)), x = left
            )
            rowSums(as.matrix(smoother$at_points %*% by_unit)^2)
        })
        variances <- pmax(variances, between * n_units / (n_units - 1))
    }
    c(
        smoother[c("time", "support")],
        list(trend = trend, error = sqrt(variances))
    )
}

# A smoother puts each cell in a `bin`. Its matrices turn the bins' sums into
# the curve `at_points` and `at_bins`.
new_smoother <- function(times) {
    if (are_captures(times)) capture_means(times) else line_smoother(times)
}

capture_means <- function(times) {
    time <- sort(unique(times))
    bin <- match(times, time)
    means <- diag(1 / tabulate(bin), length(time))
    list(
        time = time, support = rep(1, length(time)), bin = bin,
        at_points = means, at_bins = means
    )
}

line_smoother <- function(times) {
    place <- (times - min(times)) / diff(range(times))
    bin <- round(place * curve_rules$n_bins)
    bin <- match(bin, sort(unique(bin)))
    sizes <- tabulate(bin)
    middles <- c(rowsum(place, bin)) / sizes
    points <- seq(0, 1, length.out = curve_rules$n_points)
    nearness <- function(at, widths) {
        stats::dnorm(outer(middles, at, "-") / widths)
    }
    near <- colSums(nearness(points, curve_rules$least_width) * sizes)
    reach <- min(curve_rules$reach * sqrt(length(times)), length(times) / 2)
    widths <- vapply(points, function(point) {
        apart <- order(abs(middles - point))
        abs(middles - point)[apart[match(TRUE, cumsum(sizes[apart]) >= reach)]]
    }, 0)
    # Widths that jump would put corners in the curve.
    blur <- stats::dnorm(outer(points, points, "-") / 0.08)
    widths <- pmax(
        c(blur %*% widths) / rowSums(blur), widths / 2, curve_rules$least_width
    )
    fit_at <- function(at) {
        width <- stats::approx(points, widths, at, rule = 2)$y
        weights <- nearness(at, rep(width, each = length(middles)))
        weights <- times_columns(weights, 1 / colSums(weights * sizes))
        centres <- colSums(weights * sizes * middles)
        offsets <- outer(middles, centres, "-")
        # The slope is damped where all the weight is on one side of a gap.
        spreads <- colSums(weights * sizes * offsets^2) + (width / 10)^2
        t(weights * (1 + times_columns(offsets, (at - centres) / spreads)))
    }
    list(
        time = min(times) + points * diff(range(times)), bin = bin,
        support = pmin(near / min(4, stats::quantile(near, 0.75)), 1),
        at_points = fit_at(points), at_bins = fit_at(middles)
    )
}

# The `cells` and `times` of each lineage, or of all tracked runs as one, with
# the `unit` that each cell belongs to.
curve_paths <- function(dynamics) {
    paths <- timed_paths(dynamics, "A curve")
    donors <- own_donors(dynamics)[1][[1]]
    paths <- Map(function(path, index) {
        runs <- if (is_tracked(dynamics)) rep(index, length(path$cells))
        c(path, list(unit = runs %||% as.integer(donors[path$cells])))
    }, paths, seq_along(paths))
    if (dynamics$kind == "time") {
        paths <- list(all = do.call(Map, c(c, unname(paths))))
    }
    check_panel_count(length(paths))
    paths
}

# Tables of the `curves` of some genes on every path, and of some `cells`.
curve_tables <- function(values_of, genes, paths) {
    tables <- unname(Map(function(path, lineage) {
        values <- values_of(path$cells)
        fit <- smooth_curves(values, path$times, path$unit)
        shown <- order(path$times)[evenly_spaced(nrow(values), 1000)]
        each <- function(n) factor(rep(genes, each = n), genes)
        lineage <- factor(lineage, names(paths))
        list(
            curves = data.frame(
                lineage, gene = each(length(fit$time)), time = fit$time,
                trend = c(fit$trend), error = c(fit$error),
                support = fit$support
            ),
            cells = data.frame(
                lineage, gene = each(length(shown)), time = path$times[shown],
                value = c(values[shown, ])
            )
        )
    }, paths, names(paths)))
    do.call(Map, c(rbind, tables))
}

# Draws curve_tables(), coloured `by` one of their columns, with a panel for
# each value of the other.
curve_plot <- function(tables, by = "gene") {
    other <- setdiff(c("gene", "lineage"), by)
    tables <- lapply(tables, function(table) {
        data.frame(table, series = table[[by]], panel = table[[other]])
    })
    curves <- tables$curves
    n <- nrow(curves)
    from <- which(duplicated(curves[c("gene", "lineage")], fromLast = TRUE))
    is_captured <- nlevels(curves$lineage) * nlevels(curves$gene) *
        curve_rules$most_captures >= n
    steps <- data.frame(
        curves[from, ], end = curves$time[from + 1], to = curves$trend[from + 1]
    )
    spread <- ggplot2::aes(
        ymin = .data$trend - 2 * .data$error,
        ymax = .data$trend + 2 * .data$error
    )
    band <- if (is_captured) {
        ggplot2::geom_pointrange(spread, size = 0.3)
    } else {
        # Far from any cell, the error is more than can be told.
        is_known <- curves$support >= 0.25
        curves$piece <- paste(curves$series, cumsum(!is_known))
        pieces <- ggplot2::aes(fill = .data$series, group = .data$piece)
        ggplot2::geom_ribbon(
            do.call(ggplot2::aes, c(spread, pieces)), curves[is_known, ],
            colour = NA, alpha = 0.18, show.legend = FALSE
        )
    }
    ggplot2::ggplot(
        curves, ggplot2::aes(.data$time, .data$trend, colour = .data$series)
    ) +
        ggplot2::geom_point(
            ggplot2::aes(y = .data$value), tables$cells, size = 0.5, alpha = 0.2
        ) +
        band +
        ggplot2::geom_segment(
            ggplot2::aes(
                xend = .data$end, yend = .data$to,
                alpha = 0.12 + 0.88 * .data$support
            ),
            steps, linewidth = if (is_captured) 0.4 else 0.9
        ) +
        ggplot2::scale_alpha_identity() +
        series_colours(curves$series, aesthetics = c("colour", "fill")) +
        panels(curves$panel, scales = if (by == "gene") "fixed" else "free_y") +
        ggplot2::coord_cartesian(
            ylim = if (by == "gene") range(tables$cells$value)
        ) +
        plot_theme()
}
