# AnnData's file format. rhdf5 reverses dimensions, so its cells x genes arrays
# arrive as genes x cells.
h5ad_container <- function(path) {
    need_package("rhdf5", "Reading an .h5ad file")
    with_file("read", path, {
        listing <- rhdf5::h5ls(path, recursive = 3, datasetinfo = FALSE)
        nodes <- sub("^/+", "", paste0(listing$group, "/", listing$name))
        if (!all(c("obs", "var") %in% nodes)) {
            refuse("file", "{.file {path}} is HDF5, but not AnnData.")
        }
        cells <- h5ad_frame(path, "obs")
        genes <- h5ad_frame(path, "var")
    })
    names <- list(attr(genes, "index"), attr(cells, "index"))
    if (anyDuplicated(names[[1]]) && !is.null(genes[["gene_ids"]])) {
        names[[1]] <- gene_symbols(genes[["gene_ids"]], names[[1]])
    }
    layers <- c(intersect("X", nodes), listing$name[listing$group == "/layers"])
    if (length(layers) == 0) {
        refuse("file", "{.file {path}} has neither X nor layers.")
    }
    read <- function(layer) {
        node <- if (layer == "X") "X" else paste0("layers/", layer)
        values <- with_file("read", path, {
            if (paste0(node, "/indptr") %in% nodes) {
                h5ad_sparse(path, node, lengths(names))
            } else {
                h5ad_dense(path, node, lengths(names))
            }
        })
        dimnames(values) <- names
        values
    }
    new_container(lazy_assays(layers, read), names[[2]], cells, genes)
}

h5_read <- function(path, node, ...) {
    rhdf5::h5read(path, node, ..., bit64conversion = "double")
}

# A list of columns, with the attribute `index`. Categories are stored with
# their codes since anndata 0.8, and in `__categories` before.
h5ad_frame <- function(path, node) {
    stored <- as.list(h5_read(path, node))
    is_column <- names(stored) != "__categories"
    columns <- Map(function(column, name) {
        if (!is.list(column)) {
            categories <- stored[["__categories"]][[name]]
            column <- list(values = column, categories = categories)
        }
        values <- as.vector(column[["codes"]] %||% column[["values"]])
        values[as.logical(as.vector(column[["mask"]]))] <- NA
        if (is.null(column[["categories"]])) {
            return(values)
        }
        # Codes of one byte arrive unsigned, so that -1 is past the end.
        codes <- as.integer(values)
        as.vector(column[["categories"]])[replace(codes, codes < 0, NA) + 1]
    }, stored[is_column], names(stored)[is_column])
    index <- rhdf5::h5readAttributes(path, node)[["_index"]] %||% "index"
    labels <- as.character(columns[[index]])
    Encoding(labels) <- "UTF-8"
    structure(columns[names(columns) != index], index = labels)
}

h5ad_dense <- function(path, node, shape) {
    blocks <- index_blocks(shape[2], 2^22 / shape[1])
    bind_blocks(lapply(blocks, function(cells) {
        size <- c(shape[1], length(cells))
        values <- h5_read(path, node, start = c(1, cells[1]), count = size)
        as_sparse(array(as.double(values), size))
    }))
}

h5ad_sparse <- function(path, node, shape) {
    about <- rhdf5::h5readAttributes(path, node)
    is_by_gene <- any(c("csc_matrix", "csc") %in% unlist(about))
    shape <- if (is_by_gene) rev(shape) else shape
    starts <- as.vector(h5_read(path, paste0(node, "/indptr")))
    size <- 2^22 * shape[2] / max(starts, 1)
    values <- bind_blocks(lapply(index_blocks(shape[2], size), function(lines) {
        bounds <- starts[c(lines, max(lines) + 1)]
        n <- max(bounds) - bounds[1]
        part <- function(name) {
            if (n == 0) {
                return(numeric())
            }
            node <- paste0(node, "/", name)
            as.double(h5_read(path, node, start = bounds[1] + 1, count = n))
        }
        Matrix::sparseMatrix(
            i = part("indices"), p = bounds - bounds[1], x = part("data"),
            dims = c(shape[1], length(lines)), index1 = FALSE
        )
    }))
    if (is_by_gene) transpose(values) else values
}
