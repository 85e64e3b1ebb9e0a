test_that("partial correlations equal refitting without each regulator", {
    withr::local_seed(1)
    for (trial in 1:30) {
        n <- sample(c(8, 25, 200), 1)
        genes <- t(random_genes(10, n, sample(draws, 1)[[1]])) + 0
        genes[, 2] <- if (trial %% 3 == 0) 0 else genes[, 1]
        responses <- genes[, 10:1] + t(random_genes(10, n))
        n_bases <- sample(c(1L, 3L, 5L), 1)
        n_own <- sample(c(0L, 1L, n_bases), 1)
        view <- function(predictor, response = predictor) {
            new_view(level_bands(predictor), level_bands(response))
        }
        ridge <- new_ridge(
            view(genes[, 1:9]), c(1L, n_bases), c(2, 30), quiet_run
        )
        targets <- c(10, 4, 1)
        found <- partial_correlations(
            ridge, view(genes[, targets], responses[, targets]),
            match(targets, 1:9), n_own, 0.05, quiet_run
        )
        for (fit in 1:4) {
            expected <- sapply(targets, function(target) {
                twin_partial(
                    genes[, 1:9], genes[, target], responses[, target], target,
                    if (fit > 2) n_bases else 1, n_own, c(2, 30, 2, 30)[fit],
                    0.05
                )
            })
            expect_close(found[[fit]], expected, 1e-6)
        }
    }
})
