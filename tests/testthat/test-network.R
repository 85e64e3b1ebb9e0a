small_network <- function() {
    withr::local_seed(1)
    x <- rbind(chain_genes(3, 300), z = 0, a = 0)
    infer_network(tracked(x), c("g1", "g2", "z", "a"), method = method_rdi(1:3))
}

test_that("the edge table lists every scored pair, best first", {
    network <- small_network()
    edges <- as.data.frame(network)
    expect_named(edges, c("regulator", "target", "score", "sign", "delay"))
    expect_identical(nrow(edges), 16L)
    expect_false(is.unsorted(-edges$score))
    pairs <- cbind(edges$regulator, edges$target)
    for (part in c("score", "sign", "delay")) {
        expect_identical(edges[[part]], network[[part]][pairs])
    }
    expect_false(is.unsorted(edges$regulator[edges$score == 0]))
    for (n in c(1, 8, 99)) {
        expect_identical(edge_table(network, n), head(edges, n))
    }
})

test_that("the graph has every gene and edge, with usable weights", {
    network <- small_network()
    graph <- igraph::as.igraph(network)
    expect_true(igraph::is_directed(graph))
    expect_setequal(igraph::V(graph)$name, c("g1", "g2", "g3", "z", "a"))
    expect_equal(
        igraph::as_data_frame(graph)[1:5], as.data.frame(network),
        ignore_attr = TRUE
    )
    expect_identical(igraph::E(graph)$weight, pmax(igraph::E(graph)$score, 0))
})

test_that("print and summary say what was done", {
    network <- clr(small_network())
    expect_snapshot(print(network, n = 3))
    expect_snapshot(summary(network))
})

test_that("a network is plain data that records its making", {
    network <- small_network()
    expect_true(all(rapply(unclass(network), is.atomic)))
    expect_identical(network$method, "rdi")
    expect_identical(network$settings$delays, 1:3)
    expect_identical(network$package_version, format(packageVersion("scribe")))
    network$format_version <- network$format_version + 1L
    expect_refusal(as.matrix(network), "argument", "newer format")
})
