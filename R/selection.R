# Randomised stability selection, which GRISLI and TIGRESS share.
max_steps <- 10000

selection_settings <- function(steps, resamples, alpha, score) {
    if (!is.numeric(score)) {
        check_choice(score, c("area", "original"))
    } else if (!are_within(score, 0, Inf) || all(score == 0)) {
        refuse_argument(score, "score", "weights of at least 0, not all 0")
    } else {
        check_magnitude(score, "score")
    }
    steps <- check_whole(steps, 1, max_steps)
    if (is.numeric(score) && length(score) != steps) {
        refuse(
            "mismatch",
            "{.arg score} has {length(score)} weight{?s} for {steps} step{?s}.",
            i = "Give one weight for each of {.arg steps}."
        )
    }
    resamples <- check_whole(resamples, 1, 1e6)
    list(
        steps = steps, resamples = resamples + resamples %% 2L,
        alpha = check_number(alpha, 0, 1), score = score
    )
}

# The weight of entering at each step, as whole numbers, whose sums are exact.
step_weights <- function(score, steps) {
    if (is.numeric(score)) {
        # A power of two keeps weights that are already whole in proportion.
        return(round(score * 2^(30 - ceiling(log2(max(score))))))
    }
    if (score == "area") as.double(steps:1) else rep(1, steps)
}

# A family of methods: each has a selection_problem().
#' @export
fit_settings.scribe_method_selection <- function(method, dynamics, regulators,
                                                 targets, run) {
    check_enough_samples(n_sampled(dynamics))
    attr(method, "derived") <- list(seed = sample.int(.Machine$integer.max, 1))
    method
}

#' @export
prepare_dynamics.scribe_method_selection <- function(method, dynamics,
                                                     regulators, run) {
    with_cell_order(dynamics)
}

#' @export
method_cost.scribe_method_selection <- function(method, size) {
    n <- size$cells
    p <- size$regulators
    steps <- min(method$steps, p)
    new_cost(
        shared = 3e-8 * n * p,
        block = method$resamples * n * p * (1e-9 + product_seconds * p / 4),
        target = method$resamples * (n * (1e-9 + product_seconds * p / 2) +
            1e-9 * steps * p * (2 + steps / 8)),
        memory = 32 * p * (n + p), target_memory = 32 * n + 48 * p
    )
}

# Returns functions that give the cells x genes `predictors` and `responses` of
# some genes, and whether a target `may_select_itself`.
selection_problem <- function(method, dynamics) {
    UseMethod("selection_problem")
}

#' @export
block_scorer.scribe_method_selection <- function(method, dynamics, regulators,
                                                 run) {
    select <- selector(method, dynamics, regulators)
    weights <- cbind(step_weights(method$score, method$steps))
    function(targets, run) {
        found <- select(targets, weights, method$alpha, run)
        list(score = found$scores[[1]], sign = found$sign, delay = NA_integer_)
    }
}

# A function that runs the selection for some targets. It gives `scores` for
# each column of `weights`, and the `sign` under the first.
selector <- function(method, dynamics, regulators) {
    problem <- selection_problem(method, dynamics)
    # By name, so that a seed gives a gene the same draws wherever it is listed.
    sorted <- sort_names(regulators)
    predictors <- problem$predictors(sorted)
    # With no intercept a constant would stand in for one, and score highly.
    predictors[, !is_varying(predictors)] <- 0
    function(targets, weights, alpha, run) {
        selves <- if (problem$may_select_itself) NA else sorted
        tallies <- .Call(
            C_stability_selection, predictors, problem$responses(targets),
            match(targets, selves), weights, method$resamples, alpha,
            attr(method, "derived")$seed, run$threads, run$progress
        )
        as_pairs <- function(column) {
            pair_matrix(tallies[, column], sorted, targets)[regulators, ,
                drop = FALSE
            ]
        }
        list(
            scores = lapply(seq_len(ncol(weights)), function(column) {
                as_pairs(column) / (max(weights[, column]) * method$resamples)
            }),
            sign = as.integer(sign(as_pairs(ncol(tallies))))
        )
    }
}
