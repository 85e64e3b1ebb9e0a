granger_scores <- function(dynamics, method) {
    infer_network(dynamics, method = method)$score
}

test_that("F equals that of lmtest", {
    skip_if_not_installed("lmtest")
    withr::local_seed(1)
    for (draw in draws) {
        x <- chain_genes(3, 120, draw)
        for (order in c(1, 3)) {
            scores <- granger_scores(tracked(x), method_granger(order))
            for (pair in list(1:2, 2:3, c(3, 1))) {
                test <- lmtest::grangertest(x[pair[1], ], x[pair[2], ], order)
                expect_equal(scores[pair[1], pair[2]], test$F[2])
            }
        }
    }
})

test_that("kernels equal the F test of their features, across runs", {
    withr::local_seed(2)
    runs <- list(chain_genes(3, 90), chain_genes(3, 60))
    values <- standardise(t(do.call(cbind, runs)))
    now <- c(3:90, 93:150)
    lags <- function(gene) cbind(values[now - 1, gene], values[now - 2, gene])
    features <- function(lags, width) {
        exp(-rowSums(lags^2) / (2 * width^2)) *
            cbind(1, poly(lags, degree = 3, raw = TRUE))
    }
    for (width in c(Inf, 1.5)) {
        own <- features(lags(2), width)
        both <- features(cbind(lags(1), lags(2)), width)
        y <- values[now, 2]
        kernel <- if (is.finite(width)) "gaussian" else "polynomial"
        method <- method_kernel_granger(2, kernel, 3, min(width, 100))
        expect_equal(
            granger_scores(do.call(tracked, runs), method)[1, 2],
            anova(lm(y ~ own), lm(y ~ own + both))$F[2]
        )
    }
})

test_that("kernels and RDI find a square that Granger misses", {
    withr::local_seed(3)
    x <- random_genes(8, 600)
    x[1, ] <- runif(600, -2, 2)
    x[2, -1] <- x[2, -1] + x[1, -600]^2
    best <- function(method) which.max(granger_scores(tracked(x), method))
    expect_identical(best(method_kernel_granger()), 9L)
    expect_identical(best(method_kernel_granger(kernel = "gaussian")), 9L)
    expect_identical(best(method_rdi(1)), 9L)
    expect_lt(
        granger_scores(tracked(x), method_granger())[1, 2], qf(0.99, 1, 596)
    )
})

test_that("velocity is regressed on the present, with a sign", {
    withr::local_seed(4)
    x <- random_genes(2, 50)
    v <- random_genes(2, 50) - rbind(0, x[1, ])
    dynamics <- as_dynamics(x, velocity = v)
    network <- infer_network(dynamics, method = method_granger())
    expect_equal(network$score[1, 2], anova(lm(v[2, ] ~ x[2, ] + x[1, ]))$F[2])
    expect_identical(network$sign[1, 2], -1L)
    expect_refusal(
        granger_scores(dynamics, method_granger(2)), "argument", "`order`"
    )
})

test_that("constants and copies score 0, and exact fits stay finite", {
    x <- withr::with_seed(5, random_genes(1, 40))
    x <- rbind(x, copy = 3 * x[1, ], flat = 2, echo = c(0, x[-40]))
    for (method in list(method_granger(), method_kernel_granger())) {
        scores <- granger_scores(tracked(x), method)
        expect_setequal(c(scores[1, 2], scores[3, ], scores[, 3]), c(0, NA))
        expect_true(is.finite(scores[1, 4]) && scores[1, 4] > 1e9)
    }
})

test_that("too many lags or features are refused", {
    dynamics <- tracked(random_genes(2, 20))
    expect_refusal(
        granger_scores(dynamics, method_granger(7)), "too_few", "lags"
    )
    expect_refusal(method_kernel_granger(20, degree = 3), "too_large", "500")
    expect_refusal(
        method_kernel_granger(kernel = "rbf"), "argument", "`kernel`"
    )
})

test_that("collinear features of counts have one rank in any order of cells", {
    withr::local_seed(6)
    for (trial in 1:40) {
        x <- random_genes(3, 40, function(n) rpois(n, 1))
        scores <- lapply(list(1:40, sample(40)), function(cells) {
            dynamics <- as_dynamics(x[, cells], pseudotime = cells)
            granger_scores(dynamics, method_kernel_granger(kernel = "gaussian"))
        })
        expect_equal(scores[[1]], scores[[2]], tolerance = 1e-4)
    }
})
