#' Picture drivers, regulons and differences
#'
#' * `plot_drivers()`: the leading regulators' ranks, with their intervals.
#' * `plot_regulons()`: how many targets each regulator activates and represses,
#'   with the best of them by name.
#' * `plot_differences()`: the edges that differ most, as arrows from their
#'   correlation in the reference to that in the group. Only those at q < 0.05
#'   are coloured; the others are what chance gives.
#'
#' @param drivers A result of `rank_genes(network, data)`.
#' @param regulons A result of [regulons()].
#' @param differences A result of [compare_networks()].
#' @param n A whole number: how many of the first rows or regulators to draw,
#'   for each lineage.
#' @return A ggplot, with its numbers in `data`.
#' @examples
#' set.seed(1)
#' dynamics <- simulate_neurogenesis()$dynamics
#' network <- infer_network(dynamics)
#' plot_drivers(rank_genes(network, dynamics, resamples = 5))
#' plot_regulons(regulons(network, dynamics))
#' plot_differences(compare_networks(dynamics, rep(1:2, 1000)), n = 10)
#' @export
plot_drivers <- function(drivers, n = 20) {
    check_result(
        drivers, c("gene", "rank", "rank_low", "rank_high", "evidence"),
        "rank_genes(network, data)"
    )
    drivers <- as.data.frame(drivers)
    drivers <- drivers[!is.na(drivers$rank), ]
    if (nrow(drivers) == 0) {
        return(ggplot2::ggplot(drivers) + plot_theme() +
            ggplot2::labs(title = "No regulator has any evidence"))
    }
    rows <- first_rows(drivers, drivers$gene, drivers[["lineage"]], n)
    colours <- c(coupled = plot_colours[2], trend = "grey60")
    rows_plot(rows, "rank") +
        intervals(rows$rank_low, rows$rank_high, .data$evidence) +
        ggplot2::scale_colour_manual(
            NULL,
            values = colours, limits = names(colours),
            labels = c("Coupled to its targets", "Only shares their trend")
        ) +
        ggplot2::scale_x_continuous(breaks = whole_breaks) +
        ggplot2::labs(x = "Rank, with its 95% interval")
}

whole_breaks <- function(limits) {
    unique(pmax(round(pretty(limits)), 1))
}

# The first `n` rows of each `panel`, with a `label`, and a `place` that orders
# them within it.
first_rows <- function(table, label, panel, n) {
    n <- check_whole(n, 1, 500)
    table$label <- label
    table$panel <- in_order_seen(panel %||% rep("all", nrow(table)))
    check_panel_count(nlevels(table$panel))
    within <- stats::ave(seq_along(label), table$panel, FUN = seq_along)
    table <- table[within <= n, ]
    table$place <- factor(seq_len(nrow(table)), rev(seq_len(nrow(table))))
    without_row_names(table)
}

rows_plot <- function(rows, x) {
    ggplot2::ggplot(rows, ggplot2::aes(.data[[x]], .data$place)) +
        ggplot2::scale_y_discrete(
            labels = function(places) rows$label[as.integer(places)]
        ) +
        panels(rows$panel, scales = "free") + plot_theme() +
        ggplot2::theme(legend.position = "bottom") + ggplot2::labs(y = NULL)
}

intervals <- function(low, high, colour) {
    list(
        ggplot2::geom_linerange(
            ggplot2::aes(xmin = !!low, xmax = !!high, colour = {{ colour }}),
            na.rm = TRUE, orientation = "y"
        ),
        ggplot2::geom_point(ggplot2::aes(colour = {{ colour }}), size = 2)
    )
}

zero_line <- function() {
    ggplot2::geom_vline(xintercept = 0, colour = "grey50")
}

#' @rdname plot_drivers
#' @export
plot_regulons <- function(regulons, n = 20) {
    check_result(regulons, c("regulator", "target", "sign"), "regulons")
    regulator <- in_order_seen(regulons$regulator)
    is_repressed <- regulons$sign < 0
    named <- split(
        paste0(regulons$target, ifelse(is_repressed, " (-)", "")), regulator
    )
    rows <- first_rows(data.frame(
        activated = c(tapply(!is_repressed, regulator, sum)),
        repressed = c(tapply(is_repressed, regulator, sum)),
        best = vapply(lapply(named, utils::head, 4), toString, "")
    ), levels(regulator), NULL, n)
    breaks <- unique(round(pretty(c(-rows$repressed, rows$activated))))
    bar <- function(count, sign) {
        ggplot2::geom_col(
            ggplot2::aes({{ count }}, fill = sign),
            width = 0.7, orientation = "y"
        )
    }
    rows_plot(rows, "activated") + bar(.data$activated, "Activation") +
        bar(-.data$repressed, "Repression") +
        ggplot2::geom_text(
            ggplot2::aes(max(.data$activated), label = paste(" ", .data$best)),
            hjust = 0, size = 3, colour = "grey25"
        ) +
        ggplot2::scale_fill_manual(
            NULL, values = sign_colours, breaks = names(sign_colours)[c(1, 2)]
        ) +
        ggplot2::scale_x_continuous(
            breaks = breaks[breaks <= max(rows$activated)], labels = abs,
            expand = ggplot2::expansion(c(0.05, 1.1))
        ) +
        ggplot2::theme(panel.grid.major.y = ggplot2::element_blank()) +
        ggplot2::labs(x = "Number of targets, and the best four")
}

#' @rdname plot_drivers
#' @export
plot_differences <- function(differences, n = 20) {
    check_result(differences, difference_columns, "compare_networks")
    edges <- utils::head(differences, check_whole(n, 1, 500))
    labels <- edge_label(edges$regulator, edges$target)
    groups <- unique(differences$group)
    if (length(groups) > 1) {
        labels <- paste0(labels, ", in ", edges$group)
    }
    rows <- first_rows(edges, labels, NULL, n)
    colours <- c(`q < 0.05` = plot_colours[2], `Not significant` = "grey65")
    rows$verdict <- names(colours)[2 - (rows$q_value < 0.05)]
    rows_plot(rows, "reference") + zero_line() +
        ggplot2::aes(colour = .data$verdict) + ggplot2::geom_point() +
        ggplot2::geom_segment(
            ggplot2::aes(xend = .data$correlation, yend = .data$place),
            arrow = ggplot2::arrow(25, ggplot2::unit(2, "mm"), type = "closed")
        ) +
        ggplot2::scale_colour_manual(
            NULL, values = colours, limits = names(colours)
        ) +
        ggplot2::labs(x = paste0(
            "Correlation in ",
            attr(differences, "against") %||% "the reference",
            " (dot) and in ",
            if (length(groups) > 1) "the group" else groups, " (arrow)"
        ))
}
