test_that("sparse slopes are their twin's, with and without an own level", {
    withr::local_seed(1)
    for (draw in draws) {
        x <- standardise(t(random_genes(7, 120, draw)))
        own <- x[, 6:7]
        y <- standardise(x[, 1:2] + own / 2 + rnorm(240))
        candidates <- cbind(c(3L, 1L, 5L), c(2L, 0L, 0L))
        variances <- matrix(runif(6, 1, 9), 3)
        among <- rbind(1, colMeans(own * y), 1)
        for (has_own in c(TRUE, FALSE)) {
            fit <- .Call(
                C_sparse_slopes, crossprod(x[, 1:5]) / 120, candidates,
                variances,
                crossprod(x[, 1:5], y) / 120,
                if (has_own) crossprod(x[, 1:5], own) / 120, among, 120, 3, 2L
            )
            for (target in 1:2) {
                at <- which(candidates[, target] > 0)
                chosen <- x[, candidates[at, target], drop = FALSE]
                slopes <- twin_sparse_slopes(
                    cbind(chosen, if (has_own) own[, target]), y[, target],
                    variances[at, target], 3
                )
                expect_equal(
                    c(fit$slopes[at, target], fit$own_slopes[target]),
                    c(slopes, if (!has_own) 0)
                )
                expect_equal(
                    fit$driven[target], sqrt(mean((chosen %*% slopes[at])^2))
                )
            }
            expect_identical(fit$slopes[2:3, 2], c(0, 0))
        }
    }
})

test_that("total effects add up every route that avoids the held genes", {
    withr::local_seed(2)
    for (round in 1:5) {
        direct <- pair_matrix(
            rnorm(20) * (runif(20) < 0.6), five[1:4], five[5:1]
        )
        direct <- direct[, -5]
        held <- c("g3", "g1")
        for (jointly in c(TRUE, FALSE)) {
            expected <- t(sapply(held, function(gene) {
                twin_total_effects(direct, gene, if (jointly) held else gene)
            }))
            expect_equal(
                total_effects(as_sparse(direct), held, jointly), expected
            )
        }
    }
})

test_that("direct effects are where a target settles, in its own unit", {
    withr::local_seed(3)
    system <- driven_system(3000)
    units <- c(1, 100, rep(1, 6))
    kinds <- each_kind(system$x * units, system$velocity * units)
    for (data in kinds[c("time", "velocity")]) {
        network <- infer_network(data)
        direct <- direct_effects(
            analysis_job(network, data, 2), effect_candidates(network),
            quiet_run
        )
        direct <- as.matrix(direct) * outer(units, 1 / units)
        # Production of 0.6 over decay of 0.5.
        expect_close(direct[cbind(1:2, 2:3)], c(1.2, -1.2), 0.25)
        expect_lt(max(abs(direct[6:8, -5])), 0.1)
    }
})
