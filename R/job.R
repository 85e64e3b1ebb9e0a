# A job is `dynamics`, with the names of its `regulators` and `targets`.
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
}
