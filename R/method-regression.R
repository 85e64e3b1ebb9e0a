#' The default's regressions, alone
#'
#' These methods are the default, [method_consensus()], without its
#' nearest-neighbour estimates (RDI), and with one shape for every regulator's
#' effect. The default's page describes how each kind of data is read, and what
#' a score means.
#'
#' `method_linear()` takes each effect to be a straight line. On pseudotime and
#' capture times it is the same as the default.
#'
#' `method_additive()` takes each effect to be a smooth curve, built from five
#' basis functions however many regulators there are. That needs 25 times the
#' memory, and a job is refused if there is too little. A curve that predicts
#' one gene from another fits better or worse than the curve the other way
#' round. So an edge and its reverse get different scores, even where time gives
#' no direction.
#'
#' @return A method for [infer_network()].
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' infer_network(dynamics, method = method_linear())
#' infer_network(dynamics, method = method_additive())
#' @export
method_linear <- function() {
    regression_method("linear", list())
}

#' @rdname method_linear
#' @export
method_additive <- function() {
    regression_method("additive", list())
}

# Raise `revision` whenever these methods' scores change; see checkpoint.R.
regression_method <- function(name, settings) {
    new_method(
        c(name, "regression"), settings,
        revision = 2L, weighs_prior = TRUE
    )
}

# Bases cost the cube of their number, so the default's fade out, one after
# another, as regulators grow many.
count_bases <- function(method, are_curved, n_regulators) {
    affordable <- max(1, constants$most_columns / n_regulators)
    switch(attr(method, "name"),
        linear = 1,
        additive = constants$n_bases,
        if (are_curved) min(constants$n_bases, affordable) else 1
    )
}

#' @export
fit_settings.scribe_method_regression <- function(method, dynamics, regulators,
                                                  targets, run) {
    set <- design_set(dynamics, run)
    structure(
        method,
        derived = c(list(weights = set$weights), set$facts),
        shared = set[c("designs", "genes")]
    )
}

#' @export
block_scorer.scribe_method_regression <- function(method, dynamics, regulators,
                                                  run) {
    weights <- attr(method, "derived")$weights
    weights <- weights[weights > 0]
    designs <- dynamics$shared$designs[names(weights)]
    reader <- gene_reader(dynamics, regulators, run)
    scorers <- Map(
        design_scorer, list(method), designs, names(designs), list(reader),
        split_run(run, rep(1, length(designs)))
    )
    rm(reader)
    function(targets, run) {
        reader <- gene_reader(dynamics, targets, run)
        evidence <- Map(
            function(scorer, run) scorer(reader, run),
            scorers, split_run(run, rep(1, length(scorers)))
        )
        c(combine_evidence(evidence, weights), delay = designs[[1]]$delay)
    }
}

design_scorer <- function(method, design, name, reader, run) {
    n_regulators <- length(reader$genes)
    rule <- evidence_rules(n_regulators, design$samples$n)[[name]]
    runs <- split_run(run, c(3, 1))
    model <- new_design_model(
        design, rule, reader$dynamics$shared$genes, reader,
        count_bases(method, rule$are_curved, n_regulators), runs[[1]]
    )
    if (!is_directed(design)) {
        return(same_cell_scorer(model))
    }
    settings <- attr(method, "derived")$neighbours
    add_neighbours <- if (!is.null(settings)) {
        neighbour_scorer(model, settings, reader$dynamics)
    }
    directed_scorer(model, reader$dynamics, add_neighbours, runs[[2]])
}

#' @export
method_cost.scribe_method_regression <- function(method, size) {
    n <- size$samples
    shape <- design_shape(size)
    n_bases <- ceiling(count_bases(method, shape$is_followed, size$regulators))
    p <- size$regulators * n_bases
    side <- min(p, n)
    n_fits <- max(2, shape$n_designs)
    # The columns of a target, over all designs.
    n_columns <- shape$n_designs + shape$is_followed * (n_bases + 1)
    regulator <- shape$n_designs * if (p > n) n else size$regulators_seen * n
    # A tracked gene's change is seen wherever any of three cells is.
    seen <- min(size$targets_seen * (1 + shape$is_followed), 1)
    target <- n_columns * n * seen
    products <- function(values, n_sides) {
        product_seconds * p * (values + n_sides * n_fits * side)
    }
    each <- 2e-8 * n + 2e-7 * p + 4e-8 * target +
        products(target, n_columns / shape$n_designs)
    n_landmarks <- min(size$genes, constants$n_landmarks)
    new_cost(
        shared = side * products(regulator, 1) + 3e-8 * p * regulator +
            min(size$genes, constants$n_probes) * each,
        block = 1e-9 * n * p * shape$n_designs, target = each,
        memory = 8 * p * (2 * regulator + (n_fits + 4) * side) +
            24 * n * n_landmarks,
        target_memory = 8 * (2 * target + 4 * p * n_columns)
    )
}
