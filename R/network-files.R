#' Write and read networks
#'
#' `write_network()` writes a network for people or for the next tool. The file
#' appears only once it is whole, so a failure leaves an older one as it was.
#'
#' | `format` | default for | what it holds |
#' |---|---|---|
#' | `"edges"` | `.tsv`, `.csv`, `.txt` | the table of `as.data.frame()` |
#' | `"rds"` | `.rds` | the whole network, with how it was made |
#' | `"graphml"` | `.graphml` | the graph, for Cytoscape or Gephi |
#' | `"beeline"` | `rankedEdges.csv` | `Gene1`, `Gene2`, `EdgeWeight` |
#' | `"genie3"` | | `regulatoryGene`, `targetGene`, `weight` |
#' | `"scenic"` | | `TF`, `Target`, `weight` |
#' | `"pyscenic"` | | `TF`, `target`, `importance` |
#' | `"decoupler"` | | `source`, `target`, `mor` |
#'
#' Tables list the best edge first. They are separated by tabs, or by commas if
#' the name ends in `.csv` (BEELINE's always by tabs), and compressed if it ends
#' in `.gz`. A gene name that a spreadsheet would run as a formula is written
#' after an apostrophe, which `read_network()` removes.
#'
#' A file name need not have an extension, but must not have one that belongs to
#' another kind of file. A write-protected file is never replaced. Nor is a file
#' that scribe has read as data, a list of genes or known edges since R was
#' started.
#'
#' @section What other tools are given:
#' * **BEELINE** ranks by absolute value, so if any score is negative, the same
#'   amount is added to all scores to bring the lowest to 0.
#' * **GENIE3 and SCENIC** get the positive scores, scaled so that each target's
#'   scores sum to 1, as GENIE3's do and SCENIC's cut-offs assume. Only the
#'   edges that are written share that sum, so a target's only edge weighs 1
#'   however weak it is. Give SCENIC the uncut network if you can.
#' * **pySCENIC** cuts by percentile, so it gets the positive scores unscaled.
#' * **decoupleR** gets the positive scores, made negative for repression. Every
#'   row counts as a target there, so [sparsify()] the network first.
#' * **GraphML** has every gene, as `name` for Cytoscape and `label` for Gephi.
#'   An edge whose score is not positive has `weight` 0, and Gephi leaves it
#'   out.
#'
#' @section Reading a network:
#' From an `.rds`, `read_network()` gives back exactly the network that was
#' written. From a table of edges, it gives back every edge with no loss of
#' digits. A table does not record the method, so [test_edges()] needs the
#' `.rds`.
#'
#' Nor can a table show genes that have no edge. So the regulators and targets
#' of a network that was cut, as by [sparsify()], are listed in a second file:
#' `edges.tsv.genes` for `edges.tsv`. Keep the two files together, and
#' [evaluate_network()] judges the table as it would the network. The second
#' file is ignored once the table has been changed.
#'
#' The other tables above can be read too, and so can the results of those
#' tools. A negative `weight`, `EdgeWeight` or `mor` is a repression, whose
#' score is its absolute value.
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
    check_plain_names(network_genes(network), "network")
    if (format == "graphml") {
        return(write_graphml(network, path))
    }
    is_csv <- file_type(path) == "csv" && format != "beeline"
    with_genes_file(network, path, function() {
        write_table(link_table(edge_table(network), format), path, is_csv)
    })
}

link_columns <- list(
    beeline = c("Gene1", "Gene2", "EdgeWeight"),
    genie3 = c("regulatoryGene", "targetGene", "weight"),
    scenic = c("TF", "Target", "weight"),
    pyscenic = c("TF", "target", "importance"),
    decoupler = c("source", "target", "mor")
)
network_formats <- c("edges", "rds", "graphml", names(link_columns))

network_file_format <- function(path, format) {
    if (dir.exists(path)) {
        refuse("file", "{.file {path}} is a folder.", i = "Name a file.")
    }
    if (grepl(block_file_pattern, basename(path))) {
        refuse(
            "file", "{.file {path}} belongs to a checkpoint.",
            i = "Choose another name."
        )
    }
    own <- list(rds = ".rds", graphml = c(".graphml", ".xml"))
    if (is.null(format)) {
        check_file_ending(
            path, c(table_endings, ".rds", ".graphml"), "a network"
        )
        is_ranked <- startsWith(tolower(basename(path)), "rankededges.")
        return(c(
            intersect(file_type(path), names(own)), if (is_ranked) "beeline",
            "edges"
        )[1])
    }
    check_choice(format, network_formats)
    check_file_ending(
        path, own[[format]] %||% table_endings, paste("the format", format)
    )
    format
}

link_table <- function(edges, format) {
    if (format == "edges") {
        return(edges)
    }
    if (format != "beeline") {
        edges <- edges[edges$score > 0, ]
    }
    score <- edges$score
    edges$score <- switch(format,
        beeline = score - min(0, score),
        pyscenic = score,
        # DoRothEA, too, takes an unknown sign for activation.
        decoupler = ifelse(edges$sign < 0, -score, score),
        score / stats::ave(score, edges$target, FUN = sum)
    )
    edges <- edges[order(-abs(edges$score)), c("regulator", "target", "score")]
    stats::setNames(edges, link_columns[[format]])
}

write_graphml <- function(network, path) {
    graph <- igraph::as.igraph(network)
    # Gephi would show genes as n0, n1 and so on.
    igraph::vertex_attr(graph, "label") <- igraph::vertex_attr(graph, "name")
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
    # A network may be read, refined and written back.
    allow_replacing(check_file(path))
    if (file_type(path) == "rds") {
        return(check_network(with_file("read", path, readRDS(path)), path))
    }
    if (file_type(path) == "graphml") {
        refuse(
            "file", "{.file {path}} is GraphML, which is for other tools.",
            i = "Give a table of edges or an {.file .rds}."
        )
    }
    table <- read_edge_table(path)
    score <- find_column(
        table, c("score", column_roles$weight, names(table)[3])
    )
    if (is.na(score) ||
        (nrow(table) > 0 && !are_mostly_values(table[[score]]))) {
        refuse(
            "file",
            "{.file {path}} is not a table of regulator, target and score.",
            i = "Give a table or an {.file .rds} from {.fn write_network}."
        )
    }
    signs <- table_signs(table)
    is_weight <- names(table)[score] %in% column_roles$weight
    names(table)[score] <- "score"
    columns <- table[setdiff(intersect(edge_columns, names(table)), "sign")]
    columns$in_prior <- plain_values(columns$in_prior)
    columns <- c(Map(as_numbers, columns, names(columns)), list(sign = signs))
    check_finite(columns$score, "score", "Remove the edges without a score.")
    if (is_weight) {
        columns$score <- abs(columns$score)
    }
    network_of_edges(
        table$regulator, table$target, columns, basename(path),
        read_genes_file(path, table)
    )
}
