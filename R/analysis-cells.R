# Arguments about the cells of `data`, which is dynamics or what those were read
# from. The cells that are wanted are those of `home`, a container.

data_container <- function(data) {
    replace(as_container(data), "label", "data")
}

# Where each cell of `home` is in the `source` that it came from.
source_rows <- function(home, source) {
    n <- container_shape(source)[2]
    n_home <- container_shape(home)[2]
    is_named <- !is.null(home$cell_names) && !is.null(source$cell_names)
    if (!is_named && n != n_home) {
        refuse(
            "mismatch",
            "Only {n_home} of the {n} cells are in use, and they have no names
            to tell which.",
            i = "Name the cells, or first remove those that have no time."
        )
    }
    match_cells(home, source$cell_names, n, "data")
}

# The columns that an argument gives. A name is that of a column of `data`, or
# if those are dynamics, of a covariate.
about_cells <- function(value, arg, home, data) {
    home$label <- "data"
    if (inherits(data, "scribe_dynamics")) {
        home$cells <- as.list(data$covariates$table)
    }
    is_of_home <- NROW(value) == container_shape(home)[2]
    if (is.null(data) || inherits(data, "scribe_dynamics") || is_of_home) {
        return(cell_argument(home, value, arg))
    }
    source <- data_container(data)
    rows <- source_rows(home, source)
    lapply(cell_argument(source, value, arg), `[`, rows)
}

cell_values <- function(value, arg, dynamics, data) {
    # Several strings are labels, even if they are too few.
    if (is.character(value) && is.null(dim(value)) && length(value) > 1) {
        value <- factor(value, sort_names(unique(value)))
    }
    values <- one_column(
        about_cells(value, arg, dynamics_container(dynamics), data), arg
    )
    if (!is.atomic(values)) {
        refuse_argument(value, arg, "a value for each cell")
    }
    values
}

# A factor, with NA for a cell that has no label.
cell_labels <- function(value, arg, dynamics, data) {
    labels <- cell_values(value, arg, dynamics, data)
    seen <- unique(labels)
    seen <- if (is.character(seen)) sort_names(seen) else sort(seen)
    factor(as.character(labels), setdiff(as.character(seen), c(NA, "")))
}
