# It extends SingleCellExperiment, and is read as one, without monocle3.
#' @export
as_container.cell_data_set <- function(x) {
    need_package("SingleCellExperiment", "Reading a cell_data_set")
    attr(x, "class") <- structure(
        "SingleCellExperiment",
        package = "SingleCellExperiment"
    )
    container <- as_container.SummarizedExperiment(x)
    container$advice <- "Run {.fn monocle3::order_cells} on it first."
    learned <- Filter(
        function(aux) !is.null(aux[["pseudotime"]]),
        as.list(attr(x, "principal_graph_aux"))
    )
    if (length(learned) > 0) {
        reduction <- c(intersect("UMAP", names(learned)), names(learned))[1]
        container$lineages <- function() {
            monocle3_lineages(
                learned[[reduction]],
                as.list(attr(x, "principal_graph"))[[reduction]], colnames(x)
            )
        }
    }
    container
}

# Pseudotime as cells x lineages. A lineage is the route from a root to a leaf
# of the principal graph, with the cells that lie nearest to its nodes.
monocle3_lineages <- function(aux, graph, cells) {
    # Taking a subset of cells leaves these as they were.
    for_cells <- function(values) {
        values <- as.matrix(values)
        c(values)[match(cells, rownames(values) %||% cells)]
    }
    pseudotime <- for_cells(aux[["pseudotime"]])
    nearest <- aux[["pr_graph_cell_proj_closest_vertex"]]
    if (is.null(graph) || is.null(nearest) || is.null(aux$root_pr_nodes)) {
        return(pseudotime)
    }
    graph <- igraph::upgrade_graph(graph)
    node <- for_cells(nearest)
    if (is.numeric(node)) {
        node <- igraph::vertex_attr(graph, "name")[node]
    }
    routes <- routes_from_nearest_root(
        graph, aux$root_pr_nodes, unique(node[is.finite(pseudotime)]),
        aux[["dp_mst"]]
    )
    passed <- unlist(lapply(routes, utils::head, -1))
    leaves <- sort_names(setdiff(names(routes), passed))
    vapply(routes[leaves], function(route) {
        replace(pseudotime, !node %in% route, NA)
    }, pseudotime)
}

# The graph may have loops and several roots. `places` is coordinates x nodes.
routes_from_nearest_root <- function(graph, roots, ends, places) {
    edges <- igraph::as_edgelist(graph)
    spans <- NA
    if (all(edges %in% colnames(places))) {
        spans <- sqrt(colSums((places[, edges[, 1], drop = FALSE] -
            places[, edges[, 2], drop = FALSE])^2))
    }
    distances <- igraph::distances(graph, roots, ends, weights = spans)
    ends <- stats::setNames(nm = ends[colSums(is.finite(distances)) > 0])
    lapply(ends, function(end) {
        root <- roots[which.min(distances[, end])]
        names(igraph::shortest_paths(
            graph, root, end,
            mode = "all", weights = spans
        )$vpath[[1]])
    })
}
