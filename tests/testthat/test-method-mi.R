mi_network <- function(dynamics, ...) {
    infer_network(dynamics, method = method_mi(...))
}

test_that("scores equal FNN's", {
    skip_if_not_installed("FNN")
    x <- withr::with_seed(1, chain_genes(3, 300))
    scores <- mi_network(tracked(x), 1, scale = FALSE)$score
    expect_close(scores[1, 2], FNN::mutinfo(x[1, -300], x[2, -1], 5), 1e-4)
})

test_that("scores equal mi() at the best delay, on any data", {
    withr::local_seed(2)
    for (draw in draws) {
        x <- chain_genes(3, 200, draw)
        network <- mi_network(tracked(x), c(0, 3))
        expect_close(
            network$score[2, 3],
            max(mi(x[2, ], x[3, ]), mi(x[2, 1:197], x[3, 4:200])), 1e-5
        )
        expect_identical(c(network$delay[2, 3], network$sign[2, 3]), c(3L, -1L))
    }
})

test_that("at no delay each cell counts once, and velocity is not used", {
    x <- withr::with_seed(3, random_genes(3, 50))
    expected <- mi_network(tracked(x))$score
    expect_equal(expected, t(expected))
    branched <- cbind(c(1:40, rep(NA, 10)), c(5:1, rep(NA, 35), 6:15))
    expect_equal(mi_network(as_dynamics(x, branched))$score, expected)
    moving <- as_dynamics(x, velocity = x^2)
    expect_equal(mi_network(moving)$score, expected)
    expect_refusal(mi_network(moving, 1), "argument", "needs time")
    expect_refusal(mi_network(tracked(x), 46), "too_few", "`delays`")
})
