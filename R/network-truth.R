# Known edges in any form, as a matrix like `scores`: NA where no edge is known,
# and otherwise its sign, which is 0 where that is unknown or disputed.
truth_matrix <- function(truth, scores) {
    edges <- known_edges(truth, scores)
    pairs <- match_genes(edges$regulator, rownames(scores)) +
        (match_genes(edges$target, colnames(scores)) - 1) * nrow(scores)
    has <- function(sign) pairs[edges$sign == sign & !is.na(pairs)]
    known <- array(NA_integer_, dim(scores), dimnames(scores))
    known[pairs[!is.na(pairs)]] <- 0L
    known[setdiff(has(1), has(-1))] <- 1L
    known[setdiff(has(-1), has(1))] <- -1L
    known
}

# By exact name, or else in any letter case.
match_genes <- function(genes, known) {
    genes <- as.character(genes)
    positions <- match(genes, known)
    unmatched <- toupper(trimws(genes[is.na(positions)]))
    folded <- toupper(trimws(known))
    is_ambiguous <- unmatched %in% folded[duplicated(folded)]
    if (any(is_ambiguous)) {
        refuse(
            "genes",
            "{.val {some(unique(genes[is.na(positions)][is_ambiguous]))}}
            could be several genes that differ only in letter case.",
            i = "Spell genes as the network does."
        )
    }
    replace(positions, is.na(positions), match(unmatched, folded))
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
    ends <- c(column("gene1", "regulator", "tf"), column("gene2", "target"))
    if (anyNA(ends)) {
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
