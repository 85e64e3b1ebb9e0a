# The test of compare_networks() for one contrast; its page states it.
contrast_rules <- list(
    # A coupling must change by more than this factor, beyond what depth and
    # level explain. Those are allowed for only approximately.
    least_change = 1.2,
    # The second test only weeds out indirect edges, so it may be this lenient.
    leniency = 20,
    # Noise in a regulator's counts lets up to this share of a target's largest
    # change leak to the regulators that look like it.
    leak = 0.25
)

# Regulators x targets matrices of each side's correlation (`reference` and
# `correlation`) and of the `p_value`, and the table of `replicates`.
test_contrast <- function(contrast, job, donors, run) {
    replicates <- side_replicates(contrast$sides, donors)
    is_split <- !is.null(donors)
    sizes <- vapply(contrast$sides, n_sampled, 0)
    # The same for both sides, so that both are shrunk alike.
    penalty <- length(job$regulators) / min(sizes)
    quiet <- without_progress(run)
    sides <- lapply(contrast$sides, function(side) {
        coupling_reader(side, job$regulators, quiet, !is_split, penalty)
    })
    parts <- if (is_split) Map(function(side, cells) {
        part <- only_cells(contrast$sides[[side]], cells)
        coupling_reader(part, job$regulators, quiet, TRUE)
    }, replicates$side, replicates$cells)
    model <- replicate_model(replicates)
    found <- by_target_blocks(job, function(block, run) {
        readers <- c(sides, parts)
        read <- Map(
            function(reader, run) reader(job$targets[block], run), readers,
            split_run(run, c(1, 1, rep(2 / length(parts), length(parts))))
        )
        c(
            plain_contrast(if (is_split) read[-c(1, 2)] else read, model),
            partial_contrast(read[[1]], read[[2]])
        )
    }, run, 12 + 2 * length(parts))
    found <- lapply(found, without_non_pairs, job)
    list(
        reference = found$reference, correlation = found$correlation,
        p_value = contrast_p_values(found, model$freedom),
        replicates = replicates
    )
}

# An edge must differ both by itself and given the other regulators.
contrast_p_values <- function(found, donor_freedom) {
    normal_p <- function(z, unscaled = 0) {
        2 * stats::pnorm(-z / sqrt(usual_excess(unscaled^2)))
    }
    partial <- normal_p(pmax(found$partial_z - found$leak, 0), found$partial_z)
    lenient <- partial / contrast_rules$leniency
    if (donor_freedom > 0) {
        return(pmax(donor_p_values(found, donor_freedom), lenient))
    }
    # In a small circuit, one rewired edge changes most correlations. They need
    # no scaling down if the second test passes in full.
    pmin(
        pmax(normal_p(found$z, found$unscaled), lenient),
        pmax(normal_p(found$z), partial)
    )
}

# For a value from each replicate: the `means` of the two sides, as a matrix to
# multiply by, and likewise their `residuals`, which have `freedom`.
replicate_model <- function(replicates) {
    indicators <- function(labels) outer(labels, sort(unique(labels)), "==") + 0
    sides <- indicators(replicates$side)
    is_paired <- all(table(replicates$donor) == 2)
    basis <- orthonormal_basis(
        cbind(sides, if (is_paired) indicators(replicates$donor))
    )
    list(
        means = times_columns(sides, 1 / colSums(sides)),
        residuals = diag(nrow(sides)) - tcrossprod(basis),
        freedom = nrow(sides) - ncol(basis)
    )
}

# Matrices for some targets: each side's mean correlation; their difference in
# standard errors of the cells, `unscaled`, and as `z` at the scale that makes
# it least; and the `scatter` of replicates, which is 1 if only cells differ.
plain_contrast <- function(read, model) {
    gather <- function(path) {
        do.call(cbind, lapply(read, function(part) c(part[[path]])))
    }
    correlations <- gather("correlation")
    means <- correlations %*% model$means
    variances <- gather("variance") *
        pmax(1 - pmin(means[, 1]^2, means[, 2]^2), 1e-6)^2
    errors <- variances %*% model$means^2
    z_at <- function(scale) {
        (means[, 2] - scale * means[, 1]) /
            sqrt(errors[, 2] + scale^2 * errors[, 1])
    }
    shift <- function(genes, part) {
        sides <- gather(c(genes, part)) %*% model$means
        # A gene that one side lacks could be coupled in any way there.
        pmin(pmax(log(sides[, 2] + 1e-200) - log(sides[, 1] + 1e-200), -20), 20)
    }
    as_slope <- c(outer(
        shift("regulators", "spread"), shift("targets", "spread"), "-"
    ))
    as_counts <- c(outer(
        shift("regulators", "clarity"), shift("targets", "clarity"), "+"
    ))
    margin <- log(contrast_rules$least_change)
    least <- z_at(exp(pmin(0, as_slope, as_counts) - margin))
    most <- z_at(exp(pmax(0, as_slope, as_counts) + margin))
    scatter <- ratio(
        rowSums((correlations %*% model$residuals)^2),
        c(variances %*% diag(model$residuals))
    )
    lapply(list(
        reference = means[, 1], correlation = means[, 2], unscaled = z_at(1),
        z = pmin(abs(least), abs(most)) * (least * most > 0), scatter = scatter,
        pooled = rowSums(means) / sqrt(rowSums(errors))
    ), matrix, nrow(read[[1]]$correlation))
}

# An edge that changes only because another did keeps its slope, or its partial
# correlation.
partial_contrast <- function(first, second) {
    as_slope <- ratio(
        second$slope - first$slope, sqrt(first$error^2 + second$error^2)
    )
    as_partial <- (atanh(second$partial * (1 - 1e-9)) -
        atanh(first$partial * (1 - 1e-9))) /
        sqrt(1 / first$freedom + 1 / second$freedom)
    z <- pmin(abs(as_slope), abs(as_partial))
    largest <- rep(apply(z, 2, max), each = nrow(z))
    list(partial_z = z, leak = contrast_rules$leak * largest * (z < largest))
}

# Donors differ by more than their cells do, by a factor that a few donors tell
# only roughly. How often each factor occurs is learnt from all pairs, and then
# a pair's p-value is averaged over the factors that its own scatter allows.
# Coupled pairs have more room to differ, so they are learnt apart.
donor_p_values <- function(found, freedom) {
    factors <- 2^seq(0, 12, by = 0.5)
    edges <- c(0, 2^seq(-6, 14, by = 0.25), Inf)
    likelihoods <- apply(
        stats::pchisq(outer(edges * freedom, factors, "/"), freedom), 2, diff
    ) + 1e-300
    p_values <- found$z
    pairs <- which(!is.na(p_values))
    for (at in split(pairs, abs(found$pooled[pairs]) > 3)) {
        bin <- findInterval(found$scatter[at], edges)
        counts <- tabulate(bin, nrow(likelihoods))
        chances <- factor_chances(likelihoods, counts)
        p_values[at] <- Reduce(function(total, index) {
            total + 2 * chances[bin, index] *
                stats::pnorm(-found$z[at] / sqrt(factors[index]))
        }, seq_along(factors), 0)
    }
    pmin(p_values, 1)
}

# Bins x factors: the chance of each factor, given a scatter in that bin, by EM.
# Each factor starts with part of a pair, so with few pairs this is a t-test.
factor_chances <- function(likelihoods, counts) {
    shares <- rep(1, ncol(likelihoods))
    for (round in seq_len(200)) {
        chances <- times_columns(likelihoods, shares)
        chances <- chances / rowSums(chances)
        shares <- colSums(chances * counts) + 0.25
    }
    chances
}
