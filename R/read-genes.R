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
    folded <- fold_names(known)
    first <- Position(
        function(row) any(fold_names(row) %in% c("TF", folded)), rows,
        nomatch = 1
    )
    rows[[first]][fold_names(rows[[first]]) == "TF"] <- ""
    fields <- unlist(rows)
    is_known <- fold_names(fields) %in% folded
    column <- sequence(lengths(rows))
    if (length(rows) == first) {
        column[] <- 1L
    }
    found <- split(fold_names(fields[is_known]), column[is_known])
    check_gene_columns(lapply(found, unique), path, known)
    is_listed <- column == min(column[is_known])
    listed <- setdiff(fields[is_listed], "")
    report_dates(listed, basename(path))
    genes <- unique(known[match_names(fields[is_known & is_listed], known)])
    if (!all(fold_names(listed) %in% folded)) {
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
    # A later column may name a few genes in passing, as families of TFs do.
    if (any(lengths(unique(columns))[-1] * 2 >= length(columns[[1]]))) {
        refuse(
            "genes", "{.file {path}} has genes in several columns.",
            i = "List one gene on each line."
        )
    }
}

#' @rdname read_genes
#' @export
read_truth <- function(path) {
    table <- read_edge_table(path)
    if (!attr(table, "has_header") && ncol(table) > 2) {
        if (all(table[[3]] %in% 0:1)) {
            table <- table[table[[3]] == 1, c(1, 2)]
        } else {
            names(table)[3] <- if (is.character(table[[3]]) ||
                all(table[[3]] %in% c(-1, 0, 1))) "sign" else "weight"
        }
    }
    edges <- table_edges(table)
    edges[c(1, 2)] <- lapply(edges[c(1, 2)], as_typed)
    report_dates(c(edges$regulator, edges$target), basename(path))
    without_row_names(edges[nzchar(edges$regulator) & nzchar(edges$target), ])
}

# A table in which table_edges() finds the regulator and target.
read_edge_table <- function(path) {
    table <- read_table(path, n_labels = 2, known = unlist(end_names))
    table <- without_row_numbers(table)
    is_text <- !vapply(table, are_mostly_values, logical(1))
    # Cytoscape's SIF has the kind of edge in the middle.
    is_sif <- ncol(table) == 3 && all(is_text) && !attr(table, "has_header") &&
        (file_type(path) == "sif" || all(as_signs(table[[2]]) != 0))
    is_mixed <- ncol(table) > 1 && is_text[1] != is_text[2]
    if (ncol(table) < 2 || (is_mixed && sum(is_text) < 2)) {
        refuse(
            "file",
            "{.file {path}} needs two columns of genes: regulator and target.",
            i = "List one edge on each line."
        )
    }
    columns <- if (is_sif) c(1, 3, 2) else order(is_mixed & !is_text)
    structure(
        list2DF(as.list(table)[columns]),
        has_header = attr(table, "has_header")
    )
}
