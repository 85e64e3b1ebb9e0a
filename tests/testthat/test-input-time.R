test_that("runs that overlap in time are kept apart, in any order of cells", {
    withr::local_seed(1)
    runs <- list(random_genes(2, 60), random_genes(2, 1), random_genes(2, 35))
    cells <- sample(96)
    dynamics <- as_dynamics(
        do.call(cbind, runs)[, cells],
        time = as.Date("2020-01-01") + c(1:60, 1, 1:35)[cells],
        run = rep(c("a", "b", "c"), c(60, 1, 35))[cells]
    )
    expect_close(rdi_scores(dynamics, 2)[1, 2], twin_rdi(runs, 1, 2, 2), 1e-6)
    expect_output(print(dynamics), "a (60), b (1), c (35)", fixed = TRUE)
})

test_that("repeated times without runs are capture times", {
    x <- random_genes(2, 12)
    time <- rep(1:3, 4)
    expect_message(dynamics <- as_dynamics(x, time = time), "capture")
    expect_identical(dynamics, as_dynamics(x, pseudotime = time))
})

test_that("bad times and runs are refused", {
    x <- random_genes(2, 6)
    timed <- function(time, run = NULL) as_dynamics(x, time = time, run = run)
    expect_refusal(timed(c(1:5, NA)), "values", "`time`")
    expect_refusal(timed(letters[1:6]), "argument", "`time` must")
    expect_refusal(timed(1:6, 1:5), "mismatch", "`run` covers 5")
    expect_refusal(timed(1:6, c(1:5, NA)), "values", "`run`")
    expect_refusal(timed(1:6, as.list(1:6)), "argument", "`run` must")
    expect_refusal(timed(c(1, 1:5), rep("a", 6)), "mismatch", "repeats.*\"a\"")
})
