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

# Bases cost the cube of their number. The most is MAX_BASES in partial.c.
count_bases <- function(method, n_regulators) {
    most <- if (attr(method, "name") == "linear") 1 else 5
    as.integer(min(most, max(1, 3000 %/% n_regulators)))
}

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
        views <- view_maker(dynamics)(regulators, run, FALSE)
        same_cell <- same_cell_weight(views, run)
    }
    attr(method, "derived") <- list(
        n_bases = count_bases(method, length(regulators)),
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
        make_views(regulators, run, FALSE), dynamics$kind, derived, run
    )
    function(targets, run) {
        views <- make_views(targets, run)
        runs <- split_run(run, rep(1, length(models)))
        score <- signed <- 0
        for (index in seq_along(models)) {
            model <- models[[index]]
            correlations <- partial_correlations(
                model$ridge, views[[model$view]], match(targets, regulators),
                model$n_own, model$own_penalty, runs[[index]]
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

# One model for each view that has weight.
regression_models <- function(views, kind, derived, run) {
    rules <- Map(function(view, name) {
        shape <- c(view$n, ncol(view$predictor$levels))
        view_rule(name, kind, shape, derived$same_cell)
    }, views, names(views))
    weights <- vapply(rules, function(rule) sum(rule$weight), numeric(1))
    rules <- rules[weights > 0]
    n_bases <- derived$n_bases
    Map(function(rule, view, run) {
        list(
            view = view, own_penalty = rule$own_penalty,
            weight = rep(rule$weight, length(n_bases)) /
                (sum(weights) * length(n_bases)),
            n_own = as.integer(min(rule$n_own, max(n_bases))),
            ridge = new_ridge(views[[view]], n_bases, rule$penalty, run)
        )
    }, rules, names(rules), split_run(run, rep(1, length(rules))))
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
    weight <- attr(method, "derived")$direction
    contrast <- function(score, reverse) score + weight * (score - reverse)
    genes <- network_dimnames(scores)
    if (!is_compact(scores)) {
        both <- intersect(genes[[1]], genes[[2]])
        among <- scores$score[both, both, drop = FALSE]
        scores$score[both, both] <- contrast(among, t(among))
        return(scores)
    }
    edges <- network_entries(scores)
    pairs <- pair_index(
        match(genes[[2]], genes[[1]])[edges$column],
        match(genes[[1]], genes[[2]])[edges$row], length(genes[[1]])
    )
    at <- edges$at[!is.na(pairs)]
    reverse <- scores$score[find_pairs(scores, pairs[!is.na(pairs)])]
    reverse[is.na(reverse)] <- 0
    scores$score[at] <- contrast(scores$score[at], reverse)
    scores
}

#' @export
unfinished_targets.scribe_method_regression <- function(method, regulators,
                                                        targets) {
    targets %in% regulators & attr(method, "derived")$direction > 0
}

#' @export
method_cost.scribe_method_regression <- function(method, size) {
    n <- size$samples
    n_bases <- count_bases(method, size$regulators)
    p <- size$regulators * n_bases
    side <- min(p, n)
    # A tracked gene's change is seen wherever any of three cells is.
    shape <- switch(size$kind,
        pseudotime = list(views = 3, fits = 4, extras = 2, spread = 1),
        velocity = list(views = 1, fits = 1, extras = 2, spread = 1),
        list(views = 1, fits = 2, extras = 1 + n_bases, spread = 2)
    )
    # The values that the views hold of one gene.
    is_dense <- n <= most_plain_samples || p > n
    n_bands <- (size$kind == "pseudotime") * bands_per_lineage * size$lineages
    held <- function(seen) {
        shape$views * if (is_dense) n else min(seen, 1) * n + n_bands
    }
    regulator <- held(size$regulators_seen)
    target <- held(shape$spread * size$targets_seen)
    products <- function(values) {
        product_seconds * p * (values + shape$fits * side)
    }
    new_cost(
        shared = side * products(regulator) + 3e-8 * p * regulator,
        block = if (is_dense) 0 else 1e-9 * n * p,
        target = 2e-8 * n + 2e-7 * p +
            shape$extras * (4e-8 * target + products(target)),
        memory = 8 * p * (2 * regulator + (shape$fits + 4) * side),
        target_memory = 8 * shape$extras * (2 * target + 4 * p)
    )
}
