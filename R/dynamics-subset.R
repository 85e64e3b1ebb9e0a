#' @rdname scribe_dynamics
#' @export
`[.scribe_dynamics` <- function(x, i, j, ..., drop = FALSE) {
    if (nargs() != if (missing(drop)) 3 else 4) {
        refuse("argument", "Take part of dynamics as {.code x[genes, cells]}.")
    }
    x <- as_dynamics(x)
    if (!missing(i)) {
        if (holds_text(i)) {
            i <- choose_genes(i, known_genes(x), "genes")
        }
        x <- subset_genes(x, positions_of(i, rownames(x), nrow(x), "gene"))
    }
    if (!missing(j)) {
        cells <- choose_cells(j %||% integer(), colnames(x), ncol(x))
        x <- subset_cells(x, cells)
    }
    x
}

# Positions of the cells that an index picks, or of all.
choose_cells <- function(index, names, n) {
    if (holds_text(index) && !is.null(names)) {
        found <- find_cells(as.character(index), names)
        index <- ifelse(is.na(found), as.character(index), names[found])
    }
    positions_of(index %||% TRUE, names, n, "cell")
}

positions_of <- function(index, names, n, noun) {
    if (is.factor(index)) {
        index <- as.character(index)
    }
    fits <- if (is.logical(index)) {
        length(index) %in% c(1, n)
    } else {
        is.character(index) || are_within(index, 0, n) ||
            are_within(index, -n, 0)
    }
    positions <- if (fits) stats::setNames(seq_len(n), names)[index]
    if (is.character(index) && anyNA(positions)) {
        refuse(
            "mismatch",
            "There is no {noun} {.val {some(index[is.na(positions)])}}."
        )
    }
    if (length(positions) == 0 || anyNA(positions) ||
        anyDuplicated(positions)) {
        refuse(
            "argument",
            "Choose one or more of the {count_of(n, noun)}, each once: by name,
            by number, or with TRUE or FALSE for each."
        )
    }
    unname(positions)
}

subset_genes <- function(dynamics, positions) {
    genes <- gene_names(dynamics)[positions]
    layers <- lapply(dynamics_layers(dynamics), function(values) {
        values[, intersect(genes, colnames(values)), drop = FALSE]
    })
    if (identical(ncol(layers$velocity), 0L)) {
        refuse(
            "genes", "None of {.val {some(genes)}} has a velocity.",
            i = "Keep at least one that has."
        )
    }
    dynamics[names(layers)] <- layers
    dynamics$aliases <- keep_aliases(dynamics$aliases, genes)
    dynamics
}

subset_cells <- function(dynamics, cells) {
    if (identical(cells, seq_len(ncol(dynamics)))) {
        return(dynamics)
    }
    table <- take_rows(dynamics$covariates$table, cells)
    by_cell <- c("expression", layer_roles, "depth")
    for (part in intersect(by_cell, names(dynamics))) {
        dynamics[part] <- list(take_rows(dynamics[[part]], cells))
    }
    if (is_timed(dynamics)) {
        places <- match(seq_len(max(unlist(dynamics$paths))), cells)
        paths <- lapply(dynamics$paths, function(path) places[path])
        is_kept <- lapply(paths, Negate(is.na))
        has_cells <- vapply(is_kept, any, logical(1))
        dynamics$paths <- Map(`[`, paths, is_kept)[has_cells]
        dynamics$times <- Map(`[`, dynamics$times, is_kept)[has_cells]
    }
    with_covariates(dynamics, without_row_names(table))
}

keep_lineages <- function(dynamics, lineage) {
    if (is.null(lineage)) {
        return(dynamics)
    }
    check_timed(dynamics, "A lineage")
    known <- names(dynamics$paths)
    # The command line splits a name at its commas.
    if (is.character(lineage) && toString(lineage) %in% known) {
        lineage <- toString(lineage)
    }
    chosen <- if (is.atomic(lineage)) match_names(as.character(lineage), known)
    if (length(chosen) == 0 || anyNA(chosen)) {
        refuse(
            "argument",
            "{.arg lineage} must name a {path_noun(dynamics)} of the data, not
            {describe_value(lineage)}.",
            i = "The names are {.val {known}}."
        )
    }
    chosen <- sort(unique(chosen))
    dynamics$paths <- dynamics$paths[chosen]
    dynamics$times <- dynamics$times[chosen]
    table <- dynamics$covariates$table
    cells <- sort(unique(unlist(dynamics$paths, use.names = FALSE)))
    if (length(cells) == ncol(dynamics)) {
        return(with_covariates(dynamics, table))
    }
    subset_cells(dynamics, cells)
}
