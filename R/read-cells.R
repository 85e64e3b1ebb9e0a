# Tables with a row for each cell: metadata, pseudotime, time or a selection.

read_cell_table <- function(path) {
    known <- c(tolower(cell_words), "time", "run", "pseudotime")
    structure(read_table(path, known = known), path = path)
}

# How many of `cells` each column names. Numbers name cells only in a first
# column that has others beside it, and is not itself a time.
name_matches <- function(table, cells) {
    is_timing <- grepl("time", names(table), ignore.case = TRUE)
    cells <- fold_names(cells)
    vapply(seq_along(table), function(column) {
        may_name <- is.character(table[[column]]) && ncol(table) > 1 &&
            !is_timing[column]
        if (may_name) sum(cells %in% fold_names(table[[column]])) else 0
    }, numeric(1))
}

check_cell_names <- function(cells, path) {
    if (anyDuplicated(cells)) {
        refuse(
            "mismatch",
            "{.file {path}} repeats the cell
            {.val {some(unique(cells[duplicated(cells)]))}}.",
            i = "Give each cell once."
        )
    }
    cells
}

# The table's other columns with a row for each cell of the container, and the
# attribute `is_listed`.
align_cell_table <- function(table, container) {
    path <- attr(table, "path")
    cells <- container$cell_names
    matches <- name_matches(table, cells)
    n_cells <- length(cells %||% seq_len(ncol(container$assays[[1]]())))
    has_names <- ncol(table) > 1 && (!are_mostly_values(table[[1]]) ||
        fold_names(names(table)[1]) %in% c("", cell_words))
    is_numbered <- has_names && nrow(table) == n_cells &&
        identical(table[[1]], as.character(seq_len(n_cells)))
    if (max(matches) > 0) {
        key <- which.max(matches)
        check_cell_names(cells, container$label)
        rows <- match_names(cells, check_cell_names(table[[key]], path))
    } else if (has_names && !is.null(cells) && !is_numbered) {
        refuse(
            "mismatch",
            "{.file {path}} names cells such as {.val {table[[1]][1]}}, but
            {.file {container$label}} such as {.val {cells[1]}}.",
            i = "Use the same names in both."
        )
    } else if (nrow(table) == n_cells) {
        key <- as.integer(has_names)
        rows <- seq_len(n_cells)
    } else {
        refuse(
            "mismatch",
            "{.file {path}} has {nrow(table)} row{?s} and no cell names, but
            {.file {container$label}} has {n_cells} cell{?s}.",
            i = "Give a row for each cell, with NA where a value is missing."
        )
    }
    is_index <- ncol(table) > 1 & names(table) %in% index_names
    columns <- lapply(
        as.list(table)[seq_along(table) != key & !is_index], `[`, rows
    )
    structure(columns, is_listed = !is.na(rows), path = path)
}

join_cell_tables <- function(container, tables) {
    is_bare <- vapply(tables, function(table) {
        !attr(table, "has_header") && are_mostly_values(table[[ncol(table)]])
    }, logical(1))
    aligned <- lapply(tables, align_cell_table, container)
    is_listed <- Reduce(`&`, lapply(aligned, attr, "is_listed"), TRUE)
    for (role in setdiff(names(aligned), "select")) {
        # Nameless numbers about cells are pseudotime, as TENET has it.
        part <- if (role == "cells" && is_bare[[role]]) "pseudotime" else role
        container <- add_cell_columns(container, aligned[[role]], part)
    }
    if (!all(is_listed)) {
        cli::cli_inform(
            "Left out {sum(!is_listed)} of {length(is_listed)} cells, which
            {.file {vapply(tables, attr, '', 'path')}} did not list:
            {.val {some(container$cell_names[!is_listed])}}."
        )
    }
    container <- keep_cells(container, is_listed, "that a table did not list")
    if (is.null(aligned$select)) {
        return(container)
    }
    is_selected <- selected_cells(aligned$select, is_listed)
    keep_cells(container, is_selected, "by selection")
}

add_cell_columns <- function(container, columns, role) {
    path <- attr(columns, "path")
    if (role == "pseudotime") {
        lineages <- timing_columns(columns, pseudotime_pattern, path)
        container$lineages <- function() file_lineages(lineages, path)
        container$own_columns <- names(lineages)
    }
    if (role == "time") {
        times <- timing_columns(
            columns[tolower(names(columns)) != "run"], "^time$", path
        )
        if (length(times) > 1) {
            refuse(
                "file", "{.file {path}} has columns {.val {names(times)}}.",
                i = "Call the one that holds times {.field time}."
            )
        }
        names(columns)[names(columns) == names(times)] <- "time"
    }
    older <- container$cells
    container$cells <- c(columns, older[!names(older) %in% names(columns)])
    container
}

# Lineages are numbered, or else each leaves out some cells.
file_lineages <- function(columns, path) {
    lineages <- do.call(cbind, Map(as_numbers, columns, names(columns)))
    if (length(lineage_families(names(columns))) > 1 &&
        !all(colSums(is.na(lineages)) > 0)) {
        refuse(
            "file", "{.file {path}} has columns {.val {names(columns)}}.",
            i = "Give it as {.arg cells}, and name the columns to use with
            {.arg pseudotime}."
        )
    }
    lineages
}

# The columns whose names fit, or else all that hold numbers.
timing_columns <- function(columns, pattern, path) {
    is_named <- grepl(pattern, names(columns), ignore.case = TRUE)
    columns <- if (any(is_named)) {
        columns[is_named]
    } else {
        Filter(are_mostly_values, columns)
    }
    if (length(columns) == 0) {
        refuse("file", "{.file {path}} has no column of numbers.")
    }
    columns
}

selected_cells <- function(columns, is_listed) {
    flags <- fold_names(columns[[1]][is_listed])
    flags <- match(sub("\\.0*$", "", flags), c("0", "FALSE", "1", "TRUE")) > 2
    if (length(columns) != 1 || anyNA(flags) || !any(flags)) {
        refuse(
            "file",
            "{.file {attr(columns, 'path')}} must have one column of 0 and 1,
            with at least one 1."
        )
    }
    flags
}
