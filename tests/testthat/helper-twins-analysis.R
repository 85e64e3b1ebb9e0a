# Slow, obvious twins of the analyses' kernels, and data for their tests.

# Factors g1 to g4 each drive ten genes, the last three of them down, in cells
# of unequal depth. g5 and the rest are unconnected, and all have trends.
driven_counts <- function(n_cells, wiring = driven_wiring(), level = 1.5) {
    time <- runif(n_cells)
    trends <- sin(seq_len(nrow(wiring) + ncol(wiring))) %o% (time - 0.5)
    factors <- 0.7 * random_genes(nrow(wiring), n_cells)
    levels <- trends + rbind(level + factors, 1.5 + crossprod(wiring, factors))
    means <- exp(levels) * rep(rlnorm(n_cells, 0, 0.3), each = nrow(levels))
    list(
        x = random_genes(nrow(means), n_cells, function(n) rpois(n, means)),
        time = time, factors = factors + trends[seq_len(nrow(wiring)), ]
    )
}

driven_wiring <- function() {
    wiring <- matrix(0, 5, 85, dimnames = list(five, paste0("g", 6:90)))
    wiring[cbind(rep(1:4, each = 10), 1:40)] <- rep(c(0.6, -0.6), c(7, 3))
    wiring
}

five <- paste0("g", 1:5)

driven_dynamics <- function(counts, ...) {
    as_dynamics(counts$x, pseudotime = counts$time, ...)
}

# Cells x genes, less each band's mean and the covariates.
twin_departures <- function(x, band, covariates = NULL) {
    fit <- if (is.null(covariates)) {
        stats::lm(x ~ factor(band))
    } else {
        stats::lm(x ~ factor(band) + covariates)
    }
    unname(stats::residuals(fit))
}

twin_unevenness <- function(a, b) {
    outer(seq_len(ncol(a)), seq_len(ncol(b)), Vectorize(function(i, j) {
        max(1, mean(a[, i]^2 * b[, j]^2) / mean(a[, i]^2) / mean(b[, j]^2))
    }))
}

# `x` has the candidates, and then any own level. All are standardised.
twin_sparse_slopes <- function(x, y, variances, n_rounds) {
    n <- nrow(x)
    chosen <- seq_along(variances)
    now <- variances
    for (round in 0:n_rounds) {
        penalties <- c(1 / pmax(now, 1e-6), rep(1e-6, ncol(x) - length(chosen)))
        inverse <- solve(crossprod(x) / n + diag(penalties, ncol(x)))
        slopes <- c(inverse %*% crossprod(x, y) / n)
        noise <- (mean(y^2) - sum(slopes * crossprod(x, y)) / n) / n
        evidence <- (slopes^2 / noise / diag(inverse))[chosen]
        now <- variances * evidence / (1 + mean(evidence))
    }
    slopes
}

# Every route from `gene` to each other, one edge at a time.
twin_total_effects <- function(direct, gene, held) {
    total <- stats::setNames(numeric(ncol(direct)), colnames(direct))
    follow <- function(from, size, n_edges) {
        for (to in setdiff(colnames(direct), held)) {
            effect <- size * direct[from, to]
            total[to] <<- total[to] + effect
            if (effect != 0 && n_edges < effect_rules$n_steps &&
                to %in% rownames(direct)) {
                follow(to, effect * effect_rules$echo, n_edges + 1)
            }
        }
    }
    follow(gene, 1, 1)
    total
}

twin_activity <- function(x, regulons, covariates = NULL) {
    z <- scale(t(x))
    background <- rowMeans(z) * nrow(x)^2 / (nrow(x)^2 + 150^2)
    sums <- sapply(split(regulons, regulons$source), function(edges) {
        (z[, edges$target, drop = FALSE] - background) %*% edges$mor
    })
    if (!is.null(covariates)) {
        sums <- stats::residuals(stats::lm(sums ~ covariates))
    }
    t(standardise(sums))
}
