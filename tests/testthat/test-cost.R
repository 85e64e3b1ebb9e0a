test_that("estimates are positive, and grow with the job", {
    withr::local_seed(1)
    x <- random_genes(40, 400)
    for (method in quick_methods()) {
        small <- estimate_cost(tracked(x[1:10, 1:100]), method = method)
        large <- estimate_cost(tracked(x), method = method)
        expect_true(all(small > 0 & large > small))
    }
})

test_that("a job that cannot fit is refused, with the way out", {
    withr::local_seed(2)
    withr::local_options(scribe.memory = 2e9)
    wide <- tracked(random_genes(20000, 12))
    expect_refusal(infer_network(wide), "too_large", "GB.*2 GB.*`top`")
    withr::local_options(scribe.memory = 1e5)
    long <- tracked(random_genes(9, 3000))
    expect_refusal(infer_network(long), "too_large", "`regulators`")
    expect_refusal(estimate_velocity(long), "too_large", "fewer genes")
    expect_refusal(smooth_dynamics(long), "too_large", "fewer genes")
    withr::local_options(scribe.memory = "lots")
    expect_refusal(infer_network(long), "argument", "scribe.memory")
})

test_that("the limits of control groups are found, in either version", {
    root <- local_files(groups = c("4:memory:/old", "1:cpu:/x", "0::/job/step"))
    limits <- c(
        "job/memory.max" = "3000", "job/step/memory.max" = "max",
        "memory/old/memory.limit_in_bytes" = "5000", "x/memory.max" = "1"
    )
    for (file in names(limits)) {
        dir.create(dirname(file.path(root, file)), FALSE, TRUE)
        writeLines(limits[[file]], file.path(root, file))
    }
    found <- control_group_limits(file.path(root, "groups"), root)
    expect_setequal(found, c(3000, 5000))
    expect_gt(memory_limit(), 1e8)
})
