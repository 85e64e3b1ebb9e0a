#' Say how measurements relate in time
#'
#' Joins expression with one of `pseudotime`, `time` or `velocity`, giving the
#' object that [infer_network()] works on. A Monocle 2 object or a table of
#' live imaging carries its own timing.
#'
#' @section Pseudotime:
#' Cells are ordered along each lineage, and those on none are left out. Cells
#' with equal pseudotime are shuffled in a way that follows from the data, not
#' its order, so the result is repeatable and their order carries no signal. A
#' step that several lineages share counts once.
#'
#' @section Tracked runs:
#' A run is one cell or culture followed over time, with one measurement at
#' each time. Runs may differ in length. If times repeat and there is no `run`,
#' they are capture times of different cells, and are read as pseudotime.
#'
#' @section RNA velocity:
#' A gene that `velocity` lacks, or for which it is missing in every cell, can
#' be a regulator but not a target. A cell missing for every gene is left out.
#' Velocity is never transformed. Existing dynamics take a `velocity` too, such
#' as one from [estimate_velocity()].
#'
#' @section Live imaging:
#' `x` is a data frame with the columns `gene`, `time` and `value`, and
#' optionally `run`, `lineage` or `cell` (the first of these is used, unless
#' the argument `run` names another). Each gene may have its own time points.
#' Within a run, genes are interpolated linearly over the span that they all
#' cover, at the median gene's spacing. A run that lacks a gene, or has no such
#' span, is left out with a message. Values are not transformed.
#'
#' With a `tree`, the column `cell` names cells of that tree, and each path from
#' its root to a measured leaf is a run, named for the leaf. [infer_windows()]
#' then gives a network for each lineage and window of time.
#'
#' @section Monocle 2:
#' A `CellDataSet` must have been through `orderCells()`; monocle itself need
#' not be installed. Each path of states from the root to a leaf is a lineage.
#' Genes are named by `gene_short_name`, with the ID added where a name
#' repeats. Counts and FPKM are divided by `Size_Factor` and logged; values of
#' a Gaussian family are left alone.
#'
#' @param x Expression, genes x cells: a numeric matrix, any `Matrix`, or a
#'   data frame (whose first column may hold the gene names). Unnamed genes are
#'   called `gene1`, `gene2` and so on. Or a Monocle 2 `CellDataSet`, or a long
#'   table of live imaging.
#' @param pseudotime A numeric vector with a value for each cell, or a cells x
#'   lineages matrix or data frame. `NA` marks a cell that is off a lineage.
#' @param time A numeric, date or time vector with a value for each cell.
#' @param run A vector that says which run each cell belongs to.
#' @param velocity Rates of change, genes x cells, of the same classes as `x`.
#' @param transform A string. `"auto"` takes non-negative whole numbers for raw
#'   counts: it divides each cell by its total over the median total (given at
#'   least 100 genes), then takes `log(1 + x)`. Other values are left alone, as
#'   all are with `"none"`.
#' @param tree The cell lineage of live imaging: a data frame of parent and
#'   child, or a directed igraph.
#' @param ... Passed between methods.
#' @return A [scribe_dynamics] object. Cells and genes are matched by name
#'   where both sides have names, and otherwise by position.
#' @examples
#' x <- matrix(rnorm(300), 3, dimnames = list(c("Gata1", "Klf1", "Spi1"), NULL))
#' as_dynamics(x, pseudotime = runif(100))
#' as_dynamics(x, time = c(1:60, 1:40), run = rep(c("a", "b"), c(60, 40)))
#' as_dynamics(x, velocity = -x + rnorm(300))
#'
#' imaging <- data.frame(
#'     gene = rep(c("end-1", "elt-2"), each = 30),
#'     time = c(1:30, 1:30 + 0.4),
#'     value = rnorm(60)
#' )
#' as_dynamics(imaging)
#' @export
as_dynamics <- function(x, ...) {
    # Dispatch on an S4 object would load its package, which may be absent.
    UseMethod("as_dynamics", if (isS4(x)) class_stand_in(x) else x)
}

class_stand_in <- function(x) {
    classes <- as.vector(class(x))
    if (is.null(utils::getS3method("as_dynamics", classes, optional = TRUE))) {
        classes <- .class2(x)
    }
    structure(list(), class = classes)
}

#' @rdname as_dynamics
#' @export
as_dynamics.default <- function(x, pseudotime = NULL, time = NULL, run = NULL,
                                velocity = NULL, transform = "auto",
                                tree = NULL, ...) {
    check_no_dots(...)
    check_choice(transform, c("auto", "none"))
    n_timings <- sum(!is.null(pseudotime), !is.null(time), !is.null(velocity))
    if (is_imaging_table(x) && n_timings == 0) {
        return(imaging_dynamics(x, run, tree))
    }
    if (!is.null(tree)) {
        refuse(
            "argument", "{.arg tree} goes with a table of live imaging.",
            i = "Give {.arg x} the columns gene, time, value and cell."
        )
    }
    expression <- as_cells_by_genes(x, "x")
    check_finite_genes(expression, "x")
    if (n_timings != 1) {
        refuse(
            "argument",
            "Give exactly one of {.arg pseudotime}, {.arg time} and
            {.arg velocity}.",
            i = "For an expression matrix, call for example
            {.code as_dynamics(x, pseudotime = pt)}."
        )
    }
    if (!is.null(run) && is.null(time)) {
        refuse(
            "argument", "{.arg run} goes with {.arg time}.",
            i = "For several lineages, give {.arg pseudotime} a column each."
        )
    }
    scaling <- list(log = transform == "auto" && are_counts(expression))
    if (!is.null(pseudotime)) {
        pseudotime_dynamics(expression, pseudotime, scaling)
    } else if (!is.null(time)) {
        tracked_dynamics(expression, time, run, scaling)
    } else {
        velocity_dynamics(expression, velocity, scaling)
    }
}

#' @rdname as_dynamics
#' @export
as_dynamics.scribe_dynamics <- function(x, velocity = NULL, ...) {
    check_no_dots(...)
    if (is.null(velocity)) {
        return(x)
    }
    moving <- velocity_dynamics(x$expression, velocity, list(log = FALSE))
    # The last note says how values were transformed, which `x` knows.
    moving$notes <- c(utils::head(moving$notes, -1), x$notes)
    moving
}
