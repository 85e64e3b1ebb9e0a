test_that("velocity equals its twin, with distinct or tied times", {
    withr::local_seed(1)
    for (times in list(runif(130), sample(4, 130, TRUE), rep(1:2, c(1, 129)))) {
        for (draw in draws[c("continuous", "rare_counts")]) {
            x <- random_genes(5, 130, draw)
            dynamics <- as_dynamics(x, pseudotime = times, transform = "none")
            expect_equal(estimate_velocity(dynamics), twin_velocity(x, times))
        }
    }
})

test_that("thousands of genes do not underflow", {
    withr::local_seed(2)
    x <- random_genes(4000, 25) * 100
    velocity <- estimate_velocity(as_dynamics(x, pseudotime = 1:25))
    expect_equal(velocity, twin_velocity(x, 1:25))
})

test_that("a linear system's derivative is recovered", {
    times <- seq(0, 3, length.out = 3000)
    system <- linear_system(times)
    velocity <- estimate_velocity(as_dynamics(system$x, time = times))
    inner <- times > 0.5 & times < 2.5
    error <- velocity[, inner] - system$velocity[, inner]
    expect_lt(sqrt(sum(error^2) / sum(system$velocity[, inner]^2)), 0.05)
})

test_that("lineages are estimated apart, and averaged where they overlap", {
    withr::local_seed(3)
    x <- rbind(random_genes(3, 41), flat = 0.1)
    lineages <- cbind(
        c(1:30, rep(NA, 11)), c(1:10, rep(NA, 20), 11:20, NA), c(rep(NA, 40), 1)
    )
    velocity <- estimate_velocity(as_dynamics(x, pseudotime = lineages))
    first <- twin_velocity(x[, 1:30], 1:30)
    second <- twin_velocity(x[, c(1:10, 31:40)], 1:20)
    expect_equal(velocity[, 1:10], (first[, 1:10] + second[, 1:10]) / 2)
    expect_equal(velocity[, 11:40], cbind(first[, 11:30], second[, 11:20]))
    expect_true(all(is.na(velocity[, 41])))
    expect_true(all(velocity["flat", 1:40] == 0))
})

test_that("data without a span of time are refused", {
    x <- random_genes(3, 10)
    estimate <- function(...) estimate_velocity(as_dynamics(x, ...))
    expect_refusal(estimate(velocity = x), "argument", "needs time")
    expect_refusal(estimate(pseudotime = rep(1, 10)), "too_few", "two time")
})
