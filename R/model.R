#' Models to simulate
#'
#' Gene networks with known edges, for [simulate_dynamics()]. Unless stated, a
#' gene follows `dx/dt = production - x` in steps of 0.1, with 20 runs and noise
#' of 0.1.
#'
#' * `model_neurogenesis()`: the Scribe paper's twelve genes, which steer a
#'   progenitor to become a neuron, an astrocyte or an oligodendrocyte. Runs
#'   start with Pax6 alone.
#' * `model_linear()`: the same edges as `x[t + 1] = A x[t]`, with weights from
#'   0.75 to 1.25 scaled to be just stable; 5 runs, and noise of 0.01.
#' * `model_hill()`: Hill kinetics on any graph. Production is
#'   `4 u / (1 + u + v)`, where `u` and `v` sum `(x / 2)^4` over activators and
#'   repressors, or `4 / (1 + v)` with no activator. Genes start from 0 to 4. A
#'   gene with no regulator drifts slowly towards 2.
#' * `model_scale_free()`: the same on a random graph with a few hub regulators.
#' * `model_motif()`: the same for genes `X` and `Y`, or a logic gate in which
#'   `X` and `Y` drive `Z`.
#'
#' @param graph A directed igraph, or a table of edges as for
#'   [evaluate_network()]. An edge activates unless its `sign` says otherwise.
#' @param genes A whole number of genes.
#' @param inputs A whole number: the regulators of each gene.
#' @param repression A number from 0 to 1: the share of edges that repress.
#' @param motif A string: `"activation"`, `"repression"`, `"mutual_activation"`,
#'   `"toggle"`, `"feedback"`, `"and"`, `"or"` or `"xor"`, whose edges have
#'   sign 0.
#' @return A `scribe_model`, whose `truth` lists its edges. Random models follow
#'   [set.seed()].
#' @name scribe_models
#' @examples
#' model_neurogenesis()
#' model_linear()
#' model_hill(igraph::make_graph(c("a", "b", "b", "c")))
#' model_scale_free(100)
#' model_motif("toggle")$truth
NULL

# `start` gives the first values of some runs, a gene at a time, and `rates` the
# dx/dt of runs x genes states. `noise` is one number, or one for each gene.
# `held` has the levels of any genes that are knocked out.
new_model <- function(genes, truth, start, rates, interval = 0.1, runs = 20,
                      noise = 0.1, held = NULL) {
    fields <- mget(names(formals()))
    structure(fields, class = "scribe_model")
}

#' @export
print.scribe_model <- function(x, ...) {
    writeLines(paste0(
        "<scribe_model> ", count_of(length(x$genes), "gene"), ", ",
        count_of(nrow(x$truth), "edge")
    ))
    invisible(x)
}

edge_genes <- function(edges) {
    union(edges$regulator, edges$target)
}

# As a sparse regulators x targets matrix.
edge_matrix <- function(edges, genes, weights) {
    Matrix::sparseMatrix(
        match(edges$regulator, genes), match(edges$target, genes),
        x = weights, dims = rep(length(genes), 2)
    )
}
