test_that("the listed edges are those of the equations", {
    truth <- neurogenesis_edges()
    genes <- union(truth$regulator, truth$target)
    state <- setNames(as.list(rep(1.5, 12)), genes)
    effects <- t(vapply(genes, function(gene) {
        raised <- neurogenesis_production(replace(state, gene, 2))
        sign(raised - neurogenesis_production(state))[, genes]
    }, numeric(12)))
    expect_equal(effects[cbind(truth$regulator, truth$target)], truth$sign)
    expect_identical(sum(effects != 0), 18L)
})

test_that("cells reach all three fates, repeatably", {
    simulate <- function() withr::with_seed(1, simulate_neurogenesis(runs = 60))
    dynamics <- simulate()$dynamics
    ends <- as.matrix(dynamics)[, vapply(dynamics$paths, tail, 1L, n = 1)]
    fates <- apply(ends[c("Brn2", "Aldh1L", "Myt1L"), ], 2, which.max)
    expect_setequal(fates, 1:3)
    expect_identical(simulate()$dynamics, dynamics)
})
