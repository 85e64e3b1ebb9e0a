#' Infer a causal network
#'
#' Scores the edge from each regulator to each target.
#'
#' Beyond rounding, the result does not depend on the order of genes or cells,
#' on the number of threads, on the processor, or (GRISLI and SCODE excepted) on
#' a gene's unit, unless that changes whether [as_dynamics()] sees counts. Long
#' jobs show a progress bar with the time remaining, which [suppressMessages()]
#' hides, and can be interrupted.
#'
#' @param data Dynamics from [as_dynamics()], or anything that it can read
#'   unaided, such as a Monocle 2 `CellDataSet`.
#' @param regulators,targets Character vectors of gene names. `NULL` means all
#'   genes, or for `targets` all that have a velocity where one is given. There
#'   may be up to 2^31 - 1 pairs.
#' @param method A method: [method_consensus()], [method_linear()],
#'   [method_additive()], [method_rdi()], [method_grisli()], [method_tigress()],
#'   [method_scode()], [method_granger()], [method_kernel_granger()],
#'   [method_ccm()] or [method_mi()].
#' @param threads A whole number: the most threads to use. One is used in a
#'   forked process, and in a build without OpenMP.
#' @return A [scribe_network].
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' network <- infer_network(dynamics, method = method_rdi(delays = 1))
#' head(as.data.frame(network))
#'
#' infer_network(dynamics, regulators = c("Pax6", "Mash1", "Hes5"))
#' @export
infer_network <- function(data, regulators = NULL, targets = NULL,
                          method = method_consensus(),
                          threads = getOption("scribe.threads", 2)) {
    check_method(method)
    run <- new_run(threads, "Scoring edges")
    job <- network_job(data, regulators, targets)
    fit_network(method, job$dynamics, job$regulators, job$targets, run)
}

network_job <- function(data, regulators, targets) {
    dynamics <- as_dynamics(data)
    regulators <- choose_genes(regulators, gene_names(dynamics), "regulators")
    targets <- choose_targets(targets, dynamics)
    check_pair_count(regulators, targets)
    list(dynamics = dynamics, regulators = regulators, targets = targets)
}

gene_pairs <- function(regulator, target, may_repeat = FALSE) {
    regulator <- check_gene_list(regulator, "regulator")
    target <- check_gene_list(target, "target")
    sizes <- c(length(regulator), length(target))
    if (!all(sizes %in% c(1, max(sizes))) ||
        (!may_repeat && any(regulator == target))) {
        refuse(
            "mismatch",
            "{.arg regulator} and {.arg target} must pair different genes.",
            i = "Give as many of each, or one of either."
        )
    }
    cbind(regulator, target)
}

choose_gene <- function(gene, dynamics, arg) {
    if (length(gene) != 1) {
        refuse_argument(gene, arg, "one gene name")
    }
    choose_genes(gene, gene_names(dynamics), arg)
}

choose_genes <- function(genes, known, arg) {
    if (is.null(genes)) {
        return(known)
    }
    genes <- check_gene_names(check_gene_list(genes, arg), arg)
    unknown <- setdiff(genes, known)
    if (length(unknown) > 0) {
        similar <- known[toupper(known) %in% toupper(unknown)]
        refuse(
            "genes",
            "{.arg {arg}} has genes that the data lack:
            {.val {some(unknown)}}.",
            i = if (length(similar) > 0) {
                "Letter case matters: the data have {.val {some(similar)}}."
            },
            i = "Keep the known ones with
            {.code intersect({arg}, rownames(dynamics))}."
        )
    }
    genes
}

choose_targets <- function(targets, dynamics, arg = "targets") {
    possible <- possible_targets(dynamics)
    targets <- choose_genes(targets %||% possible, gene_names(dynamics), arg)
    if (!all(targets %in% possible)) {
        refuse(
            "genes",
            "{.arg {arg}} has genes without a velocity:
            {.val {some(setdiff(targets, possible))}}.",
            i = "They can only be regulators."
        )
    }
    targets
}

check_pair_count <- function(regulators, targets) {
    if (length(union(regulators, targets)) < 2) {
        refuse(
            "too_few",
            "{.val {targets}} is the only gene, so there is no edge.",
            i = "Add {.arg regulators} or {.arg targets}."
        )
    }
    pairs <- as.double(length(regulators)) * length(targets)
    if (pairs > .Machine$integer.max) {
        refuse(
            "too_large",
            "There are {count_of(pairs, 'pair')}; the limit is 2^31 - 1.",
            i = "Give {.arg regulators}, such as the transcription factors."
        )
    }
}

# Blocks of targets bound the memory that a method needs at one time.
target_blocks <- function(n_targets, n_regulators, n_cells) {
    index_blocks(n_targets, max(16, 2^21 / max(n_regulators, n_cells)))
}

fit_network <- function(method, dynamics, regulators, targets, run) {
    n_shared <- length(regulators) / 10
    runs <- split_run(run, c(n_shared / 10, n_shared, length(targets)))
    method <- fit_settings(method, dynamics, regulators, targets, runs[[1]])
    scorer <- block_scorer(method, dynamics, regulators, runs[[2]])
    scores <- score_blocks(scorer, regulators, targets, dynamics, runs[[3]])
    scores <- finish_scores(method, scores)[c("score", "sign", "delay")]
    new_network(scores, about_inference(method, dynamics))
}

# Gathers what `scorer` gives for each block into regulators x targets matrices.
score_blocks <- function(scorer, regulators, targets, dynamics, run) {
    blocks <- target_blocks(length(targets), length(regulators), ncol(dynamics))
    runs <- split_run(run, lengths(blocks))
    scores <- NULL
    for (index in seq_along(blocks)) {
        found <- scorer(targets[blocks[[index]]], runs[[index]])
        scores <- scores %||%
            lapply(found, function(x) pair_matrix(x[1], regulators, targets))
        for (part in names(scores)) {
            scores[[part]][, blocks[[index]]] <- found[[part]]
        }
        runs[[index]]$progress(1)
    }
    for (part in names(scores)) {
        scores[[part]][self_edges(regulators, targets)] <- NA
    }
    scores
}

pair_matrix <- function(value, regulators, targets) {
    matrix(
        value, length(regulators), length(targets),
        dimnames = list(regulators, targets)
    )
}

# As a two-column index into a regulators x targets matrix.
self_edges <- function(regulators, targets) {
    shared <- intersect(regulators, targets)
    cbind(match(shared, regulators), match(shared, targets))
}
