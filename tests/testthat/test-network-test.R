p_values <- function(dynamics, ...) {
    test_edges(infer_network(dynamics, ...), dynamics, resamples = 0)$p_value
}

test_that("unconnected genes are rarely significant", {
    withr::local_seed(1)
    n <- 400
    drifting <- function(memory) {
        t(stats::filter(matrix(rnorm(16 * n), n), memory, "recursive"))
    }
    trend <- outer(runif(16, 1, 2), sin(seq(0, 6, length.out = n)))
    nulls <- list(
        function() drifting(0.9),
        function() random_genes(16, n, draws$sparse),
        function() trend + drifting(0.3) / 2,
        function() matrix(rpois(16 * n, exp(trend)), 16)
    )
    for (null in nulls) {
        shares <- replicate(3, {
            vapply(each_kind(null(), null()), function(dynamics) {
                mean(p_values(dynamics) < 0.05, na.rm = TRUE)
            }, numeric(1))
        })
        expect_lte(max(rowMeans(shares)), 0.075)
    }
})

test_that("scanning delays does not inflate significance", {
    withr::local_seed(2)
    p <- p_values(tracked(random_genes(25, 500)), method = method_rdi(1:8))
    expect_lte(mean(p < 0.05, na.rm = TRUE), 0.075)
    expect_gt(mean(p < 0.05, na.rm = TRUE), 0.01)
})

test_that("true edges are significant, and indirect ones are not", {
    withr::local_seed(3)
    system <- driven_system(800)
    for (dynamics in each_kind(system$x, system$velocity)[1:2]) {
        network <- test_edges(infer_network(dynamics), dynamics, 5, best = 3)
        edges <- as.data.frame(network)
        expect_equal(edges$q_value, p.adjust(edges$p_value, "BH"))
        found <- edges[edges$q_value < 0.001, ]
        expect_setequal(
            paste(found$regulator, found$target), c("g1 g2", "g2 g3", "g4 g5")
        )
        expect_lt(max(found$p_value), 1e-8)
        expect_identical(edges$stability, rep(c(1, 0), c(3, 53)))
    }
})

test_that("an edge is tested at the delays that were scanned", {
    withr::local_seed(4)
    dynamics <- tracked(chain_genes(4, 400))
    expect_lt(p_values(dynamics, method = method_rdi(c(1, 3)))[2, 3], 1e-10)
    expect_gt(p_values(dynamics, method = method_rdi(1))[2, 3], 0.01)
})

test_that("the t statistic is that of lm()", {
    withr::local_seed(5)
    x <- t(random_genes(4, 60))
    samples <- list(freedom = 60)
    tries <- list(values = x[, 1, drop = FALSE], squares = sum(x[, 1]^2))
    fit <- fit_tries(tries, x[, 2, drop = FALSE], x[, 3:4], samples, quiet_run)
    t <- coef(summary(lm(x[, 2] ~ 0 + x[, -2])))[1, "t value"]
    # The score form of the test estimates the noise under the null.
    expect_equal(unname(fit$t), t * sqrt(58 / (57 + t^2)))
})

test_that("p-values ignore order, and a repeated lineage", {
    withr::local_seed(6)
    x <- rbind(chain_genes(5, 200), off = 0)
    times <- rep(1:40, each = 5)
    expected <- p_values(as_dynamics(x, pseudotime = times))
    expect_setequal(c(expected["off", ], expected[, "off"]), c(1, NA))
    cells <- sample(200)
    shuffled <- as_dynamics(x[6:1, cells], pseudotime = times[cells])
    expect_equal(p_values(shuffled)[6:1, 6:1], expected)
    expect_equal(
        p_values(as_dynamics(x, pseudotime = cbind(1:200, 1:200))),
        p_values(as_dynamics(x, pseudotime = 1:200))
    )
})

test_that("stability follows the seed, for any method and refinement", {
    x <- withr::with_seed(7, chain_genes(5, 120))
    for (dynamics in each_kind(x, unname(x[5:1, ]^2))) {
        for (method in list(method_rdi(), method_linear())) {
            network <- clr(infer_network(dynamics, method = method))
            stability <- function() {
                withr::with_seed(1, test_edges(network, dynamics, 4))$stability
            }
            expect_identical(stability(), stability())
            expect_equal(sum(stability(), na.rm = TRUE), 5)
        }
    }
})

test_that("other data and bad settings are refused", {
    dynamics <- tracked(random_genes(3, 60))
    network <- infer_network(dynamics)
    other <- tracked(random_genes(3, 12))
    expect_refusal(test_edges(network, other), "mismatch", "60 cells")
    expect_refusal(
        test_edges(infer_network(other), other), "too_few", "to test"
    )
    expect_refusal(test_edges(network$score, dynamics), "argument", "`network`")
    expect_refusal(test_edges(network, dynamics, -1), "argument", "`resamples`")
    expect_refusal(
        test_edges(network, dynamics, best = 0), "argument", "`best`"
    )
})

test_that("robust variances equal their twin", {
    withr::local_seed(9)
    columns <- t(random_genes(5, 40))
    basis <- orthonormal_basis(columns[, 1:2])
    residual <- rnorm(40)
    stretches <- sample(4L, 40, TRUE)
    twin <- apply(project_out(columns[, c(5, 3)], basis), 2, function(left) {
        leverage <- rowsum(left^2, stretches) / sum(left^2)
        sums <- rowsum(left * residual, stretches)
        deleted <- (sums - leverage * sum(sums)) / (1 - leverage)
        c(sum((left * residual)^2), sum(deleted^2))
    })
    found <- .Call(
        C_robust_variances, columns, c(5L, 3L), basis,
        crossprod(basis, columns[, c(5, 3)]), residual, stretches, 2L
    )
    expect_equal(found, unname(twin))
})

test_that("few calls on neurogenesis are false", {
    withr::local_seed(10)
    is_true <- unlist(replicate(4, simplify = FALSE, {
        simulation <- simulate_neurogenesis()
        p <- p_values(simulation$dynamics, method = method_linear())
        known <- replace(p * 0, as.matrix(simulation$truth[1:2]), 1)
        known[which(p.adjust(p, "BH") < 0.05)]
    }))
    expect_gte(sum(is_true), 24)
    expect_lte(mean(!is_true), 0.15)
})

test_that("an edge that acts on one day of four is significant", {
    withr::local_seed(11)
    day <- rep(1:4, each = 300)
    x <- random_genes(6, 1200)
    x[2, ] <- x[2, ] + x[1, ] * (day == 3)
    expect_lt(p_values(as_dynamics(x, pseudotime = day))[1, 2], 1e-5)
})
