#' The default method
#'
#' The method to start with, and the one that [infer_network()] uses unless you
#' choose another. It reads every kind of data, and has nothing to tune. It
#' combines several kinds of evidence for an edge, and weights each by how well
#' your data can support it. Printing the network shows the weights, and
#' `vignette("default", "scribe")` has the equations.
#'
#' @section Pseudotime and capture times:
#' Each lineage is cut into as many as 25 *stages*, which are groups of cells of
#' about the same time. Cells with equal times stay together, so a few capture
#' times are each a stage. There are three kinds of evidence for an edge:
#'
#' * **Earlier cells predict later ones.** Each cell is matched with similar
#'   cells of the next stage, and the target's level there is predicted from
#'   the regulators' levels now. Only this evidence has a direction. For this
#'   evidence alone, a zero counts as a dropout if the gene is otherwise well
#'   detected in that stage. Zeros are kept if the values are raw counts, or if
#'   you chose the `transform` yourself.
#' * **The two genes vary together among cells of one stage.**
#' * **They vary together over all cells**, trends included.
#'
#' The first kind gets the weight when genes have distinct time courses and
#' little else moves them together, as in a small, closed circuit. In most
#' experiments, hundreds of genes share a few time courses, and the other two
#' kinds get the weight. An edge and its reverse then score alike, and the
#' printed network says so.
#' **Direction then comes only from your list of `regulators`.**
#'
#' @section Unspliced counts:
#' A target's unspliced level is predicted from the regulators' spliced levels
#' and its own spliced level, which gives an edge its direction. This evidence
#' takes 30% of the weight if there is also a pseudotime. Without one it takes
#' 60%, and the rest goes to whether the genes vary together.
#'
#' That weight rises, up to 85%, the more the unspliced counts tell that the
#' spliced counts do not. It is 0 unless genes' unspliced counts follow their
#' own spliced counts. A target with too few unspliced counts is scored from the
#' other evidence.
#'
#' @section Tracked runs, live imaging and velocity:
#' A target's rate of change is predicted from its own level and from those of
#' all regulators, each acting through a smooth curve. About a quarter of the
#' weight goes to restricted directed information (RDI; see [method_rdi()]),
#' which compares similar cells and assumes no shape for the effect.
#'
#' Rates use the time that really passed between frames. Two things are left
#' out, and printing counts both: *gaps*, which are steps over ten times as long
#' as usual, and *bad frames*, whose values leap far from the frames before and
#' after.
#'
#' In live imaging, genes measured in different embryos may have only their
#' average time course in common. So half of the weight goes to how alike the
#' two genes' average time courses are.
#'
#' @section What a score means:
#' A score is near 0 where there is no evidence, or no more than noise would
#' give among that many regulators and cells. A gene seen in few cells scores
#' little. Where the evidence is that genes vary together, a score is about the
#' size of their correlation. Where it comes from predicting the target's
#' future, a score is about the regulator's share of all the evidence on that
#' target, and is near 1 for a sole clear regulator.
#'
#' Scores rank the edges of one network, and are not probabilities. Report an
#' edge's rank, with its q-value from [test_edges()].
#'
#' The sign is 1 if more of the regulator goes with more of the target, and -1
#' if with less.
#'
#' On experiments, the default ranks known edges a little better than plain
#' correlation does, and about twice as well as chance; see [scribe_benchmarks].
#' Treat its edges as hypotheses.
#'
#' @section Large data:
#' Time and memory grow in proportion to the number of cells, and the work
#' depends on how many values are not zero. With over 400 regulators the smooth
#' curves are made simpler, and from 2,000 on they are straight lines.
#'
#' RDI is slow, so it is *screened*: it is estimated only for the 48 regulators
#' of each target that the regression ranks best. Estimates are averaged over
#' blocks of 1,000 to 2,000 cells. A large job uses only some of those blocks,
#' and gives RDI less weight. The network's `derived$neighbours` records what
#' was done.
#'
#' @param screen `TRUE` or `FALSE`: whether RDI is screened, as under "Large
#'   data". `FALSE` estimates it for all regulators, from all blocks of cells.
#' @return A method for [infer_network()].
#' @examples
#' set.seed(1)
#' simulation <- simulate_neurogenesis()
#' network <- infer_network(simulation$dynamics, method = method_consensus())
#' network
#' evaluate_network(network, simulation$truth)
#' @export
method_consensus <- function(screen = TRUE) {
    regression_method("consensus", list(screen = check_flag(screen)))
}

#' @export
fit_settings.scribe_method_consensus <- function(method, dynamics, regulators,
                                                 targets, run) {
    method <- NextMethod()
    design <- attr(method, "shared")$designs[[1]]
    if (inherits(design$response, "scribe_rate")) {
        attr(method, "derived")$neighbours <- neighbour_settings(
            design$n, length(regulators), length(targets), method$screen
        )
    }
    method
}

#' @export
method_cost.scribe_method_consensus <- function(method, size) {
    regression <- NextMethod()
    if (!design_shape(size)$is_followed) {
        return(regression)
    }
    settings <- neighbour_settings(
        size$samples, size$regulators, size$targets, method$screen
    )
    size$regulators <- settings$candidates
    size$samples <- size$samples / settings$cell_blocks
    n_blocks <- settings$cell_blocks_used
    add_costs(
        regression, panel_cost(size, 2 * n_blocks),
        new_cost(target_memory = 100 * size$samples * n_blocks)
    )
}
