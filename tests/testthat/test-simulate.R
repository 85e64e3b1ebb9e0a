# A clock: each gene starts at its run's own offset, and rises by 1 a step.
clock <- new_model(
    c("a", "b", "c"), NULL,
    start = function(runs) rep(1000 * seq_len(runs), 3),
    rates = function(x) 0 * x + 2, interval = 0.5, runs = 2, noise = 0
)
observed <- function(...) simulate_dynamics(clock, steps = 4, ...)$dynamics

test_that("real time follows runs, and imaging takes each gene from another", {
    tracked <- observed("time")
    expect_equal(as.matrix(tracked)["b", tracked$paths[[2]]], 2000 + 0:3)
    expect_equal(tracked$times[[1]], 0:3 / 2)
    imaged <- observed("imaging")
    expect_identical(imaged$kind, "imaging")
    course <- as.matrix(imaged)[, imaged$paths[[1]]]
    expect_setequal(course[, 1], 1000 * 1:3)
    expect_true(all(course - course[, 1] == col(course) - 1))
})

test_that("snapshots see each cell once, with its true time or rate", {
    withr::local_seed(1)
    ordered <- observed("pseudotime", cells = 50)
    values <- as.matrix(ordered)["a", ordered$paths[[1]]]
    expect_setequal(values %/% 1000, 1:50)
    expect_equal(values %% 1000, 2 * ordered$times[[1]])
    expect_equal(
        observed("velocity")$velocity, array(2, c(8, 3)), ignore_attr = TRUE
    )
})

test_that("counts and dropout have their rates", {
    withr::local_seed(2)
    values <- expm1(
        as.matrix(observed(runs = 500, depth = 0.01, dropout = 0.3))
    )
    expect_equal(values, round(values))
    expect_close(mean(values == 0), 0.3, 0.02)
    expect_close(mean(values[values > 0]) / 2505, 1, 0.03)
})

test_that("the default recovers tracked neurogenesis", {
    simulation <- withr::with_seed(3, simulate_neurogenesis())
    network <- infer_network(simulation$dynamics)
    expect_gt(evaluate_network(network, simulation$truth)$auroc, 0.92)
})

test_that("bad settings are refused", {
    expect_refusal(simulate_dynamics("linear"), "argument", "`model`")
    expect_refusal(observed("film"), "argument", "`observe`")
    expect_refusal(observed(cells = 9), "argument", "`cells` is for")
    expect_refusal(observed(noise = -1), "argument", "`noise`")
    expect_refusal(observed(runs = 1e8), "too_large", "2\\^28")
})
