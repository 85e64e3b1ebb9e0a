test_that("links are correlations of departures, allowing for uneven genes", {
    for (draw in draws) {
        withr::local_seed(1)
        x <- random_genes(4, 150, draw)
        x[2, ] <- x[2, ] + x[1, ] * x[3, ]
        dynamics <- as_dynamics(
            as_sparse(x), pseudotime = runif(150), transform = "none"
        )
        job <- network_job(dynamics, c("g1", "g3"), NULL)
        design <- departure_design(dynamics, quiet_run)
        samples <- design$samples
        band <- rep(seq_along(samples$weights), band_sizes(samples))
        left <- twin_departures(t(x)[samples$cells, ], band)
        r <- stats::cor(left[, c(1, 3)], left)
        freedom <- 150 - max(band) - 1
        squares <- freedom * r^2 /
            (twin_unevenness(left[, c(1, 3)], left) - r^2)
        expected <- stats::pf(abs(squares), 1, freedom, lower.tail = FALSE)
        expected[cbind(1:2, c(1, 3))] <- NA
        links <- test_links(design, job, quiet_run)
        expect_close(links$p_value, expected, 1e-8)
        expect_equal(links$sign, sign(r))
    }
})

test_that("columns know the spread that was left in a gene's own unit", {
    withr::local_seed(2)
    x <- random_genes(3, 90) * c(1e-40, 1, 1e40)
    dose <- rnorm(90)
    dynamics <- as_dynamics(
        x, pseudotime = rep(1:3, 30), covariates = data.frame(dose),
        transform = "none"
    )
    samples <- departure_design(dynamics, quiet_run)$samples
    reader <- gene_reader(dynamics, rownames(x), quiet_run)
    # In three stages, its waves let the dose act differently in each.
    doses <- dose * outer(rep(1:3, 30), 1:3, "==")
    expect_equal(
        present_columns(samples, reader, 1, quiet_run)$unit /
            sqrt(colMeans(twin_departures(t(x), rep(1:3, 30), doses)^2)),
        rep(1, 3)
    )
})

test_that("stretches keep ties and kinships, and span no gap", {
    time <- c(rep(0, 30), 1:170)
    kinship <- rep(1:2, c(150, 50))
    used <- !seq_len(200) %in% 64:120
    found <- short_stretches(kinship, time, used)
    expect_identical(found$at, which(used))
    members <- split(found$at, found$band)
    expect_identical(members[[1]][1:30], 1:30)
    expect_true(all(lengths(members)[-1] <= 12))
    expect_true(all(unlist(lapply(members, diff)) == 1))
    expect_true(151 %in% vapply(members, min, 1))
})

test_that("two rare genes are not linked by the cells that they share", {
    withr::local_seed(3)
    x <- random_genes(2, 500) * 0
    x[, c(100, 300)] <- 1
    dynamics <- as_dynamics(x, pseudotime = 1:500, transform = "none")
    found <- test_regulators(network_job(dynamics, NULL, NULL), 0.5, quiet_run)
    expect_gt(min(found$links$p_value, na.rm = TRUE), 1e-3)
})

test_that("Simes's rule is the least adjusted p-value", {
    withr::local_seed(4)
    p <- rbind(matrix(runif(40)^3, 4), NA)
    p[1, 3] <- NA
    least <- apply(p[1:4, ], 1, function(p) {
        min(stats::p.adjust(p, "BH"), na.rm = TRUE)
    })
    expect_equal(simes_rows(p), c(least, 1))
})

test_that("a ridge's degrees of freedom are the trace of its hat matrix", {
    withr::local_seed(5)
    for (n_genes in c(3, 12)) {
        dynamics <- as_dynamics(random_genes(n_genes, 30), pseudotime = 1:30)
        samples <- unstaged_samples(dynamics, quiet_run)
        reader <- gene_reader(dynamics, rownames(dynamics), quiet_run)
        columns <- present_columns(samples, reader, basis_spreads(3), quiet_run)
        sizes <- svd(column_values(columns, samples))$d^2
        expect_equal(
            ridge_freedom(new_ridge(columns, samples, 4, quiet_run)),
            sum(sizes / (sizes + 4))
        )
    }
})
