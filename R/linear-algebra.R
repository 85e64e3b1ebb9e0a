# t(a) %*% b for matrices of doubles, threaded and open to interrupts.
cross_product <- function(a, b, run) {
    .Call(C_cross_product, a, b, run$threads, run$progress)
}

# The inverse of a positive definite matrix, by halves, so that nearly all the
# work is in cross_product().
invert <- function(matrix, run) {
    if (nrow(matrix) <= 64) {
        return(chol2inv(chol(matrix)))
    }
    runs <- split_run(run, c(1, 2, 2, 1, 2, 2))
    top <- seq_len(nrow(matrix) %/% 2)
    corner <- invert(matrix[top, top], runs[[1]])
    release_memory(matrix)
    slopes <- cross_product(corner, matrix[top, -top], runs[[2]])
    explained <- cross_product(matrix[top, -top], slopes, runs[[3]])
    rest <- invert(matrix[-top, -top] - explained, runs[[4]])
    release_memory(matrix)
    slopes <- t(slopes)
    side <- cross_product(rest, slopes, runs[[5]])
    corner <- corner + cross_product(slopes, side, runs[[6]])
    rbind(cbind(corner, -t(side)), cbind(-side, rest))
}

# Mean 0 and standard deviation 1 in any unit, or all 0 for a constant.
standardise <- function(values) {
    values[] <- vapply(seq_len(ncol(values)), function(column) {
        shifted <- values[, column] - values[1, column]
        if (all(shifted == 0)) {
            return(shifted)
        }
        centred <- shifted / max(abs(shifted))
        centred <- centred - mean(centred)
        centred / sqrt(mean(centred^2))
    }, numeric(nrow(values)))
    values
}

is_varying <- function(values) {
    vapply(seq_len(ncol(values)), function(column) {
        any(values[, column] != values[1, column])
    }, logical(1))
}

times_columns <- function(values, factors) {
    values * rep(factors, each = nrow(values))
}

# Up to `most` of the numbers 1 to n, the ends included.
evenly_spaced <- function(n, most) {
    unique(round(seq(1, n, length.out = most)))
}

# 1 to n, cut into `n_runs` even runs.
even_runs <- function(n, n_runs) {
    ends <- floor(seq_len(n_runs) * as.double(n) / n_runs)
    Map(seq.int, c(0, ends)[seq_len(n_runs)] + 1, ends)
}

# Likewise, into runs of about `size` at most.
index_blocks <- function(n, size) {
    even_runs(n, ceiling(n / max(1, floor(size))))
}

# a / b, or 0 where b is 0.
ratio <- function(a, b) {
    a / ifelse(b == 0, Inf, b)
}

# For columns on the scale of standardised genes, where a tiny one is rounding.
orthonormal_basis <- function(columns) {
    columns <- columns[, colMeans(columns^2) > 1e-16, drop = FALSE]
    decomposition <- qr(columns)
    qr.Q(decomposition)[, seq_len(decomposition$rank), drop = FALSE]
}

project_out <- function(values, basis) {
    values - basis %*% crossprod(basis, values)
}
