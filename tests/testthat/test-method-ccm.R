twin_ccm <- function(x, y, dimension, spacing, library = NULL) {
    now <- seq(1 + (dimension - 1) * spacing, length(y))
    states <- outer(now, (seq_len(dimension) - 1) * spacing, function(t, lag) {
        y[t - lag] / spread(y)
    })
    distances <- as.matrix(dist(states))
    estimates <- vapply(seq_along(now), function(query) {
        others <- setdiff(library %||% seq_along(now), query)
        d <- round(distances[query, others], 11)
        k <- dimension + 1
        shares <- (k + 1 - rank(d, ties.method = "min")) / ave(
            d, d, FUN = length
        )
        weights <- if (min(d) > 0) exp(-d / min(d)) else d == 0
        weighted.mean(x[now][others], pmin(pmax(shares, 0), 1) * weights)
    }, numeric(1))
    cor(estimates, x[now])
}

# Two logistic maps, of which the first drives the second.
coupled_maps <- function(n) {
    x <- matrix(c(0.4, 0.2), 2, n, dimnames = list(c("x", "y"), NULL))
    for (t in 2:n) {
        last <- x[, t - 1]
        x[, t] <- last * (c(3.8, 3.5) * (1 - last) - c(0, 0.1 * last[1]))
    }
    x
}

test_that("skill equals the twin's, ties and all", {
    withr::local_seed(1)
    for (draw in draws) {
        x <- rbind(g1 = rnorm(220), g2 = draw(220))
        dimension <- sample(3, 1)
        spacing <- sample(2, 1)
        skill <- function(...) twin_ccm(x[1, ], x[2, ], dimension, spacing, ...)
        score <- function(score) {
            method <- method_ccm(dimension, spacing, score)
            infer_network(tracked(x), method = method)$score[1, 2]
        }
        expect_close(score("skill"), skill(), 1e-7)
        libraries <- lapply(1:4, seq, 220 - (dimension - 1) * spacing, 20)
        expect_close(
            score("gain"), skill() - mean(sapply(libraries, skill)), 1e-7
        )
    }
})

test_that("skill converges for the cause, and not for the effect", {
    withr::local_seed(2)
    dynamics <- tracked(coupled_maps(1000))
    curves <- ccm_convergence(dynamics, "x", "y", c(20, 999), resamples = 3)
    expect_identical(curves$regulator, c("x", "x", "y", "y"))
    expect_gt(diff(curves$skill[1:2]), 0.5)
    expect_lt(curves$skill[4], 0.2)
    network <- infer_network(dynamics, method = method_ccm())
    expect_equal(curves$skill[2], network$score["x", "y"])
})

test_that("constants score 0, and velocity is refused", {
    x <- rbind(random_genes(2, 60), flat = 1)
    infer <- function(dynamics) infer_network(dynamics, method = method_ccm())
    scores <- infer(tracked(x))$score
    expect_setequal(c(scores[3, ], scores[, 3]), c(0, NA))
    expect_refusal(
        infer(as_dynamics(x, velocity = x)), "argument", "needs time"
    )
    expect_refusal(infer(tracked(x[, 1:5])), "too_few", "needs 6")
    expect_refusal(
        ccm_convergence(tracked(x), "g1", "g2", 99), "argument", "`sizes`"
    )
})
