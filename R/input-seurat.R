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
        cells = as.list(cells), main_assay = attr(x, "active.assay"),
        raw_assays = names(Filter(has_only_counts, assays))
    )
}

# Seurat 4 starts with its counts as its data.
has_only_counts <- function(assay) {
    !any(startsWith(as.character(names(attr(assay, "layers"))), "data")) &&
        identical(attr(assay, "data"), attr(assay, "counts"))
}

# Normalised values if there are any, and otherwise counts.
seurat_values <- function(assay, name) {
    layers <- attr(assay, "layers")
    for (kind in c("data", "counts")) {
        parts <- grep(paste0("^", kind, "(\\.|$)"), names(layers), value = TRUE)
        if (length(parts) > 0) {
            whole <- intersect(paste0(kind, c("", ".Gene Expression")), parts)
            return(join_layers(assay, if (length(whole)) whole[1] else parts))
        }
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
# A gene that one part of a split layer lacks is 0 there.
join_layers <- function(assay, parts) {
    members <- function(map, part) {
        map <- asS3(unclass(attr(assay, map)), complete = FALSE)
        rownames(map)[map[, part]]
    }
    genes <- unique(unlist(lapply(parts, members, map = "features")))
    joined <- bind_blocks(lapply(parts, function(part) {
        rows <- match(members("features", part), genes)
        values <- as_sparse(attr(assay, "layers")[[part]])
        if (identical(rows, seq_along(genes))) {
            return(values)
        }
        Matrix::sparseMatrix(
            rows, seq_along(rows),
            x = 1, dims = c(length(genes), length(rows))
        ) %*% values
    }))
    cells <- unlist(lapply(parts, members, map = "cells"))
    dimnames(joined) <- list(genes, cells)
    joined
}
