# What every source of data is first reduced to. To add one, write a method of
# as_container() in a file of its own.
#
# `assays` names functions that each give a genes x cells matrix, so that only
# the ones in use are read. `cells` and `genes` are lists of columns about them.
# `lineages` is a function that gives the pseudotime of the source's own
# trajectory, if it has one, which stands in for its `own_columns`. `label` is
# what messages call the source.
new_container <- function(assays, cell_names, cells = list(), genes = list(),
                          lineages = NULL, main_assay = NULL, is_raw = NULL,
                          raw_assays = c("counts", "tpm", "cpm", "fpkm"),
                          advice = NULL, label = "x") {
    defaults <- list(
        notes = character(), own_columns = c("Pseudotime", "pseudotime")
    )
    parts <- mget(names(formals()))
    structure(c(parts, defaults), class = "scribe_container")
}

as_container <- function(x) {
    UseMethod("as_container", class_stand_in(x, "as_container"))
}

#' @export
as_container.scribe_container <- function(x) {
    x
}

#' @export
as_container.default <- function(x) {
    new_container(list(function() x), colnames(x))
}

# Dispatch on an S4 object loads its package, which a method may not need.
class_stand_in <- function(x, generic) {
    if (!isS4(x)) {
        return(x)
    }
    classes <- as.vector(class(x))
    home <- attr(class(x), "package")
    method <- utils::getS3method(generic, classes, TRUE, envir = topenv())
    if (is.null(method) && generic == "as_container") {
        if (!methods::isClass(classes)) {
            need_package(home, paste("Reading a", classes))
        }
        classes <- .class2(x)
    }
    structure(list(), class = classes)
}

lazy_assays <- function(names, read) {
    lapply(stats::setNames(nm = names), function(name) function() read(name))
}

keep_cells <- function(container, is_kept, reason) {
    if (all(is_kept)) {
        return(container)
    }
    rows <- function(values) {
        if (is.null(dim(values))) {
            return(values[is_kept])
        }
        values[is_kept, , drop = FALSE]
    }
    container$assays <- lapply(container$assays, function(read) {
        function() read()[, is_kept, drop = FALSE]
    })
    lineages <- container$lineages
    if (!is.null(lineages)) {
        container$lineages <- function() rows(lineages())
    }
    container$cells <- lapply(container$cells, rows)
    container$cell_names <- container$cell_names[is_kept]
    container$notes <- c(
        container$notes,
        paste("Left out", count_of(sum(!is_kept), "cell"), reason)
    )
    container
}

# Velocity is fitted to smoothed spliced counts, so it is paired with those.
choose_assay <- function(container, assay, has_velocity) {
    offered <- setdiff(names(container$assays), "")
    if (!is.null(assay) && length(offered) == 0) {
        refuse(
            "argument", "{.arg {container$label}} has no named assays.",
            i = "Leave out {.arg assay}."
        )
    }
    if (!is.null(assay)) {
        return(check_choice(assay, offered))
    }
    preferred <- c(
        if (has_velocity) c("Ms", "M_s"), container$main_assay,
        "logcounts", "X", "normcounts", "counts"
    )
    offered <- setdiff(offered, velocity_assays)
    if (length(offered) > 1 && !any(preferred %in% offered)) {
        refuse(
            "argument",
            "{.arg {container$label}} has several assays: {.val {offered}}.",
            i = "Say which holds expression with {.arg assay}."
        )
    }
    if (length(offered) > 0) {
        return(c(intersect(preferred, offered), offered)[1])
    }
    match(FALSE, rlang::names2(container$assays) %in% velocity_assays, 1)
}

# As cells x genes, under the names that users know the genes by.
container_values <- function(container, assay) {
    values <- as_cells_by_genes(container$assays[[assay]](), container$label)
    symbols <- container$genes[["gene_short_name"]]
    if (length(symbols) == ncol(values)) {
        colnames(values) <- gene_symbols(colnames(values), symbols)
    }
    values
}

gene_symbols <- function(ids, symbols) {
    symbols <- as.character(symbols)
    symbols <- ifelse(symbols %in% c(NA, "", "-"), ids, symbols)
    repeats <- symbols %in% symbols[duplicated(symbols)]
    ifelse(repeats, paste(symbols, ids, sep = "_"), symbols)
}

# Whether to take logs, and each cell's size where the container knows it.
container_scaling <- function(container, assay, expression) {
    values <- stored_values(expression)
    # Some aligners give fractional counts. No log scale reaches 50.
    is_raw <- container$is_raw %||% (are_counts(expression) ||
        (tolower(assay) %in% tolower(container$raw_assays) &&
            max(0, values) > 50))
    sizes <- container$cells[["Size_Factor"]] %||%
        container$cells[["sizeFactor"]]
    list(
        log = is_raw && min(0, values) == 0,
        sizes = if (are_within(sizes, .Machine$double.xmin, Inf)) sizes
    )
}
