# Known edges in any form, among the regulators and targets in `genes`: each
# `pair` and its `sign`, which is 0 where that is unknown or disputed.
known_pairs <- function(truth, genes) {
    edges <- known_edges(truth, genes)
    pairs <- pair_index(
        match_names(edges$regulator, genes[[1]]),
        match_names(edges$target, genes[[2]]), length(genes[[1]])
    )
    pair <- unique(pairs[!is.na(pairs)])
    has <- function(sign) pair %in% pairs[edges$sign == sign]
    data.frame(pair, sign = has(1) - has(-1))
}

known_edges <- function(truth, genes) {
    if (inherits(truth, "igraph")) {
        return(graph_edges(truth))
    }
    if (is.data.frame(truth) || (is.matrix(truth) && is.character(truth))) {
        return(table_edges(as.data.frame(truth)))
    }
    if ((is.matrix(truth) && is.atomic(truth)) || inherits(truth, "Matrix")) {
        return(adjacency_edges(truth, genes))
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
    if (isTRUE(tolower(names(table))[ends[1]] == "source" && ends[1] > 2)) {
        ends[1] <- NA
    }
    others <- setdiff(c(column("gene"), c(1, 2)), c(NA, ends))
    ends[is.na(ends)] <- others[seq_len(sum(is.na(ends)))]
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
    names(edges)[c(1, 2)] <- c("gene1", "gene2")
    edges <- table_edges(edges)
    if (igraph::is_directed(graph)) {
        return(edges)
    }
    rbind(edges, stats::setNames(edges[c(2, 1, 3)], names(edges)))
}

adjacency_edges <- function(adjacency, genes) {
    if (is.null(rownames(adjacency)) || is.null(colnames(adjacency))) {
        if (!identical(dim(adjacency), lengths(genes, FALSE))) {
            refuse(
                "mismatch",
                "{.arg truth} has no gene names, and another shape than the
                network.",
                i = "Name its rows (regulators) and columns (targets)."
            )
        }
        dimnames(adjacency) <- genes
    }
    find <- if (isS4(adjacency)) Matrix::which else which
    at <- find(adjacency != 0, arr.ind = TRUE)
    # A matrix without negative entries says nothing of signs.
    data.frame(
        regulator = rownames(adjacency)[at[, 1]],
        target = colnames(adjacency)[at[, 2]],
        sign = sign(adjacency[at]) * any(adjacency[at] < 0)
    )
}
