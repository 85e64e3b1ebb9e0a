#' Judge each score against its regulator's and its target's
#'
#' Context likelihood of relatedness (CLR) discounts genes that score highly
#' with everything. Each score is turned into two z-scores: `a` among the scores
#' of its regulator (its row), and `b` among those of its target (its column).
#' The new score is `sqrt(max(0, a)^2 + max(0, b)^2) / 2`.
#'
#' Only scored pairs count, and `NA` stays `NA`. A row or column whose scores
#' are all equal has z-scores of 0. In a plain matrix, set self-edges to `NA` to
#' leave them out. For a network inferred with `top`, the z-scores still allow
#' for the scores that were not kept, unless the network has since been cut
#' further.
#'
#' @param x A [scribe_network], or a numeric matrix of regulators x targets.
#' @return An object like `x`, with the new scores.
#' @examples
#' network <- infer_network(
#'     simulate_neurogenesis(runs = 5)$dynamics,
#'     method = method_rdi(delays = 1)
#' )
#' clr(network)
#' clr(matrix(c(NA, 1, 2, 5, NA, 1, 2, 2, NA), 3))
#' @export
clr <- function(x) {
    scores <- clr_scores(as_scored(x, "x"))
    if (!inherits(x, "scribe_network")) {
        return(scores)
    }
    x$score <- scores
    x$moments <- NULL
    x$refinements <- c(x$refinements, "clr()")
    x
}

clr_scores <- function(network) {
    .Call(
        C_clr, network$score, network[["pairs"]], network_dim(network),
        network[["moments"]] %||% line_moments(network)
    )
}

# The count, mean and sum of squared deviations of the scores in each row, and
# then in each column.
line_moments <- function(network) {
    .Call(
        C_line_moments, network$score, network[["pairs"]], network_dim(network)
    )
}

merge_moments <- function(a, b) {
    share <- ratio(b[1, ], a[1, ] + b[1, ])
    step <- b[2, ] - a[2, ]
    rbind(
        a[1, ] + b[1, ], a[2, ] + share * step,
        a[3, ] + b[3, ] + a[1, ] * share * step^2
    )
}
