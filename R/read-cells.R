# Tables with a row for each cell: metadata, pseudotime, time or a selection.

read_cell_table <- function(path) {
    known <- c(tolower(cell_words), "time", "run", "pseudotime")
    structure(with_label_heading(read_table(path, known = known)), path = path)
}

# In a lone column of labels, which all repeat, only a heading stands once.
with_label_heading <- function(table) {
    labels <- table[[1]]
    if (ncol(table) > 1 || attr(table, "has_header") || length(labels) < 3 ||
        !identical(which(!labels %in% labels[duplicated(labels)]), 1L) ||
        are_mostly_values(labels)) {
        return(table)
    }
    table <- stats::setNames(data.frame(labels[-1]), labels[1])
    structure(table, has_header = TRUE)
}

# The table's other columns with a row for each cell of the container, and the
# attribute `is_listed`.
align_cell_table <- function(table, container) {
    path <- attr(table, "path")
    key <- file_key(table, container)
    names <- if (key > 0) table[[key]]
    is_numbered <- identical(names, as.character(seq_len(nrow(table)))) &&
        !all(names %in% container$cell_names)
    rows <- match_cells(
        container, if (!is_numbered) names, nrow(table), basename(path)
    )
    is_index <- ncol(table) > 1 & names(table) %in% index_names
    columns <- lapply(
        as.list(table)[seq_along(table) != key & !is_index], `[`, rows
    )
    structure(
        latest_slingshot(columns),
        is_listed = !is.na(rows), path = path, is_bare = is_bare_table(table)
    )
}

is_bare_table <- function(table) {
    !attr(table, "has_header") && are_mostly_values(table[[ncol(table)]])
}

# In a file, the first column may be one of names even where none matches.
file_key <- function(table, container) {
    key <- key_column(table, container$cell_names)
    is_first <- ncol(table) > 1 &&
        (fold_names(names(table)[1]) %in% c("", cell_words) ||
            (!are_mostly_values(table[[1]]) && !anyDuplicated(table[[1]])))
    if (key == 0 && is_first) 1 else key
}

join_cell_tables <- function(container, tables) {
    aligned <- lapply(tables, align_cell_table, container)
    for (role in setdiff(names(aligned), "select")) {
        container <- add_cell_columns(container, aligned[[role]], role)
    }
    paths <- vapply(tables, attr, "", "path")
    is_listed <- listed_cells(
        stats::setNames(aligned, basename(paths)), container$cell_names
    )
    container <- keep_cells(container, is_listed, "that were not listed")
    if (is.null(aligned$select)) {
        return(container)
    }
    is_selected <- selected_cells(aligned$select, is_listed)
    keep_cells(container, is_selected, "by selection")
}

add_cell_columns <- function(container, columns, role) {
    path <- attr(columns, "path")
    # Nameless numbers about cells are pseudotime, as TENET has it. So are
    # SCODE's times, which follow an index or the hour of capture.
    if (attr(columns, "is_bare") && (role == "cells" || length(columns) > 1)) {
        role <- "pseudotime"
    }
    if (role == "pseudotime") {
        container$lineages <- function() {
            table <- structure(columns, is_table = TRUE)
            do.call(cbind, lineage_columns(table, basename(path)))
        }
        container$own_columns <- names(columns)
    }
    if (role == "time") {
        names(columns)[time_column(columns, path)] <- "time"
    }
    older <- container$cells
    container$cells <- c(columns, older[!names(older) %in% names(columns)])
    container
}

time_column <- function(columns, path) {
    names <- tolower(names(columns))
    is_time <- names == "time"
    if (!any(is_time)) {
        is_time <- names != "run" & vapply(columns, are_mostly_values, TRUE)
    }
    if (sum(is_time) != 1) {
        refuse(
            "file", "{.file {path}} has the columns {.val {names(columns)}}.",
            i = "Call the one that holds times {.field time}."
        )
    }
    which(is_time)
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
