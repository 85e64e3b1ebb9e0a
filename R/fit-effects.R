# The model behind knock-outs: where each target settles, as a linear function
# of its regulators. A network says which regulators to try, and the default's
# designs give their slopes. ?scribe_benchmarks says where these were chosen.
effect_rules <- list(
    # Regulators tried for each target, and how often their penalties are
    # learnt again; see src/effects.c.
    n_candidates = 30, n_rounds = 3,
    # The prior variance of the best candidate's standardised slope.
    variance = 40,
    # Many unconnected genes share a trend, so it keeps this share of its size.
    kept_trend = 0.55,
    # In the same cell, a slope under `faint` is mostly that of a look-alike. It
    # fades, down to this share of itself.
    faint = 0.2, least_kept = 0.3,
    # A gene that hardly decays would respond without bound. So its regulators
    # may together move it by at most this many times its own spread, and its
    # decay is at least this many times what noise could give.
    most_driven = 1.5, least_decay = 3,
    # Routes of up to `n_steps` edges count. Each edge after the first is damped
    # to `echo`, since it may be wrong, or only the last one backwards.
    n_steps = 6, echo = 0.75
)

# For each target, its best `regulators` by number, then zeros, and their
# `scores` as shares of the best. Both are candidates x targets.
effect_candidates <- function(network) {
    shape <- network_dim(network)
    n <- min(effect_rules$n_candidates, shape[1])
    edges <- network_entries(network, which(network$score > 0))
    edges <- rank_entries(edges, network, "column")
    edges <- edges[edges$rank <= n, ]
    at <- cbind(edges$rank, edges$column)
    scores <- replace(matrix(0, n, shape[2]), at, edges$score)
    list(
        regulators = replace(matrix(0L, n, shape[2]), at, edges$row),
        scores = times_columns(scores, ratio(1, scores[1, ]))
    )
}

# The default's designs, with their `weight`. One that sees a target change also
# has the `rest`: the slope on its own level at which it would never settle.
effect_designs <- function(dynamics, run) {
    set <- design_set(dynamics, run)
    weights <- set$weights
    # One fit serves for both kinds of evidence from the same cell.
    if ("within" %in% names(weights)) {
        set$designs$pooled$samples[c("part", "kept_trend")] <-
            list("within", effect_rules$kept_trend)
        weights[c("pooled", "within")] <-
            c(weights[["pooled"]] + weights[["within"]], 0)
    }
    rests <- list(change = 0, velocity = 0, lagged = 1)
    lapply(names(weights)[weights > 0], function(name) {
        c(set$designs[[name]], weight = weights[[name]], rest = rests[[name]])
    })
}

# A sparse regulators x targets matrix: the change in each target for a change
# of 1 in each regulator, with the others held.
direct_effects <- function(job, candidates, run) {
    designs <- effect_designs(job$dynamics, run)
    slopes <- Map(function(design, run) {
        design$weight * design_effects(design, job, candidates, run)
    }, designs, split_run(run, rep(1, length(designs))))
    at <- which(candidates$regulators > 0)
    genes <- unname(job[c("regulators", "targets")])
    Matrix::sparseMatrix(
        candidates$regulators[at], col(candidates$regulators)[at],
        x = Reduce(`+`, slopes)[at], dims = lengths(genes), dimnames = genes
    )
}

design_effects <- function(design, job, candidates, run) {
    runs <- split_run(run, lengths(job[c("regulators", "targets")]))
    reader <- gene_reader(job$dynamics, job$regulators, run)
    regulators <- list(
        columns = present_columns(design$samples, reader, 1, run)
    )
    regulators$gram <- column_product(
        regulators$columns, regulators$columns, runs[[1]]
    ) / design$samples$n
    by_target_blocks(job, function(block, run) {
        list(block_effects(
            design, regulators,
            gene_reader(job$dynamics, job$targets[block], run),
            lapply(candidates, function(part) part[, block, drop = FALSE]), run
        ))
    }, runs[[2]], 2)[[1]]
}

# Candidates x targets, in the genes' own units.
block_effects <- function(design, regulators, reader, candidates, run) {
    n <- design$samples$n
    own <- present_columns(design$samples, reader, 1, run)
    response <- if (is_directed(design)) response_columns(design, reader, run)
    settles <- !is.null(design[["rest"]])
    products <- target_products(
        regulators, if (settles) own, response %||% own, run
    )
    among <- vapply(products$among, function(dots) {
        rep_len(c(dots, 0), length(reader$genes))
    }, numeric(length(reader$genes)))
    # Scores from the same cell say less of which regulator is the direct one.
    trust <- if (settles) candidates$scores else sqrt(candidates$scores)
    fit <- .Call(
        C_sparse_slopes, regulators$gram, candidates$regulators,
        effect_rules$variance * trust, products$response / n,
        if (settles) products$own / n, t(among) / n, design$n,
        effect_rules$n_rounds, run$threads
    )
    slopes <- if (settles) settled_slopes(fit, design) else faded(fit)
    times_columns(slopes, own$unit) *
        ratio(1, c(0, regulators$columns$unit)[candidates$regulators + 1L])
}

settled_slopes <- function(fit, design) {
    noise <- noise_square(nrow(fit$slopes), design$n)
    decay <- pmax(
        design$rest - fit$own_slopes, fit$driven / effect_rules$most_driven,
        effect_rules$least_decay * sqrt(noise)
    )
    times_columns(shrink(fit$slopes, noise), 1 / decay)
}

faded <- function(fit) {
    effect_rules$least_kept * fit$slopes + (1 - effect_rules$least_kept) *
        shrink(fit$slopes, effect_rules$faint^2)
}

# Held x targets: the change in each target, by all routes, for a change of 1 in
# each `held` regulator. No route passes through that one again, or `jointly`
# through any of them.
total_effects <- function(direct, held, jointly) {
    regulators <- rownames(direct)
    relays <- intersect(regulators, colnames(direct))
    among <- direct[, relays, drop = FALSE]
    without_held <- function(effects) {
        is_held <- if (jointly) {
            rep(colnames(effects) %in% held, each = length(held))
        } else {
            outer(held, colnames(effects), "==")
        }
        replace(as.matrix(effects), is_held, 0)
    }
    moved <- start <- pair_matrix(0, held, regulators) +
        outer(held, regulators, "==")
    for (step in seq_len((effect_rules$n_steps - 1) * (length(relays) > 0))) {
        moved[, relays] <- start[, relays] +
            effect_rules$echo * without_held(moved %*% among)
    }
    without_held(moved %*% direct)
}
