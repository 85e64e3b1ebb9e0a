metric_labels <- c(
    auroc = "AUROC", auprc = "Average\nprecision",
    early_precision = "Early\nprecision"
)

#' @rdname tune_grisli
#' @export
plot_tuning <- function(tuning, metric = "auroc") {
    check_choice(metric, names(metric_labels))
    check_result(tuning, c("steps", "alpha", metric), "tune_grisli")
    values <- tuning[[metric]]
    grid <- ggplot2::aes(factor(.data$steps), factor(.data$alpha))
    heatmap <- ggplot2::ggplot(tuning, grid) +
        ggplot2::geom_tile(ggplot2::aes(fill = .data[[metric]])) +
        ggplot2::geom_tile(
            data = tuning[which.max(values), ],
            fill = NA, colour = "black", linewidth = 1
        ) +
        ggplot2::scale_fill_viridis_c(metric_labels[[metric]]) +
        ggplot2::labs(x = "Steps (L)", y = "Least random weight (alpha)") +
        plot_theme(grid = FALSE)
    # Numbers would collide on a finer grid.
    if (max(lengths(lapply(tuning[c("steps", "alpha")], unique))) > 12) {
        return(heatmap)
    }
    heatmap + ggplot2::geom_text(
        ggplot2::aes(label = sprintf("%.2f", .data[[metric]])),
        colour = ifelse(values > mean(range(values)), "black", "white"),
        size = 3
    )
}
