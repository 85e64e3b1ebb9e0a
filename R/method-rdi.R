#' Restricted directed information
#'
#' Scribe's published method (Qiu et al. 2020), restricted directed information
#' (RDI), assumes no shape for a regulator's effect, and finds each edge's
#' delay. Give it to [infer_network()] as the `method`. It does best on tracked
#' cells and velocity. Neighbours in pseudotime are different cells, so much of
#' the signal that RDI needs is lost there.
#'
#' @details
#' An edge's score is what the regulator's past tells about the target's next
#' value, beyond what the target's own last value tells. For a regulator `X`, a
#' target `Y` and a delay of `d` steps, that is the conditional mutual
#' information `I(X[t - d]; Y[t] | Y[t - 1])`, in nats, estimated as by [cmi()].
#' Scores near or below 0 mean no evidence.
#'
#' Earlier and later values are paired within each lineage or run, and all these
#' samples are pooled into one estimate. Each edge keeps the delay at which it
#' scores best. With velocity the score is `I(X; V | Y)`, where `V` is the
#' target's velocity, and `delays` is not used.
#'
#' With `conditions = L` (conditioned RDI, or cRDI), each edge is scored again,
#' allowing also for the target's `L` strongest other regulators at their best
#' delays. That discounts edges that act through, or share a cause with, those
#' regulators. An edge with fewer than `L` others uses all of them, but it is an
#' error if no edge has that many.
#'
#' An edge's sign is that of the partial correlation between `X[t - d]` and
#' `Y[t]` given `Y[t - 1]`. A constant gene scores 0, with sign 0.
#'
#' @param delays Whole numbers: the delays to try, in steps along the lineage or
#'   run. For cells tracked at long intervals, `delays = 1` is usually best.
#'
#'   Longer delays leave fewer samples, and a delay that leaves `k` or fewer is
#'   an error. The default delays are instead shortened in proportion, until the
#'   longest keeps half of the samples. The network records the delays used.
#'
#'   Or `"turning_points"`: each edge has one delay, the mean gap between its
#'   two genes' [turning_points()], rounded to within a fifth. That delay is at
#'   least 1, and at most the longest that keeps half of the samples.
#' @param conditions A whole number: how many other regulators to condition on.
#' @param uniform `TRUE` or `FALSE`: whether to weight samples as if all levels
#'   of expression were equally common (uRDI, or ucRDI with `conditions`); see
#'   [cmi()].
#' @param block `NULL` for one exact estimate from all `n` samples, which takes
#'   time in proportion to `n^1.5`. Or a whole number, for time in proportion to
#'   `n`: estimates are then averaged over blocks of at least this many samples,
#'   and an edge takes the sign that most blocks give it.
#' @inheritParams cmi
#' @return A method for [infer_network()].
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' infer_network(dynamics, method = method_rdi(delays = 1))
#' infer_network(dynamics, method = method_rdi(delays = 1:2, conditions = 1))
#' @export
method_rdi <- function(delays = c(5, 20, 40), conditions = 0, k = 5,
                       uniform = FALSE, scale = TRUE, ball = "open",
                       block = NULL) {
    may_shrink <- missing(delays)
    if (!identical(delays, "turning_points")) {
        delays <- sort(unique(check_whole(delays, 1, several = TRUE)))
    }
    settings <- list(delays = delays, conditions = check_whole(conditions, 0))
    estimator <- estimator_settings(k, uniform, scale, ball)
    if (!is.null(block)) {
        estimator$block <- check_whole(block, 2 * estimator$k + 2)
    }
    new_method(
        "rdi", c(settings, estimator),
        may_shrink = may_shrink, is_pairwise = TRUE
    )
}

#' @export
fit_settings.scribe_method_rdi <- function(method, dynamics, regulators,
                                           targets, run) {
    others <- length(regulators) - 1 - all(targets %in% regulators)
    if (method$conditions > max(others, 0)) {
        refuse(
            "too_few",
            "{.arg conditions} is {method$conditions}, but a pair has only
            {max(others, 0)} other regulator{?s}.",
            i = "Lower {.arg conditions}, or add {.arg regulators}."
        )
    }
    check_sample_count(
        transitions(dynamics, 1L)$n, method$k, "The data give",
        "Lower {.arg k}, or add cells."
    )
    if (is.character(method$delays)) {
        check_timed(dynamics, "A turning point")
        # Turning points are rough, and pairs that share a delay share work.
        ladder <- unique(as.integer(round(1.4^(0:50))))
        fits <- function(delay) keeps_half(delay, dynamics, method$k)
        attr(method, "derived") <- list(delays = Filter(fits, ladder))
    } else if (!is_timed(dynamics)) {
        method["delays"] <- list(NULL)
    } else if (attr(method, "may_shrink")) {
        method$delays <- shrink_delays(method$delays, dynamics, method$k)
    } else {
        check_delay_fits(max(method$delays), dynamics, method$k)
    }
    method
}

#' @export
prepare_dynamics.scribe_method_rdi <- function(method, dynamics, regulators,
                                               run) {
    if (is.null(method[["block"]])) dynamics else with_cell_order(dynamics)
}

#' @export
method_cost.scribe_method_rdi <- function(method, size) {
    n_delays <- if (size$kind == "velocity") 1 else length(method$delays)
    n_blocks <- max(1, size$samples %/% (method[["block"]] %||% Inf))
    size$samples <- size$samples / n_blocks
    passes <- (n_delays + 2 * method$conditions) * (1 + 2 * method$uniform)
    panel_cost(size, passes * n_blocks)
}

keeps_half <- function(delay, dynamics, k) {
    needed <- max(transitions(dynamics, 1L)$n / 2, k + 1)
    transitions(dynamics, delay)$n >= needed
}

shrink_delays <- function(delays, dynamics, k) {
    longest <- max(delays)
    while (longest > 1L && !keeps_half(longest, dynamics, k)) {
        longest <- longest - 1L
    }
    unique(pmax(1L, as.integer(round(delays * longest / max(delays)))))
}

#' @export
block_scorer.scribe_method_rdi <- function(method, dynamics, regulators, run) {
    recorded <- attr(method, "derived")$delays %||% method$delays
    # With velocity every delay reads the present, so one will do.
    delays <- recorded %||% 1L
    estimate <- lagged_estimator(method, dynamics, regulators, delays, TRUE)
    delay_of <- if (is.character(method$delays)) {
        turning_delays(dynamics, regulators, delays)
    }
    function(targets, run, allowed = NULL) {
        # A conditioned estimate costs about twice a plain one.
        runs <- split_run(run, c(length(delays), 2 * (method$conditions > 0)))
        best <- if (is.null(delay_of)) {
            scan_delays(
                estimate, regulators, targets, delays, runs[[1]], allowed
            )
        } else {
            index <- replace(delay_of(targets), !(allowed %||% TRUE), NA)
            at_own_delays(estimate, index, delays, runs[[1]])
        }
        if (method$conditions > 0) {
            best$score <- condition_on_strongest(
                estimate, best, delays, method$conditions, runs[[2]]
            )
        }
        best$delay[] <- (recorded %||% NA_integer_)[best$delay]
        best
    }
}

condition_on_strongest <- function(estimate, best, delays, conditions, run) {
    scores <- best$score
    # Names settle equal scores, so that the order of genes does not.
    by_name <- name_ranks(rownames(scores))
    requests <- lapply(
        colnames(scores), conditioned_requests, best, conditions, by_name
    )
    requests <- unlist(requests, recursive = FALSE)
    by_reach <- split(requests, vapply(requests, `[[`, integer(1), "reach"))
    runs <- split_run(run, lengths(by_reach))
    for (index in seq_along(by_reach)) {
        field <- function(name) lapply(by_reach[[index]], `[[`, name)
        batch <- list(
            target = unlist(field("target")), x = field("x"),
            given = field("given")
        )
        reach <- delays[field("reach")[[1]]]
        scores[unlist(field("pairs"))] <-
            estimate(batch, reach, runs[[index]])$score
    }
    scores
}

# One target's regulators, grouped by what they are conditioned on and by the
# longest delay involved, which decides the samples.
conditioned_requests <- function(target, best, conditions, by_name) {
    regulators <- rownames(best$score)
    column <- match(target, colnames(best$score))
    delay <- unname(best$delay[, column])
    lagged <- lagged_regulator(seq_along(delay), delay, length(delay))
    ranked <- order(-best$score[, column], by_name, na.last = NA)
    ranked <- ranked[regulators[ranked] != target]
    leaders <- ranked[seq_len(min(conditions + 1, length(ranked)))]

    requests <- list()
    for (place in seq_along(leaders)) {
        given <- leaders[-place]
        is_last <- place == length(leaders)
        tested <- if (is_last) setdiff(ranked, given) else leaders[place]
        reaches <- pmax.int(delay[tested], max(delay[given], 1L))
        for (reach in unique(reaches)) {
            rows <- tested[reaches == reach]
            requests[[length(requests) + 1]] <- list(
                target = target, reach = reach, x = lagged[rows],
                given = lagged[given],
                pairs = rows + (column - 1) * length(regulators)
            )
        }
    }
    requests
}
