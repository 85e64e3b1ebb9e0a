network_layouts <- c("graph", "hierarchy", "arc", "hive", "heatmap")

#' Draw networks
#'
#' Regulators are yellow and targets grey, and a regulator's size shows its
#' influence. An edge ends in an arrow if it activates and in a bar if it
#' represses, and its width shows its score. `plot()` on a network does the
#' same.
#'
#' * `"graph"`: genes that are joined lie close.
#' * `"hierarchy"`: regulators lie above their targets.
#' * `"arc"`: genes lie on a line, by descending hub score.
#' * `"hive"`: pure regulators, genes that are both, and pure targets each have
#'   an axis, with the busiest farthest out.
#' * `"heatmap"`: regulators in rows and targets in columns.
#'
#' @section What is drawn:
#' * A network that you have cut, as by [sparsify()], is drawn whole, up to
#'   5,000 edges.
#' * Of a larger one you see its eight leading regulators, as [rank_genes()]
#'   finds them, the six best targets of each, and the best edges among the
#'   eight.
#' * One of up to 30 genes shows its best edges, three for every two genes.
#'
#' The subtitle says which. Where there is no room to name every gene, the
#' leading regulators and their best targets are named.
#'
#' @section Windows and conditions:
#' Networks from different cells always look different. So all panels have the
#' same genes in the same places, and the same edges. For windows, or with
#' `differences`, the edges are grey and alike in every panel, and only those
#' that differ at q < 0.05 are coloured; the 20 most significant are always
#' drawn. A plain list shows each network's own scores, untested.
#'
#' @section Saving as a PDF:
#' R's usual PDF device draws only Latin letters. For names with Greek or other
#' scripts, save any plot with
#' `ggplot2::ggsave("network.pdf", plot, device = cairo_pdf)`, which is what
#' `scribe plot` does. The computer needs a font that has those letters.
#'
#' @param network,x A [scribe_network]. Or several, drawn side by side: a named
#'   list, or a result of [infer_windows()].
#' @param layout A string: one of the five above.
#' @param edges A whole number: draw this many of the best edges, up to 5,000.
#'   `NULL` chooses as above.
#' @param truth Known edges, as for [evaluate_network()], or `NULL`. They are
#'   drawn solid and the others dashed, or dotted on the heatmap.
#' @param differences A result of [compare_networks()], or `NULL`. One network
#'   gets a panel for each group; a list must be named by the groups.
#' @param ... Passed to `plot_network()`.
#' @return A ggplot, whose `data` lists the edges drawn.
#' @examples
#' simulation <- simulate_neurogenesis()
#' network <- infer_network(simulation$dynamics)
#' plot(network, truth = simulation$truth)
#' plot_network(network, "heatmap")
#' plot_network(infer_windows(simulation$dynamics, windows = 2), "arc")
#' @export
plot_network <- function(network, layout = "graph", edges = NULL,
                         truth = NULL, differences = NULL) {
    check_choice(layout, network_layouts)
    limit <- if (!is.null(edges)) {
        check_whole(edges, 1, picture_rules$most_edges)
    }
    picture <- network_picture(network, differences, layout, limit)
    table <- picture$edges
    if (!is.null(truth)) {
        table$known <- unsplit(Map(
            are_known, split(table, table$panel), picture$networks, list(truth)
        ), table$panel)
    }
    plot <- if (layout == "heatmap") {
        draw_heatmap(table, picture$influence)
    } else {
        draw_graph(table, picture$influence, layout)
    }
    plot + ggplot2::labs(
        subtitle = picture$subtitle, caption = picture$caption
    ) +
        panels(levels(table$panel), drop = FALSE)
}

#' @rdname plot_network
#' @export
plot.scribe_network <- function(x, ...) {
    plot_network(x, ...)
}

are_known <- function(edges, network, truth) {
    genes <- network_dimnames(network)
    pairs <- pair_index(
        match(edges$regulator, genes[[1]]), match(edges$target, genes[[2]]),
        length(genes[[1]])
    )
    pairs %in% known_pairs(truth, network)$pair
}

draw_heatmap <- function(table, influence) {
    regulators <- intersect(names(influence), table$regulator)
    # Each target stands by its best regulator, so that regulons form blocks.
    best <- table[order(-table$score), ]
    best <- best[!duplicated(best$target), ]
    targets <- best$target[order(match(best$regulator, regulators))]
    targets <- union(intersect(regulators, targets), targets)
    table$effect <- pmax(table$score, 0) * ifelse(table$sign < 0, -1, 1)
    position <- ggplot2::aes(
        factor(.data$target, targets), factor(.data$regulator, rev(regulators))
    )
    marked <- c(
        `Known edge` = list(table[["known"]]),
        `Differs here` = list(if (!is.null(table$change)) !is.na(table$change))
    )
    marks <- lapply(names(Filter(any, marked)), function(name) {
        ggplot2::geom_point(
            ggplot2::aes(shape = name), table[marked[[name]], ], size = 1
        )
    })
    ggplot2::ggplot(table, position) +
        ggplot2::geom_tile(ggplot2::aes(fill = .data$effect)) + marks +
        signed_fill("Score\nand sign", max(abs(table$effect), 1e-9)) +
        ggplot2::scale_x_discrete(breaks = at_most(45)) +
        ggplot2::scale_y_discrete(breaks = at_most(40)) +
        ggplot2::labs(x = "Target", y = "Regulator", shape = NULL) +
        plot_theme(grid = FALSE) + upright_labels()
}
