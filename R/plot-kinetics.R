#' Picture genes along time
#'
#' `plot_kinetics()` draws a few genes' curves. `plot_onsets()` draws many as a
#' heatmap, in the order in which they come on.
#'
#' A curve is a local straight-line fit. Its band reaches two standard errors
#' each way, which allow for differences between runs or donors if there are at
#' least four. **Where there are few cells it fades and loses its band**, and is
#' only a guess. Cells caught at up to 15 times get a mean for each time
#' instead. Covariates are not taken out. At most 1,000 cells a gene are drawn
#' as points.
#'
#' In the heatmap each gene runs from its lowest level, 0, to its highest, 1, so
#' a gene that barely changes looks as bold as any. Grey means few cells. It
#' comes on when it first passes half way, on the lineage where it peaks. Genes
#' that start high come first, in the order in which they fall.
#'
#' @inheritParams infer_network
#' @param genes A character vector of gene names. For `plot_onsets()`, up to
#'   200, or a [scribe_network], for its 30 leading regulators.
#' @param overlay `TRUE` or `FALSE`: whether lineages share a panel, one for
#'   each gene. Otherwise genes share a panel for each lineage. Tracked runs are
#'   always one lineage.
#' @return A ggplot, whose `data` has each curve's `trend`, its standard `error`
#'   and its `support`, from 0 where no cell is near to 1.
#' @examples
#' dynamics <- simulate_neurogenesis()$dynamics
#' plot_kinetics(dynamics, c("Mash1", "Brn2"))
#' plot_onsets(dynamics, rownames(dynamics))
#' @export
plot_kinetics <- function(data, genes, overlay = FALSE) {
    dynamics <- as_dynamics(data)
    kinetic_plot(dynamics, drawn_genes(genes, dynamics), check_flag(overlay))
}

drawn_genes <- function(genes, dynamics) {
    choose_genes(
        check_gene_list(genes, "genes"), known_genes(dynamics), "genes"
    )
}

gene_curves <- function(dynamics, genes) {
    values <- dense_genes(dynamics$expression, genes)
    curve_tables(
        function(cells) values[cells, , drop = FALSE], genes,
        curve_paths(dynamics)
    )
}

kinetic_plot <- function(dynamics, genes, overlay) {
    check_panel_count(length(genes))
    curve_plot(
        gene_curves(dynamics, genes), if (overlay) "lineage" else "gene"
    ) +
        ggplot2::labs(x = clock_name(dynamics), y = "Expression")
}

#' @rdname plot_kinetics
#' @export
plot_onsets <- function(data, genes) {
    dynamics <- as_dynamics(data)
    if (inherits(genes, "scribe_network")) {
        leading <- leading_edges(check_network(genes))
        genes <- utils::head(names(outgoing_scores(leading)), 30)
    }
    genes <- drawn_genes(genes, dynamics)
    if (length(genes) > 200) {
        refuse(
            "too_large", "{.arg genes} has {length(genes)}; the limit is 200.",
            i = "Take the first of {.fn trend_genes}."
        )
    }
    curves <- gene_curves(dynamics, genes)$curves
    curves <- do.call(rbind, lapply(split(curves, curves$gene), with_onset))
    in_order <- order(curves$onset, curves$offset, name_ranks(curves$gene))
    curves$gene <- factor(curves$gene, rev(unique(curves$gene[in_order])))
    curves[c("onset", "offset")] <- NULL
    curves$panel <- curves$lineage
    is_captured <- clock_name(dynamics) == "Capture time"
    curves$place <- if (is_captured) factor(curves$time) else curves$time
    # Tiles overlap a little, or seams would show between them.
    curves$width <- stats::ave(curves$time, curves$lineage, FUN = function(at) {
        if (is_captured) 1 else 1.2 * mean(diff(sort(unique(at))))
    })
    ggplot2::ggplot(
        without_row_names(curves), ggplot2::aes(.data$place, .data$gene)
    ) +
        ggplot2::geom_tile(ggplot2::aes(
            fill = ifelse(.data$support < 0.25, NA, .data$level),
            width = .data$width
        )) +
        ggplot2::scale_fill_viridis_c(
            "Level", breaks = c(0, 0.5, 1), na.value = "grey90"
        ) +
        ggplot2::scale_y_discrete(breaks = at_most(50)) +
        panels(curves$panel, scales = "free_x") + plot_theme(grid = FALSE) +
        ggplot2::labs(x = clock_name(dynamics), y = NULL)
}

# Adds to one gene's curves its `level`, from 0 to 1, and the first and last
# times at which that is over a half. One that starts so has an `onset` of -Inf.
with_onset <- function(curves) {
    is_known <- curves$support >= 0.5
    ends <- range(curves$trend[is_known])
    # Rounding must not make a constant gene vary.
    span <- diff(ends) * (diff(ends) > 1e-9 * max(abs(ends)))
    curves$level <- pmin(pmax(ratio(curves$trend - ends[1], span), 0), 1)
    peak <- curves$lineage[which.max(curves$level * is_known)]
    course <- curves[is_known & curves$lineage == peak, ]
    high <- course$time[course$level >= 0.5]
    curves$onset <- if (course$level[1] >= 0.5) -Inf else min(high, Inf)
    curves$offset <- max(high, -Inf)
    curves
}
