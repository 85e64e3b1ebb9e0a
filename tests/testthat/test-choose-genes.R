set.seed(1)
time <- runif(200)
is_left <- runif(200) < 0.5
x <- rbind(rising = time, parting = time * is_left, flat = 0) + rnorm(600) / 5
x <- rbind(x, constant = 1)
lineages <- cbind(
    left = ifelse(is_left, time, NA), right = ifelse(is_left, NA, time)
)
waves <- cos(outer(pi * rank(time) / 200, 1:5))
f_test <- function(null, full) {
    unlist(anova(lm(null), lm(full))[2, c("F", "Pr(>F)")], use.names = FALSE)
}
tested <- function(genes, gene) {
    unlist(genes[genes$gene == gene, c("statistic", "p_value")], FALSE, FALSE)
}

test_that("trends and branches are the F tests of lm()", {
    dynamics <- as_dynamics(as_sparse(x), lineages)
    for (gene in rownames(x)[1:3]) {
        y <- x[gene, ]
        expect_equal(
            tested(trend_genes(dynamics), gene),
            f_test(y ~ 1, y ~ waves * is_left)
        )
        expect_equal(
            tested(branch_genes(dynamics), gene),
            f_test(y ~ waves, y ~ waves * is_left)
        )
    }
    expect_identical(branch_genes(dynamics)$gene[1], "parting")
    expect_identical(tested(trend_genes(dynamics), "constant"), c(0, 1))
})

test_that("tracked runs share one curve, and a trunk counts once", {
    expected <- f_test(x[1, ] ~ 1, x[1, ] ~ waves)
    followed <- as_dynamics(x, time = time, run = is_left)
    expect_equal(tested(trend_genes(followed), "rising"), expected)
    twice <- as_dynamics(x, cbind(a = time, b = time))
    expect_equal(tested(trend_genes(twice), "rising"), expected)
    expect_refusal(branch_genes(twice), "too_few", "apart")
    expect_refusal(branch_genes(twice, "a"), "too_few", "two lineages")
    expect_refusal(branch_genes(twice, c("a", "c")), "argument", "lineages")
})
