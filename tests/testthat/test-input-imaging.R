imaged <- function(gene, time, value = 2 * time, lineage = "AB") {
    data.frame(gene, time, value, lineage)
}

test_that("genes are interpolated over the span that they share", {
    table <- rbind(imaged("a", 0:10), imaged("b", 2:12 + 0.5, -(2:12 + 0.5)))
    dynamics <- as_dynamics(table[rev(seq_len(nrow(table))), ])
    shared <- 2:9 + 0.5
    expect_identical(dynamics$times$AB, shared)
    expect_equal(
        as.matrix(dynamics)[c("a", "b"), ], rbind(a = 2 * shared, b = -shared)
    )
})

test_that("shared time points give the network of tracked runs", {
    withr::local_seed(1)
    runs <- list(random_genes(3, 40), random_genes(3, 25))
    table <- do.call(rbind, Map(function(run, name) {
        imaged(rownames(run)[row(run)], c(col(run))^2, c(run), name)
    }, runs, c("AB", "P1")))
    names(table) <- c("Gene", "Time", "Value", "Cell")
    expect_identical(
        rdi_scores(table, 1), rdi_scores(do.call(tracked, runs), 1)
    )
})

test_that("a run that lacks a gene is left out with a message", {
    table <- rbind(imaged("a", 1:9), imaged("b", 1:9), imaged("a", 1:9, 0, "E"))
    expect_message(dynamics <- as_dynamics(table), "\"E\"")
    expect_named(dynamics$paths, "AB")
})

test_that("`run` chooses the column of runs", {
    table <- rbind(imaged("a", 1:5), imaged("b", 1:5))
    table <- rbind(cbind(table, embryo = 1), cbind(table, embryo = 2))
    expect_refusal(as_dynamics(table), "mismatch", "several values at one time")
    expect_length(as_dynamics(table, run = "embryo")$paths, 2)
    expect_refusal(as_dynamics(table, run = "worm"), "argument", "`run` must")
})

test_that("bad tables are refused", {
    apart <- rbind(imaged("a", 1:5), imaged("b", 6:9))
    expect_refusal(as_dynamics(apart), "too_few", "shared span")
    expect_refusal(as_dynamics(apart[0, ]), "too_few", "shared span")
    expect_refusal(as_dynamics(imaged("a", 1:2, NaN)), "values", "x\\$value")
    expect_refusal(as_dynamics(imaged("a", 1:2, "x")), "argument", "x\\$value")
    expect_refusal(as_dynamics(imaged(NA, 1:2)), "genes", "x\\$gene")
})
