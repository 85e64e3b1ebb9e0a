#' @export
as_container.SummarizedExperiment <- function(x) {
    need_package("SummarizedExperiment", "Reading this object")
    n_assays <- length(SummarizedExperiment::assays(x))
    names <- SummarizedExperiment::assayNames(x) %||% character(n_assays)
    assays <- lapply(seq_len(n_assays), function(index) {
        function() SummarizedExperiment::assay(x, index)
    })
    if (n_assays == 0) {
        refuse("too_few", "{.arg x} has no assay.")
    }
    new_container(
        stats::setNames(assays, names), colnames(x),
        cells = as.list(SummarizedExperiment::colData(x)),
        genes = as.list(SummarizedExperiment::rowData(x))
    )
}
