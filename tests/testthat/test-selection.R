correlated_design <- function(n, p) {
    mixed <- matrix(rnorm(n * 3), n) %*% matrix(rnorm(3 * p), 3)
    t(t(mixed + matrix(rnorm(n * p), n) / 2) * runif(p, 0.3, 3))
}

test_that("entry orders equal those of lars, through drops", {
    skip_if_not_installed("lars")
    withr::local_seed(1)
    n_drops <- 0
    for (trial in 1:60) {
        x <- correlated_design(sample(c(12, 40, 90), 1), sample(c(2, 9, 35), 1))
        y <- c(x %*% rnorm(ncol(x))) + rnorm(nrow(x))
        actions <- lars_actions(x, y)
        n_drops <- n_drops + sum(actions < 0)
        entries <- on_each_instruction_set(function() lasso_entries(x, y, 99L))
        expect_length(unique(entries), 1)
        expect_equal(abs(entries[[1]]), unique(abs(actions)))
        expect_identical(lasso_entries(x, y, 2L), entries[[1]][1:2])
    }
    expect_gt(n_drops, 100)
})

test_that("copies, combinations and zeros never enter beside their parts", {
    withr::local_seed(2)
    x <- correlated_design(40, 5)
    y <- c(x %*% rnorm(5)) + rnorm(40)
    expected <- lasso_entries(x, y, 20L)
    padded <- cbind(x, x, 0, x[, 1] / 2, (x[, 2] + x[, 3]) / 3)
    entries <- lasso_entries(padded, y, 20L)
    expect_lte(max(abs(entries)), 10)
    expect_equal(unique((abs(entries) - 1) %% 5 + 1), abs(expected))
    expect_identical(lasso_entries(x, numeric(40), 5L), integer())
    expect_identical(lasso_entries(diag(5), c(0, -2, 0, 0, 0), 5L), -2L)
    expect_setequal(lasso_entries(diag(3), c(1, 1, -1), 3L), c(1, 2, -3))
})

test_that("scores equal a Monte Carlo twin's", {
    skip_if_not_installed("lars")
    withr::local_seed(3)
    x <- random_genes(5, 30)
    velocity <- rbind(g1 = c(c(0.5, 0.8, -0.5, 0.2, 0) %*% x) + rnorm(30))
    shares <- twin_entry_shares(t(x), velocity[1, ], 3, 1500, alpha = 0.3)
    weightings <- list(area = 3:1, original = c(1, 1, 1), c(0, 1, 4) / 7)
    for (index in seq_along(weightings)) {
        weights <- weightings[[index]]
        score <- if (index < 3) names(weightings)[index] else weights
        network <- infer_network(
            as_dynamics(x, velocity = velocity),
            method = method_grisli(3, 20000, score = score)
        )
        # Four standard errors of the twin's mean.
        expect_close(
            network$score[-1], (shares %*% weights / max(weights))[-1], 0.052
        )
    }
})

test_that("a seed gives one network, whatever the threads and order", {
    x <- withr::with_seed(4, random_genes(12, 61, draws$sparse))
    genes <- c(5:12, 4:1)
    cells <- c(61:30, 1:29)
    inputs <- list(
        function(g, c) as_dynamics(x[g, c], pseudotime = (1:61 %% 7)[c]),
        function(g, c) as_dynamics(x[g, c], velocity = sin(x))
    )
    for (input in inputs) {
        for (method in list(method_grisli(5, 50), method_tigress(5, 50))) {
            infer <- function(dynamics, seed = 1, ...) {
                withr::local_seed(seed)
                infer_network(dynamics, method = method, ...)$score
            }
            whole <- input(TRUE, TRUE)
            expected <- infer(whole, threads = 1)
            expect_identical(infer(whole, threads = 2), expected)
            expect_identical(infer(input(genes, cells)), expected[genes, genes])
            expect_identical(
                infer(whole, targets = "g3")[, 1], expected[, "g3"]
            )
            expect_false(identical(infer(whole, seed = 2), expected))
        }
    }
})

test_that("bad settings are refused", {
    expect_refusal(method_grisli(0), "argument", "`steps`")
    expect_refusal(method_grisli(alpha = 2), "argument", "`alpha`")
    expect_refusal(method_grisli(resamples = 0), "argument", "`resamples`")
    expect_refusal(method_grisli(score = "best"), "argument", "`score`")
    expect_refusal(method_tigress(score = c(1, -1)), "argument", "`score`")
    expect_refusal(method_tigress(3, score = 1:2), "mismatch", "2 weights")
    expect_identical(method_grisli(resamples = 3)$resamples, 4L)
})
