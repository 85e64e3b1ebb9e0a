#' Judge a network against known edges
#'
#' Measures how well a network ranks edges that you already know, such as those
#' from ChIP or from a simulation. `evaluate_network()` gives summary figures,
#' and `evaluation_curves()` the points of the ROC and precision-recall curves.
#'
#' Every pair of a regulator and a target is judged, except a gene with itself.
#' Known edges outside those pairs are counted in `n_unjudged`, and a repeated
#' known edge counts once. Genes are matched as [scribe_names] says. Tied scores
#' enter the ranking together. A pair ranks last if it has no score, or was cut
#' from the network, as by [sparsify()].
#'
#' @section A table of known edges:
#' * **Genes.** The first two columns are regulator and target, unless names
#'   say otherwise: `Gene1` and `Gene2`; `regulator`, `TF` or `source`, and
#'   `target`; or OmniPath's `source_genesymbol` and `target_genesymbol`.
#' * **Labels.** A row is not an edge if its `label` or `is_edge` is 0, `FALSE`
#'   or missing. A third column is read as such a label if it holds only 0 and
#'   1, or `TRUE` and `FALSE`, and either has no name or is the last column.
#' * **Signs.** A column `sign`, `Type`, `mor`, `mode` or `effect` may hold
#'   numbers, `+` and `-`, or words such as "activation" and "repression".
#'   OmniPath's `is_stimulation` and `is_inhibition` are read too. A `sign` of 0
#'   is an edge of unknown sign.
#' * **Weights.** In a column `weight`, or an unnamed third column of numbers, 0
#'   means no edge. If any weight is negative, the sign of each weight is taken
#'   as the sign of its edge.
#'
#' @section A cut network from a table:
#' A table of edges omits the genes whose edges were all cut, which would change
#' the figures. So [write_network()] lists a cut network's genes in a second
#' file beside the table. With that file, the figures are those of the network
#' itself.
#'
#' Without that file, a table that holds at most half of the possible pairs of
#' its genes is assumed to have lost some genes. The genes of `truth` are then
#' added without edges, and a message says so. No regulators are added if those
#' in the table average ten edges or more, or all have the same number of edges
#' (above one). The same rule holds for targets.
#'
#' @param network A [scribe_network], or a numeric matrix of scores with
#'   regulators in its named rows and targets in its named columns.
#' @param truth The known edges, as one of:
#'   * a data frame with a row for each, such as [read_truth()] gives; see
#'     [evaluate_network()] for its columns.
#'   * a regulators x targets matrix, non-zero at edges and negative at
#'     repression.
#'   * an igraph, whose edge attributes are read as those columns are.
#'   * a [scribe_network], all of whose edges count as known.
#' @param regulators A character vector: judge only these regulators' edges.
#'   Use it when an experiment assayed only some, since `truth` then says
#'   nothing of the others.
#' @return `evaluate_network()` gives a data frame of one row. With `k` known
#'   edges, the *early* edges are the network's `k` best, and any tied with the
#'   last of those.
#'   * `auroc`: the area under the ROC curve; 0.5 is chance.
#'   * `auprc`: the area under the precision-recall curve, as average precision.
#'     `auprc_ratio` divides it by the share of pairs that are known edges, so 1
#'     is chance.
#'   * `early_precision`: the share of early edges that are known.
#'     `early_precision_ratio` divides it by the share expected by chance.
#'   * `sign_accuracy`: among early edges whose true sign is known, the share
#'     that the network gives the right sign.
#'   * `signed_precision`: the share of early edges that are known, and whose
#'     sign is right where it is known. This and `sign_accuracy` are `NA`
#'     without signs, and neither counts a pair without a score as a wrong sign.
#'   * `n_pairs`, `n_known`: the number of pairs judged, and `k`.
#'   * `n_unjudged`: the number of known edges, self-edges aside, whose
#'     regulator or target is not among those judged.
#'
#'   If a network was cut to fewer than `k` edges, all the other pairs tie for
#'   last place and count as early, so early precision is at chance. Read the
#'   precision of such a network from `evaluation_curves()`.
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
    known <- pairs$known
    chance <- nrow(known) / pairs$n_pairs
    areas <- curve_areas(ranking_curves(pairs, corners(known$score)))
    cutoff <- min(pairs$scores[leading_places(pairs$scores, nrow(known))], Inf)
    if (sum(pairs$scores >= cutoff, na.rm = TRUE) < nrow(known)) {
        cutoff <- -Inf
    }
    early <- ranking_curves(pairs, cutoff)[1, ]

    is_signed <- any(known$sign != 0) &&
        any(pairs$signs[!is.na(pairs$scores)] != 0, na.rm = TRUE)
    signed <- known[known$score >= cutoff & !is.na(known$found_sign), ]
    signed <- signed[signed$sign != 0, ]
    n_signed <- if (nrow(signed) > 0) nrow(signed) else NA
    n_wrong <- if (is_signed) sum(signed$sign != signed$found_sign) else NA
    data.frame(
        areas,
        auprc_ratio = areas$auprc / chance,
        early_precision = early$precision,
        early_precision_ratio = early$precision / chance,
        signed_precision = early$precision - n_wrong / early$edges,
        sign_accuracy = 1 - n_wrong / n_signed,
        n_pairs = pairs$n_pairs,
        n_known = nrow(known),
        n_unjudged = pairs$n_unjudged
    )
}

#' @rdname evaluate_network
#' @export
evaluation_curves <- function(network, truth, regulators = NULL) {
    pairs <- judged_pairs(network, truth, regulators)
    ranking_curves(pairs, pairs$scores)
}

# The `scores` of the `n_pairs` to judge, among NAs, and the network's `signs`;
# the `known` edges among those pairs, each with its `sign`, and the `score` and
# `found_sign` that it was given; and `n_unjudged` known edges of other pairs.
judged_pairs <- function(network, truth, regulators) {
    network <- with_lost_genes(as_judged(network), truth)
    genes <- network_dimnames(network)
    n_rows <- length(genes[[1]])
    is_judged <- rep(TRUE, n_rows)
    if (!is.null(regulators)) {
        is_judged <- genes[[1]] %in% listed_genes(
            check_gene_list(regulators, "regulators"),
            known_genes(network, genes[[1]]), "regulators"
        )
    }
    selves <- self_edges(genes[[1]], genes[[2]])
    n_pairs <- as.double(sum(is_judged)) * length(genes[[2]]) -
        sum(is_judged[selves[, 1]])
    selves <- pair_index(selves[, 1], selves[, 2], n_rows)
    counts <- function(pair) {
        is_judged[(pair - 1) %% n_rows + 1] & !pair %in% selves
    }
    known <- known_pairs(truth, network)
    n_unjudged <- attr(known, "n_outside") +
        sum(!counts(known$pair) & !known$pair %in% selves)
    known <- known[counts(known$pair), ]
    if (nrow(known) %in% c(0, n_pairs)) {
        refuse(
            "mismatch",
            "{.arg truth} holds {if (nrow(known) == 0) 'none' else 'all'} of the
            {count_of(n_pairs, 'pair')} to judge, so no ranking is better.",
            i = "It has names such as
            {.val {utils::head(attr(known, 'genes'), 3)}}, and the network such
            as {.val {utils::head(genes[[1]], 3)}}."
        )
    }
    scores <- network$score
    is_other <- if (is_compact(network)) {
        !counts(network$pairs)
    } else {
        c(selves, if (!all(is_judged)) which(rep(!is_judged, ncol(scores))))
    }
    if (!all(is.na(scores[is_other]))) {
        scores[is_other] <- NA
    }
    at <- find_pairs(network, known$pair)
    signs <- network[["sign"]]
    known$found_sign <- ifelse(is.na(scores[at]), NA, signs[at] %||% NA)
    known$score <- replace(scores[at], is.na(scores[at]), -Inf)
    list(
        scores = scores, known = known, n_pairs = n_pairs,
        n_unjudged = n_unjudged, signs = signs
    )
}

as_judged <- function(network) {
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

# The curves at some `thresholds`, and at last with the pairs that have no
# score. Counting scores between thresholds spares sorting them all.
ranking_curves <- function(pairs, thresholds) {
    thresholds <- sort(unique(c(-Inf, thresholds)))
    n_reaching <- function(scores) {
        counts <- tabulate(findInterval(scores, thresholds), length(thresholds))
        cumsum(as.double(rev(counts)))
    }
    hits <- n_reaching(pairs$known$score)
    edges <- replace(n_reaching(pairs$scores), length(hits), pairs$n_pairs)
    curves <- data.frame(
        threshold = rev(thresholds), edges = edges, precision = hits / edges,
        recall = hits / max(hits),
        false_positive_rate = (edges - hits) / max(edges - hits)
    )
    without_row_names(curves[diff(c(0, edges)) > 0, ])
}

# A curve turns only at the `scores` of known edges, and just above them.
corners <- function(scores) {
    lowest <- -.Machine$double.xmax
    scores <- scores[scores > -Inf]
    steps <- pmax(abs(scores) * 0.6 * .Machine$double.eps, 2^-1074)
    c(lowest, scores, scores + steps)
}

curve_areas <- function(curves) {
    gains <- diff(c(0, curves$recall))
    list(
        auroc = sum(
            diff(c(0, curves$false_positive_rate)) * (curves$recall - gains / 2)
        ),
        auprc = sum(gains * curves$precision)
    )
}
