# A knock-out is a matrix that carries its summary.

#' @export
summary.scribe_knockout <- function(object, ...) {
    attr(object, "summary")
}

knockout_title <- function(x) {
    held <- attr(x, "held")
    paste(names(held), "at", signif(held, 3), collapse = " and ")
}

#' @export
print.scribe_knockout <- function(x, ..., n = 10) {
    n <- check_whole(n, 0)
    writeLines(paste0(
        "<scribe_knockout> ", count_of(nrow(x), "gene"), " x ",
        count_of(ncol(x), "cell"), ", with ", knockout_title(x)
    ))
    writeLines(wrapped_notes(attr(x, "notes")))
    if (nrow(summary(x)$lineages) > 0) {
        writeLines("Mean push along each lineage, and shares of its cells:")
        print(summary(x)$lineages, digits = 2, row.names = FALSE)
    }
    writeLines("Largest mean changes:")
    print(utils::head(summary(x)$genes, n), digits = 2, row.names = FALSE)
    invisible(x)
}

#' @export
as.matrix.scribe_knockout <- function(x, ...) {
    x[, , drop = FALSE]
}

# The summary would not be that of anything computed from the matrix.
#' @export
Ops.scribe_knockout <- function(e1, e2) {
    as.matrix(NextMethod())
}

#' @export
Math.scribe_knockout <- function(x, ...) {
    x <- as.matrix(x)
    NextMethod()
}

#' @export
t.scribe_knockout <- function(x) {
    t(as.matrix(x))
}
