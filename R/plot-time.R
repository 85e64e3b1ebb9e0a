#' Picture edges along time
#'
#' * `plot_delays()`: the RDI of an edge and of its reverse, against delay,
#'   from at most 5,000 of the cells.
#' * `plot_temporal()`: the result of [temporal_rdi()] as a heatmap.
#' * `plot_convergence()`: the result of [ccm_convergence()].
#'
#' @inheritParams plot_response
#' @param regulator,target Gene names.
#' @param delays Whole numbers, or `NULL` for up to 20 that keep half the
#'   samples.
#' @param ... Passed to [method_rdi()].
#' @param course,curves The tables to draw.
#' @return A ggplot, with its numbers in `data`.
#' @examples
#' dynamics <- simulate_neurogenesis()$dynamics
#' plot_delays(dynamics, "Mash1", "Brn2")
#' plot_temporal(temporal_rdi(dynamics, "Mash1", c("Brn2", "Hes5")))
#' plot_convergence(ccm_convergence(dynamics, "Mash1", "Brn2"))
#' @export
plot_delays <- function(data, regulator, target, delays = NULL,
                        by_lineage = FALSE, ...) {
    dynamics <- as_dynamics(data)
    check_timed(dynamics, "A delay")
    dynamics$own_velocity <- NULL
    genes <- c(
        choose_gene(regulator, dynamics, "regulator"),
        choose_gene(target, dynamics, "target")
    )
    dynamics <- only_cells(
        subset_genes(dynamics, match(unique(genes), gene_names(dynamics))),
        cells_in_order(dynamics)[evenly_spaced(n_sampled(dynamics), 5000)]
    )
    parts <- lineage_parts(dynamics, check_flag(by_lineage))
    k <- method_rdi(...)$k
    # Short lineages have no panel, unless all are short, which is an error.
    is_long <- vapply(parts, function(part) transitions(part, 1L)$n > k, NA)
    parts <- parts[is_long | !any(is_long)]
    check_panel_count(length(parts))
    scores <- do.call(rbind, unname(Map(function(part, panel) {
        spread <- evenly_spaced(40, 20)
        tried <- delays %||% shrink_delays(spread, part, k)
        do.call(rbind, lapply(method_rdi(tried)$delays, function(delay) {
            found <- infer_network(part, genes, genes, method_rdi(delay, ...))
            data.frame(
                panel, edge = in_order_seen(edge_label(genes, rev(genes))),
                delay, score = found$score[cbind(genes, rev(genes))]
            )
        }))
    }, parts, names(parts) %||% "all")))
    series_plot(scores, "delay", "score") + panels(scores$panel) +
        ggplot2::labs(x = "Delay (steps)", y = "RDI (nats)")
}

series_plot <- function(table, x, y) {
    mapping <- ggplot2::aes(.data[[x]], .data[[y]], colour = .data$edge)
    ggplot2::ggplot(table, mapping) +
        ggplot2::geom_hline(yintercept = 0, colour = "grey60") +
        ggplot2::geom_line() + ggplot2::geom_point() +
        series_colours(table$edge) + plot_theme()
}

#' @rdname plot_delays
#' @export
plot_temporal <- function(course) {
    check_result(
        course, c("lineage", "time", "regulator", "target", "score"),
        "temporal_rdi"
    )
    course$edge <- in_order_seen(edge_label(course$regulator, course$target))
    course$panel <- in_order_seen(course$lineage)
    n_times <- function(digits) length(unique(signif(course$time, digits)))
    digits <- Find(function(digits) n_times(digits) == n_times(15), 3:15)
    course$window <- factor(signif(course$time, digits))
    ggplot2::ggplot(course, ggplot2::aes(.data$window, .data$edge)) +
        ggplot2::geom_tile(ggplot2::aes(fill = .data$score)) +
        ggplot2::scale_fill_viridis_c("Score") +
        ggplot2::scale_y_discrete(limits = rev) +
        panels(course$panel, scales = "free_x") + plot_theme(grid = FALSE) +
        upright_labels() + ggplot2::labs(x = "Middle of the window", y = NULL)
}

#' @rdname plot_delays
#' @export
plot_convergence <- function(curves) {
    check_result(
        curves, c("regulator", "target", "size", "skill", "sd"),
        "ccm_convergence"
    )
    curves$edge <- in_order_seen(edge_label(curves$regulator, curves$target))
    spread <- ggplot2::aes(
        ymin = .data$skill - .data$sd, ymax = .data$skill + .data$sd
    )
    series_plot(curves, "size", "skill") +
        ggplot2::geom_linerange(spread, alpha = 0.5, na.rm = TRUE) +
        ggplot2::scale_x_log10() +
        ggplot2::labs(x = "Library size", y = "Cross-map skill")
}
