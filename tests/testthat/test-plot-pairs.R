simulated <- function(motif, ...) {
    withr::with_seed(1, {
        simulate_dynamics(model_motif(motif), ..., runs = 300, steps = 40)
    })$dynamics
}

test_that("gates show their truth tables", {
    tables <- list(and = c(0, 0, 0, 1), or = c(0, 1, 1, 1), xor = c(0, 1, 1, 0))
    for (gate in names(tables)) {
        grid <- plot_logic(simulated(gate), c("X", "Y"), "Z", delay = 15)$data
        grid <- grid[abs(grid$x - 2) > 1 & abs(grid$y - 2) > 1, ]
        corners <- tapply(
            grid$scaled, list(grid$x > 2, grid$y > 2), mean,
            na.rm = TRUE
        )
        expect_equal(round(c(corners)), tables[[gate]])
    }
})

test_that("activation and repression slope opposite ways", {
    for (motif in c("activation", "repression")) {
        grid <- plot_response(simulated(motif), "X", "Y", delay = 10)$data
        slope <- cor(grid$x, grid$expected, use = "complete.obs")
        expect_gt(slope * motif_signs[[motif]], 0.9)
        expect_setequal(na.omit(tapply(grid$scaled, grid$x, max)), 1)
    }
})

test_that("causality is flat on noise, and follows the right axis on signal", {
    withr::local_seed(2)
    x <- random_genes(2, 20000, runif)
    slopes <- function(x) {
        grid <- plot_causality(tracked(x), "g1", "g2", delay = 3)$data
        unname(coef(lm(expected ~ x + y, grid, weights = support))[-1])
    }
    expect_close(slopes(x), c(0, 0), 0.03)
    x[2, -(1:3)] <- x[2, -(1:3)] + x[1, 1:19997]
    expect_close(slopes(x), c(0.96, 0), 0.04)
})

test_that("cells without data are empty, and rates keep their sign", {
    x <- rbind(a = rep(c(0, 10), 50) + 0.5, b = 1:100 / 7, c = 1)
    dynamics <- as_dynamics(x, velocity = rbind(c = x["a", ] - 5.5))
    grid <- plot_logic(dynamics, c("a", "b"), "c", value = "rate")$data
    expect_identical(nrow(grid), 625L)
    expect_true(all(is.na(grid$scaled[abs(grid$x - 5.5) < 0.5])))
    expect_close(range(grid$expected, na.rm = TRUE), c(-5, 5), 0.01)
})

test_that("axes name genes and lags, on every kind of data", {
    x <- rbind(withr::with_seed(3, random_genes(3, 90, draws$sparse)), flat = 0)
    kinds <- each_kind(x, x - 1)
    for (dynamics in kinds) {
        expect_draws(plot_response(dynamics, c("g1", "flat"), "g2", 2, TRUE))
        expect_draws(plot_causality(dynamics, "g1", "flat"))
        expect_draws(
            plot_logic(dynamics, c("g1", "g2"), c("g2", "g3"), 1, "rate")
        )
    }
    axes <- function(plot) c(plot$labels$x, plot$labels$y)
    expect_identical(
        axes(plot_causality(kinds$time, "g1", "g2", 5)),
        c("g1 (t - 5)", "g2 (t - 1)")
    )
    expect_identical(
        axes(plot_response(kinds$velocity, "g1", "g2")), c("g1", "g2 velocity")
    )
    expect_refusal(
        plot_response(kinds$time, "g9", "g1"), "genes", "`regulator`"
    )
    expect_refusal(
        plot_response(kinds$time, "g2", "g1", 99), "too_few", "`delay`"
    )
    expect_refusal(plot_logic(kinds$time, "g1", "g2"), "argument", "two gene")
})
