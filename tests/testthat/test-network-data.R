set.seed(1)
x <- random_genes(6, 120, draws$counts) + 0
velocity <- random_genes(6, 120)
times <- cbind(
    a = replace(sample(120), 1:30, NA), b = replace(runif(120), 91:120, NA)
)
donor <- sample(c("p", "q"), 120, TRUE)
tested <- function(network, data, resamples = 0) {
    as.data.frame(withr::with_seed(1, test_edges(network, data, resamples)))
}

test_that("other data of the same shape are refused", {
    read <- function(values = x, pseudotime = times, covariates = donor) {
        as_dynamics(values, pseudotime = pseudotime, covariates = covariates)
    }
    network <- infer_network(read())
    refused <- function(what, ...) {
        expect_refusal(tested(network, read(...)), "mismatch", what)
    }
    refused("other values", replace(x, 7, 9))
    refused("other values", `rownames<-`(x, rownames(x)[c(2, 1, 3:6)]))
    refused("other (values|timing)", pseudotime = -times)
    refused("other covariates", covariates = rev(donor))
    refused("other covariates", covariates = NULL)

    moving <- function(rates) as_dynamics(x, velocity = unname(rates))
    network <- infer_network(moving(velocity))
    for (rates in list(-velocity, velocity[, 120:1])) {
        expect_refusal(tested(network, moving(rates)), "mismatch", "values")
    }
    in_runs <- function(run) {
        as_dynamics(x, time = 1:120, run = run, transform = "none")
    }
    network <- infer_network(in_runs(1:120 > 60))
    expect_refusal(tested(network, in_runs(1:120 > 50)), "mismatch", "timing")
})

test_that("the same data are known in any order and form", {
    kinds <- list(
        function(x, at) as_dynamics(x, times[at, ], covariates = donor[at]),
        function(x, at) as_dynamics(x, time = at, run = donor[at]),
        function(x, at) as_dynamics(x, velocity = velocity)
    )
    cells <- withr::with_seed(2, sample(120))
    for (read in kinds) {
        network <- infer_network(read(x, 1:120))
        path <- write_network(network, withr::local_tempfile(fileext = ".rds"))
        expect_equal(
            tested(read_network(path), read(as_sparse(x[6:1, cells]), cells)),
            tested(network, read(x, 1:120))
        )
    }
})

test_that("a window is tested on its own cells and lineage", {
    withr::local_seed(3)
    x <- random_genes(4, 800)
    x[2, 601:800] <- x[2, 601:800] + x[1, 601:800]
    lineages <- cbind(c(1:400, rep(NA, 400)), c(rep(NA, 400), 1:400))
    dynamics <- as_dynamics(x, pseudotime = lineages)
    windows <- infer_windows(dynamics, width = 0.5, windows = 2)
    p <- vapply(windows$network, function(network) {
        test_edges(network, dynamics, 0)$p_value["g1", "g2"]
    }, 0)
    expect_true(all(p[1:3] > 0.01) && p[4] < 1e-6)

    stability <- function(index) {
        test_edges(windows$network[[index]], dynamics, 3, best = 2)$stability
    }
    expect_identical(stability(4)["g1", "g2"], 1)
    expect_lt(stability(3)["g1", "g2"], 1)

    last <- windows$network[[4]]
    swapped <- as_dynamics(x, pseudotime = lineages[, 2:1])
    expect_equal(tested(last, swapped), tested(last, dynamics))
    reversed <- as_dynamics(x, pseudotime = -lineages)
    expect_refusal(tested(last, reversed), "mismatch", "timing")
})

test_that("a window of pooled runs is tested", {
    withr::local_seed(4)
    dynamics <- tracked(chain_genes(4, 120), chain_genes(4, 120))
    window <- infer_windows(dynamics, width = 0.5, windows = 2)$network[[2]]
    p <- function(network) test_edges(network, dynamics, 0)$p_value[1, 2]
    expect_lt(p(window), 0.01)
    expect_gt(p(window), p(infer_network(dynamics)))
})
