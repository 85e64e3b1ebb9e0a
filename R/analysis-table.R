# An analysis gives a data frame that prints its `notes`: what was decided for
# the user, and what cannot be concluded. Any part of it is a plain data frame.
new_table <- function(table, notes, class = NULL, ...) {
    structure(
        without_row_names(table),
        notes = notes, ..., n_rows = nrow(table),
        class = c(class, "scribe_table", "data.frame")
    )
}

# dplyr and rbind() keep the notes of a table whose rows they have changed.
is_whole_table <- function(x) {
    identical(attr(x, "n_rows"), nrow(x))
}

#' @export
as.data.frame.scribe_table <- function(x, ...) {
    attributes(x) <- attributes(x)[c("names", "row.names")]
    structure(x, class = "data.frame")
}

#' @export
`[.scribe_table` <- function(x, ...) {
    x <- as.data.frame(x)
    NextMethod()
}

#' @export
print.scribe_table <- function(x, ..., n = 10) {
    if (!is_whole_table(x)) {
        return(invisible(print(as.data.frame(x), ...)))
    }
    n <- check_whole(n, 0)
    writeLines(wrapped_notes(attr(x, "notes")))
    if (min(nrow(x), n) > 0) {
        print(utils::head(as.data.frame(x), n), digits = 3)
    }
    if (nrow(x) > n) {
        writeLines(paste("... and", count_of(nrow(x) - n, "more row")))
    }
    invisible(x)
}

wrapped_notes <- function(notes) {
    strwrap(as.character(notes), exdent = 2)
}

# What no analysis of these data can tell, as notes.
data_caveats <- function(dynamics) {
    c(dynamics$covariates$notes, switch(dynamics$kind,
        pseudotime = "No cell was seen twice: this shows which genes vary
            together, not which drives which.",
        imaging = "Genes imaged in different embryos share only their trends.",
        velocity = ,
        unspliced = "This is only as good as the velocity or unspliced counts,
            and a gene that was not measured may drive both of a pair.",
        time = "A gene that was not measured may drive both of a pair."
    ))
}
