test_that("a panel of mixed regulators equals the twin in every setting", {
    withr::local_seed(1)
    for (trial in 1:40) {
        n <- sample(c(25, 70, 260), 1)
        kinds <- sample(draws, sample(c(2, 7, 19), 1), replace = TRUE)
        x <- t(vapply(kinds, function(draw) draw(n), numeric(n)))
        rownames(x) <- paste0("g", seq_along(kinds))
        x[1, ] <- draws[[trial %% length(draws) + 1]](n) + c(1, numeric(n - 1))
        settings <- list(
            k = sample(c(1, 5, 5, 12, 20), 1), uniform = runif(1) < 0.4,
            scale = runif(1) < 0.7, ball = sample(c("open", "closed"), 1)
        )
        network <- infer_network(
            tracked(x),
            targets = "g1", method = do.call(method_rdi, c(2, settings))
        )
        expected <- vapply(rownames(x)[-1], function(gene) {
            if (sd(head(x[gene, ], -2)) == 0 || sd(x[1, -(1:2)]) == 0) {
                return(0)
            }
            do.call(twin_rdi, c(list(list(x), gene, "g1", 2), settings))
        }, numeric(1))
        expect_close(as.matrix(network)[-1, ], expected, 2e-4)
    }
})

test_that("deep trees and large clumps agree with cmi()", {
    withr::local_seed(2)
    for (draw in draws) {
        x <- rbind(
            target = draw(6000),
            t(vapply(draws[1:4], function(other) other(6000), numeric(6000)))
        )
        for (uniform in c(FALSE, TRUE)) {
            network <- infer_network(
                tracked(x),
                targets = "target", method = method_rdi(1, uniform = uniform)
            )
            expected <- vapply(
                rownames(x)[-1], twin_rdi, numeric(1),
                runs = list(x), target = "target", delay = 1,
                uniform = uniform, estimator = cmi
            )
            expect_close(as.matrix(network)[-1, ], expected, 2e-5)
        }
    }
})

test_that("the delay scan and conditioning follow their definitions", {
    withr::local_seed(3)
    cases <- expand.grid(
        draw = c("continuous", "sparse", "counts"), conditions = 0:2,
        stringsAsFactors = FALSE
    )
    for (case in split(cases, seq_len(nrow(cases)))) {
        draw <- draws[[case$draw]]
        runs <- lapply(c(90, 3, 50), chain_genes, n_genes = 4, draw = draw)
        uniform <- case$conditions == 1
        method <- method_rdi(c(3, 1), case$conditions, uniform = uniform)
        network <- infer_network(do.call(tracked, runs), method = method)
        expected <- twin_network(
            runs, c(1, 3), case$conditions,
            uniform = uniform
        )
        expect_close(network$score, expected$score, 1e-4)
        expect_equal(network$delay, expected$delay)
    }
})

test_that("edges are found with their delays and signs", {
    withr::local_seed(4)
    network <- infer_network(
        tracked(chain_genes(5, 1000)),
        method = method_rdi(1:4, conditions = 1)
    )
    expect_equal(
        as.data.frame(network)[1:2, c("regulator", "target", "sign", "delay")],
        data.frame(
            regulator = c("g1", "g2"), target = c("g2", "g3"),
            sign = c(1, -1), delay = c(1, 3)
        )
    )
    expect_close(network$score["g1", "g3"], 0, 0.04)
})

test_that("a sign is that of the partial correlation", {
    withr::local_seed(5)
    x <- t(apply(random_genes(20, 80), 1, cumsum))
    network <- infer_network(tracked(x), targets = "g1", method = method_rdi(2))
    expected <- apply(x[-1, 1:78], 1, function(past) {
        sign(coef(lm(x[1, 3:80] ~ past + x[1, 2:79]))[["past"]])
    })
    expect_equal(network$sign[-1, ], expected)
})

test_that("velocity is scored as I(X; V | Y), with no delay", {
    withr::local_seed(6)
    x <- random_genes(3, 200)
    v <- random_genes(3, 200) - x
    v[2, ] <- v[2, ] + 2 * x[1, ]
    dynamics <- as_dynamics(x, velocity = v)
    network <- infer_network(dynamics, method = method_rdi())
    expect_close(network$score[1, 2], twin_cmi(x[1, ], v[2, ], x[2, ]), 1e-5)
    expect_true(all(is.na(network$delay)))
    expect_null(network$settings$delays)
    expect_close(
        rdi_scores(dynamics, conditions = 1)[3, 2],
        twin_cmi(x[3, ], v[2, ], t(x[1:2, ])), 1e-5
    )
})

test_that("instruction sets, threads and panels give the same bits", {
    withr::local_seed(7)
    x <- do.call(rbind, lapply(draws, random_genes, n_genes = 5, n_cells = 400))
    rownames(x) <- paste0("g", seq_len(nrow(x)))
    dynamics <- tracked(x)
    for (uniform in c(FALSE, TRUE)) {
        method <- method_rdi(1:2, conditions = 1, uniform = uniform)
        results <- on_each_instruction_set(function() {
            infer_network(dynamics, method = method, threads = 1)
        })
        threaded <- infer_network(dynamics, method = method, threads = 2)
        expect_length(unique(c(results, list(threaded))), 1)

        few <- c("g30", "g7", "g12")
        plain <- method_rdi(1, uniform = uniform)
        expect_identical(
            infer_network(dynamics, few, few, plain)$score,
            infer_network(dynamics, method = plain)$score[few, few]
        )
    }
})

test_that("more regulators than one panel holds are all scored", {
    withr::local_seed(8)
    x <- random_genes(300, 30)
    scores <- rdi_scores(tracked(x), 1)
    for (gene in c(2, 160, 161, 257, 300)) {
        expect_close(scores[gene, 1], twin_rdi(list(x), gene, 1, 1), 1e-6)
    }
})

test_that("constant genes score zero and change nothing else", {
    withr::local_seed(9)
    x <- chain_genes(3, 100)
    for (uniform in c(FALSE, TRUE)) {
        scores <- rdi_scores(
            tracked(rbind(x, off = 0, flat = 0.1)), 1,
            uniform = uniform
        )
        expect_setequal(c(scores[4:5, ], scores[, 4:5]), c(0, NA))
        expect_identical(
            scores[1:3, 1:3], rdi_scores(tracked(x), 1, uniform = uniform)
        )
    }
})

test_that("default delays shrink to fit, and chosen ones do not", {
    withr::local_seed(10)
    used <- function(n) {
        dynamics <- tracked(random_genes(2, n))
        infer_network(dynamics, method = method_rdi())$settings$delays
    }
    expect_identical(used(200), c(5L, 20L, 40L))
    expect_identical(used(33), c(2L, 8L, 17L))
    expect_identical(used(7), 1L)
    expect_refusal(used(6), "too_few", "5 samples; `k` = 5 needs 6")
    expect_refusal(
        rdi_scores(tracked(random_genes(2, 33)), c(5, 20, 40)),
        "too_few", "`delays` leaves 0 samples"
    )
})

test_that("bad settings are refused", {
    for (delays in list(0, 1.5, NA, "5", numeric(), Inf, 1e10)) {
        expect_refusal(method_rdi(delays), "argument", "`delays` must be whole")
    }
    expect_refusal(method_rdi(conditions = -1), "argument", "`conditions`")
    expect_refusal(method_rdi(k = 1001), "argument", "from 1 to 1000")
    expect_refusal(method_rdi(scale = "yes"), "argument", "`scale`")
    expect_refusal(
        rdi_scores(tracked(random_genes(3, 30)), conditions = 2),
        "too_few", "only 1 other regulator"
    )
})

test_that("a method prints as the call that makes it", {
    expect_output(
        print(method_rdi(c(3, 1), k = 7)),
        "method_rdi(delays = c(1, 3), conditions = 0, k = 7,",
        fixed = TRUE
    )
})
