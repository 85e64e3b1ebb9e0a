test_that("the delay plot peaks at the true delay", {
    dynamics <- tracked(withr::with_seed(1, chain_genes(3, 300)))
    plot <- plot_delays(dynamics, "g2", "g3")
    peak <- plot$data[which.max(plot$data$score), ]
    expect_identical(paste(peak$edge, peak$delay), "g2 -> g3 3")
    expect_identical(peak$score, rdi_scores(dynamics, 3)[2, 3])
    expect_draws(plot)
})

test_that("tables of windows and of convergence are drawn whole", {
    dynamics <- tracked(withr::with_seed(2, chain_genes(3, 100)))
    course <- temporal_rdi(dynamics, "g2", c("g1", "g3"))
    expect_identical(nrow(ggplot2::layer_data(plot_temporal(course))), 16L)
    expect_draws(plot_temporal(course))
    curves <- ccm_convergence(dynamics, "g1", "g2", resamples = 2)
    expect_setequal(
        ggplot2::layer_data(plot_convergence(curves), 3)$y, curves$skill
    )
    expect_draws(plot_convergence(curves))
    expect_draws(plot_network(infer_windows(dynamics, windows = 2)))
    expect_refusal(plot_temporal(curves), "argument", "temporal_rdi")
})

test_that("lineages too short for a delay are left out, or refused", {
    dynamics <- tracked(random_genes(2, 30), random_genes(2, 1))
    plot <- plot_delays(dynamics, "g1", "g2", by_lineage = TRUE)
    expect_identical(unique(plot$data$panel), "1")
    expect_refusal(plot_delays(dynamics, "g1", "g2", k = 50), "too_few", "`k`")
})
