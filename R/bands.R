# A banded matrix of samples x genes, in which sparse genes stay small; see
# src/bands.h. It is a list of `levels` (bands x columns), `bounds`, `starts`,
# `rows` and `deviations`.

# Each sample is the sum of `weights` times a gene's values in a row of `cells`.
# With `around`, the window of each band, dropouts are filled in.
band_genes <- function(values, genes, cells, bounds, run, weights = 1,
                       around = NULL) {
    .Call(
        C_band_genes, gene_source(values, genes, cells), weights, bounds,
        around[, c("first", "last")], run$threads
    )
}

# A matrix that is `levels` throughout each band.
level_bands <- function(levels, bounds = 0:nrow(levels)) {
    list(
        levels = levels, bounds = bounds, starts = numeric(ncol(levels) + 1),
        rows = integer(), deviations = numeric()
    )
}

band_sizes <- function(bands) {
    diff(bands$bounds)
}

# Whether each sample is a band, so that the levels are the matrix.
is_plain <- function(bands) {
    max(bands$bounds) == nrow(bands$levels)
}

band_sums <- function(bands) {
    if (is_plain(bands)) bands$levels else .Call(C_band_sums, bands)
}

band_values <- function(bands) {
    if (is_plain(bands)) bands$levels else .Call(C_band_values, bands)
}

# t(a) %*% b, where `a` is a matrix, or has the bands of `b` and perhaps `sums`.
band_product <- function(a, b, run) {
    if (is.matrix(a)) {
        return(cross_product(a, band_values(b), run))
    }
    if (length(a$rows) == 0) {
        return(cross_product(a$levels, band_sums(b), run))
    }
    runs <- split_run(run, c(length(b$levels), length(b$deviations)))
    product <- cross_product(a[["sums"]] %||% band_sums(a), b$levels, runs[[1]])
    if (length(b$rows) == 0) {
        return(product)
    }
    product + .Call(C_deviation_product, a, b, run$threads, runs[[2]]$progress)
}

# Each column followed by its waves, all centred; see src/basis.c.
band_basis <- function(bands, n_bases, run, is_used = TRUE) {
    is_used <- rep_len(is_used, nrow(bands$levels))
    .Call(C_additive_basis, bands, is_used, n_bases, run$threads)
}

additive_basis <- function(columns, n_bases, run) {
    band_basis(level_bands(columns), n_bases, run)$levels
}
