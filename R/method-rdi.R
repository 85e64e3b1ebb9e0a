#' Restricted directed information
#'
#' Scribe's method (Qiu et al. 2020). An edge's score is what the regulator's
#' past tells about the target's next value, beyond what the target's own last
#' value tells: `I(X[t - d]; Y[t] | Y[t - 1])`, in nats, estimated as by
#' [cmi()]. Scores near or below 0 mean no evidence.
#'
#' @details
#' Lags are taken within each lineage or run, and pooled into one estimate.
#' Each pair keeps its best delay. With velocity the score is `I(X; V | Y)`,
#' where `V` is the target's velocity, and `delays` is not used.
#'
#' With `conditions = L` (cRDI), each pair is scored again, given also the `L`
#' strongest other regulators of the target at their best delays. That
#' discounts edges that act through, or share a cause with, those regulators.
#' A pair with fewer other regulators is given all that there are.
#'
#' An edge's sign is that of the partial correlation between `X[t - d]` and
#' `Y[t]` given `Y[t - 1]`. A constant gene scores 0, with sign 0.
#'
#' RDI does best on tracked cells and velocity. Neighbours in pseudotime are
#' different cells, so much of the signal that it needs is lost there.
#'
#' @param delays Whole numbers: the delays to try, in steps along the ordering.
#'   A delay that leaves `k` samples or fewer is an error. The defaults instead
#'   shrink in proportion, until the longest keeps half of the samples; the
#'   network records the delays used. For cells tracked at long intervals,
#'   `delays = 1` is usually best.
#' @param conditions A whole number: how many other regulators to condition on.
#' @param uniform `TRUE` or `FALSE`: whether to weight states as if they were
#'   equally common (uRDI, or ucRDI with `conditions`); see [cmi()].
#' @inheritParams cmi
#' @return A method for [infer_network()].
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' infer_network(dynamics, method = method_rdi(delays = 1))
#' infer_network(dynamics, method = method_rdi(delays = 1:2, conditions = 1))
#' @export
method_rdi <- function(delays = c(5, 20, 40), conditions = 0, k = 5,
                       uniform = FALSE, scale = TRUE, ball = "open") {
    may_shrink <- missing(delays)
    settings <- list(
        delays = sort(unique(check_whole(delays, 1, several = TRUE))),
        conditions = check_whole(conditions, 0)
    )
    estimator <- estimator_settings(k, uniform, scale, ball)
    new_method("rdi", c(settings, estimator), may_shrink = may_shrink)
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
    if (dynamics$kind == "velocity") {
        method["delays"] <- list(NULL)
    } else if (attr(method, "may_shrink")) {
        method$delays <- shrink_delays(method$delays, dynamics, method$k)
    } else {
        check_sample_count(
            transitions(dynamics, max(method$delays))$n, method$k,
            "The longest of {.arg delays} leaves",
            "Shorten {.arg delays}, or leave it out to have it fit the data."
        )
    }
    method
}

shrink_delays <- function(delays, dynamics, k) {
    needed <- max(transitions(dynamics, 1L)$n / 2, k + 1)
    longest <- max(delays)
    while (transitions(dynamics, longest)$n < needed) {
        longest <- longest - 1L
    }
    unique(pmax(1L, as.integer(round(delays * longest / max(delays)))))
}

#' @export
block_scorer.scribe_method_rdi <- function(method, dynamics, regulators, run) {
    function(targets, run) score_rdi(method, dynamics, regulators, targets, run)
}

score_rdi <- function(method, dynamics, regulators, targets, run) {
    # With velocity every delay reads the present, so one will do.
    delays <- method$delays %||% 1L
    estimate <- function(requests, reach, run) {
        estimate_rdi(method, dynamics, regulators, delays, requests, reach, run)
    }
    # A conditioned estimate costs about twice a plain one.
    costs <- c(length(delays), 2 * (method$conditions > 0))
    runs <- split_run(run, costs)
    best <- scan_delays(estimate, regulators, targets, delays, runs[[1]])
    if (method$conditions > 0) {
        best$score <- condition_on_strongest(
            estimate, best, delays, method$conditions, runs[[2]]
        )
    }
    best$delay[] <- (method$delays %||% NA_integer_)[best$delay]
    best
}

# A lagged regulator is its position in a regulators x delays matrix.
lagged_regulator <- function(regulator, delay_index, n_regulators) {
    regulator + (delay_index - 1L) * n_regulators
}

# Each pair's best score, with its sign and the index of its delay.
scan_delays <- function(estimate, regulators, targets, delays, run) {
    runs <- split_run(run, rep(1, length(delays)))
    best <- lapply(
        list(score = NA_real_, sign = NA_integer_, delay = NA_integer_),
        pair_matrix, regulators, targets
    )
    for (index in seq_along(delays)) {
        x <- lagged_regulator(seq_along(regulators), index, length(regulators))
        requests <- list(
            target = targets,
            x = rep(list(x), length(targets)),
            given = rep(list(integer()), length(targets))
        )
        found <- estimate(requests, delays[index], runs[[index]])
        is_better <- is.na(best$score) | found$score > best$score
        best$score[is_better] <- found$score[is_better]
        best$sign[is_better] <- found$sign[is_better]
        best$delay[is_better] <- index
    }
    best
}

condition_on_strongest <- function(estimate, best, delays, conditions, run) {
    scores <- best$score
    requests <- unlist(
        lapply(colnames(scores), conditioned_requests, best, conditions),
        recursive = FALSE
    )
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
conditioned_requests <- function(target, best, conditions) {
    regulators <- rownames(best$score)
    column <- match(target, colnames(best$score))
    delay <- unname(best$delay[, column])
    lagged <- lagged_regulator(seq_along(delay), delay, length(delay))
    # Names settle equal scores, so that the order of genes does not.
    ranked <- order(-best$score[, column], regulators, method = "radix")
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

# Request i asks for I(x; outcome | present, given) of target[i], for each of
# the lagged regulators x[[i]], given the lagged regulators given[[i]].
estimate_rdi <- function(method, dynamics, regulators, delays, requests, reach,
                         run) {
    steps <- transitions(dynamics, reach)
    is_used <- matrix(FALSE, length(regulators), length(delays))
    is_used[unlist(c(unique(requests$x), requests$given))] <- TRUE
    targets <- unique(requests$target)
    sources <- c(
        lapply(which(colSums(is_used) > 0), function(index) {
            steps$past(regulators[is_used[, index]], delays[index])
        }),
        list(steps$outcome(targets), steps$present(targets))
    )
    variable <- cumsum(is_used)
    outcome <- sum(is_used) + match(requests$target, targets)
    given <- Map(function(outcome, given) {
        c(outcome, outcome + length(targets), variable[given])
    }, outcome, requests$given)
    .Call(
        C_cmi_panels, sources, lapply(requests$x, function(x) variable[x]),
        given, method[c("k", "uniform", "scale", "ball")], run$threads,
        run$progress
    )
}
