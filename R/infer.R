#' Infer a causal network
#'
#' Scores the edge from each regulator to each target.
#'
#' The result does not depend on the order of genes or cells, on the number of
#' threads, or on the processor. Long jobs show a progress bar with the time
#' remaining, which [suppressMessages()] hides, and can be interrupted.
#'
#' @param data Dynamics from [as_dynamics()], or anything that it can read
#'   unaided, such as a Monocle 2 `CellDataSet`.
#' @param regulators,targets Character vectors of gene names. `NULL` means all
#'   genes, or for `targets` all that have a velocity where one is given. There
#'   may be up to 2^31 - 1 pairs.
#' @param method A method, such as [method_rdi()].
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
                          method = method_rdi(),
                          threads = getOption("scribe.threads", 2)) {
    if (!inherits(method, "scribe_method")) {
        refuse_argument(
            method, "method", "a method",
            i = "Call a constructor, as in {.code method = method_rdi()}."
        )
    }
    run <- new_run(threads, "Scoring edges")
    dynamics <- as_dynamics(data)
    regulators <- choose_genes(regulators, gene_names(dynamics), "regulators")
    targets <- choose_targets(targets, dynamics)
    check_pair_count(regulators, targets)
    method <- fit_settings(method, dynamics, regulators, targets)
    scores <- score_targets(method, dynamics, regulators, targets, run)
    new_network(scores, method, dynamics)
}

choose_genes <- function(genes, known, arg) {
    if (is.null(genes)) {
        return(known)
    }
    if (!(is.character(genes) || is.factor(genes)) || length(genes) == 0) {
        refuse_argument(genes, arg, "one or more gene names")
    }
    genes <- check_gene_names(as.character(genes), arg)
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

choose_targets <- function(targets, dynamics) {
    possible <- possible_targets(dynamics)
    targets <- choose_genes(
        targets %||% possible, gene_names(dynamics), "targets"
    )
    if (!all(targets %in% possible)) {
        refuse(
            "genes",
            "{.arg targets} has genes without a velocity:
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
    size <- max(16, 2^21 %/% max(n_regulators, n_cells))
    n_blocks <- ceiling(n_targets / size)
    positions <- seq_len(n_targets)
    unname(split(positions, ceiling(positions * n_blocks / n_targets)))
}

score_targets <- function(method, dynamics, regulators, targets, run) {
    blocks <- target_blocks(length(targets), length(regulators), ncol(dynamics))
    runs <- split_run(run, lengths(blocks))
    scores <- blank_scores(regulators, targets)
    for (index in seq_along(blocks)) {
        block <- blocks[[index]]
        found <- score_block(
            method, dynamics, regulators, targets[block], runs[[index]]
        )
        for (part in names(scores)) {
            scores[[part]][, block] <- found[[part]]
        }
    }
    for (part in names(scores)) {
        scores[[part]][self_edges(regulators, targets)] <- NA
    }
    scores
}

blank_scores <- function(regulators, targets) {
    blank <- function(value) {
        matrix(
            value, length(regulators), length(targets),
            dimnames = list(regulators, targets)
        )
    }
    list(
        score = blank(NA_real_), sign = blank(NA_integer_),
        delay = blank(NA_integer_)
    )
}

# As a two-column index into a regulators x targets matrix.
self_edges <- function(regulators, targets) {
    shared <- intersect(regulators, targets)
    cbind(match(shared, regulators), match(shared, targets))
}
