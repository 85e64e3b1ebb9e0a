# Columns are some genes as a design sees them: each has `n_bases` columns, of
# which the first is the gene itself with a mean of 0 and a variance of 1. Its
# standard deviation was `unit`.
#
# Taking out covariates would make sparse genes dense, so columns stand for
# their `bands`, less their `shadow` on the covariates' basis, times `scale`.
# Products are corrected to match. Where the samples have `features`, columns
# also have `coordinates` on those. Some responses have only coordinates.

# Reads `genes` once for all the designs that share their cells.
gene_reader <- function(dynamics, genes, run) {
    last <- NULL
    present <- function(samples) {
        where <- samples[c("cells", "bounds")]
        if (!identical(last$where, where)) {
            last <<- list(where = where, bands = band_genes(
                dynamics$expression, genes, samples$cells, samples$bounds, run
            ))
        }
        last$bands
    }
    list(dynamics = dynamics, genes = genes, present = present)
}

present_columns <- function(samples, reader, spreads, run) {
    bands <- reader$present(samples)
    if (isTRUE(samples$fills_zeros)) {
        bands <- .Call(C_fill_dropouts, bands)
    }
    new_columns(bands, samples, spreads, run)
}

new_columns <- function(bands, samples, spreads, run) {
    ranges <- bands$units
    bands <- band_basis(bands, spreads, run, samples$weights)
    unit <- ranges * bands$units
    shadow <- NULL
    if (!is.null(samples$basis)) {
        shadow <- band_projections(bands, samples$basis, run)
        bands$levels <- bands$levels - samples$between %*% shadow
    }
    n_bases <- length(spreads)
    if (samples$part != "all") {
        means <- band_sums(bands) / band_sizes(bands)
        kept <- samples$kept_trend %||% 0
        bands$levels <- bands$levels - (1 - kept) * means
    }
    if (samples$part == "between") {
        bands <- level_bands(means, bands$bounds)
        bands$starts <- numeric(ncol(means) / n_bases + 1)
        shadow <- NULL
    }
    columns <- list(
        bands = bands, sums = band_sums(bands), shadow = shadow,
        n_bases = n_bases, scale = rep(1, ncol(bands$levels))
    )
    dots <- column_dots(columns, columns, run)
    # What is left of a constant or fully explained gene is only rounding.
    variances <- dots[1, ] * (dots[1, ] > 1e-10 * samples$n) / samples$n
    scale <- ratio(1, sqrt(variances))
    columns$scale <- rep(scale, each = n_bases)
    columns$unit <- unit * sqrt(variances)
    columns$dots <- times_columns(dots, scale^2)
    if (!is.null(samples$features)) {
        columns$coordinates <- column_coordinates(columns, samples, run)
    }
    columns
}

# Gives samples `features`: a features x samples matrix, whose rows are
# orthonormal within each band.
with_features <- function(samples, features) {
    samples$features <- features
    if (!is.null(samples$basis)) {
        samples$overlap <- do.call(rbind, lapply(
            band_rows(samples), function(rows) {
                tcrossprod(
                    features[, rows, drop = FALSE],
                    samples$basis[, rows, drop = FALSE]
                )
            }
        ))
    }
    samples
}

band_rows <- function(bands) {
    Map(seq.int, utils::head(bands$bounds, -1) + 1L, bands$bounds[-1])
}

column_coordinates <- function(columns, samples, run) {
    coordinates <- band_projections(columns$bands, samples$features, run, TRUE)
    if (!is.null(columns$shadow)) {
        coordinates <- coordinates - samples$overlap %*% columns$shadow
    }
    times_columns(coordinates, columns$scale)
}

# The product of every column of `a` with every column of `b`.
column_product <- function(a, b, run) {
    if (is.null(a$bands) || is.null(b$bands)) {
        return(cross_product(a$coordinates, b$coordinates, run))
    }
    product <- band_product(a$bands, b$bands, run, a$sums)
    if (!is.null(a$shadow)) {
        product <- product - cross_product(a$shadow, b$shadow, run)
    }
    times_columns(product * a$scale, b$scale)
}

# For each gene, a column with the products of its own columns in `a` and `b`.
column_dots <- function(a, b, run) {
    by_gene <- function(left, right) {
        n_genes <- ncol(left) / a$n_bases
        pairs <- expand.grid(a = seq_len(a$n_bases), b = seq_len(b$n_bases))
        first <- seq_len(n_genes) - 1
        do.call(rbind, Map(function(i, j) {
            colSums(
                left[, first * a$n_bases + i, drop = FALSE] *
                    right[, first * b$n_bases + j, drop = FALSE]
            )
        }, pairs$a, pairs$b))
    }
    if (is.null(b$bands)) {
        return(by_gene(a$coordinates, b$coordinates))
    }
    dots <- .Call(C_band_dots, a$bands, b$bands, run$threads)
    if (!is.null(a$shadow)) {
        dots <- dots - by_gene(a$shadow, b$shadow)
    }
    times_columns(dots, a$scale[first_bases(a)] * b$scale[first_bases(b)])
}

# Where each gene itself is among the columns.
first_bases <- function(columns) {
    seq(1, length(columns$scale), by = columns$n_bases)
}

# Some `rows` of the columns as a dense matrix, or that times `mix`.
column_values <- function(columns, samples, rows = seq_along(samples$cells),
                          mix = NULL) {
    scaled <- function(values) {
        if (is.null(mix)) {
            return(times_columns(values, columns$scale))
        }
        values %*% (mix * columns$scale)
    }
    values <- scaled(band_values(columns$bands, rows))
    if (is.null(columns$shadow)) {
        return(values)
    }
    basis <- samples$basis[, rows, drop = FALSE]
    values - crossprod(basis, scaled(columns$shadow))
}
