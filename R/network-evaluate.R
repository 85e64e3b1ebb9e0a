#' Judge a network against known edges
#'
#' Every pair of a regulator and a target is judged, except self-edges. Known
#' edges outside those pairs are ignored, and repeated ones count once. Genes
#' match in any letter case. Tied scores enter the ranking together, and a
#' missing score ranks last.
#'
#' @param network A [scribe_network], or a numeric matrix of scores with
#'   regulators in its named rows and targets in its named columns.
#' @param truth The known edges, as one of:
#'   * a data frame whose first two columns are regulator and target, unless two
#'     are named `Gene1` and `Gene2` or `regulator` and `target`. A column
#'     `sign` or `Type` may hold numbers, `+` and `-`, or words such as
#'     "activation" and "repression".
#'   * a regulators x targets matrix, non-zero at edges and negative at
#'     repression.
#'   * an igraph.
#' @param regulators A character vector: judge only these regulators' edges.
#'   Use it when an experiment assayed only some, since `truth` then says
#'   nothing of the others.
#' @return `evaluate_network()` gives a data frame of one row. With `k` known
#'   edges, the *early* edges are the `k` best and any tied with the last.
#'   * `auroc`: the area under the ROC curve; 0.5 is chance.
#'   * `auprc`: average precision. `auprc_ratio` is that over the share of pairs
#'     that are known edges, so 1 is chance.
#'   * `early_precision`, `early_precision_ratio`: the share of early edges that
#'     are known, and that over chance.
#'   * `sign_accuracy`: the share of early edges of known sign that have it.
#'   * `signed_precision`: the share of early edges that are known, and whose
#'     sign is right where it is known. Both are `NA` without signs.
#'   * `n_pairs`, `n_known`: the pairs judged, and `k`.
#'
#'   `evaluation_curves()` gives a row for each distinct score, best first:
#'   `threshold`, the `edges` at or above it, their `precision`, `recall` and
#'   `false_positive_rate`.
#' @examples
#' set.seed(1)
#' simulation <- simulate_neurogenesis()
#' network <- infer_network(simulation$dynamics)
#' evaluate_network(network, simulation$truth)
#' curves <- evaluation_curves(network, simulation$truth)
#' plot(precision ~ recall, curves, type = "s")
#' @export
evaluate_network <- function(network, truth, regulators = NULL) {
    pairs <- judged_pairs(network, truth, regulators)
    curves <- ranking_curves(pairs)
    n_known <- sum(!is.na(pairs$known))
    chance <- n_known / nrow(pairs)
    gains <- diff(c(0, curves$recall))
    auprc <- sum(gains * curves$precision)
    early <- curves[match(TRUE, curves$edges >= n_known), ]

    is_signed <- !anyNA(pairs$sign) && any(pairs$known != 0, na.rm = TRUE)
    signed <- pairs[seq_len(early$edges), ]
    signed <- signed[signed$known %in% c(-1, 1), ]
    n_signed <- if (nrow(signed) > 0) nrow(signed) else NA
    n_wrong <- if (is_signed) sum(signed$sign != signed$known) else NA
    data.frame(
        auroc = sum(
            diff(c(0, curves$false_positive_rate)) * (curves$recall - gains / 2)
        ),
        auprc = auprc,
        auprc_ratio = auprc / chance,
        early_precision = early$precision,
        early_precision_ratio = early$precision / chance,
        signed_precision = early$precision - n_wrong / early$edges,
        sign_accuracy = 1 - n_wrong / n_signed,
        n_pairs = nrow(pairs),
        n_known = n_known
    )
}

#' @rdname evaluate_network
#' @export
evaluation_curves <- function(network, truth, regulators = NULL) {
    ranking_curves(judged_pairs(network, truth, regulators))
}

# The `score`, `sign` and `known` sign of each pair, best first.
judged_pairs <- function(network, truth, regulators) {
    network <- as_scored(network)
    scores <- network$score
    known <- truth_matrix(truth, scores)
    is_judged <- array(TRUE, dim(scores))
    if (!is.null(regulators)) {
        check_gene_list(regulators, "regulators")
        rows <- match_names(regulators, rownames(scores))
        is_judged[!seq_len(nrow(scores)) %in% rows, ] <- FALSE
    }
    is_judged[self_edges(rownames(scores), colnames(scores))] <- FALSE
    n_known <- sum(!is.na(known[is_judged]))
    if (n_known == 0 || n_known == sum(is_judged)) {
        refuse(
            "mismatch",
            "{.arg truth} holds {if (n_known == 0) 'none' else 'all'} of the
            {sum(is_judged)} pair{?s} to judge, so no ranking is better.",
            i = "Check that {.arg truth} and {.arg regulators} name genes as the
            network does: {.val {some(rownames(scores))}}."
        )
    }
    scores[is.na(scores)] <- -Inf
    pairs <- which(is_judged)
    pairs <- pairs[order(scores[pairs], decreasing = TRUE)]
    data.frame(
        score = scores[pairs], sign = network$sign[pairs] %||% NA,
        known = known[pairs]
    )
}

as_scored <- function(network) {
    if (inherits(network, "scribe_network")) {
        return(check_network(network))
    }
    has_names <- !is.null(rownames(network)) && !is.null(colnames(network))
    if (!is.matrix(network) || !is.numeric(network) || !has_names) {
        refuse_argument(
            network, "network", "a network, or a numeric matrix with gene names"
        )
    }
    lapply(dimnames(network), check_gene_names, "network")
    list(score = network)
}

ranking_curves <- function(pairs) {
    edges <- which(!duplicated(pairs$score, fromLast = TRUE))
    hits <- cumsum(!is.na(pairs$known))[edges]
    data.frame(
        threshold = pairs$score[edges], edges = edges, precision = hits / edges,
        recall = hits / max(hits),
        false_positive_rate = (edges - hits) / max(edges - hits)
    )
}
