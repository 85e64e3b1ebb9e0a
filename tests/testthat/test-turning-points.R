switches <- function(centres, n = 400) {
    x <- t(
        vapply(centres, function(at) plogis((seq_len(n) - at) / 8), numeric(n))
    )
    x + random_genes(length(centres), n) / 50
}

test_that("a switch turns at its midpoint", {
    x <- withr::with_seed(1, switches(c(100, 250))) * c(1, -1)
    turns <- turning_points(as_dynamics(rbind(x, flat = 1), time = 1:400 / 10))
    expect_close(turns$time, c(10, 25, NA), 0.35)
    expect_identical(turns$direction, c(1L, -1L, 0L))
})

test_that("RDI takes each pair's delay from its turning points", {
    x <- withr::with_seed(2, switches(c(100, 140, 300)))
    network <- infer_network(tracked(x), method = method_rdi("turning_points"))
    expect_equal(
        unname(network$delay), rbind(c(NA, 40, 156), c(1, NA, 156), c(1, 1, NA))
    )
    for (pair in list(1:2, 2:3, c(3, 1))) {
        delay <- network$delay[rbind(pair)]
        expect_identical(
            network$score[rbind(pair)], rdi_scores(tracked(x), delay)[rbind(
                pair
            )]
        )
    }
    tested <- test_edges(network, tracked(x), 1)
    expect_identical(is.na(tested$p_value), is.na(network$score))
})

test_that("smoothing is a moving mean within each run", {
    runs <- list(rbind(g = c(0, 3, 6, 0.5)), rbind(g = c(10, 20)))
    smoothed <- smooth_dynamics(do.call(tracked, runs), 1)
    expect_equal(c(as.matrix(smoothed)), c(1.5, 3, 9.5 / 3, 3.25, 15, 15))
    expect_output(print(smoothed), "Smoothed")
})

test_that("velocity has nothing to turn or smooth along", {
    x <- random_genes(2, 20)
    moving <- as_dynamics(x, velocity = x)
    expect_refusal(turning_points(moving), "argument", "needs time")
    expect_refusal(smooth_dynamics(moving), "argument", "needs time")
    expect_refusal(
        rdi_scores(moving, "turning_points"), "argument", "needs time"
    )
})
