# Slots are read as attributes, so objects of Seurat 4 and 5 are read alike,
# whichever version is installed, or none.

#' @export
as_container.Seurat <- function(x) {
    assays <- attr(x, "assays")
    cells <- attr(x, "meta.data")
    read <- function(name) {
        values <- seurat_values(assays[[name]], name)
        missing <- setdiff(rownames(cells), colnames(values))
        if (length(missing) > 0) {
            refuse(
                "mismatch",
                "The assay {.val {name}} lacks {.val {some(missing)}}.",
                i = "Run {.fn NormalizeData} on all cells, or name another
                {.arg assay}."
            )
        }
        if (identical(colnames(values), rownames(cells))) {
            return(values)
        }
        values[, rownames(cells), drop = FALSE]
    }
    new_container(
        lazy_assays(names(assays), read), rownames(cells),
        cells = c(as.list(cells), seurat_embeddings(x, rownames(cells))),
        genes = function(name) seurat_genes(assays[[name]]),
        main_assay = gene_assays(assays, attr(x, "active.assay")),
        count_assays = names(Filter(has_only_counts, assays))
    )
}

seurat_embeddings <- function(x, cells) {
    lapply(attr(x, "reductions"), function(reduction) {
        function() {
            places <- attr(reduction, "cell.embeddings")
            places[match(cells, rownames(places)), , drop = FALSE]
        }
    })
}

# The active assay may be of antibodies or peaks, or hold centred values.
gene_assays <- function(assays, active) {
    is_other <- has_pattern(active, "adt|hto|cite|antibod|protein|atac|peak") ||
        class(assays[[active]])[1] == "ChromatinAssay"
    others <- intersect(c("RNA", "SCT"), names(assays))
    if (is_other) c(others, active) else c(active, others)
}

# A data frame about the genes that seurat_values() gives.
seurat_genes <- function(assay) {
    layers <- seurat_layers(assay)
    if (length(layers) == 0) {
        return(attr(assay, "meta.features"))
    }
    map <- layer_map(assay, "features")
    rows <- match(layer_genes(assay, layers), rownames(map))
    lapply(attr(assay, "meta.data"), take_rows, rows)
}

# Seurat 4 starts with its counts as its data.
has_only_counts <- function(assay) {
    !any(startsWith(as.character(names(attr(assay, "layers"))), "data")) &&
        identical(attr(assay, "data"), attr(assay, "counts"))
}

# Seurat 5's layers of normalised values if there are any, and otherwise of
# counts. Each kind of feature, and each sample, may have its own.
seurat_layers <- function(assay) {
    layers <- as.character(names(attr(assay, "layers")))
    for (kind in c("data", "counts")) {
        parts <- grep(paste0("^", kind, "(\\.|$)"), layers, value = TRUE)
        of_genes <- grep("Gene Expression", parts, value = TRUE)
        if (length(parts) > 0) {
            return(Find(length, list(intersect(kind, parts), of_genes, parts)))
        }
    }
}

seurat_values <- function(assay, name) {
    layers <- seurat_layers(assay)
    if (length(layers) > 0) {
        return(join_layers(assay, layers))
    }
    for (kind in c("data", "counts")) {
        if (prod(dim(attr(assay, kind)) %||% 0) > 0) {
            return(attr(assay, kind))
        }
    }
    refuse(
        "argument", "The assay {.val {name}} has neither data nor counts.",
        i = "Name another {.arg assay}."
    )
}

# A layer of Seurat 5 has no names: two logical maps give its genes and cells.
layer_map <- function(assay, side) {
    asS3(unclass(attr(assay, side)), complete = FALSE)
}

layer_members <- function(part, assay, side) {
    map <- layer_map(assay, side)
    rownames(map)[map[, part]]
}

layer_genes <- function(assay, parts) {
    unique(unlist(lapply(parts, layer_members, assay, "features")))
}

# A gene that one part of a split layer lacks is 0 there.
join_layers <- function(assay, parts) {
    genes <- layer_genes(assay, parts)
    joined <- bind_blocks(lapply(parts, function(part) {
        rows <- match(layer_members(part, assay, "features"), genes)
        values <- as_sparse(attr(assay, "layers")[[part]])
        if (identical(rows, seq_along(genes))) {
            return(values)
        }
        Matrix::sparseMatrix(
            rows, seq_along(rows),
            x = 1, dims = c(length(genes), length(rows))
        ) %*% values
    }))
    cells <- unlist(lapply(parts, layer_members, assay, "cells"))
    dimnames(joined) <- list(genes, cells)
    joined
}
