#' Read a list of genes
#'
#' Reads a list of genes, such as transcription factors to give to
#' [infer_network()] as `regulators`. Only the genes that are in `data` are
#' kept, matched as [scribe_names] says. The list may be a row, or a column of a
#' wider table, in a text file or an `.xlsx`.
#'
#' @param path A string: the file.
#' @param data Dynamics or a network, or a character vector of gene names.
#' @return A character vector, spelt as in `data`.
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 2)$dynamics
#' path <- tempfile()
#' writeLines(c("TF", "PAX6", "HES5", "GATA1"), path)
#' read_genes(path, dynamics)
#' @export
read_genes <- function(path, data) {
    is_known <- is.character(data) ||
        (!isS4(data) && inherits(data, "scribe_network"))
    known <- known_genes(if (is_known) data else as_dynamics(data))
    fields <- read_fields(path)
    fields[] <- as_typed(fields)
    is_gene <- array(lengths(match_genes(fields, known)) > 0, dim(fields))
    # TF is a gene too, but in a list of regulators it is the header.
    is_header <- fold_names(fields) == "TF"
    first <- match(TRUE, rowSums(is_gene | is_header) > 0, 1)
    fields[is_header & row(fields) == first] <- ""
    is_gene <- is_gene & nzchar(fields)
    listed <- if (first == nrow(fields) && ncol(fields) > 1 && any(is_gene)) {
        fields[first, ]
    } else {
        fields[, gene_list_column(fields, is_gene, known, path)]
    }
    is_heading <- !listed %in% known &
        fold_names(listed) %in% c("", gene_words, "ID", "NAME")
    listed_genes(
        report_dates(listed[!is_heading], basename(path)), known, basename(path)
    )
}

# A table may have both identifiers and symbols, and a later column may name a
# few genes in passing, as families of TFs do.
gene_list_column <- function(fields, is_gene, known, path) {
    columns <- which(colSums(is_gene) > 0)
    if (length(columns) == 0) {
        return(1)
    }
    found <- lapply(columns, function(column) {
        unique(unlist(match_genes(fields[is_gene[, column], column], known)))
    })
    best <- match(TRUE, 2 * lengths(found) > max(lengths(found)))
    others <- lapply(found[-best], setdiff, found[[best]])
    if (any(2 * lengths(others) >= lengths(found)[best])) {
        refuse(
            "genes", "{.file {path}} has genes in several columns.",
            i = "List one gene on each line."
        )
    }
    columns[best]
}
