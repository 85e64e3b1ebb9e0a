#' Loops and neighbourhoods
#'
#' Both read every edge that a network has, so [sparsify()] it first: in a full
#' network every gene is next to every other.
#'
#' @param network A [scribe_network].
#' @param genes A character vector of gene names.
#' @param steps A whole number: how many edges away a neighbour may be.
#' @param direction `"both"`, `"upstream"` or `"downstream"`.
#' @return `feed_forward_loops()` gives a row for each `regulator` that reaches
#'   a `target` both directly and through a `mediator`, best first by `score`,
#'   the least of the three. It is `coherent` when both routes have the same
#'   sign.
#'
#'   `neighbourhood()` gives the network among `genes` and their neighbours.
#' @examples
#' network <- sparsify(infer_network(simulate_neurogenesis()$dynamics), 20)
#' feed_forward_loops(network)
#' neighbourhood(network, "Tuj1", direction = "upstream")
#' @export
feed_forward_loops <- function(network) {
    edges <- edge_table(check_network(network))
    genes <- network_genes(network)
    degree <- function(ends) tabulate(match(ends, genes), length(genes))
    if (sum(as.double(degree(edges$regulator)) * degree(edges$target)) > 1e7) {
        refuse(
            "too_large", "{.arg network} has over ten million two-step routes.",
            i = "Cut it down with {.fn sparsify} first."
        )
    }
    edges <- edges[c("regulator", "target")]
    loops <- merge(
        stats::setNames(edges, c("regulator", "mediator")),
        stats::setNames(edges, c("mediator", "target"))
    )[c("regulator", "mediator", "target")]
    names <- network_dimnames(network)
    along <- function(part, from, to) {
        part[find_pairs(network, pair_index(
            match(loops[[from]], names[[1]]), match(loops[[to]], names[[2]]),
            length(names[[1]])
        ))]
    }
    loops <- loops[!is.na(along(network$score, 1, 3)), ]
    sides <- function(part) Map(along, list(part), c(1, 2, 1), c(2, 3, 3))
    loops$score <- do.call(pmin, sides(network$score))
    product <- Reduce(`*`, sides(network$sign))
    loops$coherent <- replace(product > 0, product == 0, NA)
    without_row_names(loops[order(-loops$score), ])
}

#' @rdname feed_forward_loops
#' @export
neighbourhood <- function(network, genes, steps = 1, direction = "both") {
    graph <- igraph::as.igraph(check_network(network))
    genes <- choose_genes(
        check_gene_list(genes, "genes"), known_genes(network), "genes"
    )
    modes <- c(both = "all", upstream = "in", downstream = "out")
    mode <- modes[[check_choice(direction, names(modes))]]
    near <- igraph::ego(graph, check_whole(steps, 0), genes, mode)
    near <- unlist(lapply(near, names))
    network <- keep_genes(network, list(near, near))
    network$refinements <- c(network$refinements, "neighbourhood()")
    network
}
