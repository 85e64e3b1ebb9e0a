# A banded matrix of samples x genes, in which sparse genes stay small; see
# src/bands.h. It is a list of `levels` (bands x columns), `bounds`, `starts`,
# `rows` and `deviations`, and of the `units` that its genes were divided by.

# Each sample is the sum of `factors` times a gene's values in a row of `cells`.
band_genes <- function(values, genes, cells, bounds, run,
                       factors = matrix(1, NROW(cells))) {
    .Call(
        C_band_genes, gene_source(values, genes, cells), factors, bounds,
        run$threads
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

band_sums <- function(bands) {
    .Call(C_band_sums, bands)
}

band_values <- function(bands, rows = seq_len(max(bands$bounds))) {
    .Call(C_band_values, bands, rows)
}

# t(a) %*% b, where both have the same bands.
band_product <- function(a, b, run, sums = band_sums(a)) {
    runs <- split_run(run, c(length(b$levels), length(b$deviations)))
    cross_product(sums, b$levels, runs[[1]]) +
        .Call(C_deviation_product, a, b, run$threads, runs[[2]]$progress)
}

# `features` %*% bands, or that within each band, one above another.
band_projections <- function(bands, features, run, by_band = FALSE) {
    .Call(C_band_projections, bands, features, by_band, run$threads)
}

# Each column followed by its waves, all centred, with standard deviations
# `spreads`; see src/basis.c.
band_basis <- function(bands, spreads, run, weights = 1) {
    weights <- rep_len(weights, nrow(bands$levels))
    .Call(C_additive_basis, bands, weights, spreads, run$threads)
}

# Wave k has a spread of 1 / k, so that a ridge penalty favours smooth curves,
# as a smoothing spline's does. A fraction of a basis has that much spread. The
# most is MAX_BASES in partial.c.
basis_spreads <- function(n_bases) {
    k <- seq_len(ceiling(n_bases)) - 1
    pmin(n_bases - k, 1) / pmax(k, 1)
}

additive_basis <- function(columns, n_bases, run) {
    band_basis(level_bands(columns), basis_spreads(n_bases), run)$levels
}
