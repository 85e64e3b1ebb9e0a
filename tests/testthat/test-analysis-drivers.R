counts <- withr::with_seed(1, driven_counts(600))
dynamics <- driven_dynamics(counts)
network <- infer_network(dynamics, five)
drivers <- function(network, data = dynamics, resamples = 0, ...) {
    rank_genes(network, data, resamples = resamples, ...)
}

test_that("drivers are significant, and a gene with only a trend is not", {
    found <- drivers(network, resamples = 4)
    expect_setequal(found$gene[1:4], five[1:4])
    expect_identical(found$evidence, rep(c("coupled", "trend"), c(4, 1)))
    expect_lt(max(found$p_value[1:4]), 1e-10)
    expect_gt(found$p_value[5], 0.05)
    scores <- as.matrix(network)[found$gene, ]
    expect_equal(found$influence, unname(sqrt(rowSums(scores^2, TRUE))))
    expect_true(all(found$rank_low <= 1:5 & 1:5 <= found$rank_high))
    expect_identical(c(found$rank_low[5], found$rank_high[1] < 5), c(5L, 1L))
    expect_output(print(found, n = 2), "4 of 5 regulators.*3 more rows")
    expect_identical(class(utils::head(found)), "data.frame")
})

test_that("no cut, order of genes or cells, or seed changes the ranks", {
    found <- drivers(network, resamples = 3)
    withr::local_seed(2)
    before <- .Random.seed
    expect_equal(drivers(sparsify(network, 3), resamples = 3), found)
    expect_identical(.Random.seed, before)
    cells <- sample(600)
    other <- as_dynamics(
        as_sparse(counts$x[90:1, cells]), pseudotime = counts$time[cells]
    )
    compact <- infer_network(other, rev(five), top = 1)
    expect_equal(drivers(compact, other, 3, threads = 1), found)
    path <- withr::local_tempfile(fileext = ".tsv")
    table <- read_network(write_network(network, path))
    expect_equal(drivers(table, resamples = 3), found)
})

test_that("genes with no evidence get no rank, with or without the data", {
    withr::local_seed(3)
    x <- rbind(counts$x, flat = 0, shuffled = sample(counts$x[1, ]))
    data <- as_dynamics(x, pseudotime = counts$time)
    network <- infer_network(data, c("flat", "shuffled", "g1"))
    found <- drivers(network, data, 3)
    expect_identical(found$gene, c("g1", "shuffled", "flat"))
    expect_identical(found$rank, c(1L, NA, NA))
    expect_identical(found$rank_high, c(1L, NA, NA))
    quick <- rank_genes(network)
    expect_identical(is.na(quick$rank), quick$outgoing == 0)
    expect_identical(quick$rank[1], 1L)
})

test_that("trends, depth and declared donors make no drivers", {
    withr::local_seed(4)
    donor <- sample(3, 900, TRUE)
    share <- function(...) {
        null <- driven_counts(900, 0 * driven_wiring())
        null$x[] <- rbinom(90 * 900, null$x, matrix(runif(270), 90)[, donor])
        data <- driven_dynamics(null, ...)
        mean(drivers(infer_network(data), data)$p_value < 0.05)
    }
    expect_lt(mean(replicate(4, share(covariates = data.frame(donor)))), 0.05)
    expect_gt(share(), 0.5)
})

test_that("a sparse factor is found by its programme, where no link shows", {
    withr::local_seed(5)
    time <- runif(1500)
    level <- 2 * time + rnorm(1500, 0, 0.25)
    x <- random_genes(80, 1500) + rep(level, each = 80)
    x[1, ] <- x[1, ] + rnorm(1500)
    x[2, ] <- 2 * time + rnorm(1500)
    data <- as_dynamics(x, pseudotime = time)
    found <- test_regulators(network_job(data, five[1:2], NULL), 0.1, quiet_run)
    expect_gt(min(simes_rows(found$links$p_value)), 0.05)
    expect_identical(found$p_value < 0.01, c(TRUE, FALSE))
})

test_that("each lineage is ranked on its own cells", {
    withr::local_seed(6)
    wiring <- driven_wiring()
    a <- driven_counts(300, wiring * c(1, 0, 0, 0, 0))
    b <- driven_counts(300, wiring * c(0, 1, 0, 0, 0))
    lineages <- cbind(
        z = c(a$time, rep(NA, 300)), y = c(rep(NA, 300), b$time),
        tiny = c(1:5, rep(NA, 595))
    )
    x <- `colnames<-`(cbind(a$x, b$x), NULL)
    data <- as_dynamics(x, pseudotime = lineages)
    expect_message(
        found <- drivers(infer_network(data, five), data, by_lineage = TRUE),
        "tiny"
    )
    found <- found[found$evidence == "coupled", ]
    expect_setequal(
        paste(found$lineage, found$gene), c("all g1", "all g2", "z g1", "y g2")
    )
})

test_that("on followed cells, only genes that drive are coupled", {
    withr::local_seed(7)
    system <- driven_system(600)
    for (data in each_kind(system$x, system$velocity)[c("time", "velocity")]) {
        found <- drivers(infer_network(data), data, 3, fdr = 0.001)
        expect_setequal(
            found$gene[found$evidence == "coupled"], five[c(1, 2, 4)]
        )
    }
})

test_that("rank bounds count the regulators that are clearly apart", {
    wobble <- rep(c(-0.1, 0.1), 3)
    again <- rbind(10 + 0 * wobble, 5.1 + wobble, 5 - wobble, 1)
    expect_identical(
        rank_bounds(c(10, 5.1, 5, 1), again, 1),
        cbind(c(1L, 2L, 2L, 4L), c(1L, 3L, 3L, 4L))
    )
})

test_that("subsamples draw whole donors or runs, and at most 5,000 cells", {
    donor <- rep(1:6, 100)
    drawn <- subsamples(
        as_dynamics(dynamics, covariates = data.frame(donor)), 3
    )
    for (cells in drawn$cells) {
        expect_equal(sort(tabulate(donor[cells], 6)), rep(c(0, 100), each = 3))
    }
    runs <- do.call(tracked, rep(list(random_genes(2, 10)), 4))
    expect_identical(subsamples(runs, 1)[-1], list(stretch = 1, unit = "runs"))
    many <- subsamples(
        as_dynamics(random_genes(1, 25e3), pseudotime = 1:25e3), 1
    )
    expect_identical(c(lengths(many$cells), many$stretch), c(5000, 0.5))
})

test_that("other data, and chosen genes, are refused", {
    expect_refusal(drivers(network, dynamics[, 1:99]), "mismatch", "inferred")
    expect_refusal(
        drivers(neighbourhood(network, "g1")), "argument", "whole network"
    )
    expect_refusal(rank_genes(network, by_lineage = TRUE), "argument", "`data`")
    expect_refusal(drivers(network, resamples = 2), "argument", "at least 3")
})

test_that("known drivers of real cells are significant, and no copy is", {
    known <- list(
        Tuck510 = c("POU5F1", "NANOG", "ESRRB"),
        Paul = c("GATA1", "KLF1", "ZFPM1", "CEBPA", "CEBPE", "IRF8", "SPI1")
    )
    withr::local_seed(8)
    for (name in names(known)) {
        read <- function(file) {
            path <- public_data("suites", "experimental", name, file)
            as.matrix(utils::read.csv(path, row.names = 1, check.names = FALSE))
        }
        x <- read("ExpressionData.csv")
        copies <- t(apply(x[rep(known[[name]], 3), ], 1, sample))
        rownames(copies) <- paste("copy", seq_len(nrow(copies)))
        data <- suppressWarnings(
            as_dynamics(rbind(x, copies), pseudotime = read("PseudoTime.csv"))
        )
        network <- infer_network(
            data, c(known[[name]], rownames(copies)), rownames(x)
        )
        found <- drivers(network, data)
        expect_setequal(found$gene[found$p_value < 0.05], known[[name]])
    }
})
