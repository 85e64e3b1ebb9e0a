test_that("windows are shares of a lineage, and stop at its ends", {
    windows <- lineage_windows(1:200)
    at <- function(window, row) unname(window[window[, "row"] == row, -1])
    expect_equal(at(windows$future, 100), c(103, 124))
    expect_equal(at(windows$past, 100), c(76, 97))
    expect_equal(at(windows$around, 100), c(94, 106))
    expect_equal(at(windows$future, 197), c(200, 200))
    expect_identical(windows$future[, "row"], 1:197)
})

test_that("tied cells share windows of whole capture times", {
    windows <- lineage_windows(rep(1:3, each = 50))
    expect_equal(
        unique(unname(windows$future[, -1])), cbind(2:3 * 50 - 49, 2:3 * 50)
    )
    expect_equal(
        unique(unname(windows$around[, -1])), cbind(1:3 * 50 - 49, 1:3 * 50)
    )
})

test_that("window means equal their twin, and never cross lineages", {
    withr::local_seed(1)
    x <- random_genes(2, 60)
    lineages <- cbind(c(runif(40), rep(NA, 20)), c(rep(NA, 40), runif(20)))
    windows <- pseudotime_windows(as_dynamics(x, pseudotime = lineages))
    for (window in windows[c("past", "around", "future")]) {
        expect_true(all(rowSums(window > 40) %in% c(0, 3)))
        expected <- apply(window, 1, function(at) {
            rowMeans(x[, at["first"]:at["last"], drop = FALSE])
        })
        expect_equal(window_means(t(x), window), t(unname(expected)))
    }
})

test_that("dropouts are filled in, and real zeros are not", {
    withr::local_seed(2)
    on <- rep(c(FALSE, TRUE), each = 300)
    level <- ifelse(on, rnorm(600, 5, 0.3), abs(rnorm(600, 0, 0.01)))
    values <- cbind(level * (runif(600) > 0.4), log1p(rpois(600, 1)), 0, -level)
    around <- lineage_windows(1:600)$around
    filled <- twin_dropouts(values, around)
    colnames(values) <- 1:4
    read <- band_genes(values, 1:4, 1:600, 0:600, quiet_run, around = around)
    expect_equal(standardise(read$levels), standardise(filled))
    values <- unname(values)
    expect_close(filled[330:600, 1], level[330:600], 1.2)
    expect_close(filled[1:270, 1], level[1:270], 0.05)
    expect_equal(filled[, -1], values[, -1])
})

test_that("long lineages are cut into bands, which keep ties together", {
    withr::local_seed(3)
    times <- c(runif(4500), rep(0.5, 500))
    dynamics <- as_dynamics(random_genes(2, 5000), times)
    windows <- pseudotime_windows(dynamics)
    sizes <- diff(windows$bounds)
    expect_equal(stats::median(sizes), 10)
    expect_gte(max(sizes), 500)
    expect_identical(windows$around[, "row"], seq_along(sizes))
    expect_equal(
        unname(windows$past[windows$past[, "row"] == 100, -1]), c(40, 94)
    )
})
