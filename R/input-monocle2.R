# Slots are read as attributes, which works without monocle and Biobase.

#' @rdname as_dynamics
#' @export
as_dynamics.CellDataSet <- function(x, transform = "auto", ...) {
    check_no_dots(...)
    check_choice(transform, c("auto", "none"))
    cells <- attr(attr(x, "phenoData"), "data")
    if (!is.numeric(cells[["Pseudotime"]])) {
        refuse(
            "argument", "{.arg x} has no {.field Pseudotime}.",
            i = "Run {.fn monocle::orderCells} on it first."
        )
    }
    expression <- as_cells_by_genes(attr(x, "assayData")$exprs, "x")
    colnames(expression) <- gene_symbols(
        colnames(expression),
        attr(attr(x, "featureData"), "data")[["gene_short_name"]]
    )
    check_finite_genes(expression, "x")

    family <- attr(attr(x, "expressionFamily"), "vfamily")
    is_raw <- any(grepl("negbinomial|tobit", family, ignore.case = TRUE)) &&
        all(stored_values(expression) >= 0)
    sizes <- cells[["Size_Factor"]]
    scaling <- list(
        log = transform == "auto" && is_raw,
        sizes = if (are_within(sizes, .Machine$double.xmin, Inf)) sizes
    )
    pseudotime_dynamics(expression, monocle2_lineages(x, cells), scaling)
}

gene_symbols <- function(ids, symbols) {
    symbols <- as.character(symbols %||% ids)
    symbols <- ifelse(symbols %in% c(NA, "", "-"), ids, symbols)
    repeats <- symbols %in% symbols[duplicated(symbols)]
    ifelse(repeats, paste(symbols, ids, sep = "_"), symbols)
}

# Pseudotime as cells x lineages. A state is one segment of the tree.
monocle2_lineages <- function(x, cells) {
    pseudotime <- stats::setNames(cells[["Pseudotime"]], rownames(cells))
    state <- factor(replace(cells[["State"]], is.na(pseudotime), NA))
    if (nlevels(state) < 2) {
        return(pseudotime)
    }
    by_state <- split(pseudotime, state)
    last_cells <- vapply(by_state, function(t) names(which.max(t)), "")
    routes <- routes_from_root(x, last_cells)
    # Near a branch point a route can clip a sibling state, so it takes in only
    # the states that it follows for at least half their cells.
    states_on_route <- lapply(routes, function(route) {
        names(Filter(function(times) {
            any(times[names(times) %in% route] >= stats::median(times))
        }, by_state))
    })
    ancestors <- unlist(Map(setdiff, states_on_route, levels(state)))
    leaves <- setdiff(levels(state), ancestors)
    lineages <- vapply(
        states_on_route[leaves],
        function(states) replace(pseudotime, !state %in% states, NA),
        pseudotime
    )
    colnames(lineages) <- paste0("state", leaves)
    lineages
}

# The cells on the way from the root to each of `ends`.
routes_from_root <- function(x, ends) {
    reduction <- c(attr(x, "dim_reduce_type"), "DDRTree")[1]
    ordering <- attr(x, "auxOrderingData")[[reduction]]
    # Only after ICA are the vertices of the spanning tree cells.
    tree <- ordering$pr_graph_cell_proj_tree %||% attr(x, "minSpanningTree")
    vertices <- NULL
    if (inherits(tree, "igraph")) {
        tree <- igraph::upgrade_graph(tree)
        vertices <- igraph::vertex_attr(tree, "name")
    }
    if (!all(c(ordering$root_cell %||% NA, ends) %in% vertices)) {
        refuse(
            "argument",
            "{.arg x} has several states, but no tree that joins its cells.",
            i = "Run {.fn monocle::orderCells} on it again, or give its
            expression matrix with {.arg pseudotime}."
        )
    }
    routes <- igraph::shortest_paths(
        tree, ordering$root_cell, ends,
        mode = "all", weights = NA
    )$vpath
    stats::setNames(lapply(routes, names), names(ends))
}
