#' Judge each score against its regulator's and its target's
#'
#' Context likelihood of relatedness (CLR) discounts genes that score highly
#' with everything. With `a` a score's z-score within its row and `b` within
#' its column, the new score is `sqrt(max(0, a)^2 + max(0, b)^2) / 2`.
#'
#' Only scored pairs count, and `NA` stays `NA`. A row or column with no spread
#' has z-scores of 0. In a plain matrix, set self-edges to `NA` to leave them
#' out.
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
    if (inherits(x, "scribe_network")) {
        x$score <- clr(as.matrix(x))
        x$refinements <- c(x$refinements, "clr()")
        return(x)
    }
    .Call(C_clr, score_matrix(x, "x"))
}
