#' @rdname scribe_models
#' @export
model_hill <- function(graph) {
    is_graph <- inherits(graph, "igraph") && igraph::is_directed(graph)
    if (!is_graph && !is.data.frame(graph)) {
        refuse_argument(graph, "graph", "a directed igraph or a table of edges")
    }
    edges <- if (is_graph) graph_edges(graph) else table_edges(graph)
    edges <- data.frame(
        regulator = as.character(edges$regulator),
        target = as.character(edges$target),
        sign = ifelse(edges$sign < 0, -1L, 1L)
    )
    edges <- edges[!duplicated(edges[c(1, 2)]), ]
    genes <- edge_genes(edges)
    if (is_graph) {
        genes <- igraph::vertex_attr(graph, "name") %||%
            seq_len(igraph::vcount(graph))
    }
    genes <- check_gene_names(as.character(genes), "graph")
    if (!any(edges$regulator != edges$target)) {
        refuse(
            "too_few", "{.arg graph} has no edge between two genes.",
            i = "Add one."
        )
    }
    activation <- edge_matrix(edges, genes, as.double(edges$sign > 0))
    repression <- edge_matrix(edges, genes, as.double(edges$sign < 0))
    is_basal <- Matrix::colSums(activation) == 0
    hill_model(genes, edges, function(activity) {
        on <- as.matrix(activity %*% activation)
        basal <- rep(is_basal, each = nrow(on))
        (on + basal) / (1 + on + as.matrix(activity %*% repression))
    })
}

# `response` turns the genes' activities into shares of full production.
hill_model <- function(genes, edges, response) {
    is_input <- !genes %in% edges$target
    new_model(
        genes, without_row_names(edges[edges$regulator != edges$target, ]),
        start = function(runs) stats::runif(runs * length(genes), 0, 4),
        rates = function(x) {
            rates <- 4 * response((x * x / 4)^2) - x
            rates[, is_input] <- (2 - x[, is_input]) / 10
            rates
        }
    )
}

#' @rdname scribe_models
#' @export
model_scale_free <- function(genes, inputs = 2, repression = 0.3) {
    genes <- check_whole(genes, 2, 1e6)
    check_number(repression, 0, 1)
    # Each new gene links to earlier ones, by how many targets those have.
    graph <- igraph::sample_pa(genes, m = check_whole(inputs, 1, 100))
    ends <- igraph::as_edgelist(graph)
    model_hill(data.frame(
        regulator = paste0("g", as.integer(ends[, 2])),
        target = paste0("g", as.integer(ends[, 1])),
        sign = ifelse(stats::runif(nrow(ends)) < repression, -1, 1)
    ))
}

motif_signs <- list(
    activation = 1, repression = -1, mutual_activation = c(1, 1),
    toggle = c(-1, -1), feedback = c(1, -1)
)

gates <- list(
    and = function(x, y) x * y,
    or = function(x, y) x + y - x * y,
    xor = function(x, y) x + y - 2 * x * y
)

#' @rdname scribe_models
#' @export
model_motif <- function(motif) {
    check_choice(motif, c(names(motif_signs), names(gates)))
    if (motif %in% names(motif_signs)) {
        signs <- motif_signs[[motif]]
        edges <- data.frame(regulator = c("X", "Y"), target = c("Y", "X"))
        return(model_hill(cbind(edges[seq_along(signs), ], sign = signs)))
    }
    edges <- data.frame(
        regulator = c("X", "Y"), target = "Z", sign = as.integer(motif != "xor")
    )
    hill_model(c("X", "Y", "Z"), edges, function(activity) {
        on <- activity / (1 + activity)
        cbind(0, 0, gates[[motif]](on[, 1], on[, 2]))
    })
}
