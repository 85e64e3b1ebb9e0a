# Tables of expression or velocity, in either orientation.

# `hints` has what else is known: `genes_in`, the other `tables`, the `columns`
# that were asked for by name, and the file of a `reference` network.
table_container <- function(table, path, hints) {
    table <- with_header(table, path)
    names <- tolower(names(table))
    is_timing <- grepl(pseudotime_pattern, names) | names == "time"
    # Beside a table of cells, other names are genes, as run is in flies.
    if (length(hints$tables) == 0 || any(is_timing)) {
        is_timing <- is_timing | names %in% tolower(hints$columns) |
            (names == "run" & any(names == "time"))
    }
    values <- table_values(list2DF(as.list(table)[!is_timing]), path)
    genes_in <- hints$genes_in %||% (if (any(is_timing)) "columns") %||%
        find_genes(values, names(table)[1], hints, path)
    container <- as_container(if (genes_in == "columns") t(values) else values)
    container$cells <- as.list(table)[is_timing]
    container
}

# Column names that are numbers look like data, but they count upwards.
with_header <- function(table, path) {
    if (nrow(table) == 0) {
        refuse("file", "{.file {path}} has a header, but no rows.")
    }
    if (attr(table, "has_header")) {
        return(without_row_numbers(table))
    }
    first <- vapply(table, function(column) as.character(column[1]), "")
    numbers <- suppressWarnings(as.double(first[-1]))
    if (length(numbers) < 3 || !isTRUE(all(diff(numbers) > 0))) {
        refuse(
            "file", "{.file {path}} has no header above its numbers.",
            i = "Name the genes and cells in the first row and column."
        )
    }
    stats::setNames(table[-1, , drop = FALSE], first)
}

# As a matrix. The first column names the rows, unless it reads as values.
table_values <- function(table, path) {
    labels <- table[[1]]
    numbers <- suppressWarnings(as.double(labels))
    corner <- fold_names(names(table)[1])
    is_headed <- !corner %in% c("", cell_words, gene_words) &&
        !grepl("(^|[^A-Z])(ID|INDEX|NAME|ENTREZ)|^X$", corner)
    is_values <- is_headed && !anyNA(numbers) &&
        any(diff(numbers) <= 0, numbers != round(numbers))
    totals <- intersect(fold_names(c(labels, names(table))), c("TOTAL", "SUM"))
    if (length(totals) > 0) {
        refuse(
            "file", "{.file {path}} has a row or column {.val {totals}}.",
            i = "Remove it: it is no gene or cell."
        )
    }
    columns <- as.list(table)[if (is_values) TRUE else -1]
    if (length(columns) == 0) {
        refuse(
            "file", "{.file {path}} has one column.",
            i = "Separate its fields by commas, semicolons or tabs."
        )
    }
    columns <- Map(as_numbers, columns, names(columns))
    matrix(
        as.double(unlist(columns, use.names = FALSE)), nrow(table),
        dimnames = list(if (!is_values) labels, names(columns))
    )
}

# Cells are on the side whose names, or else whose number, the other tables
# have. Failing that, the names themselves may tell.
find_genes <- function(values, corner, hints, path) {
    tables <- hints$tables
    sides <- list(rownames(values), colnames(values))
    n_named <- vapply(sides, function(names) {
        max(0, unlist(lapply(tables, name_matches, names)))
    }, numeric(1))
    n_rows <- vapply(tables, nrow, integer(1))
    n_barcodes <- vapply(sides, function(names) {
        sum(grepl("[ACGT]{10}", names))
    }, numeric(1))
    known <- if (length(tables) == 0 && !is.null(hints$reference)) {
        fold_names(unlist(read_table(hints$reference, 2, unlist(end_names))))
    }
    n_genes <- vapply(
        sides, function(names) sum(fold_names(names) %in% known), 1
    )
    corner <- fold_names(corner)
    signs_of_cells <- list(
        n_named, dim(values) %in% n_rows, n_barcodes, -n_genes,
        c(corner %in% cell_words || is.null(sides[[1]]), corner %in% gene_words)
    )
    for (signs in signs_of_cells) {
        if (signs[1] != signs[2]) {
            return(if (signs[1] > signs[2]) "columns" else "rows")
        }
    }
    if (any(dim(values) %in% n_rows)) {
        refuse(
            "file",
            "{.file {path}} is square, and nothing says which side is cells.",
            i = "Set {.arg genes_in} to \"rows\" or \"columns\"."
        )
    }
    if (length(tables) == 0) {
        cli::cli_inform(
            "Taking the {nrow(values)} row{?s} of {.file {basename(path)}} as
            genes; {.arg genes_in} changes that."
        )
    }
    "rows"
}

add_velocity_table <- function(container, path) {
    cells <- container$cell_names
    assay <- container$assays[[choose_assay(container, NULL, TRUE)]]
    container$assays$velocity <- function() {
        values <- table_values(with_header(read_table(path), path), path)
        n_cells <- function(names) sum(fold_names(names) %in% fold_names(cells))
        if (n_cells(rownames(values)) > n_cells(colnames(values))) {
            values <- t(values)
        }
        rownames(values) <- respell(rownames(values), rownames(assay()))
        positions <- match_names(
            cells, check_cell_names(colnames(values), path)
        )
        if (anyNA(positions)) {
            refuse(
                "mismatch",
                "{.file {path}} lacks {.val {some(cells[is.na(positions)])}}.",
                i = "Give it the cells of {.file {container$label}}."
            )
        }
        values <- values[, positions, drop = FALSE]
        colnames(values) <- cells
        values
    }
    container
}
