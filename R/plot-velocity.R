#' Draw the velocity field
#'
#' Cells are points, and arrows show the mean velocity of the cells near them,
#' scaled alike, with the longest cut short. Without measured velocity it is
#' estimated, as by [estimate_velocity()], from the 500 most variable genes. Of
#' more than 4,000 cells, that many are drawn.
#'
#' On an `embedding`, a cell's arrow points to those of its 30 nearest cells
#' that lie the way it is going, as in scVelo. An embedding distorts, so read
#' the arrows' directions and not their lengths.
#'
#' @inheritParams infer_network
#' @param genes Two gene names for the axes, or `NULL` for the first two
#'   principal components of the (up to 500) most variable genes with velocity.
#' @param embedding Axes in place of those: a cells x 2 matrix or data frame,
#'   matched to the cells by name, or the name of one in `data`, such as
#'   `"UMAP"`.
#' @param colour A label or number for each cell, or the name of a column of
#'   `data`. `NULL` colours by time, if there is one.
#' @return A ggplot. Its `data` has each arrow's `x`, `y`, `cells`, and unscaled
#'   velocity `dx` and `dy`.
#' @examples
#' dynamics <- simulate_neurogenesis("velocity")$dynamics
#' plot_velocity(dynamics)
#' tuj1 <- as.matrix(dynamics)["Tuj1", ]
#' plot_velocity(dynamics, c("Mash1", "Hes5"), colour = tuj1)
#' @export
plot_velocity <- function(data, genes = NULL,
                          threads = getOption("scribe.threads", 2),
                          embedding = NULL, colour = NULL) {
    run <- new_run(threads, "Estimating velocity")
    dynamics <- as_dynamics(data)
    if (!is.null(genes) && !is.null(embedding)) {
        refuse(
            "argument", "Give {.arg genes} or an {.arg embedding}, not both."
        )
    }
    home <- dynamics_container(dynamics)
    shown <- evenly_spaced(ncol(dynamics), 4000)
    places <- if (!is.null(embedding)) {
        do.call(cbind, embedding_axes(embedding, home, data))[
            shown, , drop = FALSE
        ]
    }
    colours <- cell_colours(colour, dynamics, data)
    moving <- moving_cells(subset_cells(dynamics, shown), genes, run)
    arrows <- if (is.null(places)) {
        projected_arrows(moving, genes, run)
    } else {
        embedded_arrows(moving, places, run)
    }
    cells <- stats::setNames(
        data.frame(unname(arrows)), c("x", "y", "dx", "dy")
    )
    cells$colour <- colours[[1]][shown]
    cells <- cells[is.finite(cells$x + cells$y), ]
    field <- mean_field(cells[!is.na(cells$dx), ])
    ggplot2::ggplot(field, ggplot2::aes(.data$x, .data$y)) +
        cell_points(cells, names(colours)) +
        ggplot2::geom_segment(
            ggplot2::aes(xend = .data$xend, yend = .data$yend),
            arrow = ggplot2::arrow(25, ggplot2::unit(1.3, "mm")),
            linewidth = 0.4
        ) +
        plot_theme(grid = FALSE) +
        ggplot2::labs(x = colnames(arrows)[1], y = colnames(arrows)[2])
}

# A list of one column under its title, or NULL.
cell_colours <- function(colour, dynamics, data) {
    if (!is.null(colour)) {
        values <- cell_values(colour, "colour", dynamics, data)
        title <- if (rlang::is_string(colour)) colour else ""
        return(stats::setNames(list(values), title))
    }
    if (is_timed(dynamics)) {
        time <- rep(NA_real_, ncol(dynamics))
        time[unlist(dynamics$paths)] <- unlist(dynamics$times)
        stats::setNames(list(time), clock_name(dynamics))
    }
}

cell_points <- function(cells, title) {
    size <- min(2, max(0.7, 30 / sqrt(nrow(cells))))
    if (is.null(cells$colour)) {
        return(ggplot2::geom_point(NULL, cells, colour = "grey75", size = size))
    }
    list(
        ggplot2::geom_point(
            ggplot2::aes(colour = .data$colour), cells, size = size, alpha = 0.6
        ),
        if (is.numeric(cells$colour)) {
            ggplot2::scale_colour_viridis_c(title, begin = 0.2)
        } else {
            # Black is the arrows'.
            ggplot2::scale_colour_hue(title, l = 70)
        }
    )
}

# The `expression` and `velocity` of the most variable genes and of `genes`.
moving_cells <- function(dynamics, genes, run) {
    wanted <- if (!is.null(genes)) drawn_genes(genes, dynamics)
    varying <- function(dynamics) {
        possible <- possible_targets(dynamics)
        spreads <- describe_genes(dynamics, possible, run)["sd", ]
        utils::head(possible[order(-spreads)], 500)
    }
    # Unspliced counts say more of the flow than a pseudotime does.
    dynamics <- rate_dynamics(
        dynamics, union(wanted, varying(dynamics)), run$threads,
        prefer_time = FALSE
    )
    if (!length(genes) %in% c(0, 2) || length(possible_targets(dynamics)) < 2) {
        refuse_argument(genes, "genes", "two genes that have a velocity")
    }
    kept <- union(
        if (!is.null(genes)) choose_targets(wanted, dynamics, "genes"),
        varying(dynamics)
    )
    dynamics <- subset_genes(dynamics, match(kept, gene_names(dynamics)))
    velocity <- dynamics$velocity %||% t(kernel_velocity(dynamics, run))
    list(
        expression = as.matrix(dynamics$expression),
        velocity = as.matrix(velocity)
    )
}

# Both give a matrix of each cell's place and then its arrow.
projected_arrows <- function(moving, genes, run) {
    axes <- if (is.null(genes)) {
        main_axes(moving$expression, 2, run)
    } else {
        # Those come first.
        names <- colnames(moving$expression)
        `colnames<-`(diag(1, length(names), 2), names[c(1, 2)])
    }
    do.call(cbind, lapply(moving, `%*%`, axes))
}

embedded_arrows <- function(moving, places, run) {
    axes <- main_axes(moving$expression, 30, run)
    states <- moving$expression %*% axes
    directions <- function(steps) steps * ratio(1, sqrt(rowSums(steps^2)))
    heading <- directions(moving$velocity %*% axes)
    nearest <- nearest_points(states, min(31, nrow(states)), run)
    ahead <- around <- 0 * places
    total <- 0
    for (rank in seq_len(nrow(nearest))[-1]) {
        step <- function(at) {
            directions(at[nearest[rank, ], , drop = FALSE] - at)
        }
        chance <- exp(10 * rowSums(step(states) * heading))
        towards <- replace(step(places), is.na(step(places)), 0)
        ahead <- ahead + chance * towards
        around <- around + towards / (nrow(nearest) - 1)
        total <- total + chance
    }
    # Neighbours lie to one side at an edge of the cloud, whatever the velocity.
    cbind(places, ratio(ahead, total) - around)
}

# Genes x up to `n` principal axes, each with its largest entry positive.
main_axes <- function(values, n, run) {
    values <- scale(values, scale = FALSE)
    kept <- seq_len(min(n, ncol(values)))
    axes <- eigen(cross_product(values, values, run), TRUE)$vectors[, kept]
    signs <- apply(axes, 2, function(axis) sign(axis[which.max(abs(axis))]))
    `colnames<-`(times_columns(axes, signs), paste0("PC", kept))
}

mean_field <- function(cells) {
    widths <- vapply(cells[c("x", "y")], function(at) diff(range(at)) / 18, 0)
    bin <- paste(
        round(ratio(cells$x, widths[1])), round(ratio(cells$y, widths[2]))
    )
    totals <- rowsum(cbind(cells[c("x", "y", "dx", "dy")], cells = 1), bin)
    field <- cbind(totals[seq_len(4)] / totals$cells, cells = totals$cells)
    field <- field[field$cells >= min(3, stats::median(field$cells)), ]
    # Most arrows fit their bin, and none runs far beyond it.
    lengths <- sqrt(ratio(field$dx, widths[1])^2 + ratio(field$dy, widths[2])^2)
    stretch <- ratio(1, pmax(stats::quantile(lengths, 0.8), lengths / 2))
    field$xend <- field$x + stretch * field$dx
    field$yend <- field$y + stretch * field$dy
    without_row_names(field)
}
