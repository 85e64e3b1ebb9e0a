#' Say how measurements relate in time
#'
#' Prepares your data for [infer_network()], which needs a way to tell earlier
#' from later. Give expression together with a `pseudotime`, `time`, `velocity`
#' or `unspliced` counts. The result is called *dynamics* in these pages.
#'
#' A Bioconductor, Monocle or Seurat object (a *container*) carries its own
#' timing: see [scribe_containers]. For files, use [read_dynamics()].
#'
#' @section Pseudotime:
#' Cells are ordered along each lineage, and those on no lineage are left out.
#' Cells with equal pseudotime are shuffled, so that their order carries no
#' signal. The shuffle depends on the values, and not on the order in which you
#' gave the cells, so the result is repeatable. A step from one cell to the next
#' counts once, even if several lineages share it.
#'
#' If `pseudotime` is a table, columns that are not lineages are ignored: text,
#' known metadata, and whole numbers such as an index or cluster when another
#' column has fractions. If it is still unclear which columns are lineages, the
#' table is refused.
#'
#' @section Branches:
#' Palantir, CellRank and tradeSeq give every cell a time, and use separate
#' columns to say which lineages it is on. In a container, those columns are
#' used automatically; otherwise give them as `branches`. They may hold:
#' * **Masks.** A cell is on each lineage whose mask is `TRUE`.
#' * **Weights.** A cell is on each lineage that has at least a tenth of the
#'   cell's largest weight.
#' * **Fate probabilities**, which sum to 1 in each cell. A cell is on a lineage
#'   if that fate is at least half as likely as the cell's likeliest fate, or at
#'   least half as likely as it is in the earliest tenth of the cells. So cells
#'   before a branch point are on every lineage, and a cell leaves a lineage as
#'   that fate becomes unlikely.
#'
#' @section Tracked runs:
#' A run is one cell or culture followed over time, with one measurement at
#' each time. Runs may differ in length.
#'
#' Two cases are read as capture times of different cells, and so as pseudotime:
#' * times repeat, and there is no `run`;
#' * each run has many cells at one time, as a donor or a well does. `run` then
#'   becomes a covariate.
#'
#' If the times look like those of several wells imaged in turn, you must give
#' `run`, or the data are refused.
#'
#' @section Unspliced counts:
#' With `unspliced`, `x` holds the spliced counts. Give a `pseudotime` too if
#' you have one, as the two together are the best evidence. Spliced and
#' unspliced counts are each divided by their own sequencing depth and logged,
#' and stay sparse. A gene that is missing from `unspliced` is taken to have no
#' unspliced counts. Tracked runs make no use of unspliced counts.
#'
#' The default method, [method_linear()] and [method_additive()] use these
#' counts directly. The other methods, and plots such as
#' [plot_response()], use the first that is available of: a velocity
#' that came with the data, the pseudotime, and a velocity from
#' [estimate_velocity()]. To make them use the estimated velocity in any case,
#' call `as_dynamics(dynamics, velocity = "unspliced")`.
#'
#' @section RNA velocity:
#' A gene that `velocity` lacks, or whose velocity is missing in every cell, can
#' be a regulator but not a target. A cell whose velocity is missing for every
#' gene is left out. Velocity is never transformed. You can also add a
#' `velocity` to existing dynamics, such as one from [estimate_velocity()].
#'
#' @section The scale of the values:
#' The scale of the values is recognised automatically, and printing the result
#' says what was done. If that is wrong for your data, set `transform`.
#'
#' | values | how they are recognised | what is done |
#' |---|---|---|
#' | counts, also estimated ones | most are whole | divided by depth, logged |
#' | FPKM, TPM, normalised counts | a long tail; genes often pass 25 | logged |
#' | z-scores | centred on 0, or of variance 1 | nothing |
#' | logs, and anything else | | nothing |
#'
#' The log is `log(1 + x)`. Values that look like FPKM, TPM or normalised counts
#' have two exceptions. They are read as counts if cells differ in depth by over
#' 25%, as they do after a correction for ambient RNA. And they are left alone
#' if they come with a velocity, since the velocity is in the same unit.
#'
#' A cell's total count reflects biology as well as sequencing depth. So depth
#' is estimated as the part of the total on which separate groups of genes
#' agree. In a whole transcriptome that is nearly all of the total. Where cells
#' do not differ in depth, or there are under five genes, counts are only
#' logged. With 80 genes or more and a well-measured depth, the default method
#' and [test_edges()] also treat depth as a covariate.
#'
#' @section Covariates:
#' A batch, a donor or the cell cycle moves many genes together, which looks
#' like regulation. Give them as `covariates`, and every method and
#' [test_edges()] allow for them. A container's columns of this kind are used
#' automatically; see [scribe_containers]. Printing names the covariates in use.
#'
#' A covariate's effect is measured among cells of about the same time, so
#' removing it cannot erase a trend over time. A covariate that varies only with
#' time, such as one batch for each day, cannot be told from time and is not
#' removed. Text, factors, and columns with names such as `batch` or `donor` are
#' read as groups; other numeric columns have a straight-line effect. There may
#' be 500 groups and numeric columns in all, and at most one for every two
#' cells.
#'
#' @section Live imaging:
#' `x` is a data frame with the columns `gene`, `time` and `value`. A further
#' column may name the runs: the first present of `run`, `lineage` and `cell` is
#' used, unless the argument `run` names another.
#'
#' Each gene may have its own time points. Within a run, genes are interpolated
#' linearly onto shared time points. These cover the span in which all genes
#' were measured, at the median of the genes' spacings. A run that lacks a gene,
#' or has no such span, is left out with a message. Values are not transformed.
#'
#' With a `tree`, the column `cell` names cells of that tree, and each path from
#' its root to a measured leaf is a run, named for the leaf. [infer_windows()]
#' then gives a network for each lineage and window of time.
#'
#' @param x Expression, genes x cells: a numeric matrix, any `Matrix`, or a
#'   data frame, which may have columns of names and annotation too. Unnamed
#'   genes are called `gene1`, `gene2` and so on. A `DelayedMatrix` is read
#'   block by block into a sparse matrix. Or a container, or a long table of
#'   live imaging.
#' @param pseudotime A numeric vector with a value for each cell, a cells x
#'   lineages matrix or data frame, or slingshot's result. `NA` or `Inf` marks a
#'   cell that is off a lineage.
#' @param time A numeric, date or time vector with a value for each cell.
#' @param run A vector that says which run each cell belongs to.
#' @param velocity Rates of change, genes x cells, of the same classes as `x`.
#' @param unspliced Unspliced counts, genes x cells, of the same classes as `x`,
#'   or the name of an assay. `NULL` takes a container's own, and `FALSE` none.
#'   They can also be added to existing dynamics that have a pseudotime.
#' @param transform A string. `"auto"` goes by the scale of the values.
#'   `"counts"` divides by depth and logs, and `"log1p"` only logs. `"none"`
#'   leaves all values alone, and also stops the default method from treating
#'   any zero as a dropout.
#' @param branches Masks, weights or probabilities as a cells x lineages matrix
#'   or data frame, or the names of a container's columns. `NULL` takes the
#'   container's own, and `FALSE` none.
#' @param lineage A character vector: keep only these lineages or runs, by the
#'   names that printing shows. This also works on existing dynamics.
#' @param covariates A data frame with a row for each cell, one vector of labels
#'   or numbers, or the names of a container's columns. `NULL` takes the
#'   container's own, and `FALSE` none. They can also be added to existing
#'   dynamics.
#' @param tree The cell lineage of live imaging: a data frame of parent and
#'   child, or a directed igraph.
#' @param assay A string: the assay or layer of a container that holds
#'   expression. With a container, `pseudotime`, `time` and `run` may likewise
#'   name its columns, and `velocity` an assay.
#' @param ... Passed between methods.
#' @return A [scribe_dynamics] object. [scribe_names] says which rows are taken
#'   for genes, and how genes and cells are matched.
#' @examples
#' x <- matrix(rnorm(300), 3, dimnames = list(c("Gata1", "Klf1", "Spi1"), NULL))
#' as_dynamics(x, pseudotime = runif(100))
#' as_dynamics(x, time = c(1:60, 1:40), run = rep(c("a", "b"), c(60, 40)))
#' as_dynamics(x, velocity = -x + rnorm(300))
#' as_dynamics(x, runif(100), covariates = data.frame(donor = rep(1:4, 25)))
#'
#' fate <- c(rep(0.5, 40), rep(c(0.95, 0.05), 30))
#' fates <- cbind(Ery = fate, Mono = 1 - fate)
#' branched <- as_dynamics(x, pseudotime = 1:100, branches = fates)
#' as_dynamics(branched, lineage = "Ery")
#'
#' imaging <- data.frame(
#'     gene = rep(c("end-1", "elt-2"), each = 30),
#'     time = c(1:30, 1:30 + 0.4),
#'     value = rnorm(60)
#' )
#' as_dynamics(imaging)
#' @export
as_dynamics <- function(x, ...) {
    UseMethod("as_dynamics", class_stand_in(x, "as_dynamics"))
}

#' @rdname as_dynamics
#' @export
as_dynamics.default <- function(x, pseudotime = NULL, time = NULL, run = NULL,
                                velocity = NULL, transform = "auto",
                                tree = NULL, assay = NULL, covariates = NULL,
                                branches = NULL, lineage = NULL,
                                unspliced = NULL, ...) {
    check_no_dots(...)
    check_choice(transform, transforms)
    timing <- list(pseudotime = pseudotime, time = time, velocity = velocity)
    timing <- Filter(Negate(is.null), timing)
    if (!isS4(x) && is_imaging_table(x) && length(timing) == 0) {
        check_no_covariates(covariates)
        return(keep_lineages(imaging_dynamics(x, run, tree), lineage))
    }
    if (!is.null(tree)) {
        refuse(
            "argument", "{.arg tree} goes with a table of live imaging.",
            i = "Give {.arg x} the columns gene, time, value and cell."
        )
    }
    if (length(timing) > 1) {
        refuse_timing_count()
    }
    about <- list(
        run = run, branches = branches, covariates = covariates,
        unspliced = unspliced
    )
    container <- if (!isS4(x) && is.data.frame(x)) {
        frame_container(x, named = column_arguments(c(timing, about)))
    } else {
        as_container(x)
    }
    keep_lineages(
        container_dynamics(container, timing, about, assay, transform), lineage
    )
}

#' @rdname as_dynamics
#' @export
as_dynamics.scribe_dynamics <- function(x, velocity = NULL, covariates = NULL,
                                        lineage = NULL, unspliced = NULL, ...) {
    do.call(check_no_dots, Filter(Negate(is.null), list(...)))
    lapply(dynamics_layers(x), readable)
    if (!is.null(covariates)) {
        columns <- covariate_argument(dynamics_container(x), covariates)
        is_listed <- listed_cells(list(covariates = columns), colnames(x))
        x <- with_covariates(
            subset_cells(x, which(rep_len(is_listed, ncol(x)))),
            covariate_table(lapply(columns, `[`, is_listed))
        )
    }
    if (isFALSE(unspliced) && is_timed(x)) {
        x[c("unspliced", "own_velocity", "smoothed")] <- NULL
    } else if (!is.null(unspliced)) {
        x <- with_layer(x, unspliced, "unspliced", function(x, counts) {
            with_unspliced(x, counts, "none", is_guess = TRUE)
        })
    }
    x <- keep_lineages(x, lineage)
    if (identical(velocity, "unspliced")) {
        return(spliced_rates(x, gene_names(x), getOption("scribe.threads", 2)))
    }
    if (is.null(velocity)) {
        return(x)
    }
    with_layer(x, velocity, "velocity", function(x, rates) {
        with_rates(x, x$expression, rates)
    })
}

dynamics_container <- function(dynamics) {
    container <- new_container(list(), colnames(dynamics))
    container$shape <- dim(dynamics)
    container
}

# Calls `add` with the cells that another layer lists, and that layer.
with_layer <- function(x, value, arg, add) {
    layer <- layer_argument(
        dynamics_container(x), value, arg,
        list(values = x$expression, aliases = x$aliases)
    )
    is_listed <- listed_cells(stats::setNames(list(layer), arg), colnames(x))
    add(subset_cells(x, which(rep_len(is_listed, ncol(x)))), layer[[1]])
}
