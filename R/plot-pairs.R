#' Picture how regulators act on a target
#'
#' Use these plots to look at the data behind an edge. A regulator's *past* is
#' its level `delay` steps earlier.
#'
#' * `plot_response()` shows how the target's level is distributed at each level
#'   of the regulator's past. Each column is scaled to a maximum of 1, and a
#'   line shows the expected response.
#' * `plot_causality()` colours the target's expected level, against the
#'   regulator's past and the target's own last level. A change of colour from
#'   left to right is what [method_rdi()] measures.
#' * `plot_logic()` colours the target's expected level or rate, against the
#'   past of two regulators.
#'
#' With velocity there is no delay, and the first two plots show the target's
#' velocity in place of its next level.
#'
#' Each plot is a grid of 25 x 25 tiles. A tile averages the data near it, with
#' Gaussian weights, and is left empty if there are hardly any.
#'
#' @inheritParams infer_network
#' @param regulator,target Character vectors of gene names, paired in order,
#'   with a panel for each pair. One may be a single gene.
#' @param regulators Two gene names, or a matrix with a row of two for each
#'   panel.
#' @param delay A whole number of steps.
#' @param by_lineage `TRUE` or `FALSE`: whether each lineage or run has panels
#'   of its own.
#' @param value `"expression"` or `"rate"`, which is velocity or the change in
#'   one step.
#' @return A ggplot. Its `data` has each tile's `panel`, `x` and `y`, the number
#'   of samples that `support` it, the `expected` value, and the `scaled` value
#'   that is drawn.
#' @examples
#' dynamics <- simulate_dynamics(model_motif("and"), runs = 100)$dynamics
#' plot_response(dynamics, c("X", "Y"), "Z")
#' plot_causality(dynamics, "X", "Z")
#' plot_logic(dynamics, c("X", "Y"), "Z", delay = 5)
#' @export
plot_response <- function(data, regulator, target, delay = 1,
                          by_lineage = FALSE) {
    pairs <- gene_pairs(regulator, target)
    summarise <- function(read, genes) {
        outcome <- read(genes[2], "outcome")
        grid <- kernel_grid(read(genes[1], "past"), outcome, outcome)
        totals <- function(values) stats::ave(values, grid$x, FUN = sum)
        column <- totals(grid$support)
        peak <- stats::ave(grid$support, grid$x, FUN = max)
        grid$expected <- totals(grid$support * grid$expected) / column
        grid$scaled <- grid$support / peak
        grid[peak < least_support, c("expected", "scaled")] <- NA
        grid
    }
    picture <- pair_grids(data, pairs, delay, by_lineage, summarise)
    line <- ggplot2::aes(y = .data$expected)
    draw_grids(picture, "Relative\ndensity", "outcome", is_density = TRUE) +
        ggplot2::geom_line(
            line,
            data = function(grid) grid[!duplicated(grid[c("panel", "x")]), ],
            colour = plot_colours[2], linewidth = 1, na.rm = TRUE
        )
}

#' @rdname plot_response
#' @export
plot_causality <- function(data, regulator, target, delay = 1,
                           by_lineage = FALSE) {
    pairs <- gene_pairs(regulator, target)
    summarise <- function(read, genes) {
        expected_grid(
            read(genes[1], "past"), read(genes[2], "present"),
            read(genes[2], "outcome")
        )
    }
    picture <- pair_grids(data, pairs, delay, by_lineage, summarise)
    legend <- expected_label(picture, 2, "outcome")
    draw_grids(picture, legend, "present")
}

#' @rdname plot_response
#' @export
plot_logic <- function(data, regulators, target, delay = 1,
                       value = "expression", by_lineage = FALSE) {
    check_choice(value, c("expression", "rate"))
    genes <- check_gene_list(regulators, "regulators")
    if ((if (is.matrix(regulators)) ncol(regulators) else length(genes)) != 2) {
        refuse_argument(regulators, "regulators", "two gene names")
    }
    genes <- matrix(genes, ncol = 2)
    pairs <- gene_pairs(genes[, 1], target, may_repeat = TRUE)
    triples <- cbind(pairs[, 1], genes[, 2], pairs[, 2])
    summarise <- function(read, genes) {
        expected_grid(
            read(genes[1], "past"), read(genes[2], "past"),
            read(genes[3], value)
        )
    }
    picture <- pair_grids(data, triples, delay, by_lineage, summarise)
    draw_grids(picture, expected_label(picture, 3, value), "past")
}

expected_label <- function(picture, column, role) {
    paste0("Expected\n", picture$label(column, role), ",\nscaled")
}

# The first gene's past runs across, and the second gene in its role up.
draw_grids <- function(picture, legend, role, is_density = FALSE) {
    grid <- picture$grid
    fill <- if (is_density) {
        ggplot2::scale_fill_gradient(
            legend, low = "white", high = plot_colours[1]
        )
    } else if (any(grid$scaled < 0, na.rm = TRUE)) {
        signed_fill(legend, 1)
    } else {
        ggplot2::scale_fill_viridis_c(legend, limits = 0:1)
    }
    ggplot2::ggplot(grid, ggplot2::aes(.data$x, .data$y)) +
        ggplot2::geom_blank() +
        ggplot2::geom_rect(
            tile_corners(),
            data = function(grid) grid[!is.na(grid$scaled), ]
        ) +
        fill + panels(grid$panel, scales = "free") + plot_theme(grid = FALSE) +
        ggplot2::labs(x = picture$label(1, "past"), y = picture$label(2, role))
}

tile_corners <- function() {
    ggplot2::aes(
        xmin = .data$x - .data$width / 2, xmax = .data$x + .data$width / 2,
        ymin = .data$y - .data$height / 2, ymax = .data$y + .data$height / 2,
        fill = .data$scaled
    )
}
