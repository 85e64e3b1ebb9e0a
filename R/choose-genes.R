#' Choose genes that change
#'
#' Use these to choose a short list of `targets` for [infer_network()].
#' `trend_genes()` ranks genes by how much they vary along time or pseudotime.
#' It fits each gene a curve for each lineage, or one curve for all tracked
#' runs. `branch_genes()` ranks genes by how far their curves differ between
#' lineages.
#'
#' A curve is a constant plus five cosine waves, `cos(j * pi * r)` for `j` from
#' 1 to 5, where `r` is the rank of a cell's time, scaled from 0 to 1. The test
#' is the F test of a linear model, in which a cell on several lineages counts
#' once. Pseudotime is estimated from these same genes, and tracked cells are
#' not independent, so the p-values are too small: use them only to rank.
#'
#' @inheritParams infer_network
#' @param lineages A character vector: the lineages to compare, as printing
#'   `data` names them. `NULL` compares all, of which there may be up to 100.
#' @return A data frame with a row for each gene, best first: `gene`, the share
#'   of its variance that is `explained`, the F `statistic`, `p_value` and
#'   Benjamini-Hochberg `q_value`.
#' @examples
#' time <- runif(200)
#' is_left <- runif(200) < 0.5
#' x <- rbind(rising = time, parting = time * is_left, flat = 0)
#' x <- x + rnorm(600, sd = 0.2)
#' lineages <- cbind(left = time, right = time)
#' lineages[cbind(1:200, 1 + is_left)] <- NA
#' dynamics <- as_dynamics(x, pseudotime = lineages)
#' trend_genes(dynamics)
#' branch_genes(dynamics)
#' @export
trend_genes <- function(data) {
    dynamics <- as_dynamics(data)
    paths <- pool_runs(timed_paths(dynamics, "A trend"), dynamics)
    curves <- lineage_curves(paths, ncol(dynamics))
    constant <- Reduce(`+`, curves)[, 1, drop = FALSE]
    compare_curves(dynamics, constant, do.call(cbind, curves))
}

#' @rdname trend_genes
#' @export
branch_genes <- function(data, lineages = NULL) {
    dynamics <- as_dynamics(data)
    paths <- timed_paths(dynamics, "A branch")
    if (!is.null(lineages)) {
        named <- vapply(lineages, check_choice, "", names(paths), "lineages")
        paths <- paths[unique(named)]
    }
    if (length(paths) < 2) {
        refuse(
            "too_few", "There must be two lineages to compare.",
            i = "Give {.fn as_dynamics} a column of {.arg pseudotime} for each."
        )
    }
    curves <- lineage_curves(paths, ncol(dynamics))
    compare_curves(dynamics, Reduce(`+`, curves), do.call(cbind, curves))
}

# For each path, cells x waves: 0 off it, and shared out where paths overlap.
lineage_curves <- function(paths, n_cells) {
    if (length(paths) > 100) {
        refuse(
            "too_large",
            "There are {length(paths)} lineages; the limit is 100.",
            i = "Keep the main ones."
        )
    }
    field <- function(name) unlist(lapply(paths, `[[`, name), use.names = FALSE)
    progress <- stats::ecdf(field("times"))
    n_paths <- tabulate(field("cells"), n_cells)
    lapply(paths, function(path) {
        waves <- matrix(0, n_cells, 6)
        waves[path$cells, ] <- cos(outer(pi * progress(path$times), 0:5)) /
            n_paths[path$cells]
        waves
    })
}

# The F test of each gene between nested designs, whose first column is 1 in the
# cells that take part.
compare_curves <- function(dynamics, null, full) {
    cells <- which(null[, 1] > 0.5)
    null <- orthonormal_basis(null[cells, , drop = FALSE])
    added <- orthonormal_basis(project_out(full[cells, , drop = FALSE], null))
    freedom <- length(cells) - ncol(null) - ncol(added)
    if (freedom < 1 || ncol(added) == 0) {
        refuse(
            "too_few", "{.arg data} has too few cells that tell curves apart.",
            i = "Add cells, on lineages that share some span of time."
        )
    }
    run <- new_run(1, "Fitting curves")
    blocks <- index_blocks(nrow(dynamics), 2^21 / length(cells))
    shares <- do.call(rbind, Map(function(genes, run) {
        values <- standard_genes(dynamics, genes, cells)
        share <- function(basis) {
            colSums(cross_product(basis, values, run)^2) / length(cells)
        }
        cbind(share(null), share(added))
    }, blocks, split_run(run, lengths(blocks))))
    left <- pmax(1 - rowSums(shares), 1e-12)
    statistic <- (shares[, 2] / ncol(added)) / (left / freedom)
    p_value <- stats::pf(statistic, ncol(added), freedom, lower.tail = FALSE)
    genes <- data.frame(
        gene = gene_names(dynamics), explained = shares[, 2], statistic,
        p_value, q_value = stats::p.adjust(p_value, "BH")
    )
    without_row_names(genes[order(-statistic, name_ranks(genes$gene)), ])
}
