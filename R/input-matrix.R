# Any genes x cells table, as a cells x genes matrix of doubles or a dgCMatrix.
as_cells_by_genes <- function(x, arg) {
    if (is.data.frame(x)) {
        x <- data_frame_as_matrix(x, arg)
    }
    if (inherits(x, c("sparseMatrix", on_disk_classes))) {
        values <- transpose(as_sparse(x))
    } else if (inherits(x, "Matrix") || (is.matrix(x) && is.numeric(x))) {
        values <- t(unclass(as.matrix(x)))
        storage.mode(values) <- "double"
    } else {
        refuse_argument(
            x, arg, "a numeric matrix, Matrix or data frame of genes x cells"
        )
    }
    if (any(dim(values) == 0)) {
        refuse("too_few", "{.arg {arg}} has no genes or no cells.")
    }
    genes <- colnames(values) %||% paste0("gene", seq_len(ncol(values)))
    dimnames(values) <- list(rownames(values), check_gene_names(genes, arg))
    values
}

data_frame_as_matrix <- function(x, arg) {
    x <- as.data.frame(x)
    genes <- NULL
    if (ncol(x) > 1 && (is.character(x[[1]]) || is.factor(x[[1]]))) {
        genes <- as.character(x[[1]])
        x[[1]] <- NULL
    }
    is_number <- vapply(x, is.numeric, logical(1))
    if (!all(is_number)) {
        refuse(
            "argument",
            "{.arg {arg}} has columns that are not numeric:
            {.val {some(names(x)[!is_number])}}.",
            i = "Keep gene names in the row names or the first column. A table
            of live imaging needs columns named gene, time and value."
        )
    }
    values <- data.matrix(x)
    rownames(values) <- genes %||% rownames(values)
    values
}

check_finite_genes <- function(values, arg) {
    if (!all_finite(stored_values(values))) {
        refuse(
            "values",
            "{.arg {arg}} has missing or infinite values, in
            {.val {some(colnames(values)[is.na(gene_totals(values * 0))])}}.",
            i = "Remove those genes or cells, or fill in the values."
        )
    }
    check_magnitude(stored_values(values), arg)
}

# Where each cell of `expression` is among the `n` entries of an argument.
match_cells <- function(expression, names, n, arg) {
    cells <- rownames(expression)
    if (n != nrow(expression)) {
        refuse(
            "mismatch",
            "{.arg {arg}} covers {n} cell{?s}, but {.arg x} has
            {nrow(expression)}.",
            i = if (n == ncol(expression)) {
                "{.arg x} must have genes in rows: try {.code t(x)}."
            } else {
                "Give the same cells in both."
            }
        )
    }
    if (is.null(cells) || is.null(names) || identical(cells, names)) {
        return(seq_len(n))
    }
    positions <- match(cells, names)
    unmatched <- is.na(positions) | duplicated(positions)
    if (any(unmatched)) {
        refuse(
            "mismatch",
            "Cell names in {.arg {arg}} do not match those of {.arg x} one to
            one: see {.val {some(cells[unmatched])}}.",
            i = "Use the same names, or drop them with {.fn unname} to match
            cells by position."
        )
    }
    positions
}
