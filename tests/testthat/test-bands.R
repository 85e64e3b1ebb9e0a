random_bands <- function(x, bounds, cells = seq_len(ncol(x)), ...) {
    values <- as_cells_by_genes(x, "x")
    band_genes(values, rownames(x), cells, bounds, quiet_run, ...)
}
random_bounds <- function(n) {
    sort(unique(c(0L, sample(n, sample(c(1, 5, n), 1), TRUE), as.integer(n))))
}
in_range <- function(x) {
    unname(apply(x, 1, function(v) ratio(v - min(v), diff(range(v)))))
}

test_that("bands hold a gene's values, sparse or dense", {
    withr::local_seed(1)
    for (draw in c(draws, numeric)) {
        x <- random_genes(3, 50, draw)
        bounds <- random_bounds(50)
        bands <- random_bands(x, bounds)
        expect_equal(band_values(bands), in_range(x))
        expect_identical(random_bands(as_sparse(x), bounds), bands)
        expect_lte(length(bands$rows), sum(x != 0))
        band <- rep(seq_along(bounds[-1]), diff(bounds))
        expect_equal(band_sums(bands), unname(rowsum(in_range(x), band)))
        mixed <- random_bands(x, bounds, cbind(1:50, 50:1), weights = c(2, -1))
        expect_equal(band_values(mixed), 2 * in_range(x) - in_range(x)[50:1, ])
    }
})

test_that("the basis of bands equals its twin on the bands in use", {
    withr::local_seed(2)
    for (draw in draws) {
        x <- random_genes(1, 900, draw)
        bounds <- c(0L, 400L, 400L + random_bounds(500)[-1])
        is_used <- c(TRUE, runif(length(bounds) - 2) < 0.7)
        rows <- rep(is_used, diff(bounds))
        basis <- band_values(
            band_basis(random_bands(x, bounds), 4L, quiet_run, is_used)
        )
        expect_equal(basis[rows, ], unname(twin_basis(x[rows] + 0, 4)))
        expect_true(all(basis[!rows, ] == 0))
    }
})

test_that("products of bands equal crossprod() on every instruction set", {
    withr::local_seed(3)
    for (shape in list(c(2, 1, 1), c(1024, 33, 3), c(2500, 70, 9))) {
        bounds <- random_bounds(shape[1])
        a <- random_bands(
            random_genes(shape[2], shape[1], draws$sparse), bounds
        )
        a <- band_basis(a, 2L, quiet_run)
        b <- random_bands(
            random_genes(shape[3], shape[1], draws$counts), bounds
        )
        flat <- level_bands(b$levels, bounds)
        on_each_instruction_set(function() {
            for (pair in Map(list, list(a, a, flat, a), list(b, a, a, flat))) {
                expect_equal(
                    band_product(pair[[1]], pair[[2]], quiet_run),
                    do.call(crossprod, lapply(pair, band_values))
                )
            }
        })
    }
})

test_that("partial correlations of bands equal those of plain matrices", {
    withr::local_seed(4)
    for (n in c(12, 300)) {
        bounds <- random_bounds(n)
        bands <- replicate(2, simplify = FALSE, {
            random_bands(random_genes(6, n, draws$sparse), bounds)
        })
        correlations <- function(bands) {
            view <- new_view(bands[[1]], bands[[2]])
            ridge <- new_ridge(view, c(1L, 3L), 5, quiet_run)
            partial_correlations(ridge, view, 1:6, 2L, 0.1, quiet_run)
        }
        plain <- lapply(bands, function(x) level_bands(band_values(x)))
        expect_equal(correlations(bands), correlations(plain))
    }
})
