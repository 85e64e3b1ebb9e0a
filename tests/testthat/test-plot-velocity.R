test_that("arrows are the mean velocity, on genes or on components", {
    x <- withr::with_seed(1, random_genes(3, 500) * c(3, 2, 1))
    inward <- as_dynamics(x, velocity = -x)
    for (genes in list(NULL, c("g3", "g1"))) {
        plot <- plot_velocity(inward, genes)
        expect_equal(
            plot$data[c("dx", "dy")], -plot$data[c("x", "y")],
            ignore_attr = TRUE
        )
        expect_draws(plot)
    }
    expect_draws(plot_velocity(as_dynamics(x, pseudotime = 1:500)))
    expect_refusal(plot_velocity(inward, "g1"), "argument", "two genes")
})
