network_heading <- function(network) {
    size <- sprintf(
        "<scribe_network> %s x %s, %s",
        count_of(network_dim(network)[1], "regulator"),
        count_of(network_dim(network)[2], "target"),
        count_of(sum(!is.na(network$score)), "edge")
    )
    steps <- function(first) {
        cut <- sprintf(
            "the top %d of each target", as.integer(network[["top"]])
        )
        paste(c(first, cut, network$refinements), collapse = ", then ")
    }
    data <- network$data
    if (is.null(data)) {
        return(c(size, steps(paste("Read from", network$source))))
    }
    paths <- if (length(data$paths) > 0) {
        paste(" in", count_of(length(data$paths), path_noun(data)))
    }
    c(
        size,
        paste0(
            "From ", kind_in_words(data$kind), ": ",
            count_of(data$cells, "cell"), paths
        ),
        steps(format_method(network$method, network$settings))
    )
}

#' @rdname scribe_network
#' @export
print.scribe_network <- function(x, n = 10, ...) {
    edges <- edge_table(x, check_whole(n, 0))
    writeLines(network_heading(x))
    if (nrow(edges) > 0) {
        print(edges, digits = 3)
    }
    invisible(x)
}

# How a network shows in a column of a data frame.
#' @export
toString.scribe_network <- function(x, ...) {
    "<network>"
}

#' @rdname scribe_network
#' @export
summary.scribe_network <- function(object, ...) {
    scores <- check_network(object)$score
    edges <- network_entries(object)
    outgoing <- numeric(network_dim(object)[1])
    names(outgoing) <- network_dimnames(object)[[1]]
    outgoing[sort(unique(edges$row))] <- rowsum(pmax(edges$score, 0), edges$row)
    structure(
        list(
            heading = network_heading(object),
            scores = stats::quantile(
                scores, c(0, 0.5, 0.9, 0.99, 1),
                na.rm = TRUE
            ),
            delays = c(table(object$delay[!is.na(scores)])),
            regulators = sort(outgoing, decreasing = TRUE)
        ),
        class = "summary.scribe_network"
    )
}

#' @export
print.summary.scribe_network <- function(x, ...) {
    writeLines(x$heading)
    sections <- list(
        "Scores:" = x$scores,
        "Edges at each delay:" = x$delays,
        "Strongest regulators, by summed positive score:" =
            utils::head(x$regulators)
    )
    for (title in names(sections)[lengths(sections) > 0]) {
        writeLines(c("", title))
        print(zapsmall(sections[[title]], 4), digits = 3)
    }
    invisible(x)
}
