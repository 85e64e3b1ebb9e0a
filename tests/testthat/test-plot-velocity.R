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

test_that("arrows follow the cells on the user's embedding, in their colours", {
    withr::local_seed(2)
    x <- random_genes(3, 600)
    dynamics <- as_dynamics(x, velocity = 0 * x + c(1, 0, 0))
    places <- cbind(U1 = x[2, ], U2 = -x[1, ])[600:1, ]
    type <- rep(c("a", "b"), 300)
    plot <- plot_velocity(dynamics, embedding = places, colour = type)
    expect_draws(plot)
    expect_gt(mean(plot$data$dy < -abs(plot$data$dx)), 0.9)
    expect_identical(as.character(plot$layers[[1]]$data$colour), type)
    expect_identical(plot$labels$y, "U2")
    expect_refusal(
        plot_velocity(dynamics, c("g1", "g2"), embedding = places), "argument",
        "not both"
    )
})
