#' Write and read networks
#'
#' `write_network()` writes a network for people or for the next tool. The file
#' appears only once it is whole, so a failure leaves an older one as it was.
#'
#' | `format` | default for | what it holds |
#' |---|---|---|
#' | `"edges"` | any other name | the table of `as.data.frame()` |
#' | `"rds"` | `.rds` | the whole network, with how it was made |
#' | `"graphml"` | `.graphml` | the graph, for Cytoscape or Gephi |
#' | `"beeline"` | `rankedEdges.csv` | `Gene1`, `Gene2`, `EdgeWeight` |
#' | `"genie3"` | | `regulatoryGene`, `targetGene`, `weight` |
#' | `"scenic"` | | `TF`, `Target`, `weight` |
#' | `"pyscenic"` | | `TF`, `target`, `importance` |
#'
#' Tables list the best edge first. They are separated by tabs, or by commas if
#' the name ends in `.csv` (BEELINE's always by tabs), and compressed if it ends
#' in `.gz`. A gene name that a spreadsheet would run as a formula is written
#' after an apostrophe, which `read_network()` removes.
#'
#' BEELINE ranks by absolute value, so if any score is negative all are raised
#' until none is. The last three formats keep the positive scores, scaled so
#' that each target's sum to 1, as SCENIC's cut-offs assume.
#'
#' `read_network()` gives back an `.rds` exactly, and from a table of edges
#' every edge with every digit. A table does not record the method, or genes
#' that have no edge, so [test_edges()] needs the `.rds`. It also reads the
#' other tables above, and so the results of other tools.
#'
#' @param network A [scribe_network].
#' @param path A string: the file.
#' @param format A string from the table above, or `NULL` to go by `path`.
#' @return `write_network()` returns `path`, invisibly. `read_network()` gives
#'   a [scribe_network].
#' @examples
#' network <- infer_network(simulate_neurogenesis(runs = 5)$dynamics)
#' path <- tempfile(fileext = ".tsv")
#' write_network(network, path)
#' read_network(path)
#' write_network(network, path, "scenic")
#' readLines(path, 3)
#' @export
write_network <- function(network, path, format = NULL) {
    check_network(network)
    format <- network_file_format(check_writable(path), format)
    if (format == "rds") {
        return(save_atomically(network, path))
    }
    if (any(grepl("[[:cntrl:]]", network_genes(network)))) {
        refuse(
            "genes",
            "{.arg network} has gene names with tabs, line breaks or other
            control characters.",
            i = "Rename them, or write an {.file .rds} file."
        )
    }
    if (format == "graphml") {
        return(write_graphml(network, path))
    }
    is_csv <- file_type(path) == "csv" && format != "beeline"
    write_table(link_table(edge_table(network), format), path, is_csv)
}

link_columns <- list(
    beeline = c("Gene1", "Gene2", "EdgeWeight"),
    genie3 = c("regulatoryGene", "targetGene", "weight"),
    scenic = c("TF", "Target", "weight"),
    pyscenic = c("TF", "target", "importance")
)
network_formats <- c("edges", "rds", "graphml", names(link_columns))

network_file_format <- function(path, format) {
    if (dir.exists(path)) {
        refuse("file", "{.file {path}} is a folder.", i = "Name a file.")
    }
    if (grepl("\\.(xlsx?|ods|bz2|xz|zip|(rds|graphml)\\.gz)$", tolower(path))) {
        refuse(
            "file", "Cannot write a file such as {.file {basename(path)}}.",
            i = "End its name in .tsv, .csv, .tsv.gz, .rds or .graphml."
        )
    }
    if (!is.null(format)) {
        return(check_choice(format, network_formats))
    }
    if (startsWith(tolower(basename(path)), "rankededges.")) {
        return("beeline")
    }
    c(intersect(file_type(path), c("rds", "graphml")), "edges")[1]
}

link_table <- function(edges, format) {
    if (format == "edges") {
        return(edges)
    }
    edges <- edges[c("regulator", "target", "score")]
    if (format == "beeline") {
        edges$score <- edges$score - min(0, edges$score)
    } else {
        edges <- edges[edges$score > 0, ]
        target <- match(edges$target, unique(edges$target))
        edges$score <- edges$score / rowsum(edges$score, target)[target]
        edges <- edges[order(-edges$score), ]
    }
    stats::setNames(edges, link_columns[[format]])
}

write_graphml <- function(network, path) {
    graph <- igraph::as.igraph(network)
    # Cytoscape cannot parse a missing number.
    igraph::edge_attr(graph) <- Filter(Negate(anyNA), igraph::edge_attr(graph))
    write_atomically(path, function(draft) {
        # On failure igraph keeps the file open, so its space must be freed.
        withCallingHandlers(
            igraph::write_graph(graph, draft, "graphml"),
            error = function(error) file.create(draft)
        )
        check_ending(draft, "</graphml>")
    })
}

#' @rdname write_network
#' @export
read_network <- function(path) {
    if (file_type(check_file(path)) == "rds") {
        return(check_network(with_file("read", path, readRDS(path)), path))
    }
    if (file_type(path) == "graphml") {
        refuse(
            "file", "{.file {path}} is GraphML, which is for other tools.",
            i = "Give a table of edges or an {.file .rds}."
        )
    }
    table <- read_edge_table(path)
    names(table) <- tolower(names(table))
    score <- match(
        TRUE,
        names(table) %in% c("score", "edgeweight", "weight", "importance"), 3
    )
    if (ncol(table) < 3 ||
        (nrow(table) > 0 && !are_mostly_values(table[[score]]))) {
        refuse(
            "file",
            "{.file {path}} is not a table of regulator, target and score.",
            i = "Give a table or an {.file .rds} from {.fn write_network}."
        )
    }
    names(table)[score] <- "score"
    ends <- lapply(table_edges(table)[c(1, 2)], as_typed)
    report_dates(unlist(ends, use.names = FALSE), basename(path))
    columns <- table[intersect(edge_columns, names(table))]
    columns <- Map(as_numbers, columns, names(columns))
    check_finite(columns$score, "score", "Remove the edges without a score.")
    network_of_edges(ends$regulator, ends$target, columns, basename(path))
}
