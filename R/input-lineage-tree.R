# Turns a table of imaging by cell into one by lineage: a path from the root to
# a leaf, named for that leaf. A cell's rows repeat in each of its lineages.
follow_lineages <- function(table, tree) {
    parents <- cell_parents(tree)
    cells <- levels(table$run)
    unknown <- setdiff(
        cells, c(names(parents), parents, attr(parents, "roots"))
    )
    if (length(unknown) > 0) {
        refuse(
            "mismatch",
            "{.arg tree} lacks cells of {.arg x}: {.val {some(unknown)}}.",
            i = "Add them to the tree, or remove their rows."
        )
    }
    ancestors <- lapply(cells, ancestors_of, parents)
    is_leaf <- !cells %in% unlist(ancestors)
    rows_of <- split(seq_len(nrow(table)), table$run)
    rows <- Map(function(leaf, ancestors) {
        unlist(rows_of[c(ancestors, leaf)], use.names = FALSE)
    }, cells[is_leaf], ancestors[is_leaf])
    table <- table[unlist(rows, use.names = FALSE), ]
    table$run <- factor(rep(names(rows), lengths(rows)))
    table
}

# Each cell's parent, by the cell's name, with the listed `roots`.
cell_parents <- function(tree) {
    if (inherits(tree, "igraph") && igraph::is_directed(tree)) {
        tree <- igraph::as_data_frame(tree, "edges")
    }
    if (!is.data.frame(tree) || ncol(tree) < 2) {
        refuse_argument(
            tree, "tree", "a table of parent and child, or a directed igraph"
        )
    }
    parent <- match("parent", tolower(names(tree)), nomatch = 1)
    edges <- data.frame(
        parent = as.character(tree[[parent]]),
        child = as.character(tree[-parent][[1]])
    )
    is_root <- edges$parent %in% c(NA, "")
    roots <- edges$child[is_root]
    edges <- unique(edges[!is_root, ])
    if (anyDuplicated(edges$child)) {
        refuse(
            "mismatch",
            "{.arg tree} gives several parents to
            {.val {some(unique(edges$child[duplicated(edges$child)]))}}.",
            i = "Put parents in the first column, and children in the second."
        )
    }
    structure(edges$parent, names = edges$child, roots = roots)
}

ancestors_of <- function(cell, parents) {
    line <- cell
    while (line[1] %in% names(parents)) {
        parent <- parents[[line[1]]]
        if (parent %in% line) {
            refuse(
                "mismatch",
                "In {.arg tree}, {.val {parent}} descends from itself.",
                i = "Remove the edge that closes the loop."
            )
        }
        line <- c(parent, line)
    }
    line[-length(line)]
}

# Time points for all lineages: those measured if every gene has the same, and
# otherwise a grid at the median spacing within a lineage.
tree_clock <- function(table) {
    measured <- lapply(
        split(table$time, table$gene), function(t) sort(unique(t))
    )
    courses <- split(table$time, table[c("gene", "run")], drop = TRUE)
    gaps <- unlist(lapply(courses, function(t) diff(sort(unique(t)))))
    if (length(unique(measured)) == 1 || length(gaps) == 0) {
        return(unlist(unique(measured), use.names = FALSE))
    }
    span <- range(table$time)
    seq(span[1], span[2], max(stats::median(gaps), diff(span) / nrow(table)))
}

# Before two lineages part they hold the same measurements, which become the
# same cells, so that a step of the trunk counts once.
merge_trunks <- function(dynamics) {
    rows <- unname(cbind(unlist(dynamics$times), dynamics$expression))
    in_order <- do.call(order, unname(asplit(rows, 2)))
    rows <- rows[in_order, , drop = FALSE]
    differs <- rows[-1, , drop = FALSE] != rows[-nrow(rows), , drop = FALSE]
    is_new <- c(TRUE, rowSums(differs) > 0)
    cell <- cumsum(is_new)[order(in_order)]
    dynamics$expression <- dynamics$expression[in_order[is_new], , drop = FALSE]
    dynamics$paths <- lapply(dynamics$paths, function(path) cell[path])
    dynamics
}
