tree <- data.frame(parent = c(NA, "P0", "P0"), cell = c("P0", "AB", "P1"))

# In AB alone, gene a drives gene b.
embryo <- function(offset = 0) {
    do.call(rbind, Map(function(cell, times) {
        a <- rnorm(length(times))
        b <- rnorm(length(times)) / 3 + (cell == "AB") * c(0, head(a, -1))
        data.frame(
            cell, gene = rep(c("a", "b"), each = length(times)),
            time = c(times, times + offset), value = c(a, b)
        )
    }, tree$cell, list(1:100, 101:200, 101:180)))
}

test_that("lineages run from root to leaf, and share their trunk", {
    table <- withr::with_seed(1, embryo())
    dynamics <- as_dynamics(table, tree = tree)
    expect_identical(lengths(dynamics$paths), c(AB = 200L, P1 = 180L))
    expect_identical(ncol(dynamics), 280L)
    expect_equal(
        as.matrix(dynamics)["a", dynamics$paths$P1],
        table$value[table$gene == "a" & table$cell != "AB"]
    )
    graph <- igraph::graph_from_data_frame(tree[-1, ])
    expect_identical(as_dynamics(table, tree = graph), dynamics)
    staggered <- as_dynamics(embryo(offset = 0.25), tree = tree)
    expect_identical(staggered$paths$AB[1:99], staggered$paths$P1[1:99])
})

test_that("an edge shows in its own lineage and window", {
    dynamics <- as_dynamics(withr::with_seed(2, embryo()), tree = tree)
    windows <- infer_windows(
        dynamics,
        method = method_granger(), width = 0.4, windows = 2
    )
    is_found <- vapply(
        windows$network, function(net) net$score["a", "b"] > 20, NA
    )
    expect_identical(paste(windows$lineage, windows$end)[is_found], "AB 200")
})

test_that("bad trees are refused", {
    table <- embryo()
    grown <- function(tree) as_dynamics(table, tree = tree)
    expect_refusal(grown(tree[-3, ]), "mismatch", "lacks.*P1")
    expect_refusal(grown(rbind(tree, c("AB", "P1"))), "mismatch", "several")
    expect_refusal(grown(rbind(tree, c("AB", "P0"))), "mismatch", "itself")
    expect_refusal(grown("P0"), "argument", "`tree` must")
    expect_refusal(
        as_dynamics(diag(3), 1:3, tree = tree), "argument", "imaging"
    )
})

test_that("a root alone is a lineage", {
    table <- embryo()
    dynamics <- as_dynamics(table[table$cell == "P0", ], tree = tree[1, ])
    expect_identical(lengths(dynamics$paths), c(P0 = 100L))
})
