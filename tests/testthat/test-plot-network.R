layouts <- c("graph", "hierarchy", "arc", "hive", "heatmap")
dense <- infer_network(tracked(withr::with_seed(1, random_genes(70, 60))))

test_that("a large network shows its leading regulators and best targets", {
    leaders <- rank_genes(dense)$gene[1:8]
    for (layout in layouts) {
        plot <- plot(dense, layout, truth = as.data.frame(dense)[1:200, ])
        expect_draws(plot)
        expect_match(plot$labels$subtitle, "8 leading regulators.*4,830 edges")
        expect_setequal(plot$data$regulator, leaders)
        expect_true(any(plot$data$known))
    }
    drawn <- plot(dense)$data
    scores <- as.matrix(dense)[
        leaders[1], setdiff(rownames(dense$score), leaders)
    ]
    expect_setequal(
        setdiff(drawn$target[drawn$regulator == leaders[1]], leaders),
        names(sort(-scores))[1:6]
    )
    best <- plot(dense, edges = 70)
    expect_identical(best$data$score, as.data.frame(dense)$score[1:70])
    expect_identical(best$labels$subtitle, "The best 70 of 4,830 edges")
})

test_that("a cut network is drawn whole, in every layout", {
    cut <- sparsify(dense, 1200)
    for (layout in layouts) {
        plot <- plot(cut, layout)
        expect_identical(nrow(plot$data), 1200L)
        expect_null(plot$labels$subtitle)
        expect_draws(plot)
    }
})

test_that("edges stop at their target's disc, and repression ends in a bar", {
    edges <- data.frame(
        regulator = "a", target = c("b", "c"), score = 1, sign = c(1, -1)
    )
    genes <- sized_genes(place_genes(edges, "graph"), c(a = 2))
    expect_identical(genes$kind, c("Regulator", "Target", "Target"))
    curves <- edge_curves(edges, genes, "graph")
    ends <- curves[curves$step == max(curves$step), ]
    gaps <- sqrt((ends$x - genes$x[2:3])^2 + (ends$y - genes$y[2:3])^2)
    expect_close(gaps, genes$radius[2:3] + 0.005, 0.001)
    heads <- edge_layers(curves, 1)[[2]]
    expect_identical(heads[[2]]$geom_params$arrow$angle, 90)
    expect_identical(unique(heads[[2]]$data$target), "c")
})

test_that("panels share their edges, and mark only tested differences", {
    withr::local_seed(1)
    wiring <- driven_wiring()
    early <- driven_counts(500, wiring)
    wiring["g1", "g6"] <- -0.6
    late <- driven_counts(500, wiring)
    dynamics <- as_dynamics(
        `colnames<-`(cbind(early$x, late$x), NULL),
        pseudotime = c(early$time, late$time + 1)
    )
    windows <- infer_windows(dynamics, five, width = 0.5, windows = 2)
    network <- infer_network(dynamics, five)
    differences <- compare_networks(
        dynamics, rep(c("a", "b"), each = 500), five
    )
    for (layout in c("graph", "heatmap")) {
        plot <- plot_network(windows, layout)
        expect_draws(plot)
        panels <- split(plot$data[1:4], plot$data$panel)
        expect_equal(panels[[1]], panels[[2]], ignore_attr = TRUE)
        marked <- plot$data[!is.na(plot$data$change), ]
        expect_identical(
            paste(marked$target, marked$change), rep("g6 Reversed here", 2)
        )
    }
    drawn <- plot_network(
        list(a = network, b = network), differences = differences
    )$data
    expect_identical(as.character(drawn$panel[!is.na(drawn$change)]), "b")
    expect_draws(plot_network(network, differences = differences))
    expect_match(
        plot_network(list(network, network))$labels$caption, "not tested"
    )
    expect_refusal(
        plot_network(list(network, network), differences = differences),
        "mismatch", "named by"
    )
})

test_that("one edge, and several networks, draw in every layout", {
    one <- sparsify(dense, 1)
    for (layout in layouts) {
        expect_null(plot_network(one, layout)$labels$subtitle)
        expect_draws(plot_network(one, layout))
        expect_draws(plot_network(list(a = one, b = dense), layout))
    }
    expect_refusal(plot(sparsify(dense, 0)), "too_few", "no edge")
    expect_refusal(plot(dense, "circle"), "argument", "`layout`")
})

test_that("layouts keep genes apart, and mean what they say", {
    edges <- head(as.data.frame(dense), 30)
    withr::local_seed(1)
    before <- .Random.seed
    for (layout in layouts[1:4]) {
        places <- place_genes(edges, layout)
        expect_gt(min(dist(places[c("x", "y")])), 0.01)
        expect_identical(place_genes(edges, layout), places)
    }
    expect_identical(.Random.seed, before)
    chain <- data.frame(regulator = c("c", "c", "b"), target = c("b", "d", "a"))
    place <- function(layout) place_genes(chain, layout)
    expect_identical(rank(-place("hierarchy")$y), c(3.5, 2, 1, 3.5))
    expect_identical(which.min(place("arc")$x), 3L)
    expect_identical(
        place("hive")$role, c("Targets", "Both", "Regulators", "Targets")
    )
})

test_that("an unnamed matrix of known edges follows the network's genes", {
    withr::local_seed(1)
    network <- infer_network(tracked(chain_genes(4, 60)[4:1, ]))
    drawn <- plot_network(
        network, edges = 12, truth = replace(matrix(0, 4, 4), cbind(4, 3), 1)
    )$data
    expect_identical(
        unlist(drawn[drawn$known, 1:2]), c(regulator = "g1", target = "g2")
    )
})
