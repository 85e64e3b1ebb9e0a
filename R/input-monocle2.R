# Slots are read as attributes, which works without monocle and Biobase.

#' @export
as_container.CellDataSet <- function(x) {
    cells <- attr(attr(x, "phenoData"), "data")
    values <- attr(x, "assayData")$exprs
    family <- attr(attr(x, "expressionFamily"), "vfamily")
    new_container(
        list(exprs = function() values), rownames(cells),
        cells = c(as.list(cells), monocle2_embedding(x)),
        genes = function(assay) as.list(attr(attr(x, "featureData"), "data")),
        lineages = if (is.numeric(cells[["Pseudotime"]])) {
            function() monocle2_lineages(x, cells)
        },
        count_assays = "exprs"[any(has_pattern(family, "negbinomial|tobit"))],
        advice = "Run {.fn monocle::orderCells} on it first."
    )
}

# The space that the trajectory was drawn in, under its method's name.
monocle2_embedding <- function(x) {
    places <- attr(x, "reducedDimS")
    if (length(places) > 0 && length(attr(x, "dim_reduce_type")) == 1) {
        stats::setNames(list(function() t(places)), attr(x, "dim_reduce_type"))
    }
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
