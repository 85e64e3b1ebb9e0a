chain <- model_hill(data.frame(
    regulator = c("a", "b", "a", "x"), target = c("b", "c", "d", "y"),
    sign = c(1, 1, -1, 1)
))
simulated <- function(...) {
    withr::with_seed(1, simulate_dynamics(chain, ...))$dynamics
}
dynamics <- simulated()
network <- infer_network(dynamics)

test_that("a simulated knock-out is the twin of the unperturbed cells", {
    for (observe in c("time", "velocity", "imaging", "pseudotime")) {
        normal <- as.matrix(simulated(observe, runs = 2))
        held <- as.matrix(
            simulated(observe, runs = 2, knockout = "b", level = 3)
        )
        expect_true(all(held["b", ] == 3))
        apart <- c("a", "d", "x", "y")
        expect_identical(held[apart, ], normal[apart, ])
        expect_gt(mean(held["c", ] - normal["c", ]), 0.5)
    }
    silenced <- simulate_dynamics(chain, "splicing", cells = 50, knockout = "a")
    expect_identical(sum(silenced$spliced["a", ]), 0)
    expect_refusal(simulated(knockout = "z"), "genes", "`knockout`")
    expect_refusal(simulated(knockout = "a", level = -1), "argument", "`level`")
})

test_that("a knock-out spreads down the network, and not up it", {
    for (observe in c("time", "velocity")) {
        data <- simulated(observe)
        network <- infer_network(data)
        for (gene in c("a", "b")) {
            change <- predict_knockout(network, data, gene, resamples = 0)
            truth <- as.matrix(simulated(observe, knockout = gene)) -
                as.matrix(data)
            expect_identical(dimnames(change), dimnames(truth))
            expect_equal(change[gene, ], truth[gene, ])
            expect_gt(stats::cor(rowMeans(change), rowMeans(truth)), 0.9)
            expect_gt(stats::cor(c(change), c(truth)), 0.85)
            expect_gte(min(change + as.matrix(data)), 0)
        }
    }
})

test_that("several regulators are held at once, each at its level", {
    change <- predict_knockout(
        network, dynamics, c("a", "b"), c(0, 4), 1901:2000, 0
    )
    after <- change + as.matrix(dynamics)[, 1901:2000]
    expect_identical(class(after), c("matrix", "array"))
    expect_equal(
        unname(apply(after[c("a", "b"), ], 1, range)), cbind(0, c(4, 4))
    )
    expect_true(all(rowMeans(change)[c("c", "d")] > 0.5))
    expect_output(print(change), "a at 0 and b at 4")
    for (plain in list(t(t(change)), -(-change), round(change, 20))) {
        expect_identical(plain, as.matrix(change))
    }
})

test_that("standard errors are those of repeated experiments", {
    withr::local_seed(2)
    found <- replicate(8, {
        data <- simulate_dynamics(chain, "velocity", cells = 500)$dynamics
        change <- predict_knockout(
            infer_network(data), data, "a", resamples = 5
        )
        genes <- summary(change)$genes
        unlist(genes[genes$gene == "d", c("change", "se")])
    })
    expect_close(
        log(mean(found["se", ]) / stats::sd(found["change", ])), 0, 0.7
    )
})

# g1 rises with time and g2 falls, and both activate their ten genes.
timed <- function() {
    withr::local_seed(3)
    time <- runif(600)
    x <- random_genes(22, 600) / 2
    x[1:2, ] <- x[1:2, ] + 3 + 2 * rbind(time, -time)
    x[-1:-2, ] <- x[-1:-2, ] + x[rep(1:2, 10), ] + 5
    list(x = x, time = time)
}

test_that("pushes go back without a rising factor, and both calls agree", {
    cells <- timed()
    lineages <- cbind(up = cells$time, down = 1 - cells$time)
    lineages[cbind(1:500, rep(1:2, 250))] <- NA
    rates <- cells$x * 0 + c(2, -2)
    kinds <- list(
        as_dynamics(cells$x, pseudotime = lineages),
        as_dynamics(
            cells$x, velocity = rates + cells$x[rep(1:2, 11), ] - cells$x + 5
        )
    )
    for (data in kinds) {
        network <- infer_network(data, c("g1", "g2"))
        ranks <- rank_knockouts(network, data, 3)
        for (gene in c("g1", "g2")) {
            one <- summary(predict_knockout(network, data, gene, resamples = 3))
            expect_equal(
                one$lineages[c("lineage", "push", "se")],
                ranks[ranks$regulator == gene, c("lineage", "push", "se")],
                ignore_attr = TRUE
            )
            means <- tapply(one$cells$push, one$cells$lineage, mean)
            expect_equal(
                c(means[one$lineages$lineage]), one$lineages$push,
                ignore_attr = TRUE
            )
        }
        first <- ranks[ranks$lineage == ranks$lineage[1], ]
        expect_equal(sign(first$push[order(first$regulator)]), c(-1, 1))
    }
    expect_identical(unique(one$cells$time), NA_real_)
    data <- kinds[[1]]
    one <- summary(predict_knockout(infer_network(data, "g1"), data, "g1"))
    expect_identical(one$lineages$lineage, c("up", "down"))
    expect_equal(one$lineages$back, c(1, 0))
    expect_equal(one$cells$time, lineages[!is.na(lineages)])
})

test_that("a push is in shares of the lineage", {
    time <- seq(0, 1, length.out = 500)
    x <- rbind(a = time, b = -3 * time, c = 2 * time)
    job <- network_job(as_dynamics(x, pseudotime = time), "a", NULL)
    flow <- cell_flows(job, quiet_run)[[1]]
    effects <- t(x[, 500])
    expect_close(
        cell_pushes(flow, cbind(rep(-0.1, 500)), effects), rep(-0.1, 500), 1e-3
    )
})

test_that("a declared donor does not carry a knock-out", {
    withr::local_seed(4)
    donor <- rep(1:2, 200)
    x <- random_genes(3, 400) + 5 + rep(3 * donor, each = 3)
    largest <- function(...) {
        data <- as_dynamics(x, pseudotime = runif(400), ...)
        change <- predict_knockout(
            infer_network(data), data, "g1", resamples = 0
        )
        max(abs(rowMeans(change)[-1]))
    }
    expect_gt(largest(), 3)
    expect_lt(largest(covariates = data.frame(donor)), 0.5)
})

test_that("unspliced counts alone give changes and pushes", {
    withr::local_seed(5)
    counts <- simulate_dynamics(chain, "splicing", depth = 50)
    data <- as_dynamics(counts$spliced, unspliced = counts$unspliced)
    change <- predict_knockout(infer_network(data), data, "a", resamples = 0)
    expect_equal(sign(rowMeans(change)[c("b", "d")]), c(b = -1, d = 1))
    expect_identical(nrow(summary(change)$cells), 2000L)
})

test_that("levels go by name, and cells by their place in the user's object", {
    held <- function(level) {
        change <- predict_knockout(network, dynamics, c("a", "b"), level, 1, 0)
        attr(change, "held")
    }
    expect_identical(held(c(b = 3, a = 0)), c(a = 0, b = 3))
    expect_refusal(held(c(b = 3)), "mismatch", "names of `level`")
    expect_refusal(held(-1), "argument", "at least 0")
    cells <- timed()
    table <- data.frame(t(cells$x), pseudotime = replace(cells$time, 1:30, NA))
    network <- infer_network(table, "g1")
    change <- predict_knockout(network, table, "g1", 0, 29:33, 0)
    expect_identical(colnames(change), paste0("c", 31:33))
    expect_identical(summary(change)$cells$cell, colnames(change))
})

test_that("cells that are going nowhere are not pushed", {
    withr::local_seed(6)
    x <- chain_genes(3, 600) + 10
    still <- as_dynamics(x, time = rep(1:3, 200), run = rep(1:200, each = 3))
    network <- infer_network(still)
    expect_refusal(
        rank_knockouts(network, still), "too_few", "not seen to move"
    )
    change <- predict_knockout(network, still, "g1", resamples = 0)
    expect_identical(nrow(summary(change)$cells), 0L)
    expect_lt(mean(change["g2", ]), -3)
})

test_that("what cannot be predicted is refused", {
    few <- infer_network(dynamics, "a")
    expect_refusal(predict_knockout(few, dynamics, "b"), "genes", "not among")
    expect_refusal(
        predict_knockout(few, dynamics, "a", 1:2), "argument", "`level`"
    )
    withr::local_options(scribe.memory = 1e4)
    expect_refusal(predict_knockout(few, dynamics, "a"), "too_large", "`cells`")
})
