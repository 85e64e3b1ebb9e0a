test_that("curves start at the origin, and the legend gives their area", {
    system <- withr::with_seed(1, driven_system(400))
    network <- infer_network(tracked(system$x))
    for (curve in c("roc", "precision_recall")) {
        plot <- plot_evaluation(list(best = network), system$truth, curve)
        expect_identical(levels(plot$data$network), "best (1.00)")
        expect_equal(plot$data$recall[1:4], 0:3 / 3)
        expect_draws(plot)
    }
})
