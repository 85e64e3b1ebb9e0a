test_that("each method gets its row, and a refusal its reason", {
    system <- withr::with_seed(1, driven_system(200))
    dynamics <- as_dynamics(system$x, velocity = system$velocity)
    methods <- list(method_ccm(), F = method_granger(), method_additive())
    results <- compare_methods(dynamics, system$truth, methods)
    expect_identical(results$method, c("additive", "F", "ccm"))
    alone <- infer_network(dynamics, method = method_granger())
    expected <- evaluate_network(alone, system$truth)
    expect_equal(results[2, names(expected)], expected, ignore_attr = TRUE)
    expect_identical(is.na(results$seconds), c(FALSE, FALSE, TRUE))
    expect_match(results$note[3], "needs time")
})

test_that("by default every method runs", {
    withr::local_seed(2)
    system <- driven_system(100)
    results <- compare_methods(tracked(system$x), system$truth)
    exported <- grep("^method_", getNamespaceExports("scribe"), value = TRUE)
    expect_setequal(paste0("method_", results$method), exported)
    expect_false(anyNA(results$auroc))
})

test_that("a list that is not of methods is refused", {
    compare <- function(methods) compare_methods(NULL, NULL, methods)
    expect_refusal(compare(method_rdi()), "argument", "a list of methods")
    expect_refusal(compare(list("rdi")), "argument", "`methods` must")
})
