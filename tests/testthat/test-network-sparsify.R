objective <- function(kept, scores, alpha, lambda, xi) {
    sum(lambda - scores[kept]) + alpha * sum(log(rowSums(kept) + xi))
}

test_that("the regulariser equals exhaustive search", {
    withr::local_seed(1)
    subsets <- as.matrix(expand.grid(rep(list(c(FALSE, TRUE)), 10)))
    for (trial in 1:60) {
        scores <- matrix(round(rnorm(12), sample(c(0, 3), 1)), sample(2:4, 1))
        scores[sample(12, 2)] <- NA
        budget <- sample(0:10, 1)
        costs <- list(
            alpha = sample(c(0, 0.3, 3), 1), lambda = runif(1, -0.5, 3),
            xi = sample(c(0.01, 1), 1)
        )
        cost <- function(kept) do.call(objective, c(list(kept, scores), costs))
        allowed <- subsets[rowSums(subsets) >= budget, , drop = FALSE]
        least <- min(apply(allowed, 1, function(subset) {
            cost(replace(!is.na(scores), !is.na(scores), subset))
        }))
        kept <- !is.na(do.call(sparsify, c(list(scores, budget), costs)))
        expect_gte(sum(kept), budget)
        expect_equal(cost(kept), least)
    }
})

test_that("defaults give the edges asked for, in any unit and order", {
    withr::local_seed(2)
    scores <- round(random_genes(15, 40), 1)
    for (budget in c(1, 37, 600, 9999)) {
        kept <- !is.na(sparsify(scores, budget))
        expect_equal(sum(kept), min(budget, 600))
        expect_identical(!is.na(sparsify(scores * 2^-40, budget)), kept)
        shuffled <- sparsify(scores[15:1, 40:1], budget)
        expect_identical(!is.na(shuffled)[15:1, 40:1], kept)
    }
    expect_identical(sum(!is.na(sparsify(matrix(1, 5, 5), 7))), 7L)
})

test_that("plain cuts keep what they say, and the rest of the network", {
    system <- withr::with_seed(3, driven_system(500))
    dynamics <- tracked(system$x)
    network <- test_edges(infer_network(dynamics), dynamics, 0)
    edges <- as.data.frame(network)
    cut <- function(...) as.data.frame(sparsify(network, ...))
    rows <- function(kept) without_row_names(edges[kept, ])
    expect_identical(cut(score = 0.3), rows(edges$score >= 0.3))
    expect_identical(cut(fdr = 0.01), rows(edges$q_value <= 0.01))
    expect_identical(cut(per_target = 1), rows(!duplicated(edges$target)))
    expect_identical(cut(edges = 4, alpha = 0), rows(1:4))
    expect_identical(nrow(cut(score = 99, edges = 3)), 0L)
    expect_output(
        print(sparsify(network, 3)), "sparsify(edges = 3)", fixed = TRUE
    )
    expect_identical(
        test_edges(sparsify(network, 3), dynamics, 0), sparsify(network, 3)
    )
})

test_that("bad cuts are refused", {
    expect_refusal(sparsify(diag(3)), "argument", "Give `edges`")
    expect_refusal(sparsify(diag(3), fdr = 0.1), "argument", "test_edges")
    expect_refusal(sparsify(diag(3), 2, alpha = -1), "argument", "`alpha`")
    expect_refusal(sparsify(1:3, 2), "argument", "`network`")
})

test_that("a huge cost per edge still keeps the best", {
    kept <- sparsify(matrix(c(5, 1, 2, 3, 4, 9), 2), 1, lambda = 1e20)
    expect_identical(which(!is.na(kept)), 6L)
})
