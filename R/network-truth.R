# Known edges in any form, as a matrix like `scores`: NA where no edge is known,
# and otherwise its sign, which is 0 where that is unknown or disputed.
truth_matrix <- function(truth, scores) {
    edges <- known_edges(truth, scores)
    pairs <- match_names(edges$regulator, rownames(scores)) +
        (match_names(edges$target, colnames(scores)) - 1) * nrow(scores)
    has <- function(sign) pairs[edges$sign == sign & !is.na(pairs)]
    known <- array(NA_integer_, dim(scores), dimnames(scores))
    known[pairs[!is.na(pairs)]] <- 0L
    known[setdiff(has(1), has(-1))] <- 1L
    known[setdiff(has(-1), has(1))] <- -1L
    known
}

known_edges <- function(truth, scores) {
    if (inherits(truth, "igraph")) {
        return(graph_edges(truth))
    }
    if (is.data.frame(truth) || (is.matrix(truth) && is.character(truth))) {
        return(table_edges(as.data.frame(truth)))
    }
    if ((is.matrix(truth) && is.atomic(truth)) || inherits(truth, "Matrix")) {
        return(adjacency_edges(as.matrix(truth), scores))
    }
    refuse_argument(truth, "truth", "a table of edges, a matrix or an igraph")
}

end_names <- list(
    regulator = c(
        "gene1", "regulator", "tf", "regulatorygene", "from", "source"
    ),
    target = c("gene2", "target", "targetgene", "to")
)

table_edges <- function(table) {
    if (ncol(table) < 2) {
        refuse(
            "argument", "{.arg truth} needs two columns: regulator and target.",
            i = "If it was read from a file, check the separator."
        )
    }
    column <- function(...) {
        found <- match(c(...), tolower(names(table)))
        found[!is.na(found)][1]
    }
    ends <- c(column(end_names$regulator), column(end_names$target))
    # Further along, a source is where the evidence came from.
    is_evidence <- tolower(names(table))[ends[1]] == "source" && ends[1] > 2
    if (anyNA(ends) || is_evidence) {
        ends <- 1:2
    }
    signs <- column("sign", "type")
    data.frame(
        regulator = table[[ends[1]]], target = table[[ends[2]]],
        sign = as_signs(
            if (is.na(signs)) numeric(nrow(table)) else table[[signs]]
        )
    )
}

as_signs <- function(labels) {
    if (is.numeric(labels)) {
        return(sign(replace(labels, is.na(labels), 0)))
    }
    starts <- function(pattern) {
        grepl(pattern, trimws(labels), ignore.case = TRUE)
    }
    starts("^(\\+|1|activ)") - starts("^(-|repress|inhib)")
}

graph_edges <- function(graph) {
    edges <- igraph::as_data_frame(graph, "edges")
    names(edges)[1:2] <- c("gene1", "gene2")
    edges <- table_edges(edges)
    if (igraph::is_directed(graph)) {
        return(edges)
    }
    rbind(edges, stats::setNames(edges[c(2, 1, 3)], names(edges)))
}

adjacency_edges <- function(adjacency, scores) {
    if (is.null(rownames(adjacency)) || is.null(colnames(adjacency))) {
        if (!identical(dim(adjacency), dim(scores))) {
            refuse(
                "mismatch",
                "{.arg truth} has no gene names, and another shape than the
                network.",
                i = "Name its rows (regulators) and columns (targets)."
            )
        }
        dimnames(adjacency) <- dimnames(scores)
    }
    at <- which(adjacency != 0, arr.ind = TRUE)
    # A matrix without negative entries says nothing of signs.
    data.frame(
        regulator = rownames(adjacency)[at[, 1]],
        target = colnames(adjacency)[at[, 2]],
        sign = sign(adjacency[at]) * any(adjacency[at] < 0)
    )
}
