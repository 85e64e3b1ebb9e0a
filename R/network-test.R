#' Test edges, and measure their stability
#'
#' Adds to each edge a p-value, a false discovery rate, and how often it stays
#' among the best when cells are resampled.
#'
#' @section The null hypothesis:
#' Each gene has its own trend and its own autocorrelation, and *the
#' regulator's departures from its trend tell nothing about the target's*,
#' beyond what the target's last two values and its other clear regulators
#' tell. A shared trend is therefore never evidence.
#'
#' The test is of the edge and not of its score, so it serves every method.
#' 1. Covariates and trends are removed. Trends are straight lines over
#'    stretches of about the square root of the number of cells, or the mean of
#'    each capture time. Runs also lose their common course, their bad frames
#'    and the steps across their gaps.
#' 2. The regulator's value, and its distance from its mean, are t-tested at
#'    every delay that the method scanned. The largest of three standard errors
#'    is used: the usual one, one that allows for unequal variance, and one that
#'    allows for correlation along time. Clear regulators, up to ten, are those
#'    that pass a Bonferroni test one after another. With runs or velocity,
#'    their effects may be curved.
#' 3. With pseudotime or velocity, and at least 20 pairs, most pairs are taken
#'    not to be edges: if the median one exceeds chance, all statistics are
#'    scaled down to match.
#' 4. A pair's smallest p-value is multiplied by its number of tries.
#' 5. Lines fitted along a run also see its future, which can make a gene's
#'    targets seem to predict it. So runs are tested again without the lines,
#'    and a p-value is at least a twentieth of that second one.
#'
#' P-values are analytic, so they resolve any number of pairs. The q-values are
#' Benjamini and Hochberg's. Neither owes anything to a [prior][scribe_prior],
#' except that with `only_prior` the q-values count only its edges as tests.
#' Resamples do use the prior.
#'
#' @section Which to report, the score or the q-value:
#' Rank edges by their score, and report the q-value beside it. The most
#' significant edges are also among the best scored, but the test is the
#' stricter of the two. It ignores shared trends, and asks that a regulator add
#' something to the target's other clear regulators. So a high score with a
#' large q-value is a candidate that these cells cannot tell from its
#' look-alikes. For a list with a stated error rate, use `sparsify(fdr = )`.
#'
#' @section What can be concluded:
#' * **Tracked runs.** A small p-value says that the regulator's past predicts
#'   the target. That is causal only if nothing unmeasured drives both. Noise in
#'   measurement also lets indirect edges through.
#' * **Velocity.** It says that the regulator predicts the target's velocity,
#'   which is itself an estimate. With no time to go by, the trend is the
#'   regulators' leading principal components (given at least four
#'   regulators). Smoothing over cells is allowed for by step 3 alone.
#' * **Unspliced counts.** Alone, they are tested as a velocity is. Beside a
#'   pseudotime they raise scores, but the test is that of the pseudotime.
#' * **Pseudotime.** No cell is seen twice, so the same cell is tested as well
#'   as the delays. A small p-value says that two genes vary together at a
#'   given pseudotime. It does **not** say which drives which, and errors in
#'   pseudotime or mixed cell types can produce it too. A large one does not
#'   refute an edge that shows only in the order of trends.
#' * **Live imaging.** Genes from different embryos share only their trends, so
#'   expect nothing to be significant.
#'
#' The false discovery rate is that of this null. The share of significant
#' edges that are not *direct* regulation is higher; see [scribe_benchmarks].
#'
#' @param network A [scribe_network].
#' @param data The dynamics that it was inferred from, or anything that
#'   [as_dynamics()] reads as those, with genes and cells in any order. Other
#'   values, timing or covariates are refused. For a network from
#'   [infer_windows()], give the whole dynamics: only that window is tested.
#' @param resamples A whole number: how many times to infer the network again
#'   from a random 80% of the cells, following [set.seed()]. Each takes about as
#'   long as the first; 0 leaves out `stability`.
#' @param best A whole number: how many edges count as the best. `NULL` means
#'   two for each target, but at most a quarter of all.
#' @inheritParams infer_network
#' @return The network, with the matrices `p_value`, `q_value` and `stability`,
#'   which [as.data.frame()] gives as columns. Stability is the share of
#'   resamples in which an edge is among the `best`.
#' @examples
#' set.seed(1)
#' dynamics <- simulate_neurogenesis()$dynamics
#' network <- test_edges(infer_network(dynamics), dynamics, resamples = 5)
#' subset(as.data.frame(network), q_value < 0.05)
#' @export
test_edges <- function(network, data, resamples = 20, best = NULL,
                       threads = getOption("scribe.threads", 2)) {
    check_unselected(network)
    resamples <- check_whole(resamples, 0)
    genes <- network_dimnames(network)
    selves <- self_edges(genes[[1]], genes[[2]])
    n_pairs <- count_pairs(genes)
    check_pair_limit(n_pairs, "Infer a network of fewer genes to test.")
    prior <- network[["prior"]]
    if (is_strict(prior)) {
        n_pairs <- nrow(prior$edges)
    }
    best <- best %||% ceiling(min(2 * length(genes[[2]]), n_pairs / 4))
    best <- check_whole(best, 1)
    runs <- split_run(new_run(threads, "Testing edges"), c(3, resamples))
    dynamics <- own_dynamics(network, as_dynamics(data), threads)

    delays <- network$derived[["delays"]] %||% network$settings[["delays"]]
    job <- list(
        dynamics = dynamics, regulators = genes[[1]], targets = genes[[2]],
        prior = prior
    )
    p_values <- edge_p_values(
        dynamics, genes[[1]], genes[[2]], delays %||% 1L, runs[[1]]
    )
    # Edges that were cut still count as tests: the rest were chosen over them.
    p_values[selves] <- NA
    if (is_strict(prior)) {
        p_values[is.na(prior_places(job, job$targets))] <- NA
    }
    edges <- network_entries(network)
    of_edges <- function(values) {
        replace(network$score, edges$at, values[edges$pair])
    }
    network$p_value <- of_edges(p_values)
    network$q_value <- of_edges(stats::p.adjust(p_values, "BH"))
    network$stability <- if (resamples > 0) {
        of_edges(edge_stability(network, job, resamples, best, runs[[2]]))
    }
    network
}

edge_stability <- function(network, job, resamples, best, run) {
    method <- method_of(network)
    cells <- cells_in_order(job$dynamics)
    outside <- job$dynamics$left_out
    times_among_best <- 0
    for (run in split_run(run, rep(1, resamples))) {
        job$dynamics$left_out <-
            c(outside, cells[sample(length(cells), length(cells) %/% 5)])
        again <- tryCatch(
            fit_network(method, job, run),
            scribe_error_too_few = function(error) {
                refuse(
                    "too_few", "80% of the cells are too few for this method.",
                    i = "Set {.arg resamples} to 0."
                )
            }
        )
        for (step in seq_len(sum(network$refinements == "clr()"))) {
            again <- clr(again)
        }
        # Scores tied across the cut, as a constant gene's are, do not count.
        ranks <- rank(-again$score, na.last = "keep", ties.method = "max")
        times_among_best <- times_among_best + (ranks <= best)
    }
    times_among_best / resamples
}
