folder <- local_files(env = teardown_env())
inside <- function(...) file.path(folder, ...)
counts <- withr::with_seed(1, driven_counts(300))
about <- data.frame(
    cell = colnames(counts$x), pseudotime = counts$time,
    condition = c("a", "b"), mouse = rep(1:3, each = 100)
)
utils::write.csv(counts$x, inside("counts.csv"))
utils::write.csv(about[300:1, ], inside("cells.csv"), row.names = FALSE)
writeLines(five, inside("factors.txt"))
dynamics <- read_dynamics(inside("counts.csv"), inside("cells.csv"))
network <- infer_network(dynamics, five)
write_network(network, inside("edges.tsv"))

# Runs a command on those files, and gives its table.
table_of <- function(command, network, ..., out = inside("out.tsv")) {
    unlink(inside("out.png"))
    result <- command_line(
        command, inside(network), inside("counts.csv"), "--cells",
        inside("cells.csv"), "--out", out, "--plot", inside("out.png"), ...
    )
    expect_identical(result$status, 0L)
    expect_gt(file.size(inside("out.png")), 1000)
    if (endsWith(out, "tsv")) utils::read.delim(out, check.names = FALSE)
}

test_that("drivers, regulons and activity agree with the functions", {
    expect_equal(
        table_of("drivers", "edges.tsv", "--resamples", "3", "--fdr", "0.01"),
        as.data.frame(rank_genes(network, dynamics, FALSE, 0.01, 3))
    )
    found <- regulons(network, dynamics)
    expect_equal(
        table_of("regulons", "edges.tsv", out = inside("regulons.tsv")),
        as.data.frame(found)
    )
    table_of("regulons", "edges.tsv", out = inside("regulons.gmt"))
    expect_match(readLines(inside("regulons.gmt")), "^g[1-4]\\([+-]\\)\t")
    utils::write.csv(cbind(x = 1:300, y = 300:1), inside("umap.csv"))
    for (file in c("edges.tsv", "regulons.tsv")) {
        table <- table_of("activity", file, "--embedding", inside("umap.csv"))
        expect_equal(
            t(as.matrix(data.frame(table, row.names = "cell"))),
            regulon_activity(found, dynamics)
        )
    }
})

test_that("gene sets and curated scores are taken as they are", {
    curated <- data.frame(source = c("g5", "new"), target = "g80", score = 0.9)
    utils::write.csv(curated, inside("curated.csv"), row.names = FALSE)
    expect_named(table_of("activity", "curated.csv"), c("cell", "g5", "new"))
    write_regulons(
        data.frame(regulator = "=a", target = c("g6", "g7"), sign = c(1, -1)),
        inside("sets.gmt")
    )
    expected <- regulon_activity(list(a = "g6", `a(-)` = "g7"), dynamics)
    expect_equal(table_of("activity", "sets.gmt")[["'=a"]], c(expected))
})

test_that("knock-outs agree with the functions", {
    knockout <- function(...) {
        table_of("knockout", "edges.tsv", "--resamples", "3", ...)
    }
    expect_equal(
        knockout(), as.data.frame(rank_knockouts(network, dynamics, 3))
    )
    change <- predict_knockout(network, dynamics, five[1:2], 0:1, resamples = 3)
    held <- c("--genes", "g1,g2", "--level", "0,1")
    expect_equal(knockout(held), summary(change)$genes)
    expect_equal(knockout(held, "--show", "cells"), summary(change)$cells)
    expect_equal(
        as.matrix(data.frame(knockout(held, "--show=matrix"), row.names = 1)),
        as.matrix(change)
    )
})

test_that("groups and donors come from a column or a file", {
    compare <- function(...) {
        table_of("compare", NULL, "--regulators", inside("factors.txt"), ...)
    }
    expected <- compare_networks(
        dynamics, about$condition, five, NULL, about$mouse
    )
    expect_equal(
        compare("--groups", "condition", "--donors", "mouse"),
        as.data.frame(expected)
    )
    utils::write.csv(
        about[300:1, c(1, 3)], inside("groups.csv"), row.names = FALSE
    )
    expect_equal(
        compare(
            "--groups", inside("groups.csv"), "--donors=mouse", "--by-regulator"
        ),
        summary(expected)
    )
})

test_that("a lone column of labels may have any heading, or none", {
    for (heading in list(NULL, "arm")) {
        path <- local_table(c(heading, about$condition))
        expect_identical(read_cell_table(path)[[1]], about$condition)
    }
})

test_that("a bad output or flag is refused before any work", {
    failure <- function(...) {
        command_line("knockout", inside("edges.tsv"), "absent.csv", ...)$errors
    }
    expect_match(failure("--out", inside("edges.tsv")), "input")
    expect_match(failure("--out", inside("a.gmt")), "End its name")
    expect_match(
        failure("--out", inside("a.tsv"), "--plot", inside("a.jpg")),
        "--plot must"
    )
})
