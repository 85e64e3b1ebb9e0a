# A design is what a regression sees. Each kind of data says here, once, how it
# becomes designs, and nothing that reads them asks which kind it was.
#
# A design has:
# - `samples`: the cells whose expression predicts, from new_samples();
# - `response`: what is predicted, or NULL for a gene in the same cell. Only a
#   design with a response of its own can tell an edge from its reverse;
# - `n`: how many independent observations it rests on.
new_design <- function(samples, n, response = NULL, delay = NA_integer_) {
    list(samples = samples, n = n, response = response, delay = delay)
}

is_directed <- function(design) {
    !is.null(design$response)
}

# The `designs` of some dynamics, named as in evidence_rules(), with their
# `weights`, the `genes` of measure_genes(), and `facts` for the network to
# record. None of it depends on which genes are regulators or targets.
design_set <- function(dynamics, run) {
    build <- switch(dynamics$kind,
        pseudotime = snapshot_designs,
        time = tracked_designs,
        imaging = imaging_designs,
        velocity = velocity_designs,
        unspliced = untimed_designs
    )
    set <- build(dynamics, run)
    set$weights <- set$weights / sum(set$weights)
    if (is.null(dynamics$unspliced)) {
        return(set)
    }
    with_production(set, dynamics, run)
}

# For estimates of cost: how many designs there are, and whether they follow
# single cells into their future.
design_shape <- function(size) {
    is_followed <- !size$kind %in% c("pseudotime", "unspliced")
    n_designs <- 1 + 2 * (size$kind == "pseudotime") + 2 * size$has_unspliced
    list(n_designs = n_designs, is_followed = is_followed)
}

# Samples are `cells`, which may repeat, sorted by their `band`. Bands have
# `weights`, and belong to `stages` of time. The `covariates` of the samples are
# taken out of every gene, and then it keeps one `part` of its variation: "all",
# or that "within" or "between" bands. That within may add a share of the rest,
# `kept_trend`.
new_samples <- function(cells, band, covariates, run, weights = 1,
                        stages = seq_len(max(band)), part = "all") {
    sizes <- tabulate(band)
    weights <- rep_len(as.double(weights), length(sizes))
    n <- sum(sizes[weights > 0])
    weights <- weights * n / sum(weights * sizes)
    model <- covariate_model(covariates, stages[band], run, weights[band])
    list(
        cells = cells, bounds = c(0L, cumsum(sizes)), weights = weights, n = n,
        part = part, basis = if (!is.null(model)) t(model$basis),
        between = model$between[stages, , drop = FALSE], shares = model$shares
    )
}

# The `support` of each gene as a `regulator` and as a `target`, which is the
# number of cells that its variation rests on, and the `landmarks`: the best
# supported genes, which stand for the state of a cell.
measure_genes <- function(dynamics, run) {
    regulator <- target <- gene_support(dynamics, "expression", run)
    if (!is.null(dynamics$velocity)) {
        target <- gene_support(dynamics, "velocity", run)
    }
    least <- pmin(target, regulator[names(target)])
    list(
        support = list(regulator = regulator, target = target),
        landmarks = best_genes(least, constants$n_landmarks)
    )
}

best_genes <- function(support, n) {
    best <- order(-signif(support, 8), name_ranks(names(support)))
    names(support)[best[seq_len(min(max(sum(support > 0), 1), n))]]
}

gene_support <- function(dynamics, layer, run) {
    is_used <- is_sampled(dynamics, seq_len(ncol(dynamics)))
    values <- dynamics[[layer]]
    stats::setNames(
        .Call(C_gene_support, values, is_used, run$threads), colnames(values)
    )
}

# What a design's response is for some genes, as columns.
response_columns <- function(design, reader, run) {
    UseMethod("response_columns", design$response)
}
