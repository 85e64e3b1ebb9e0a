both <- function(parts, ...) {
    joined <- do.call(cbind, lapply(parts, `[[`, "x"))
    colnames(joined) <- paste0("c", seq_len(ncol(joined)))
    as_dynamics(joined, pseudotime = unlist(lapply(parts, `[[`, "time")), ...)
}
called <- function(found) {
    found <- found[found$q_value < 0.05, ]
    sort(paste(found$regulator, found$target))
}
rewired <- driven_wiring()
rewired[cbind(c("g1", "g2", "g5"), c("g6", "g16", "g90"))] <- c(0, -0.6, 0.6)
changes <- c("g1 g6", "g2 g16", "g5 g90")
parts <- withr::with_seed(
    1, list(driven_counts(600), driven_counts(500, rewired))
)
dynamics <- both(parts)
condition <- rep(c("control", "treated"), c(600, 500))

test_that("lost, reversed and new edges are found, with their direction", {
    found <- compare_networks(dynamics, condition, five)
    expect_identical(called(found), changes)
    expect_identical(nrow(found), 5L * 89L)
    expect_equal(
        sign(found$difference[match(c("g6", "g16", "g90"), found$target)]),
        c(-1, -1, 1)
    )
    regulators <- summary(found)
    expect_setequal(
        regulators$regulator[regulators$q_value < 0.05], five[-3:-4]
    )
    expect_identical(regulators$edges, c(1L, 1L, 1L, 0L, 0L))
    expect_output(print(found), "treated against control.*no replicates")
    expect_no_match(capture.output(rbind(found, found[1, ]))[1], "against")
    reversed <- compare_networks(
        dynamics, factor(condition, c("treated", "control")), five
    )
    expect_equal(reversed$difference, -found$difference)
    expect_equal(reversed$p_value, found$p_value)
})

test_that("groups come by name, in any order, or from a column", {
    withr::local_seed(2)
    found <- compare_networks(dynamics, condition, five)
    named <- sample(stats::setNames(condition, colnames(dynamics)))
    expect_equal(
        compare_networks(dynamics[90:1, sample(1100)], named, rev(five)), found
    )
    table <- data.frame(
        t(as.matrix(dynamics)),
        pseudotime = c(parts[[1]]$time, parts[[2]]$time),
        condition
    )
    expect_identical(
        called(compare_networks(table, "condition", five)), changes
    )
    table$pseudotime[1:30] <- NA
    expect_equal(
        compare_networks(table, condition, five),
        compare_networks(table, "condition", five)
    )
    expect_refusal(
        compare_networks(table, "lineage"), "argument", "two lineages"
    )
    few <- replace(condition, 1:5, "odd")
    expect_refusal(compare_networks(dynamics, few), "too_few", "odd")
    expect_refusal(
        compare_networks(dynamics, condition[-1]), "mismatch", "1099"
    )
    expect_refusal(
        compare_networks(dynamics, "absent"), "argument", "no column"
    )
})

test_that("size, depth and a gene's level are not rewiring", {
    withr::local_seed(3)
    counts <- driven_counts(4000, level = 0.5)
    second <- runif(4000) < 0.3
    for (share in list(1, 0.15, c(0.1, 1, 1))) {
        thinned <- counts
        thinned$x[, second] <- rbinom(
            90 * sum(second), counts$x[, second], share
        )
        found <- compare_networks(driven_dynamics(thinned), second, five)
        expect_identical(called(found), character())
    }
    # The correlations themselves differ by many standard errors.
    expect_gt(max(abs(found$difference)), 0.2)
})

test_that("a count's response is its twin's, and is 1 in the limit", {
    withr::local_seed(4)
    counts <- random_genes(4, 50, function(n) rpois(n, c(0.3, 3, 500, 1)))
    counts[4, ] <- 1
    sizes <- rep(runif(50, 0.5, 2), each = 4)
    f <- function(counts) log1p(pmax(counts, 0) / sizes)
    for (x in list(f(counts), as_sparse(f(counts)))) {
        data <- with_one_count(as_dynamics(x, pseudotime = 1:50))
        expect_equal(
            count_response(data, rownames(x), 1:20),
            unname(rowMeans((counts * (f(counts) - f(counts - 1)))[, 1:20]))
        )
    }
    # As in FPKM.
    x <- rbind(a = rep(1e-320, 50), b = 12)
    data <- with_one_count(
        as_dynamics(x, pseudotime = 1:50, transform = "none")
    )
    expect_equal(count_response(data, "b", 1:50), 1, tolerance = 1e-4)
})

test_that("donors are the replicates, so one odd donor is no difference", {
    withr::local_seed(5)
    odd <- rewired
    odd["g3", "g80"] <- 1.5
    wirings <- c(
        rep(list(driven_wiring()), 4), rep(list(rewired), 3), list(odd)
    )
    donor <- rep(1:8, each = 250)
    data <- both(lapply(wirings, driven_counts, n_cells = 250))
    expect_contains <- function(all, some) expect_true(all(some %in% all))
    expect_contains(called(compare_networks(data, donor > 4, five)), "g3 g80")
    found <- compare_networks(
        as_dynamics(data, covariates = data.frame(donor)), donor > 4, five
    )
    expect_identical(called(found), changes)
    expect_output(print(found), "Replicates are by donor: 4 in a group")
})

test_that("small donors are pooled alike on both sides, and then paired", {
    sides <- lapply(list(1:600, 601:1100), only_cells, dynamics = dynamics)
    donors <- factor(rep_len(1:50, 1100))
    replicates <- side_replicates(sides, donors)
    expect_identical(tabulate(replicates$side), c(12L, 12L))
    expect_setequal(unlist(replicates$cells), 1:1100)
    pools <- rep(replicates$donor, lengths(replicates$cells))
    expect_identical(
        nrow(unique(data.frame(pools, donors[unlist(replicates$cells)]))), 50L
    )
    expect_identical(replicate_model(replicates)$freedom, 11L)
    nested <- side_replicates(sides, factor(ceiling(1:1100 / 100)))
    expect_identical(replicate_model(nested)$freedom, 9L)
})

test_that("p-values over donors are uniform when a few pairs scatter widely", {
    withr::local_seed(6)
    factors <- sample(c(1, 16), 2e4, TRUE, c(0.9, 0.1))
    p_values <- donor_p_values(list(
        z = abs(rnorm(2e4, 0, sqrt(factors))), pooled = numeric(2e4),
        scatter = factors * rchisq(2e4, 4) / 4
    ), 4)
    expect_close(mean(p_values < 0.05), 0.05, 0.01)
    expect_close(mean(p_values < 0.002), 0.002, 0.0015)
})

test_that("followed cells are compared by their change", {
    withr::local_seed(7)
    first <- driven_system(500)
    second <- lapply(driven_system(500)[1:2], `*`, c(-1, rep(1, 7)))
    joined <- Map(
        function(a, b) `colnames<-`(cbind(a, b), NULL), first[1:2], second
    )
    group <- rep(1:2, each = 500)
    kinds <- list(
        as_dynamics(joined$x, time = 1:1000, run = group),
        as_dynamics(joined$x, velocity = joined$velocity)
    )
    for (data in kinds) {
        expect_identical(called(compare_networks(data, group)), "g1 g2")
    }
})

test_that("lineages, several groups and windows get the same test", {
    x <- as.matrix(dynamics)
    lineages <- cbind(
        a = c(parts[[1]]$time, rep(NA, 500)),
        b = c(rep(NA, 600), parts[[2]]$time)
    )
    lineages[1:20, "b"] <- 0
    branched <- as_dynamics(x, pseudotime = lineages)
    expect_identical(
        called(compare_networks(branched, "lineage", five)), changes
    )
    three <- compare_networks(dynamics, replace(condition, 1:300, "more"), five)
    expect_identical(three$group[1], "treated")
    expect_identical(nrow(summary(three)), 15L)

    late <- as_dynamics(
        x, pseudotime = rowSums(lineages, TRUE) + (1:1100 > 600)
    )
    windows <- infer_windows(late, five, width = 500 / 1100, windows = 2)
    found <- compare_networks(late, windows)
    expect_identical(windows$changed[2], 3L)
    expect_identical(
        called(found[found$group == window_labels(windows)[2], ]), changes
    )
    steady <- infer_windows(driven_dynamics(parts[[1]]), five, windows = 3)
    expect_identical(steady$changed, integer(3))
    expect_message(
        whole <- infer_windows(late, five, width = 1), "not compared.*No window"
    )
    expect_identical(whole$changed, NA_integer_)
})
