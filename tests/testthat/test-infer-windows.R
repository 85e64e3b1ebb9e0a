test_that("temporal RDI is RDI within each window of each lineage", {
    withr::local_seed(1)
    x <- random_genes(2, 1200)
    x[2, 302:600] <- x[2, 302:600] + 2 * x[1, 301:599]
    lineages <- cbind(on = c(1:600, rep(NA, 600)), off = c(rep(NA, 600), 1:600))
    course <- temporal_rdi(
        as_dynamics(x, pseudotime = lineages), "g1", "g2", method_rdi(1),
        width = 0.5, windows = 2
    )
    expect_identical(course$lineage, c("on", "on", "off", "off"))
    expect_equal(course$start, c(1, 301, 1, 301))
    expect_identical(course$score > 0.1, c(FALSE, TRUE, FALSE, FALSE))
    expect_close(course$score[2], twin_rdi(list(x[, 300:600]), 1, 2, 1), 1e-5)
})

test_that("runs are pooled, and windows keep ties and one set of delays", {
    withr::local_seed(2)
    dynamics <- tracked(random_genes(3, 60), random_genes(3, 60))
    windows <- infer_windows(dynamics, method = method_rdi(), width = 0.32)
    expect_identical(unique(windows$lineage), "all")
    expect_equal(windows$cells, 2 * (windows$end - windows$start + 1))
    expect_length(unique(lapply(windows$network, `[[`, "settings")), 1)
    expect_output(print(windows), "<network>")
    apart <- infer_windows(dynamics, windows = 2, pool = FALSE, test = FALSE)
    expect_identical(apart$lineage, c("1", "1", "2", "2"))
})

test_that("windows that are too small are left out, or refused", {
    dynamics <- tracked(random_genes(2, 100))
    course <- function(...) {
        temporal_rdi(dynamics, "g1", "g2", method_rdi(30), ...)
    }
    expect_message(found <- course(windows = 3), "Left out 1 window")
    expect_identical(nrow(found), 2L)
    expect_refusal(course(width = 0.02), "too_few", "`width`")
    expect_refusal(temporal_rdi(dynamics, "g1", "g1"), "mismatch", "different")
})
