test_that("kinetic curves follow each branch, apart or overlaid", {
    x <- rbind(g = c(1:100, 100 - 1:100) / 10, flat = 0.5)
    branches <- cbind(
        up = c(1:100, rep(NA, 100)), down = c(rep(NA, 100), 1:100)
    )
    for (overlay in c(FALSE, TRUE)) {
        plot <- plot_kinetics(as_dynamics(x, branches), c("g", "flat"), overlay)
        middle <- plot$data[round(plot$data$time) == 30, ]
        expect_close(middle$trend, c(3, 0.5, 7, 0.5), 0.01)
        expect_identical(levels(middle$series)[1], if (overlay) "up" else "g")
        expect_identical(plot$labels$x, "Pseudotime")
        expect_draws(plot)
    }
})

test_that("bands hold the true curve, and allow for runs", {
    withr::local_seed(1)
    times <- rep(seq(0, 1, length.out = 50), 10)
    run <- rep(1:10, each = 50)
    noise <- matrix(rnorm(500 * 200), 500)
    offsets <- matrix(rnorm(10 * 200), 10)[run, ]
    held <- function(values, ...) {
        fit <- smooth_curves(values + 2 * times, times, ...)
        mean(abs(fit$trend - 2 * fit$time) < 2 * fit$error)
    }
    expect_close(held(noise), 0.95, 0.02)
    expect_lt(held(noise + offsets), 0.7)
    expect_gt(held(noise + offsets, run), 0.9)
})

test_that("a curve has no support across a gap", {
    times <- c(1:100, 301:400)
    fit <- smooth_curves(cbind(sin(times)), times)
    expect_lt(max(fit$support[abs(fit$time - 200) < 40]), 0.05)
    expect_identical(unique(fit$support[abs(fit$time - 200) > 120]), 1)
})

test_that("capture times have their own means, and their own name", {
    withr::local_seed(2)
    x <- random_genes(2, 90)
    hours <- rep(c(0, 6, 48), 30)
    plot <- plot_kinetics(as_dynamics(x, pseudotime = hours), "g1")
    expect_equal(plot$data$trend, unname(c(tapply(x[1, ], hours, mean))))
    expect_identical(plot$labels$x, "Capture time")
    expect_draws(plot)
    expect_draws(plot_onsets(as_dynamics(x, pseudotime = hours), rownames(x)))
})

test_that("the heatmap orders genes as they come on", {
    withr::local_seed(3)
    times <- runif(600)
    dynamics <- as_dynamics(rbind(cascade(times)[6:1, ], flat = 1.5), times)
    plot <- plot_onsets(dynamics, rownames(dynamics))
    expect_identical(rev(levels(plot$data$gene)), c(paste0("g", 1:6), "flat"))
    expect_draws(plot)
    leaders <- plot_onsets(dynamics, infer_network(dynamics, c("g2", "g4")))
    expect_identical(levels(leaders$data$gene), c("g4", "g2"))
})
