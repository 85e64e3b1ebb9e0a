#' Cut a network down to its best edges
#'
#' Any of `score`, `fdr` and `per_target` cut first; `edges` then chooses among
#' what is left.
#'
#' `edges` uses the Scribe paper's directed-graph regulariser, which favours a
#' few hub regulators. It finds, exactly, the set of at least `edges` edges with
#' the least
#' `-sum(scores) + alpha * sum(log(outdegree + xi)) + lambda * sum(indegree)`.
#' With `alpha = 0` those are simply the best edges.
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
    scores <- score_matrix(network, "network")
    if (!is.null(score)) {
        scores[which(scores < check_number(score, -1e100))] <- NA
    }
    if (!is.null(fdr)) {
        scores[which(q_values(network) > check_number(fdr, 0, 1))] <- NA
    }
    if (!is.null(per_target)) {
        check_whole(per_target, 1)
        scores <- keep_leading(scores, rep(per_target, ncol(scores)))
    }
    if (!is.null(edges)) {
        scores <- regularise(scores, check_whole(edges, 0), alpha, lambda, xi)
    }
    if (!inherits(network, "scribe_network")) {
        return(scores)
    }
    keep_edges(network, !is.na(scores), format_call("sparsify", cuts))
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

keep_edges <- function(network, is_kept, step = NULL) {
    for (part in intersect(edge_columns, names(network))) {
        network[[part]][!is_kept] <- NA
    }
    network$refinements <- c(network$refinements, step)
    network
}

# Names settle equal scores, so that the order of genes does not.
tie_ranks <- function(names, n) {
    if (is.null(names)) seq_len(n) else name_ranks(names)
}

# Keeps the best counts[j] of each column j.
keep_leading <- function(scores, counts) {
    ranks <- tie_ranks(rownames(scores), nrow(scores))
    for (column in seq_len(ncol(scores))) {
        ranked <- order(-scores[, column], ranks)
        scores[ranked[seq_along(ranked) > counts[column]], column] <- NA
    }
    scores
}

regularise <- function(scores, budget, alpha, lambda, xi) {
    scored <- scores[!is.na(scores)]
    alpha <- alpha %||% (if (length(scored) > 1) stats::sd(scored) / 2 else 0)
    lambda <- lambda %||% max(scored, 0)
    check_number(alpha, 0, 1e100)
    check_number(lambda, -1e100, 1e100)
    check_number(xi, 1e-100, 1e100)
    # Any higher cost keeps the same edges, and would round the scores away.
    lambda <- min(lambda, max(scored, 0))
    by_name <- order(tie_ranks(rownames(scores), nrow(scores)))
    by_regulator <- t(scores)
    budget <- min(budget, length(scored))
    degrees <- integer(nrow(scores))
    degrees[by_name] <- if (alpha == 0) {
        ranked <- order(-by_regulator[, by_name])
        kept <- ranked[seq_len(max(budget, sum(scored > lambda)))]
        tabulate((kept - 1) %/% ncol(scores) + 1, nrow(scores))
    } else {
        unit <- max(abs(scored), abs(lambda), alpha)
        hubs <- alpha * log1p(0:ncol(scores) / xi)
        costs <- vapply(by_name, function(regulator) {
            best <- sort(lambda - by_regulator[, regulator], na.last = TRUE)
            (hubs + c(0, cumsum(replace(best, is.na(best), Inf)))) / unit
        }, hubs)
        .Call(C_best_degrees, costs, budget) %||% refuse(
            "too_large", "{.arg edges} is too many to solve exactly.",
            i = "Lower it, or set {.arg alpha} to 0."
        )
    }
    t(keep_leading(by_regulator, degrees))
}
