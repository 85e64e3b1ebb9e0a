#' Use what is known about edges
#'
#' A `prior` tells [infer_network()] which edges are likely before the cells are
#' seen: from ChIP, from motifs in open chromatin, or from a database. Binding
#' measured in your own cell type helps most; see [scribe_benchmarks].
#'
#' @section What to give:
#' A table, matrix or igraph of edges, in any form that [evaluate_network()]
#' takes as its `truth`, with names matched as [scribe_names] says. Edges that
#' do not lead from one of your regulators to one of your targets are left out,
#' and printing the network says how many were used. The column `in_prior` of
#' `as.data.frame()` marks the prior's edges.
#'
#' A column `weight`, or else `score`, says which edges are surer. Only the
#' order of the weights counts, and larger is surer, so give -log(p) and not a
#' p-value. A repeated edge takes its largest weight.
#'
#' @section Weighing the prior against the data:
#' The default method, [method_linear()] and [method_additive()] first score the
#' edges from the data alone, and then give some of them a bonus.
#'
#' * **The data decide how far to trust the prior.** On up to 256 of the
#'   targets, the prior's edges are compared with the other edges of the same
#'   regulators. If the prior's edges rank higher by *z* standard errors, the
#'   trust is (*z* - 1) / 2, kept between 0 and 1. At a trust of 0 the scores
#'   are those without a prior. A handful of targets or edges is too few to earn
#'   trust.
#' * **The bonus is bounded**, so a clear edge that the prior lacks stays ahead
#'   of a listed edge that the data do not show. The bonus is
#'
#'   trust x unit x (*w* + 6 *h* / (1 + *h*)).
#'
#'   The unit is the score that a tenth of pairs exceed, and at most 0.05.
#'
#'   *w* is 0 for an edge that the prior lacks, and 1 for an edge that it lists.
#'   If the prior has weights, *w* instead runs from 0 for its least sure edge
#'   to 2 for its surest.
#'
#'   *h* favours hubs: genes with many edges in the prior, whose edges are
#'   likelier to be real, listed or not. It is the regulator's number of edges
#'   divided by the average, times the same ratio for the target. Each ratio is
#'   moved towards 1 as far as chance could explain the differences between
#'   genes.
#' * **A gene that the data link to nothing gains little.** The bonus fades for
#'   a regulator or target whose scores are under half of the usual size.
#' * **The prior's signs** earn a trust of their own in the same way, by
#'   agreeing with the signs in the data. If the data contradict an edge's sign,
#'   its *w* is multiplied by 1 minus that trust. The network's signs always
#'   come from the data.
#' * **A regulator with no edge in the prior keeps its scores.** The scores of
#'   the other regulators are put back on their old scale after the bonus, so
#'   that as a group they have as many strong edges as before. The prior only
#'   changes which edges those are.
#'
#' Among the regulators in the prior, those with many edges there rise in
#' [rank_genes()], and those with few fall. So leave out factors that bind
#' everywhere, such as CTCF or the subunits of RNA polymerase, if you are
#' looking for drivers. Trust is given to the prior as a whole: leave doubtful
#' edges out of a good prior, or give them low weights.
#'
#' The p-values and q-values of [test_edges()] come from the data alone.
#'
#' @section Allowing only the prior's edges:
#' With `only_prior = TRUE`, any method scores only the prior's edges, whatever
#' their weights and signs, and with no bonus. Regulators and targets that have
#' no such edge are dropped, and the q-values count only those edges as tests.
#'
#' RDI, mutual information, Granger's test and cross mapping skip the other
#' pairs, and conditioned RDI allows only for the regulators that the prior
#' lists for that target. The other methods still fit each target to all the
#' regulators that remain.
#'
#' @name scribe_prior
#' @return Nothing: this page describes two arguments of [infer_network()].
#' @examples
#' set.seed(1)
#' simulation <- simulate_neurogenesis(runs = 5)
#' known <- head(simulation$truth, 15)
#' infer_network(simulation$dynamics, prior = known)
#' infer_network(
#'     simulation$dynamics,
#'     method = method_rdi(delays = 1), prior = known, only_prior = TRUE
#' )
NULL

# Gives a job its `prior`: the `edges` among its pairs, how many were `n_given`,
# and whether it `is_strict`, and so allows no others.
with_prior <- function(job, method, prior, only_prior) {
    check_prior_use(method, prior, check_flag(only_prior))
    if (is.null(prior)) {
        return(job)
    }
    genes <- list(job$regulators, job$targets)
    given <- known_edges(prior, genes, "prior", with_weights = TRUE)
    edges <- prior_edges(given, genes, known_genes(job$dynamics))
    if (only_prior) {
        rows <- sort(unique(edges$row))
        columns <- unique(edges$column)
        job$regulators <- job$regulators[rows]
        job$targets <- job$targets[columns]
        edges <- data.frame(
            row = match(edges$row, rows), column = match(edges$column, columns)
        )
    }
    job$prior <- list(
        edges = edges, n_given = max(count_edges(given), nrow(edges)),
        is_strict = only_prior
    )
    job
}

check_prior_use <- function(method, prior, only_prior) {
    if (is.null(prior) && only_prior) {
        refuse(
            "argument", "{.arg only_prior} needs a {.arg prior}.",
            i = "Give the edges to allow."
        )
    }
    is_usable <- only_prior || isTRUE(attr(method, "weighs_prior"))
    if (!is.null(prior) && !is_usable) {
        refuse(
            "argument",
            "The method {attr(method, 'name')} cannot weigh a {.arg prior}
            against the data.",
            i = "Use the default method, or set {.arg only_prior} to score only
            the prior's edges."
        )
    }
}

# Each pair once, in the order of a matrix: its `row`, `column`, `sign`, and
# `strength`, which follows the order of the weights and averages 1.
prior_edges <- function(given, genes, known) {
    found <- match_edges(given, genes, known)
    found <- found[which(genes[[1]][found$row] != genes[[2]][found$column]), ]
    if (nrow(found) == 0) {
        refuse_empty_prior(given, genes, known)
    }
    weights <- given$weight[found$edge]
    weights[is.na(weights)] <- stats::median(weights, na.rm = TRUE)
    in_order <- order(found$pair, -weights)
    pairs <- found$pair[in_order]
    is_first <- c(TRUE, diff(pairs) > 0)
    first <- in_order[is_first]
    strength <- if (anyNA(weights)) 1 else 2 * percentiles(weights[first])
    data.frame(
        row = found$row[first], column = found$column[first], strength,
        sign = agreed_signs(given$sign[found$edge[in_order]], cumsum(is_first))
    )
}

# From 0 to 1, with ties at their mean. rank() is slow on millions of values.
percentiles <- function(values) {
    level <- match(values, sort(unique(values), method = "radix"))
    counts <- tabulate(level)
    (cumsum(counts) - counts / 2)[level] / length(values)
}

refuse_empty_prior <- function(given, genes, known) {
    names <- joined_genes(given)
    if (all(lengths(match_genes(names, known)) == 0)) {
        refuse_strangers("genes", "gene", names, "prior", known, "the data")
    }
    refuse(
        "genes", "{.arg prior} has no edge from a regulator to a target.",
        i = "Its first edge leads from {.val {given$regulator[1]}} to
        {.val {given$target[1]}}. The regulators include
        {.val {utils::head(genes[[1]], 3)}}, and the targets
        {.val {utils::head(genes[[2]], 3)}}.",
        i = "Put regulators in its first column, or in the rows of a matrix."
    )
}

is_strict <- function(prior) {
    isTRUE(prior$is_strict)
}

is_weighed <- function(prior) {
    isFALSE(prior$is_strict)
}

# For all regulators and some `targets`, each pair's place among the prior's
# edges, or NA.
prior_places <- function(job, targets) {
    edges <- job$prior$edges
    columns <- match(targets, job$targets)
    before <- findInterval(columns - 1L, edges$column)
    counts <- findInterval(columns, edges$column) - before
    at <- sequence(counts, before + 1L)
    places <- pair_matrix(NA_integer_, job$regulators, targets)
    places[cbind(edges$row[at], rep(seq_along(targets), counts))] <- at
    places
}

# The scores of some targets under a job's prior, from a job_scorer().
score_with_prior <- function(scorer, job, targets, run) {
    places <- prior_places(job, targets)
    in_prior <- !is.na(places)
    if (is_strict(job$prior)) {
        scores <- c(scorer(targets, run, in_prior), list(in_prior = in_prior))
        return(lapply(scores, replace, !in_prior, NA))
    }
    scores <- beside_probes(scorer, job$prior$probes, targets, run)
    scores$score <- weighed_scores(scores, places, job)
    c(scores, list(in_prior = in_prior))
}

# What a network keeps of its prior: enough to print, and to infer it again.
prior_record <- function(prior) {
    prior[setdiff(names(prior), c("probes", "bonus"))]
}

describe_prior <- function(prior) {
    if (is.null(prior)) {
        return(character())
    }
    usable <- sprintf(
        "Prior: %s of its %s are usable, from %s",
        format(nrow(prior$edges), big.mark = ","),
        count_of(prior$n_given, "edge"),
        count_of(length(unique(prior$edges$row)), "regulator")
    )
    if (is_strict(prior)) {
        return(c(usable, "  Only those edges were scored."))
    }
    trusted <- function(what, z) {
        sprintf(
            "  %3.0f%%  trust in its %s (z = %.1f for agreement with the data)",
            100 * earned_trust(z), what, z
        )
    }
    c(
        usable, trusted("edges", prior$z[["edges"]]),
        if (any(prior$edges$sign != 0)) trusted("signs", prior$z[["signs"]])
    )
}
