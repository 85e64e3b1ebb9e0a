#' Mutual information
#'
#' Scores an edge by how much the regulator `X` tells about the target `Y`, `d`
#' steps later. That is `I(X[t - d]; Y[t])` in nats, estimated as by [mi()], at
#' the edge's best delay. The sign is that of the two genes' correlation.
#'
#' At delay 0 an edge and its reverse score the same, so the method finds
#' partners but no direction. Velocity is not used, and data with a velocity
#' allow only delay 0.
#'
#' @param delays Whole numbers from 0: the delays to try, in steps.
#' @inheritParams cmi
#' @return A method for [infer_network()].
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' infer_network(dynamics, method = method_mi(delays = c(0, 5)))
#' @export
method_mi <- function(delays = 0, k = 5, uniform = FALSE, scale = TRUE,
                      ball = "open") {
    delays <- sort(unique(check_whole(delays, 0, several = TRUE)))
    estimator <- estimator_settings(k, uniform, scale, ball)
    new_method("mi", c(list(delays = delays), estimator), is_pairwise = TRUE)
}

#' @export
method_cost.scribe_method_mi <- function(method, size) {
    panel_cost(size, 0.7 * length(method$delays) * (1 + 2 * method$uniform))
}

#' @export
block_scorer.scribe_method_mi <- function(method, dynamics, regulators, run) {
    delays <- method$delays
    if (any(delays > 0)) {
        check_timed(dynamics, "A delay")
    }
    check_delay_fits(max(delays), dynamics, method$k)
    dynamics$velocity <- NULL
    estimate <- lagged_estimator(method, dynamics, regulators, delays, FALSE)
    is_mutual <- identical(delays, 0L) && !method$uniform &&
        !has_covariates(dynamics)
    function(targets, run, allowed = NULL) {
        best <- if (is_mutual && is.null(allowed)) {
            each_pair_once(estimate, regulators, targets, run)
        } else {
            scan_delays(estimate, regulators, targets, delays, run, allowed)
        }
        best$delay[] <- delays[best$delay]
        best
    }
}

# With no delay, weights or covariates, an edge and its reverse have one score.
each_pair_once <- function(estimate, regulators, targets, run) {
    both <- intersect(regulators, targets)
    is_mirrored <- upper.tri(diag(length(both)))
    index <- pair_matrix(1L, regulators, targets)
    index[both, both][is_mirrored] <- NA
    lapply(at_own_delays(estimate, index, 0L, run), function(values) {
        values[both, both][is_mirrored] <- t(values[both, both])[is_mirrored]
        values
    })
}
