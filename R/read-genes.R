#' Read regulators and known edges
#'
#' Both read tables as [read_dynamics()] does, with or without a header.
#'
#' `read_genes()` reads a list of genes, such as transcription factors, and
#' keeps those that the data have, in any letter case. The list may be a column
#' of a wider table.
#'
#' `read_truth()` reads known edges for [evaluate_network()], which says what
#' columns it looks for. In a table with no header whose third column is 0 or 1,
#' as in the DREAM challenges, the rows with 0 are not edges.
#'
#' @param path A string: the file.
#' @param data Dynamics or a network, or a character vector of gene names.
#' @return `read_genes()` gives a character vector, spelled as in `data`.
#'   `read_truth()` gives a data frame of `regulator`, `target` and `sign`.
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 2)$dynamics
#' path <- tempfile()
#' writeLines(c("TF", "PAX6", "HES5", "GATA1"), path)
#' read_genes(path, dynamics)
#' writeLines(c("Gene1;Gene2;Type", "Pax6;Hes5;+", "Hes5;Mash1;-"), path)
#' read_truth(path)
#' @export
read_genes <- function(path, data) {
    known <- if (!isS4(data) && inherits(data, "scribe_network")) {
        network_genes(data)
    } else if (is.character(data)) {
        data
    } else {
        gene_names(as_dynamics(data))
    }
    lines <- text_lines(path)
    sep <- find_separator(lines)
    rows <- lapply(lines, function(line) as_typed(split_fields(line, sep)))
    # TF is a gene too, but in a list of regulators it is the header.
    first <- match(TRUE, vapply(rows, function(row) {
        any(fold_names(row) %in% c("TF", fold_names(known)))
    }, logical(1)), 1)
    rows[[first]][fold_names(rows[[first]]) == "TF"] <- ""
    fields <- unlist(rows)
    is_known <- fold_names(fields) %in% fold_names(known)
    column <- if (length(rows) > first) sequence(lengths(rows)) else rep(
        1, length(fields)
    )
    check_gene_columns(
        split(fold_names(fields[is_known]), column[is_known]), path, known
    )
    listed <- setdiff(fields[column == column[is_known][1]], "")
    report_dates(listed, basename(path))
    genes <- unique(known[match_names(fields[is_known], known)])
    if (sum(!fold_names(listed) %in% fold_names(known)) > 0) {
        cli::cli_inform(
            "The data have {length(genes)} of the {length(listed)} names in
            {.file {basename(path)}}."
        )
    }
    genes
}

check_gene_columns <- function(columns, path, known) {
    if (length(columns) == 0) {
        refuse(
            "genes", "{.file {path}} names none of the genes in the data.",
            i = "The data have names such as {.val {some(known)}}."
        )
    }
    if (length(unique(columns)) > 1) {
        refuse(
            "genes", "{.file {path}} has genes in several columns.",
            i = "List one gene on each line."
        )
    }
}

#' @rdname read_genes
#' @export
read_truth <- function(path) {
    table <- read_table(path, n_labels = 2, known = unlist(end_names))
    if (ncol(table) < 2) {
        refuse(
            "file", "{.file {path}} needs two columns: regulator and target.",
            i = "Separate them by a comma, a semicolon or a tab."
        )
    }
    if (!attr(table, "has_header") && ncol(table) > 2) {
        if (all(table[[3]] %in% 0:1)) {
            table <- table[table[[3]] == 1, 1:2]
        } else {
            names(table)[3] <- if (is.character(table[[3]]) ||
                all(table[[3]] %in% -1:1)) "sign" else "weight"
        }
    }
    edges <- table_edges(table)
    edges[1:2] <- lapply(edges[1:2], as_typed)
    report_dates(c(edges$regulator, edges$target), basename(path))
    without_row_names(edges[nzchar(edges$regulator) & nzchar(edges$target), ])
}
