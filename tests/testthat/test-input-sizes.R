unconnected_counts <- function(n_genes, depth) {
    means <- exp(rnorm(n_genes, 1, 1.5))
    random_genes(n_genes, length(depth), function(n) {
        rnbinom(n, mu = outer(means, depth), size = 10)
    })
}

test_that("counts at equal depth are only logged", {
    withr::local_seed(1)
    for (n_genes in c(12, 110)) {
        counts <- unconnected_counts(n_genes, rep(1, 3000))
        dynamics <- as_dynamics(counts, pseudotime = runif(3000))
        expect_equal(as.matrix(dynamics), log1p(counts))
        expect_output(print(dynamics), "do not differ in depth")
    }
})

test_that("unequal depth leaves unconnected genes uncorrelated", {
    withr::local_seed(2)
    for (n_genes in c(12, 30, 200)) {
        counts <- unconnected_counts(n_genes, exp(rnorm(3000, 0, 0.4)))
        dynamics <- as_dynamics(counts, time = rep(1:50, 60), run = gl(60, 50))
        typical <- function(x) mean(cor(t(x))[upper.tri(diag(n_genes))])
        expect_gt(typical(log1p(counts)), 0.1)
        expect_lt(abs(typical(as.matrix(dynamics))), 0.03)
        expect_identical(is.null(dynamics$depth), n_genes < 80)
    }
})

test_that("a deeper day is depth in a transcriptome, and biology in a panel", {
    withr::local_seed(3)
    day <- rep(1:4, each = 100)
    # As a share of the rise that dividing by the true depth would remove.
    rise_left <- function(n_genes) {
        counts <- unconnected_counts(n_genes, 1.5^day)
        rise <- function(x) mean(x[, day == 4]) - mean(x[, day == 1])
        exact <- rise(log1p(t(t(counts) / 1.5^(day - 2.5))))
        (rise(as.matrix(as_dynamics(counts, day))) - exact) /
            (rise(log1p(counts)) - exact)
    }
    expect_lt(abs(rise_left(2000)), 0.05)
    expect_gt(rise_left(10), 0.9)
})

test_that("sizes do not depend on order, and survive empty cells and genes", {
    withr::local_seed(4)
    counts <- unconnected_counts(40, exp(rnorm(200)))
    counts[1, ] <- counts[, 1] <- 0
    time <- runif(200)
    values <- as.matrix(as_dynamics(counts, time))
    expect_true(all(is.finite(values)))
    expect_equal(
        as.matrix(as_dynamics(counts[40:1, 200:1], rev(time))),
        values[40:1, 200:1]
    )
})

test_that("chance differences in depth between stages give no gene a trend", {
    withr::local_seed(9)
    means <- outer(10 * rlnorm(200), rlnorm(1000, 0, 0.6))
    x <- random_genes(200, 1000, function(n) rpois(n, means))
    trends <- trend_genes(as_dynamics(x, pseudotime = runif(1000)))
    expect_lte(sum(trends$q_value < 0.05), 1)
})
