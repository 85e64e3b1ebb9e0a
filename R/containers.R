#' What is read from each container
#'
#' A *container* is an object that holds expression together with information on
#' the cells. Give any of those below directly to [as_dynamics()],
#' [infer_network()] or the plots, or read it from a file with
#' [read_dynamics()]. This page says which of its parts are used, and how to
#' choose others.
#'
#' * **`SingleCellExperiment`, `SummarizedExperiment`.** Expression is the assay
#'   `logcounts`, or else `normcounts`, `counts` or the only one.
#' * **Monocle 2.** After `orderCells()`, each path of states from the root to a
#'   leaf is a lineage.
#' * **monocle3.** After `order_cells()`, each route from a root to a leaf of
#'   the principal graph is a lineage. Roots that touch are one root.
#' * **Seurat 4 and 5.** Expression is the active assay's `data`, or else its
#'   `counts`. Split layers are joined. If the active assay is of antibodies or
#'   peaks, `RNA` is taken.
#' * **`.h5ad`, `.loom`.** Expression is the main matrix, `X`. Layers and `raw`
#'   count as assays, and the columns about cells come from `obs` and `obsm`. A
#'   column that cannot be read matters only if you ask for it.
#' * **velocyto.R's list.** Expression is `current`, and velocity `deltaE`.
#'
#' If the expression assay holds z-scores, another is taken where there is one,
#' such as `raw` or `counts`. Monocle, Seurat and slingshot need not be
#' installed.
#'
#' @section Timing:
#' Unless you give the timing yourself, the first of these that is present is
#' taken:
#' 1. An assay `velocity`, `velocity_S` or `velocity_T`. It is paired with the
#'    smoothed counts that it was fitted to: `Ms`, `M_s` or `M_t`. Genes that
#'    scVelo or dynamo marks as not fitted can be regulators only.
#' 2. Monocle's trajectory.
#' 3. A column with "pseudotime" or "latent_time" in its name. Columns whose
#'    names differ only in a final number, as slingshot's do, are read as
#'    lineages. So are columns such as `pseudotime_ery` and `pseudotime_mono`,
#'    if each leaves out a different set of cells. If slingshot was run twice,
#'    its last result is read.
#' 4. A column `time`, with `run` if there is one.
#'
#' Whenever there was a choice, a message says what was taken. If the candidates
#' are of one kind, such as two pseudotimes, an error lists them instead. To
#' choose, give names, as in
#' `as_dynamics(x, pseudotime = "dpt_pseudotime", assay = "counts")`.
#'
#' @section Unspliced counts:
#' An assay `unspliced` or `nascent` is used automatically, and expression is
#' then the assay `spliced` or `mature`. If there is a pseudotime, it gives the
#' timing. Of scVelo's pseudotimes, `latent_time` is preferred.
#'
#' The container may hold a velocity as well. The default method gives that
#' velocity 15% of the weight, but ignores it if it was computed by smoothing
#' the same counts, which an assay `Ms` shows. Other methods and the plots use
#' the velocity in either case. To use the velocity alone, name it in
#' `velocity`, or give `unspliced = FALSE`.
#'
#' @section Branches:
#' A pseudotime is split into lineages, as [as_dynamics()] describes, by the
#' first of these that is present. If the pseudotime is `palantir_pseudotime`,
#' Palantir's columns are tried first.
#' * CellRank's `lineages_fwd` or `to_terminal_states`.
#' * Palantir's `branch_masks`, or else `palantir_fate_probabilities`.
#' * tradeSeq's `cellWeights`, also inside its column `crv` or `slingshot`.
#'
#' Name others with `branches`, or give `branches = FALSE` for one lineage.
#'
#' @section Covariates:
#' Unless you give `covariates`, columns with these names, in any letter case,
#' are used as covariates, so that their effects are taken out:
#' * `batch`, `donor`, `patient`, `individual` or `subject`, also with `_id` or
#'   `_name` after it;
#' * `S.Score`, `G2M.Score`, `S_score`, `G2M_score`, `phase`, `cell_cycle` or
#'   `cell_cycle_phase`.
#'
#' Such a column is ignored if it is constant, has missing numbers, has over 125
#' groups, or averages under five cells a group. `sample` and `orig.ident` are
#' not used automatically, since they often hold the condition under study. To
#' study the cell cycle itself, give `covariates = FALSE` or name the columns to
#' use.
#'
#' @section Values:
#' The scale of the values is recognised as for a matrix; see [as_dynamics()].
#' Counts are divided by the column `Size_Factor` or `sizeFactor` if there is
#' one. If values pass 25 and are not whole numbers, the name of their assay
#' settles what they are: `counts` and Monocle 2's raw values are counts, while
#' `normcounts`, `tpm`, `cpm`, `fpkm` and `rpkm` are only logged.
#'
#' Sparse values stay sparse, and values on disk are read a block at a time into
#' a sparse matrix.
#'
#' @name scribe_containers
#' @return A [scribe_dynamics] object, from [as_dynamics()].
#' @examplesIf requireNamespace("SummarizedExperiment", quietly = TRUE)
#' counts <- matrix(rpois(400, 5), 4, dimnames = list(letters[1:4], NULL))
#' cells <- data.frame(slingPseudotime_1 = runif(100), day = rep(1:4, 25))
#' experiment <- SummarizedExperiment::SummarizedExperiment(
#'     list(counts = counts),
#'     colData = cells
#' )
#' as_dynamics(experiment)
#' as_dynamics(experiment, pseudotime = "day")
NULL
