#' Draw ROC and precision-recall curves
#'
#' The dashed line is chance, and the legend gives each curve's area. A caption
#' counts any known edges that could not be judged.
#'
#' @inheritParams evaluate_network
#' @param network A [scribe_network], or a named list of them.
#' @param curve `"precision_recall"` or `"roc"`.
#' @return A ggplot, whose `data` has up to 4,000 points of each `network`'s
#'   curve, in the columns of [evaluation_curves()].
#' @examples
#' simulation <- simulate_neurogenesis()
#' networks <- list(
#'     default = infer_network(simulation$dynamics),
#'     RDI = infer_network(simulation$dynamics, method = method_rdi(1))
#' )
#' plot_evaluation(networks, simulation$truth)
#' plot_evaluation(networks, simulation$truth, "roc")
#' @export
plot_evaluation <- function(network, truth, curve = "precision_recall",
                            regulators = NULL) {
    is_roc <- check_choice(curve, c("precision_recall", "roc")) == "roc"
    networks <- as_network_list(network)
    curves <- do.call(rbind, unname(Map(function(network, name) {
        pairs <- judged_pairs(network, truth, regulators)
        points <- ranking_curves(pairs, corners(pairs$known$score))
        area <- curve_areas(points)[[if (is_roc) "auroc" else "auprc"]]
        points <- points[evenly_spaced(nrow(points), 4000), ]
        origin <- replace(
            points[1, ], c("edges", "recall", "false_positive_rate"), 0
        )
        cbind(
            network = sprintf("%s (%.2f)", name, area), rbind(origin, points),
            chance = nrow(pairs$known) / pairs$n_pairs,
            n_unjudged = pairs$n_unjudged
        )
    }, networks, names(networks))))
    curves$network <- in_order_seen(curves$network)
    lines <- if (is_roc) {
        list(
            ggplot2::geom_abline(linetype = "dashed", colour = "grey50"),
            ggplot2::geom_path(
                ggplot2::aes(.data$false_positive_rate, .data$recall)
            ),
            ggplot2::labs(x = "False positive rate", y = "True positive rate")
        )
    } else {
        list(
            ggplot2::geom_hline(
                yintercept = unique(curves$chance), linetype = "dashed",
                colour = "grey50"
            ),
            ggplot2::geom_step(
                ggplot2::aes(.data$recall, .data$precision),
                direction = "vh"
            ),
            ggplot2::labs(x = "Recall", y = "Precision")
        )
    }
    caption <- if (any(curves$n_unjudged > 0)) {
        paste(
            "Known edges outside the pairs judged:",
            paste(unique(range(curves$n_unjudged)), collapse = " to ")
        )
    }
    ggplot2::ggplot(curves, ggplot2::aes(colour = .data$network)) + lines +
        series_colours(curves$network) + plot_theme() +
        ggplot2::labs(caption = caption) +
        ggplot2::coord_fixed(xlim = 0:1, ylim = 0:1)
}
