# The ranking of rank_genes() from a network alone.
leading_genes <- function(network) {
    graph <- edge_graph(network, leading_edges(network))
    genes <- data.frame(
        gene = igraph::vertex_attr(graph, "name"),
        outgoing = igraph::strength(graph, mode = "out"),
        targets = igraph::degree(graph, mode = "out"),
        regulators = igraph::degree(graph, mode = "in"),
        hub = hub_scores(graph)
    )
    genes <- genes[order(-genes$outgoing, name_ranks(genes$gene)), ]
    genes$rank <- replace(seq_len(nrow(genes)), genes$outgoing == 0, NA)
    without_row_names(genes)
}

# The table of the edges that stand above a network's background.
leading_edges <- function(network) {
    genes <- network_dimnames(network)
    n <- 5 * length(genes[[2]])
    if (!is_cut(network)) {
        n <- min(n, ceiling(count_pairs(genes) / 4))
    }
    edge_table(network, n)
}

# By power iteration from equal scores, which unlike an eigensolver gives one
# answer when separate parts of a graph are equally strong.
hub_scores <- function(graph) {
    hubs <- rep(1, igraph::vcount(graph))
    if (igraph::ecount(graph) == 0) {
        return(0 * hubs)
    }
    ends <- igraph::as_edgelist(graph, names = FALSE)
    weights <- Matrix::sparseMatrix(
        ends[, 1], ends[, 2],
        x = igraph::edge_attr(graph, "weight"), dims = rep(length(hubs), 2)
    )
    for (iteration in seq_len(1000)) {
        previous <- hubs
        hubs <- as.vector(weights %*% Matrix::crossprod(weights, hubs))
        hubs <- ratio(hubs, max(hubs))
        if (max(abs(hubs - previous)) < 1e-12) {
            break
        }
    }
    hubs
}
