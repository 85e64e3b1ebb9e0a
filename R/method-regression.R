#' Directed information given all regulators
#'
#' The two regression estimators of [method_consensus()], for use alone. Its
#' page describes how they read each kind of data, and what a score means.
#'
#' Under a Gaussian model, the information that a regulator adds to all the
#' others is `-log(1 - r^2) / 2`, where `r` is its partial correlation with the
#' target's response. `method_linear()` takes each effect to be a straight line.
#' `method_additive()` takes it to be a smooth curve of five basis functions, or
#' fewer past 600 regulators.
#'
#' @return A method for [infer_network()].
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' infer_network(dynamics, method = method_linear())
#' infer_network(dynamics, method = method_additive())
#' @export
method_linear <- function() {
    new_method(c("linear", "regression"), list())
}

#' @rdname method_linear
#' @export
method_additive <- function() {
    new_method(c("additive", "regression"), list())
}

# A target's partial correlations count for less once they are all well below
# the square root of this, as they are when nothing explains it.
weak_evidence <- 0.02

#' @export
fit_settings.scribe_method_regression <- function(method, dynamics, regulators,
                                                  targets, run) {
    n <- if (dynamics$kind == "pseudotime") {
        n_sampled(dynamics)
    } else {
        transitions(dynamics, 1L)$n
    }
    check_enough_samples(n)
    same_cell <- 0
    if (dynamics$kind == "pseudotime") {
        same_cell <- same_cell_weight(view_maker(dynamics)(regulators), run)
    }
    # Bases cost the cube of their number. The most is MAX_BASES in partial.c.
    curved <- min(5L, max(1L, 3000L %/% length(regulators)))
    attr(method, "derived") <- list(
        n_bases = if (attr(method, "name") == "linear") 1L else curved,
        same_cell = same_cell,
        direction = switch(dynamics$kind,
            pseudotime = same_cell,
            velocity = 0.75,
            0.25
        )
    )
    method
}

#' @export
block_scorer.scribe_method_regression <- function(method, dynamics, regulators,
                                                  run) {
    derived <- attr(method, "derived")
    make_views <- view_maker(dynamics)
    models <- regression_models(
        make_views(regulators), dynamics$kind, derived, run
    )
    function(targets, run) {
        views <- make_views(targets)
        runs <- split_run(run, vapply(models, `[[`, numeric(1), "cost"))
        score <- signed <- 0
        for (index in seq_along(models)) {
            model <- models[[index]]
            view <- views[[model$view]]
            correlations <- partial_correlations(
                model$ridge, view$predictor, view$response,
                match(targets, regulators), model$n_own, model$own_penalty,
                runs[[index]]
            )
            for (fit in seq_along(correlations)) {
                shares <- evidence_shares(correlations[[fit]])
                score <- score + model$weight[fit] * abs(shares)
                signed <- signed + model$weight[fit] * shares
            }
        }
        list(
            score = score, sign = as.integer(sign(signed)),
            delay = if (is_tracked(dynamics)) 1L else NA_integer_
        )
    }
}

# One model for each view that has weight, and each number of bases.
regression_models <- function(views, kind, derived, run) {
    rules <- Map(function(view, name) {
        view_rule(name, kind, dim(view$predictor), derived$same_cell)
    }, views, names(views))
    weights <- vapply(rules, function(rule) sum(rule$weight), numeric(1))
    plan <- expand.grid(
        view = names(rules)[weights > 0], n_bases = derived$n_bases,
        stringsAsFactors = FALSE
    )
    Map(function(view, n_bases, run) {
        rule <- rules[[view]]
        n_own <- min(rule$n_own, n_bases)
        list(
            view = view, weight = rule$weight / sum(weights[plan$view]),
            n_own = n_own, own_penalty = rule$own_penalty,
            cost = n_bases * (n_own + 1),
            ridge = new_ridge(
                views[[view]]$predictor, n_bases, rule$penalty, run
            )
        )
    }, plan$view, plan$n_bases, split_run(run, plan$n_bases^2))
}

# Some targets are simply easier to predict. Comparing a regulator with the
# others of the same target takes that out.
evidence_shares <- function(correlations) {
    totals <- colSums(correlations^2) + weak_evidence
    times_columns(correlations, 1 / sqrt(totals))
}

# Cause and effect also inform each other backwards, so an edge gains for
# outscoring its reverse, where that was scored too.
#' @export
finish_scores.scribe_method_regression <- function(method, scores) {
    both <- intersect(rownames(scores$score), colnames(scores$score))
    among <- scores$score[both, both, drop = FALSE]
    scores$score[both, both] <- among +
        attr(method, "derived")$direction * (among - t(among))
    scores
}
