counts <- withr::with_seed(1, driven_counts(800))
dynamics <- driven_dynamics(counts)
network <- infer_network(dynamics, five)
found <- regulons(network, dynamics)

test_that("regulons are the true targets, signed, with the cut stated", {
    truth <- driven_wiring()[cbind(found$regulator, found$target)]
    expect_identical(sum(truth != 0), 40L)
    expect_lte(sum(truth == 0), 2)
    expect_equal(found$sign[truth != 0], sign(truth[truth != 0]))
    expect_equal(
        found$weight, as.matrix(network)[cbind(found$regulator, found$target)]
    )
    expect_output(
        print(found), "4 of 5 regulators.*false discovery rate of 0.05"
    )
    expect_equal(regulons(infer_network(dynamics, rev(five)), dynamics), found)
})

test_that("a cut or compact network gives only its own edges", {
    best <- as.data.frame(network)[1:6, ]
    cut <- regulons(sparsify(network, score = best$score[6]), dynamics)
    expect_setequal(cut$target, best$target)
    compact <- regulons(infer_network(dynamics, five, top = 1), dynamics)
    expect_identical(anyDuplicated(compact$target), 0L)
    expect_gte(nrow(compact), 40)
})

test_that("unconnected genes with trends have no regulons and no activity", {
    withr::local_seed(2)
    null <- driven_dynamics(driven_counts(500, 0 * driven_wiring()))
    network <- infer_network(null)
    none <- regulons(network, null)
    expect_identical(as.data.frame(none), found[0, ])
    expect_message(activity <- regulon_activity(network, null), "No regulator")
    expect_identical(dim(activity), c(0L, 500L))
    path <- withr::local_tempfile(fileext = ".gmt")
    expect_identical(readLines(write_regulons(none, path)), character())
})

test_that("a programme joins a regulon only as a set that passes by itself", {
    withr::local_seed(3)
    time <- runif(1500)
    x <- random_genes(60, 1500)
    x[1:40, ] <- x[1:40, ] + rep(2 * time + rnorm(1500, 0, 0.25), each = 40)
    data <- as_dynamics(x, pseudotime = time)
    members <- regulons(infer_network(data, "g1"), data)
    expect_setequal(members$target, paste0("g", 2:40))
    expect_gt(mean(members$basis == "programme"), 0.5)
    expect_identical(unique(found$basis), "link")
})

test_that("with no time, co-expression is marked as such", {
    withr::local_seed(4)
    x <- random_genes(30, 300)
    x[1:10, ] <- x[1:10, ] + rep(2 * rnorm(300), each = 10)
    velocity <- random_genes(30, 300) - x
    velocity["g20", ] <- velocity["g20", ] + x["g11", ]
    data <- as_dynamics(x, velocity = velocity)
    network <- infer_network(data, c("g1", "g11", "g12"))
    members <- regulons(network, data)
    expect_identical(members$target[members$basis == "link"], "g20")
    expect_true(all(members$regulator[members$basis == "trend"] == "g1"))
    drivers <- rank_genes(network, data, resamples = 0)
    expect_identical(drivers$evidence, c("coupled", "trend", "none"))
})

test_that("gene sets are split by sign, and names stay text", {
    path <- withr::local_tempfile(fileext = ".gmt")
    edges <- data.frame(
        regulator = c("b", "b", "=a", "b"), target = c("x y", "@z", "w", "v"),
        sign = c(1, -1, 1, 1)
    )
    expect_identical(readLines(write_regulons(edges, path)), c(
        "b(+)\tactivated\tx y\tv", "b(-)\trepressed\t'@z",
        "'=a(+)\tactivated\tw"
    ))
    edges$target[1] <- "a\tb"
    expect_refusal(write_regulons(edges, path), "genes", "tabs")
    expect_length(readLines(path), 3)
    expect_refusal(write_regulons(found, paste0(path, ".rds")), "file", "gmt")
})

test_that("decoupleR takes regulons as they are", {
    skip_if_not_installed("decoupleR")
    x <- as.matrix(dynamics)[, 1:3]
    scores <- suppressWarnings(decoupleR::run_ulm(x, found))
    scores <- scores[scores$source == "g1", ]
    weights <- stats::setNames(numeric(90), rownames(x))
    own <- found[found$regulator == "g1", ]
    weights[own$target] <- own$sign * own$weight
    r <- c(stats::cor(weights, x[, scores$condition]))
    expect_equal(unname(scores$score), r * sqrt(88 / (1 - r^2)))
})
