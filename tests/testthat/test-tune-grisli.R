system <- withr::with_seed(1, driven_system(60))
dynamics <- as_dynamics(system$x, velocity = system$velocity)

test_that("one run gives what a run of each smaller length would", {
    for (score in c("area", "original")) {
        tuning <- withr::with_seed(2, {
            tune_grisli(
                dynamics, system$truth, c(4, 1, 2), c(0.2, 1), 40, score
            )
        })
        expect_identical(nrow(tuning), 6L)
        expect_false(is.unsorted(-tuning$auroc))
        for (row in split(tuning, 1:6)) {
            method <- method_grisli(row$steps, 40, row$alpha, score)
            alone <- withr::with_seed(
                2, infer_network(dynamics, method = method)
            )
            expect_identical(
                evaluate_network(alone, system$truth)$auroc, row$auroc
            )
        }
    }
})

test_that("the heatmap shows every setting, and outlines the best", {
    tuning <- data.frame(
        steps = c(1, 10, 2), alpha = 0.3, auroc = c(5, 7, 6) / 10
    )
    plot <- plot_tuning(tuning)
    expect_equal(as.double(ggplot2::layer_data(plot, 2)$x), 3)
    labels <- ggplot2::layer_data(plot, 3)
    expect_identical(labels$label[order(labels$x)], c("0.50", "0.60", "0.70"))
})

test_that("bad grids are refused", {
    tune <- function(...) tune_grisli(dynamics, ...)
    expect_refusal(tune(system$truth, alpha = 2), "argument", "`alpha`")
    expect_refusal(tune(system$truth, steps = 0), "argument", "`steps`")
    expect_refusal(tune(data.frame("x", "y")), "mismatch", "holds none")
    expect_refusal(plot_tuning(system$truth), "argument", "`tuning`")
})
