# The nearest-neighbour part of the default, on tracked runs and velocity.
neighbour_block <- 2000
# Estimates times their samples: the work of some ten seconds.
neighbour_budget <- 2^27
# Together these fill three vectors of the widest instruction set.
n_candidates <- 32L
n_controls <- 16L

# Too few to screen, or to judge an estimate by its target's others alone.
has_few <- function(regulators) {
    length(regulators) <= n_candidates
}

# Estimates from some of the cells are that much noisier beside the regression.
neighbour_weight <- function(derived) {
    0.2 * sqrt(derived$cell_blocks_used / derived$cell_blocks)
}

# The neighbours `k`, the `cell_blocks` there are and how many are used, and
# the `candidates` and `controls` of each target if they are screened.
neighbour_settings <- function(n_samples, n_regulators, n_targets, may_screen) {
    n_blocks <- max(1, n_samples %/% neighbour_block)
    size <- n_samples / n_blocks
    settings <- list(
        k = as.integer(min(20, size %/% 5)), cell_blocks = n_blocks,
        cell_blocks_used = n_blocks
    )
    if (may_screen &&
        n_samples * as.double(n_regulators) * n_targets > neighbour_budget) {
        settings$candidates <- min(n_candidates, n_regulators)
        settings$controls <- min(n_controls, n_regulators - settings$candidates)
        n_pairs <- (settings$candidates + settings$controls) * n_targets
        affordable <- neighbour_budget %/% (size * n_pairs)
        settings$cell_blocks_used <- min(n_blocks, max(affordable, 1))
    }
    settings
}

# A function that adds the neighbours' evidence to a block's regression scores.
neighbour_scorer <- function(derived, dynamics, regulators) {
    steps <- transitions(dynamics, 1L)
    blocks <- sample_blocks(dynamics, steps, derived$cell_blocks)
    blocks <- blocks[seq_len(derived$cell_blocks_used)]
    estimate <- function(targets, candidates, run) {
        estimates <- Map(function(samples, run) {
            residual_rdi(
                dynamics, regulators, targets, candidates, steps, samples,
                derived$k, run
            )
        }, blocks, split_run(run, lengths(blocks)))
        Reduce(`+`, estimates) / length(blocks)
    }
    function(scores, targets, run) {
        if (has_few(regulators)) {
            all <- rep(list(seq_along(regulators)), length(targets))
            return(c(scores, list(rdi = estimate(targets, all, run))))
        }
        ranks <- name_ranks(regulators)
        candidates <- lapply(seq_along(targets), function(column) {
            values <- scores$score[, column]
            best <- order(-values, ranks)
            # A constant gene, or the target itself, scores 0.
            best <- best[values[best] > 0]
            if (is.null(derived$candidates)) best else screen(best)
        })
        rdi <- estimate(targets, candidates, run)
        scores$score <- add_by_target(
            scores$score, candidates, rdi, neighbour_weight(derived)
        )
        scores
    }
}

# The best of some ranked regulators, and controls from all through the rest.
screen <- function(ranked) {
    n_rest <- length(ranked) - n_candidates
    if (n_rest <= n_controls) {
        return(ranked)
    }
    controls <- ceiling((seq_len(n_controls) - 0.5) * n_rest / n_controls)
    ranked[c(seq_len(n_candidates), n_candidates + controls)]
}

# Taking out the target's own linear effect leaves the neighbours less to do.
residual_rdi <- function(dynamics, regulators, targets, candidates, steps,
                         samples, k, run) {
    view <- change_view(
        dynamics, targets, steps, samples, 0:length(samples), TRUE, run
    )
    own <- band_basis(view$predictor, 1L, run)$levels
    response <- band_basis(view$response, 1L, run)$levels
    residuals <- response - times_columns(own, colMeans(own * response))
    outcomes <- length(regulators) + seq_along(targets)
    cells <- steps$cells_before(1L)[samples]
    sources <- list(
        gene_source(dynamics$expression, regulators, cells),
        whole_source(residuals), whole_source(own)
    )
    .Call(
        C_cmi_panels, sources, candidates,
        lapply(outcomes, `+`, c(0L, length(targets))),
        estimator_settings(k, FALSE, TRUE, "open"), run$threads, run$progress
    )$score
}

# Estimates for all pairs join through CLR, at the scale of the scores.
add_by_clr <- function(scores, weight) {
    # A constant gene's 0 is no estimate, and must not count as a high one.
    estimates <- scores[intersect(c("pairs", "genes"), names(scores))]
    estimates$score <- replace(scores$rdi, scores$score == 0, NA)
    rdi <- clr_scores(estimates)
    rdi[is.na(rdi)] <- 0
    scale <- sqrt(ratio(sum(scores$score^2, na.rm = TRUE), sum(rdi^2)))
    scores$score + weight * scale * rdi
}

# An estimate counts by how far it is above the mean of its target's, at the
# scale of that target's scores. Controls stand for the regulators that were
# screened out.
add_by_target <- function(scores, candidates, rdi, weight) {
    ends <- cumsum(lengths(candidates))
    for (column in which(lengths(candidates) > 1)) {
        rows <- candidates[[column]]
        values <- rdi[ends[column] - length(rows) + seq_along(rows)]
        is_control <- seq_along(rows) > n_candidates
        n_out <- sum(scores[, column] > 0) - length(rows)
        counts <- 1 + is_control * ratio(n_out, sum(is_control))
        excess <- pmax(values - sum(counts * values) / sum(counts), 0)
        scale <- sqrt(ratio(sum(scores[, column]^2), sum(counts * excess^2)))
        scores[rows, column] <- scores[rows, column] +
            weight * scale * excess
    }
    scores
}
