test_that("clr() equals its twin, over scored pairs only", {
    withr::local_seed(1)
    for (trial in 1:20) {
        scores <- random_genes(sample(2:9, 1), sample(2:9, 1))
        scores[sample(length(scores), length(scores) / 4)] <- NA
        expect_equal(clr(scores), twin_clr(scores))
    }
})

test_that("clr() gives values worked by hand", {
    expect_equal(clr(rbind(1:3)), rbind(c(0, 0, 0.5)))
    expect_identical(clr(matrix(0.1, 3, 7)), matrix(0, 3, 7))
})

test_that("clr() keeps the rest of a network", {
    network <- infer_network(tracked(chain_genes(4, 60)), method = method_rdi())
    refined <- clr(network)
    expect_identical(refined$score, clr(network$score))
    expect_identical(refined[c("sign", "delay")], network[c("sign", "delay")])
})

test_that("clr() refuses what it cannot judge", {
    expect_refusal(clr(1:3), "argument", "`x` must be a network")
    expect_refusal(clr(matrix(c(1, Inf), 1)), "values", "Use NA")
})
