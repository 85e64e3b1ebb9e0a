# Raise this, and migrate, whenever a saved network would be read differently.
network_format <- 1L

new_network <- function(scores, about) {
    versions <- list(
        package_version = unname(getNamespaceVersion("scribe")),
        format_version = network_format
    )
    structure(c(scores, about, versions), class = "scribe_network")
}

about_inference <- function(method, job) {
    dynamics <- job$dynamics
    about <- list(
        method = attr(method, "name"),
        settings = method_settings(method),
        derived = as.list(attr(method, "derived")),
        refinements = character(),
        data = list(
            kind = dynamics$kind, cells = n_sampled(dynamics),
            paths = lengths(dynamics$paths), notes = dynamics$notes,
            covariates = dynamics$covariates$notes,
            digest = data_digest(dynamics, job$regulators, job$targets)
        )
    )
    about$aliases <- keep_aliases(
        dynamics$aliases, c(job$regulators, job$targets)
    )
    about
}

# A network that was read from a table, where `columns` describes each edge.
# `genes` lists its regulators and targets, if they are known.
network_of_edges <- function(regulator, target, columns, label, genes = NULL) {
    about <- list(refinements = character(), source = label)
    if (is.null(genes)) {
        genes <- lapply(list(regulator, target), function(names) {
            check_gene_names(sort_names(unique(names)), label)
        })
        about$lacks_genes <- sides_lacking_genes(regulator, target)
    }
    pairs <- pair_index(
        match(regulator, genes[[1]]), match(target, genes[[2]]),
        length(genes[[1]])
    )
    first <- anyDuplicated(pairs)
    if (first > 0) {
        refuse(
            "mismatch",
            "{.arg {label}} repeats the edge from {.val {regulator[first]}} to
            {.val {target[first]}}.",
            i = "Give each edge once."
        )
    }
    columns <- lapply(columns, as.double)
    columns$in_prior <- if (!is.null(columns$in_prior)) columns$in_prior != 0
    columns$sign <- as.integer(columns$sign %||% numeric(length(pairs)))
    columns$delay <- as.integer(columns$delay %||% rep(NA, length(pairs)))
    scores <- c(
        columns[intersect(edge_columns, names(columns))],
        list(pairs = pairs, genes = genes)
    )
    network <- keep_edges(
        new_network(scores, about), which(regulator != target)
    )
    is_small <- prod(lengths(genes)) <= max(2^22, 2 * length(pairs))
    if (is_small) as_full(network) else network
}

# The genes of a job, with no edge scored.
empty_network <- function(job) {
    scores <- list(
        score = numeric(), pairs = numeric(),
        genes = list(job$regulators, job$targets)
    )
    new_network(scores, list())
}

check_network <- function(x, arg = deparse(substitute(x))) {
    if (!inherits(x, "scribe_network")) {
        refuse_argument(x, arg, "a network from infer_network()")
    }
    if (x$format_version > network_format) {
        refuse(
            "argument",
            "{.arg {arg}} was saved by scribe {x$package_version}, in a newer
            format.",
            i = "Update scribe to read it."
        )
    }
    x
}

# A network, or a plain matrix of scores as a list like one.
as_scored <- function(x, arg) {
    if (inherits(x, "scribe_network")) {
        return(check_network(x, arg))
    }
    if (!is.matrix(x) || !is.numeric(x)) {
        refuse_argument(x, arg, "a network or a numeric matrix")
    }
    scored <- x[!is.na(x)]
    check_finite(scored, arg, "Use NA for a pair that has no score.")
    check_magnitude(scored, arg)
    storage.mode(x) <- "double"
    list(score = x)
}

# The `n` best edges.
edge_table <- function(network, n = Inf) {
    check_network(network, "x")
    edges <- network_entries(network, leading_places(network$score, n))
    ranked <- order(
        -edges$score, tie_ranks(network, 1)[edges$row],
        tie_ranks(network, 2)[edges$column]
    )
    ranked <- ranked[seq_len(min(n, length(ranked)))]
    genes <- lapply(network_dimnames(network), as.character)
    columns <- intersect(edge_columns, names(network))
    list2DF(c(
        list(
            regulator = genes[[1]][edges$row[ranked]],
            target = genes[[2]][edges$column[ranked]]
        ),
        lapply(network[columns], `[`, edges$at[ranked])
    ))
}

#' Networks
#'
#' What [infer_network()] returns, and the ways to read it.
#'
#' A network is a plain list, which [saveRDS()] stores whole:
#' * `score`, `sign`, `delay`: regulators x targets matrices, with `NA` for
#'   self-edges and pairs cut by [sparsify()]. A higher score is stronger
#'   evidence; the method's page says what it measures. A sign is 1 for
#'   activation, -1 for repression, or 0. A delay is in steps, and `NA`
#'   where the method takes none.
#' * `p_value`, `q_value`, `stability`: matrices of the same shape, added by
#'   [test_edges()].
#' * `in_prior`, `prior`: present if a [prior][scribe_prior] was given.
#'   `in_prior` is a matrix that marks the prior's edges. `prior` lists those of
#'   its edges that could be used, and `z`, their agreement with the data.
#' * `method`, `settings`, `derived`, `refinements`: how the scores were made.
#'   For the default, `derived$weights` has the weight of each kind of evidence.
#' * `data`: the kind of measurement, its size, how it was transformed, and
#'   which covariates were taken out. Its `digest` is a checksum by which
#'   [test_edges()] recognises the data.
#' * `aliases`: the genes' other names, such as identifiers, if they have any.
#' * `top`: as given to [infer_network()], if it was.
#' * `package_version`, `format_version`: what wrote it.
#'
#' A network inferred with `top`, or a large sparse one from [read_network()],
#' is stored compactly, with vectors in place of the matrices above. `pairs`
#' then gives each edge's position in the regulators x targets matrix, and
#' `genes` names that matrix's rows and columns. Functions accept both forms.
#'
#' @param x,object A `scribe_network`.
#' @param n A whole number: how many of the best edges to print.
#' @param ... Ignored.
#' @return `as.matrix()` gives the scores. `as.data.frame()` gives the scored
#'   edges, best first, in the columns `regulator`, `target`, `score`, `sign`
#'   and `delay`, then `in_prior` and those from [test_edges()] if it has them.
#'
#'   `igraph::as.igraph()` gives a directed graph of all genes, whose edges
#'   carry those columns and a `weight`, which is the score where that is
#'   positive and otherwise 0. (igraph's shortest paths and betweenness read a
#'   weight as a length, so give them `weights = NA`.)
#'
#'   `summary()` gives a list with the spread of scores, the use of each delay
#'   and the strongest regulators, as [rank_genes()] judges them. `print()`
#'   shows how the network was made and its best edges, and returns `x`
#'   invisibly.
#' @name scribe_network
#' @examples
#' network <- infer_network(simulate_neurogenesis(runs = 5)$dynamics)
#' print(network, n = 3)
#' summary(network)
#' as.matrix(network)[1:3, 1:3]
#' head(as.data.frame(network))
#' igraph::as.igraph(network)
NULL

#' @rdname scribe_network
#' @export
as.matrix.scribe_network <- function(x, ...) {
    as_full(check_network(x))$score
}

#' @rdname scribe_network
#' @export
as.data.frame.scribe_network <- function(x, ...) {
    edge_table(x)
}

#' @rdname scribe_network
#' @exportS3Method igraph::as.igraph
as.igraph.scribe_network <- function(x, ...) {
    edge_graph(x, edge_table(x))
}

# A graph of all a network's genes, and some of its `edges`.
edge_graph <- function(network, edges) {
    # igraph's algorithms refuse negative weights.
    edges$weight <- pmax(edges$score, 0)
    genes <- network_genes(network)
    ends <- rbind(match(edges$regulator, genes), match(edges$target, genes))
    graph <- igraph::make_graph(as.vector(ends), n = length(genes))
    igraph::vertex_attr(graph) <- list(name = genes)
    igraph::edge_attr(graph) <- as.list(edges[-c(1, 2)])
    graph
}
