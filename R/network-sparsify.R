#' Cut a network down to its best edges
#'
#' Any of `score`, `fdr` and `per_target` cut first; `edges` then chooses among
#' what is left.
#'
#' **`edges = 200` does not give simply the best 200 edges.** It favours a few
#'   hub
#' regulators: a regulator's only good edge may give way to a slightly weaker
#' edge of one that already has many. For the best edges, add `alpha = 0`.
#'
#' This is the Scribe paper's directed-graph regulariser. It finds, exactly, the
#' set of at least `edges` edges with the least
#' `-sum(scores) + alpha * sum(log(outdegree + xi)) + lambda * sum(indegree)`.
#'
#' @param network A [scribe_network], or a numeric matrix of scores.
#' @param edges A whole number of edges to keep, or all if there are fewer.
#' @param score A number: keep edges that score at least this.
#' @param fdr A number from 0 to 1: keep edges whose q-value from [test_edges()]
#'   is at most this.
#' @param per_target A whole number: keep this many regulators of each target.
#' @param alpha A number: the pull towards hubs, on the scale of the scores.
#'   `NULL` is half their standard deviation.
#' @param lambda A number: the cost of an edge. `NULL` is the best score, so
#'   that exactly `edges` are kept; with less, more can be.
#' @param xi A positive number, which keeps the logarithm finite.
#' @return An object like `network`, with `NA` for the edges that were cut.
#' @examples
#' network <- infer_network(simulate_neurogenesis()$dynamics)
#' sparsify(network, edges = 15)
#' sparsify(network, per_target = 1, score = 0.5)
#' @export
sparsify <- function(network, edges = NULL, score = NULL, fdr = NULL,
                     per_target = NULL, alpha = NULL, lambda = NULL, xi = 1) {
    cuts <- list(
        edges = edges, score = score, fdr = fdr, per_target = per_target
    )
    cuts <- Filter(Negate(is.null), cuts)
    if (length(cuts) == 0) {
        refuse(
            "argument",
            "Give {.arg edges}, {.arg score}, {.arg fdr} or {.arg per_target}.",
            i = "For example, {.code sparsify(network, edges = 200)}."
        )
    }
    scored <- as_scored(network, "network")
    is_kept <- !is.na(scored$score)
    if (!is.null(score)) {
        is_kept <- is_kept & scored$score >= check_number(score, -1e100)
    }
    if (!is.null(fdr)) {
        is_kept <- is_kept & q_values(network) <= check_number(fdr, 0, 1)
    }
    kept <- network_entries(scored, which(is_kept))
    if (!is.null(per_target)) {
        check_whole(per_target, 1)
        kept <- rank_entries(kept, scored, "column")
        kept <- kept[kept$rank <= per_target, ]
    }
    if (!is.null(edges)) {
        kept <- rank_entries(kept, scored, "row")
        degrees <- regularise(
            kept, scored, check_whole(edges, 0), alpha, lambda, xi
        )
        kept <- kept[kept$rank <= degrees[kept$row], ]
    }
    scored <- keep_edges(scored, kept$at, format_call("sparsify", cuts))
    if (inherits(network, "scribe_network")) scored else scored$score
}

q_values <- function(network) {
    if (!inherits(network, "scribe_network") || is.null(network[["q_value"]])) {
        refuse(
            "argument", "{.arg fdr} needs a tested network.",
            i = "Run {.fn test_edges} first."
        )
    }
    network$q_value
}

# How many edges each regulator keeps, of `edges` ranked within their rows.
regularise <- function(edges, network, budget, alpha, lambda, xi) {
    scores <- edges$score
    alpha <- alpha %||% (if (length(scores) > 1) stats::sd(scores) / 2 else 0)
    lambda <- lambda %||% max(scores, 0)
    check_number(alpha, 0, 1e100)
    check_number(lambda, -1e100, 1e100)
    check_number(xi, 1e-100, 1e100)
    # Any higher cost keeps the same edges, and would round the scores away.
    lambda <- min(lambda, max(scores, 0))
    budget <- min(budget, length(scores))
    # No regulator gains from more than the budget, or than its edges that pay.
    most <- max(budget, sum(scores > lambda))
    ranks <- tie_ranks(network, 1)
    if (alpha == 0 || most == 0) {
        best <- order(-scores, ranks[edges$row])[seq_len(most)]
        return(tabulate(edges$row[best], length(ranks)))
    }
    counts <- tabulate(edges$row, length(ranks))
    rows <- intersect(order(ranks), which(counts > 0))
    degrees <- seq_len(min(most, max(counts)))
    advice <- "Lower {.arg edges}, or set {.arg alpha} to 0."
    check_memory(8 * length(degrees) * length(rows), advice)
    unit <- max(abs(scores), abs(lambda), alpha)
    hubs <- alpha * log1p(c(0, degrees) / xi)
    starts <- cumsum(counts) - counts
    costs <- vapply(rows, function(row) {
        prices <- lambda - scores[starts[row] + degrees]
        prices[degrees > counts[row]] <- Inf
        (hubs + c(0, cumsum(prices))) / unit
    }, hubs)
    counts[rows] <- .Call(C_best_degrees, costs, budget) %||%
        refuse(
            "too_large", "{.arg edges} is too many to solve exactly.",
            i = advice
        )
    counts
}
