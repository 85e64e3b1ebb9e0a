twin_velocity <- function(x, times) {
    width <- function(spreads) {
        tenth <- quantile(spreads, 0.1, names = FALSE)
        if (tenth > 0) tenth else mean(spreads)
    }
    distances <- as.matrix(dist(t(x)))
    time_width <- width(dist(times)^2)
    space_width <- width(dist(t(x)))
    velocity <- vapply(seq_along(times), function(cell) {
        lags <- times - times[cell]
        logs <- log(lags^2) - lags^2 / (2 * time_width) -
            distances[, cell]^2 / (2 * space_width)
        sides <- Filter(any, list(lags < 0, lags > 0))
        rowMeans(vapply(sides, function(side) {
            weights <- exp(logs[side] - max(logs[side]))
            steps <- x[, side, drop = FALSE] - x[, cell]
            c(steps %*% (weights / lags[side])) / sum(weights)
        }, numeric(nrow(x))))
    }, numeric(nrow(x)))
    structure(velocity, dimnames = dimnames(x))
}

# lars's additions, and its drops as negative numbers.
lars_actions <- function(x, y) {
    unname(
        unlist(lars::lars(x, y, normalize = FALSE, intercept = FALSE)$actions)
    )
}

# The share of fits in which each regulator enters at each step.
twin_entry_shares <- function(x, y, steps, resamples, alpha) {
    entries <- replicate(resamples, {
        half <- sample(nrow(x), nrow(x) / 2)
        weakened <- t(t(x[half, ]) * runif(ncol(x), alpha, 1))
        unique(abs(lars_actions(weakened, y[half])))[seq_len(steps)]
    })
    apply(entries, 1, tabulate, ncol(x)) / resamples
}

# dx/dt = A x for a damped rotation, and two genes that follow it.
linear_system <- function(times) {
    rates <- rbind(
        c(-0.2, -2, 0, 0), c(2, -0.2, 0, 0), c(1, 0, -1, 0), c(0, -1, 0, -3)
    )
    modes <- eigen(rates)
    start <- solve(modes$vectors, c(1, 0, 2, -2))
    x <- Re(modes$vectors %*% (start * exp(outer(modes$values, times))))
    rownames(x) <- paste0("g", 1:4)
    dimnames(rates) <- list(rownames(x), rownames(x))
    list(x = x, velocity = rates %*% x, effects = t(rates))
}

# Signed regulator numbers in their order of first entry to one lasso path.
lasso_entries <- function(x, y, steps) {
    .Call(C_lasso_entries, x, cbind(y), steps)
}
