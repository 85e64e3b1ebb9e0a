test_that("every value of the published Scribe is reproduced", {
    values <- read.csv(test_path("reference", "values.csv"))
    expect_identical(nrow(values), 64L)
    for (row in split(values, seq_len(nrow(values)))) {
        series <- read.csv(test_path("reference", paste0(row$input, ".csv")))
        run <- ceiling(seq_len(nrow(series)) * row$runs / nrow(series))
        runs <- lapply(split(series, run), t)
        given <- if (nzchar(row$given)) setNames(row$given_delay, row$given)
        published <- list(
            uniform = row$estimate == "urdi", scale = FALSE, ball = "closed"
        )
        pair <- list(runs, row$regulator, row$target, row$delay, given)
        alone <- do.call(twin_rdi, c(pair, published, estimator = cmi))
        expect_close(alone, row$nats, 1e-4)
        if (is.null(given)) {
            job <- list(do.call(tracked, runs), row$delay)
            scores <- do.call(rdi_scores, c(job, published))
            expect_close(scores[row$regulator, row$target], row$nats, 1e-4)
        }
    }
})

test_that("cmi() equals its twin for any data, dimension and setting", {
    withr::local_seed(1)
    for (trial in 1:120) {
        n <- sample(c(12, 40, 150, 300), 1)
        draw <- function() {
            matrix(sample(draws, 1)[[1]](n * sample(c(1, 1, 2, 3), 1)), n)
        }
        x <- draw()
        arguments <- list(
            x = x, y = draw() + sample(0:1, 1) * x[, 1], z = draw(),
            k = sample(c(1, 3, 5, 10), 1), uniform = runif(1) < 0.4,
            scale = runif(1) < 0.7, ball = sample(c("open", "closed"), 1)
        )
        if (any(vapply(arguments[1:2], function(v) all(v == v[1]), NA))) next
        expect_close(
            do.call(cmi, arguments), do.call(twin_cmi, arguments), 1e-4
        )
    }
})

test_that("mi() and entropy() equal their twins", {
    withr::local_seed(2)
    for (draw in draws) {
        x <- matrix(draw(400), 200)
        y <- x[, 1] + draw(200)
        for (uniform in c(FALSE, TRUE)) {
            expect_close(
                mi(x[, 1], y, uniform = uniform),
                twin_cmi(x[, 1], y, numeric(200), uniform = uniform), 1e-4
            )
            expect_close(
                entropy(x, uniform = uniform, scale = FALSE),
                twin_entropy(x, uniform = uniform), 1e-4
            )
        }
    }
})

test_that("estimates agree with closed forms", {
    withr::local_seed(3)
    n <- 20000
    z <- rnorm(n)
    x <- z + rnorm(n)
    y <- z + x + rnorm(n)
    expect_close(cmi(x, y, z), log(2) / 2, 0.02)
    expect_close(mi(y, cbind(x, z)), log(6) / 2, 0.02)
    expect_close(entropy(100 * z), log(2 * pi * exp(1) * 1e4) / 2, 0.02)
    expect_close(entropy(cbind(x, z)), log(2 * pi * exp(1)), 0.02)
    coin <- rbinom(n, 1, 0.2)
    expect_close(entropy(coin), -0.2 * log(0.2) - 0.8 * log(0.8), 0.01)
    expect_close(entropy(coin, uniform = TRUE), log(2), 0.01)
    ramp <- 3 * sqrt(runif(n, 0.04, 1))
    expect_close(entropy(ramp, uniform = TRUE), log(3 - 0.6), 0.02)
})

test_that("independent variables score zero on average", {
    withr::local_seed(4)
    for (draw in draws[c("continuous", "sparse", "counts", "rare_counts")]) {
        bias <- function(uniform) {
            mean(replicate(100, {
                cmi(draw(500), draw(500), draw(500), uniform = uniform)
            }))
        }
        expect_close(bias(uniform = FALSE), 0, 0.007)
        expect_close(bias(uniform = TRUE), 0, 0.03)
    }
})

test_that("one outlier does not take over a uniformised estimate", {
    withr::local_seed(5)
    with_outlier <- function() c(1e3, rnorm(499))
    estimates <- replicate(20, {
        cmi(with_outlier(), with_outlier(), with_outlier(), uniform = TRUE)
    })
    expect_close(mean(estimates), 0, 0.05)
})

test_that("units and offsets change nothing, and counts still tie", {
    withr::local_seed(6)
    x <- rpois(400, 4)
    z <- rpois(400, 4)
    y <- x + rpois(400, 1)
    expected <- twin_cmi(x, y, z)
    for (unit in c(1, 0.01, 1 / 3, 1e-200, 1e200)) {
        expect_close(cmi(x * unit, y / 7 + 1e6, z), expected, 1e-9)
        expect_close(
            cmi(x * unit, y * unit, z * unit, scale = FALSE),
            twin_cmi(x, y, z, scale = FALSE), 1e-9
        )
    }
})

test_that("a constant carries no information", {
    withr::local_seed(7)
    x <- rnorm(50)
    y <- x + rnorm(50)
    expect_identical(cmi(rep(0.1, 50), y, x, uniform = TRUE), 0)
    expect_identical(cmi(x, rep(0.1, 50), y), 0)
    expect_identical(cmi(x, y, rep(0.1, 50)), mi(x, y))
    expect_equal(entropy(rep(0.1, 50)), 0)
})

test_that("every instruction set gives the same bits", {
    withr::local_seed(8)
    x <- matrix(draws$sparse(3000), 1000)
    results <- on_each_instruction_set(function() {
        c(
            cmi(x[, 1], x[, 2], x[, 3]),
            cmi(x[, 1], x[, 2], x[, 3], uniform = TRUE),
            entropy(x, uniform = TRUE)
        )
    })
    expect_length(unique(results), 1)
})

test_that("bad samples and settings are refused", {
    x <- seq(0, 1, length.out = 20)
    expect_refusal(cmi(x, x[-1], x), "mismatch", "`y` has 19 samples")
    expect_refusal(cmi(x, x, replace(x, 2, NA)), "values", "`z` has 1 missing")
    expect_refusal(mi(replace(x, 2, Inf), x), "values", "`x`")
    expect_refusal(mi(x, letters[1:20]), "argument", "`y` must be a numeric")
    expect_refusal(mi(x, factor(x)), "argument", "`y` must be a numeric")
    expect_refusal(entropy(x, k = 20), "too_few", "`k` = 20 needs 21")
    expect_refusal(entropy(numeric()), "too_few", "0 samples")
    expect_refusal(mi(x, x, k = 1.5), "argument", "`k` must be a whole number")
    expect_refusal(mi(x, x, uniform = NA), "argument", "`uniform`")
    expect_refusal(mi(x, x, ball = "round"), "argument", "open.* or .*closed")
})
