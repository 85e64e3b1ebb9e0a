#' The default method
#'
#' Directed information, conditioned on all regulators at once and joined
#' across estimators. It reads every kind of data, and has nothing to tune.
#'
#' @section How it works:
#' For each target, a ridge regression on all regulators and on the target's
#' own past gives each regulator's partial correlation, with straight lines
#' ([method_linear()]) or smooth curves ([method_additive()]) as effects. What
#' is regressed on what depends on the data:
#'
#' * **Tracked runs and live imaging.** The change over the next one and two
#'   steps, on the present state, with curves.
#' * **Velocity.** The velocity, on the present state, with curves.
#' * **Pseudotime.** A cell, on the mean of the cells 1 to 12% of its lineage
#'   before it; the mean of those as far after it, on the cell; and a cell's
#'   departure from the trend, on the other genes' departures in that cell.
#'   Lines and curves count equally. The last regression gains weight, up to
#'   60%, when genes have too few distinct trends for lags to tell them apart,
#'   as with a few capture times. It finds partners but not direction. Tied
#'   cells share their past and future. A zero is filled in as a dropout where
#'   the gene's detected values nearby are well above its detection limit.
#'
#' With tracked runs and velocity, nearest-neighbour RDI, which assumes no form
#' of effect, joins through [clr()] at a fifth of the weight. Last, an edge
#' gains or loses by how far it outscores its reverse. The network's `derived`
#' holds the weights that the data led to.
#'
#' @section What a score means:
#' A score is about a regulator's share of the evidence on its target: its
#' partial correlation over the root sum of squares of all that target's
#' regulators. A sole clear regulator scores near 1, or more if its direction
#' is clear too; four equal ones score near 0.5 each; no evidence is near 0 or
#' below. Scores rank edges within one network. They are not probabilities, and
#' change with the list of regulators. To choose a cut, use [test_edges()].
#'
#' The sign is that of the fitted effect: 1 if more of the regulator goes with
#' more of the target, and -1 if with less.
#'
#' Results on simulations do not promise results on tissue: on experimental
#' references, this and every other method tried are near chance. See
#' [scribe_benchmarks].
#'
#' @return A method for [infer_network()].
#' @examples
#' set.seed(1)
#' simulation <- simulate_neurogenesis()
#' network <- infer_network(simulation$dynamics, method = method_consensus())
#' network
#' evaluate_network(network, simulation$truth)
#' @export
method_consensus <- function() {
    new_method(c("consensus", "regression"), list())
}

neighbour_weight <- 0.2

#' @export
fit_settings.scribe_method_consensus <- function(method, dynamics, regulators,
                                                 targets, run) {
    method <- NextMethod()
    derived <- attr(method, "derived")
    if (dynamics$kind == "pseudotime") {
        derived$n_bases <- union(1L, derived$n_bases)
    } else {
        derived$k <- min(20L, transitions(dynamics, 1L)$n %/% 5L)
    }
    attr(method, "derived") <- derived
    method
}

#' @export
block_scorer.scribe_method_consensus <- function(method, dynamics, regulators,
                                                 run) {
    regress <- NextMethod()
    k <- attr(method, "derived")[["k"]]
    if (is.null(k)) {
        return(regress)
    }
    make_views <- view_maker(dynamics)
    predictors <- make_views(regulators)$change$predictor
    function(targets, run) {
        runs <- split_run(run, c(1, 9))
        view <- make_views(targets)$change
        c(
            regress(targets, runs[[1]]),
            list(rdi = residual_rdi(predictors, view, k, runs[[2]]))
        )
    }
}

# Taking out the target's own linear effect leaves the neighbours less to do.
residual_rdi <- function(predictors, view, k, run) {
    own <- additive_basis(view$predictor, 1L, run)
    response <- additive_basis(view$response, 1L, run)
    residuals <- response - times_columns(own, colMeans(own * response))
    n_targets <- ncol(own)
    given <- lapply(
        ncol(predictors) + seq_len(n_targets), `+`, c(0L, n_targets)
    )
    .Call(
        C_cmi_panels, lapply(list(predictors, residuals, own), whole_source),
        rep(list(seq_len(ncol(predictors))), n_targets), given,
        estimator_settings(k, FALSE, TRUE, "open"), run$threads, run$progress
    )$score
}

#' @export
finish_scores.scribe_method_consensus <- function(method, scores) {
    if (!is.null(scores$rdi)) {
        # A constant gene's 0 is no estimate, and must not count as a high one.
        rdi <- clr(replace(scores$rdi, scores$score == 0, NA))
        rdi[is.na(rdi)] <- 0
        scale <- sqrt(ratio(sum(scores$score^2, na.rm = TRUE), sum(rdi^2)))
        scores$score <- scores$score + neighbour_weight * scale * rdi
    }
    finish_scores.scribe_method_regression(method, scores)
}
