#' Picture activity and knock-outs
#'
#' `plot_activity()` draws regulons' activity along time, or on your embedding.
#'
#' `plot_knockout()` draws a knock-out's largest mean changes, or with
#' `show = "cells"` how each cell is pushed: along time, or on your embedding.
#' Given a result of [rank_knockouts()], it draws the largest pushes. Bars reach
#' two standard errors each way.
#'
#' @inheritParams plot_kinetics
#' @param activity A result of [regulon_activity()].
#' @param knockout A result of [predict_knockout()] or [rank_knockouts()].
#' @param data The dynamics, to draw along their time. Or the object that holds
#'   an `embedding` of that name.
#' @param regulators A character vector: the rows of `activity` to draw. `NULL`
#'   means the first four.
#' @param embedding A cells x 2 matrix or data frame, matched to the cells by
#'   name, or the name of one in `data`, such as `"UMAP"`. Of more columns, the
#'   first two are drawn.
#' @param show `"genes"` or `"cells"`. An `embedding` implies the second.
#' @param n A whole number: how many genes to draw, or regulators of each
#'   lineage.
#' @return A ggplot, with its numbers in `data`. At most 20,000 cells are drawn
#'   in a panel.
#' @examples
#' set.seed(1)
#' dynamics <- simulate_neurogenesis()$dynamics
#' network <- infer_network(dynamics)
#' activity <- regulon_activity(network, dynamics)
#' plot_activity(activity, dynamics, c("Mash1", "Hes5"))
#' plot_activity(activity, embedding = prcomp(t(as.matrix(dynamics)))$x)
#'
#' change <- predict_knockout(network, dynamics, "Mash1")
#' plot_knockout(change)
#' plot_knockout(change, show = "cells")
#' @export
plot_activity <- function(activity, data = NULL, regulators = NULL,
                          embedding = NULL, overlay = FALSE) {
    check_flag(overlay)
    known <- rownames(check_activity(activity))
    regulators <- check_gene_list(
        regulators %||% utils::head(known, 4), "regulators"
    )
    rows <- match_each_gene(regulators, known)
    if (anyNA(rows)) {
        refuse(
            "genes",
            "{.arg activity} has no regulon for
            {.val {some(regulators[is.na(rows)])}}.",
            i = "It has {.val {some(known)}}."
        )
    }
    values <- t(activity[unique(rows), , drop = FALSE])
    if (!is.null(embedding)) {
        return(embedding_plot(values, embedding, data, "Activity"))
    }
    if (is.null(data)) {
        refuse("argument", "Give {.arg data}, or an {.arg embedding}.")
    }
    dynamics <- as_dynamics(data)
    home <- replace(dynamics_container(dynamics), "label", "data")
    cells <- match_cells(home, rownames(values), nrow(values), "activity")
    dynamics$expression <- values[cells, , drop = FALSE]
    dynamics <- only_cells(dynamics, which(!is.na(cells)))
    kinetic_plot(dynamics, colnames(values), overlay) +
        ggplot2::labs(y = "Activity")
}

most_drawn_cells <- 2e4

# Two named columns, with a value for each cell of `home`.
embedding_axes <- function(embedding, home, data) {
    if (is.character(embedding) && is.null(data)) {
        refuse("argument", "An {.arg embedding} by name needs its {.arg data}.")
    }
    axes <- utils::head(about_cells(embedding, "embedding", home, data), 2)
    if (length(axes) < 2 || !all(vapply(axes, is.numeric, NA))) {
        refuse_argument(embedding, "embedding", "two columns of numbers")
    }
    axes
}

# A panel for each column of cells x panels `values`, which lie around 0.
embedding_plot <- function(values, embedding, data, title) {
    check_panel_count(ncol(values))
    home <- new_container(list(), rownames(values))
    home$shape <- rev(dim(values))
    axes <- embedding_axes(embedding, home, data)
    shown <- evenly_spaced(nrow(values), most_drawn_cells)
    cells <- data.frame(
        panel = in_order_seen(rep(colnames(values), each = length(shown))),
        x = axes[[1]][shown], y = axes[[2]][shown], value = c(values[shown, ])
    )
    cells <- cells[is.finite(cells$x + cells$y + cells$value), ]
    # A few extreme cells must not pale the rest.
    sizes <- abs(cells$value[cells$value != 0])
    limit <- stats::quantile(c(sizes, 1e-300), 0.98)
    cells <- without_row_names(cells[order(abs(cells$value)), ])
    ggplot2::ggplot(cells, ggplot2::aes(.data$x, .data$y)) +
        ggplot2::geom_point(
            ggplot2::aes(colour = pmin(pmax(.data$value, -limit), limit)),
            size = min(2, max(0.3, 30 / sqrt(length(shown))))
        ) +
        ggplot2::scale_colour_gradient2(
            title,
            low = sign_colours[["Repression"]], mid = "grey88",
            high = sign_colours[["Activation"]], limits = c(-limit, limit)
        ) +
        ggplot2::facet_wrap("panel") + plot_theme(grid = FALSE) +
        ggplot2::theme(axis.text = ggplot2::element_blank(), aspect.ratio = 1) +
        ggplot2::labs(x = names(axes)[1], y = names(axes)[2])
}

#' @rdname plot_activity
#' @export
plot_knockout <- function(knockout, data = NULL, embedding = NULL,
                          show = "genes", n = 20) {
    check_choice(show, c("genes", "cells"))
    if (!inherits(knockout, "scribe_knockout")) {
        check_result(
            knockout, c("lineage", "regulator", "push", "se"),
            "predict_knockout() or rank_knockouts"
        )
        rows <- first_rows(
            as.data.frame(knockout), knockout$regulator, knockout$lineage, n
        )
        return(signed_rows(rows, "push") + ggplot2::labs(
            x = "Mean push of a knock-out: back (left) or forward (right)"
        ))
    }
    title <- ggplot2::labs(
        title = paste("Predicted with", knockout_title(knockout))
    )
    if (show == "cells" || !is.null(embedding)) {
        return(push_plot(knockout, data, embedding) + title)
    }
    genes <- summary(knockout)$genes
    genes <- genes[!genes$gene %in% names(attr(knockout, "held")), ]
    signed_rows(first_rows(genes, genes$gene, NULL, n), "change") + title +
        ggplot2::labs(x = "Mean change in expression")
}

signed_rows <- function(rows, x) {
    values <- rows[[x]]
    rows$sign <- ifelse(values < 0, "Repression", "Activation")
    rows_plot(rows, x) + zero_line() +
        intervals(values - 2 * rows$se, values + 2 * rows$se, .data$sign) +
        ggplot2::scale_colour_manual(values = sign_colours, guide = "none")
}

push_plot <- function(knockout, data, embedding) {
    cells <- summary(knockout)$cells
    if (nrow(cells) == 0 || (is.null(embedding) && anyNA(cells$time))) {
        refuse(
            "argument",
            if (nrow(cells) == 0) "These cells are not seen to move." else
                "Cells without a time need an {.arg embedding} to be drawn on."
        )
    }
    if (!is.null(embedding)) {
        # A cell on several lineages has the mean of its pushes.
        names <- colnames(knockout) %||% attr(knockout, "cells")
        pushes <- tapply(cells$push, factor(cells$cell, unique(names)), mean)
        values <- matrix(
            pushes[as.character(names)],
            dimnames = list(colnames(knockout), "")
        )
        return(embedding_plot(values, embedding, data, "Push"))
    }
    rows <- split(seq_len(nrow(cells)), in_order_seen(cells$lineage))
    paths <- lapply(rows, function(at) list(cells = at, times = cells$time[at]))
    paths <- Filter(function(path) diff(range(path$times)) > 0, paths)
    if (length(paths) == 0) {
        refuse("too_few", "The cells of {.arg knockout} are all of one time.")
    }
    tables <- curve_tables(function(at) cbind(cells$push[at]), "Push", paths)
    curve_plot(tables) + ggplot2::geom_hline(
        yintercept = 0, colour = "grey50"
    ) +
        ggplot2::guides(colour = "none", fill = "none") +
        ggplot2::labs(
            x = attr(knockout, "clock"), y = "Push: back (below 0) or forward"
        )
}
