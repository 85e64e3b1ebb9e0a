counts <- withr::with_seed(1, driven_counts(400))
dynamics <- driven_dynamics(counts)
network <- infer_network(dynamics, five)
places <- cbind(U1 = counts$time, U2 = 1:400)
rownames(places) <- colnames(dynamics)

test_that("drivers, regulons and differences are drawn in their order", {
    drivers <- rank_genes(network, dynamics, by_lineage = TRUE, resamples = 3)
    plot <- plot_drivers(drivers, 3)
    expect_draws(plot)
    expect_identical(plot$data$label, drivers$gene[1:3])
    drivers$rank <- NA_integer_
    expect_draws(plot_drivers(drivers))

    found <- regulons(network, dynamics)
    plot <- plot_regulons(found)
    expect_draws(plot)
    expect_identical(sum(plot$data$repressed), sum(found$sign < 0))
    expect_match(plot$data$best[1], paste0("^", found$target[1]))

    differences <- compare_networks(dynamics, rep_len(1:3, 400), five)
    plot <- plot_differences(differences, 4)
    expect_draws(plot)
    expect_identical(plot$data$verdict, rep("Not significant", 4))
    expect_match(plot$data$label, ", in [123]$")
})

test_that("activity is drawn along time and on an embedding, cells by name", {
    activity <- regulon_activity(network, dynamics)
    plot <- plot_activity(activity[, 400:1], dynamics, "g2")
    expect_draws(plot)
    cells <- plot$layers[[1]]$data
    expect_equal(cells$value, unname(activity["g2", order(counts$time)]))
    plot <- plot_activity(
        activity, regulators = "g1", embedding = places[399:1, ]
    )
    expect_draws(plot)
    expect_equal(plot$data$value, unname(activity["g1", plot$data$y]))
    expect_identical(nrow(plot$data), 399L)
    expect_refusal(
        plot_activity(activity, dynamics, "g9"), "genes", "no regulon"
    )
    expect_refusal(plot_activity(activity), "argument", "`embedding`")
    expect_refusal(
        plot_activity(activity, embedding = places[, 1]), "argument",
        "two columns"
    )
})

test_that("an embedding is found in the user's object", {
    skip_if_not_installed("SingleCellExperiment")
    object <- SingleCellExperiment::SingleCellExperiment(
        list(counts = counts$x), reducedDims = list(UMAP = places)
    )
    activity <- rbind(a = c(c7 = 1, c2 = -2))
    drawn <- plot_activity(activity, object, embedding = "UMAP")$data
    expect_equal(drawn$y, c(7, 2))
    lung <- readRDS(public_data("files", "lung_monocle2.rds"))
    cells <- colnames(attr(lung, "reducedDimS"))
    activity <- matrix(seq_along(cells), 1, dimnames = list("a", cells))
    drawn <- plot_activity(activity, lung, embedding = "DDRTree")$data
    expect_equal(drawn$x, unname(attr(lung, "reducedDimS")[1, ]))
})

test_that("knock-outs are drawn by gene, by cell and by regulator", {
    change <- predict_knockout(network, dynamics, "g1", resamples = 3)
    plot <- plot_knockout(change, n = 10)
    expect_draws(plot)
    expect_setequal(plot$data$gene, paste0("g", 6:15))
    expect_draws(plot_knockout(change, show = "cells"))
    plot <- plot_knockout(change, embedding = places)
    expect_draws(plot)
    expect_equal(plot$data$value, summary(change)$cells$push[plot$data$y])
    expect_draws(plot_knockout(rank_knockouts(network, dynamics, 0)))
})
