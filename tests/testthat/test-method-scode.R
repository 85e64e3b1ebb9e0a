twin_scode <- function(x, times, rank, tries) {
    candidates <- runif(rank + tries, -10, 2)
    fit <- function(rates) {
        z <- exp(outer(rates, times / max(times)))
        ridge <- length(times) * 1e-6 / 3
        w <- x %*% t(z) %*% solve(tcrossprod(z) + diag(ridge, rank))
        list(
            w = w, rates = rates, loss = sum((x - w %*% z)^2) + ridge * sum(w^2)
        )
    }
    best <- fit(candidates[seq_len(rank)])
    for (try in seq_len(tries)) {
        place <- (try - 1) %% rank + 1
        trial <- fit(replace(best$rates, place, candidates[rank + try]))
        best <- if (trial$loss < best$loss) trial else best
    }
    t(best$w %*% (best$rates * solve(crossprod(best$w), t(best$w))))
}

test_that("SCODE equals its twin", {
    x <- withr::with_seed(1, random_genes(7, 50))
    dynamics <- as_dynamics(x, pseudotime = 0:49)
    network <- withr::with_seed(2, {
        infer_network(dynamics, c("g3", "g1"), method = method_scode(3, 20, 2))
    })
    repeats <- withr::with_seed(2, replicate(2, twin_scode(x, 0:49, 3, 20)))
    expected <- replace(rowMeans(repeats, dims = 2), diag(7) == 1, NA)
    expect_close(network$score * network$sign, expected[c(3, 1), ], 1e-6)
})

test_that("SCODE recovers a system of its own form", {
    withr::local_seed(3)
    times <- seq(0, 1, length.out = 100)
    mixing <- rbind(c(1, 0), c(1, -1))
    x <- mixing %*% exp(outer(c(-1, -5), times))
    method <- method_scode(rank = 2, tries = 1000, repeats = 3)
    network <- infer_network(as_dynamics(x, time = times), method = method)
    expect_close(network$score * network$sign, rbind(c(NA, 4), c(0, NA)), 0.2)
})

test_that("SCODE refuses velocity and bad settings", {
    x <- random_genes(3, 10)
    expect_refusal(
        infer_network(as_dynamics(x, velocity = x), method = method_scode()),
        "argument", "SCODE needs time"
    )
    expect_refusal(method_scode(rank = 0), "argument", "`rank`")
})
