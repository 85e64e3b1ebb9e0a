twin_basis <- function(values, n_bases) {
    unit <- function(v) {
        if (spread(v) > 1e-8) (v - mean(v)) / spread(v) else 0 * v
    }
    tail <- floor(0.005 * length(values))
    ends <- sort(values)[c(1 + tail, length(values) - tail)]
    position <- pmin(pmax((values - ends[1]) / diff(ends), 0), 1)
    position[is.nan(position) | diff(ends) == 0] <- 0
    waves <- vapply(seq_len(n_bases - 1), function(k) {
        unit(cos(pi * k * position)) / k
    }, values)
    cbind(unit(values), waves)
}

# Refits a target's ridge regression without each regulator in turn.
twin_partial <- function(predictors, own, response, self, n_bases, n_own,
                         penalty, own_penalty) {
    y <- twin_basis(response, 1)
    bases <- lapply(asplit(predictors, 2), twin_basis, n_bases)
    fit <- function(regulators) {
        z <- do.call(cbind, bases[regulators])
        penalties <- c(rep(1, length(z) / length(y)), rep(own_penalty, n_own))
        z <- cbind(z, twin_basis(own, 5)[, seq_len(n_own)])
        beta <- solve(
            crossprod(z) + diag(penalty * penalties, ncol(z)), crossprod(z, y)
        )
        list(beta = beta, loss = sum(y^2) - sum(y * (z %*% beta)))
    }
    others <- setdiff(seq_along(bases), self)
    full <- fit(others)
    correlations <- numeric(length(bases))
    for (place in seq_along(others)) {
        basis <- bases[[others[place]]]
        curve <- basis %*% full$beta[(place - 1) * n_bases + seq_len(n_bases)]
        gain <- 1 - full$loss / fit(others[-place])$loss
        correlations[others[place]] <-
            sqrt(max(gain, 0)) * sign(sum(curve * basis[, 1]))
    }
    correlations
}

twin_dropouts <- function(values, around) {
    ranges <- apply(values, 2, range)
    genes <- which(ranges[1, ] == 0 & ranges[2, ] > 0)
    units <- ranges[2, genes]
    seen <- times_columns(values[, genes, drop = FALSE], 1 / units)
    is_seen <- (seen > 0) + 0
    share_seen <- window_means(is_seen, around)
    level <- ratio(window_means(seen, around), share_seen)
    variance <- ratio(window_means(seen^2, around), share_seen) - level^2
    spread <- sqrt(pmax(colSums(variance * is_seen) / colSums(is_seen), 1e-8))
    limit <- 2 * apply(seen + (1 - is_seen), 2, min)
    clearance <- times_columns(
        level - rep(limit, each = nrow(seen)), 1 / spread
    )
    belief <- pmin(pmax(clearance - 1, 0), 1) * (1 - is_seen)
    values[, genes] <- times_columns(seen + belief * level, units)
    values
}
