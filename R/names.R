#' Which rows are genes, and how names are matched
#'
#' This page says which rows of your data are taken for genes, and how names
#' from two sources are matched. Genes are matched against a list, known edges
#' or a velocity, and cells against a pseudotime, a velocity or a table of
#' cells. The rules are the same for values in R and for files. When two sources
#' do not match, the error shows some names from each.
#'
#' @section What is not a gene:
#' These are left out, and printing the dynamics lists them:
#' * features whose type is not "Gene Expression", where the data give types;
#' * peaks (`chr1:100-900`), antibodies (`CD3_TotalSeqB`, `HTO_A1`) and the
#'   summary rows of a read counter (`__no_feature`);
#' * usual metadata, such as `pseudotime`, `time`, `cluster`, `batch`,
#'   `nCount_RNA`, `percent.mt` or `UMAP_1`. To keep such a row, rename it.
#'
#' In a table, columns of text, of such metadata and of annotation (`Length`,
#' `Start`) are not read as expression. Nor is a column that lies among many
#' such columns, or one next to them whose name reads as words, such as
#' `lib_size`.
#'
#' @section What genes are called:
#' If genes are named by what look like identifiers, and a column such as
#' `Symbol`, `gene_name`, `gene_symbols`, `feature_name` or `gene_short_name`
#' has their symbols, they are renamed to the symbols. You can still refer to
#' them by their identifiers.
#'
#' Genes that share a symbol are all kept, under names such as
#' `TBCE_ENSG00000285053`. Without identifiers they become `TBCE_1` and
#' `TBCE_2`, with the most expressed first. In a list of genes or of known
#' edges, the shared symbol means all of them.
#'
#' @section Matching genes:
#' A name is first matched exactly. Failing that, punctuation (`Nkx2-1` and
#' `Nkx2.1`) and the version of an Ensembl identifier are ignored.
#'
#' Letter case is ignored when the two sources follow different conventions, so
#' that `SOX2` in a human list finds `Sox2` in mouse data. It is not ignored
#' where case tells genes apart: in a list that is otherwise spelt like your fly
#' data, `dl` does not find `Dl`. A name that could be either of two genes is
#' refused.
#'
#' A list of regulators or targets may hold genes that the data lack; a message
#' says how many.
#'
#' @section Matching cells:
#' Cells are matched by name where both sources have names, and otherwise by
#' position. Barcodes may be spelt as Cell Ranger (`AAAC...-1`), velocyto
#' (`sample:AAAC...x`) or Seurat (`sample_AAAC...-1`) spells them. Cells that
#' the other source does not list are left out, with a message. If fewer than
#' half of the cells in the smaller source match, the two are taken not to match
#' at all.
#'
#' @name scribe_names
#' @return Nothing: this page describes [as_dynamics()], [read_dynamics()],
#'   [read_genes()], [infer_network()] and [evaluate_network()].
#' @examples
#' table <- data.frame(
#'     id = sprintf("ENSMUSG%011d", 1:3), symbol = c("Sox2", "Pax6", "Hes5"),
#'     matrix(rnorm(150), 3)
#' )
#' dynamics <- as_dynamics(table, pseudotime = 1:50)
#' infer_network(dynamics, c("SOX2", "ENSMUSG00000000002", "GATA1"))
NULL

# Each name's place in an order that is the same in every locale.
name_ranks <- function(names) {
    order(order(enc2utf8(as.character(names)), method = "radix"))
}

sort_names <- function(names) {
    names[order(name_ranks(names))]
}

fold_names <- function(names) {
    toupper(trimws(names))
}

# Of columns and lineages: by exact name, or else in any letter case.
match_names <- function(names, known) {
    positions <- match(names, known)
    folded <- match(fold_names(names), fold_names(known))
    ifelse(is.na(positions), folded, positions)
}

# R, Seurat and Python each replace some marks by others, and R puts an X before
# a digit.
fold_marks <- function(names) {
    names <- gsub("[[:punct:] ]", ".", trimws(names), perl = TRUE)
    sub("^X(?=\\d)", "", names, perl = TRUE)
}

refuse_strangers <- function(kind, noun, names, source, known, home) {
    if (length(names) == 0) {
        refuse(kind, "{.arg {source}} names no {noun}.")
    }
    refuse(
        kind, "{.arg {source}} does not name the {noun}s of {home}.",
        i = "It has names such as {.val {utils::head(unique(names), 3)}}, and
        {home} such as {.val {utils::head(known, 3)}}.",
        i = "Use the same kind of name in both."
    )
}

check_gene_names <- function(genes, arg) {
    if (anyNA(genes) || !all(nzchar(genes))) {
        refuse(
            "genes", "{.arg {arg}} has genes without a name.",
            i = "Name them or remove them."
        )
    }
    if (anyDuplicated(genes)) {
        refuse(
            "genes",
            "{.arg {arg}} repeats
            {.val {some(unique(genes[duplicated(genes)]))}}.",
            i = "Give each gene once."
        )
    }
    genes
}

# The months are those that begin gene symbols, in English and German.
are_dates <- function(genes) {
    month <- "(feb|mar|mrz|apr|sep|oct|okt|nov|dec|dez)[a-z]?"
    date <- paste0(
        "^(\\d{1,2}[-/. ]+", month, "([-/. ]+\\d+)?|", month, "[-/ ]\\d\\d|",
        "\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}([ T][0:]+)?)$"
    )
    # A date may show as its serial number, unless genes are numbers anyway.
    is_serial <- grepl("^[34]\\d{4}$", genes) &
        mean(grepl("^\\d+$", genes)) <= 0.5
    grepl(date, genes, ignore.case = TRUE) | is_serial
}

report_dates <- function(genes, label) {
    distinct <- unique(genes)
    dates <- distinct[are_dates(distinct)]
    if (length(dates) > 0) {
        cli::cli_warn(c(
            "{.arg {label}} has gene names that look like dates:
            {.val {some(dates)}}.",
            i = "A spreadsheet does that to symbols such as SEPT2 and MARCH1.
            Restore them, or they will match no other list."
        ), class = "scribe_warning_dates")
    }
    genes
}

has_pattern <- function(names, pattern) {
    grepl(pattern, names, ignore.case = TRUE, perl = TRUE)
}
