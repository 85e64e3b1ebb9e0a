# Times the baselines on one thread beside their peers, for all pairs of 100
# genes in 2,000 cells, and checks that they agree. A peer that takes one pair
# at a time is timed on a few. Needs lmtest, parmigene and rEDM, and
#
#   OMP_NUM_THREADS=1 Rscript bench/baselines.R
source("bench/common.R")
use_machine()
set.seed(1)
x <- random_expression(100, 2000)
x[2, ] <- x[2, ] + x[1, ] + c(5, x[1, -2000])
dynamics <- as_dynamics(x, time = seq_len(2000))
n_pairs <- 100 * 99

compare <- function(name, method, peer = NULL, calls = 1) {
    ours <- function() infer_network(dynamics, method = method, threads = 1)
    our_seconds <- seconds(ours)
    peer_seconds <- if (is.null(peer)) NA else calls * seconds(
        peer, repeats = 2
    )
    data.frame(
        name, our_seconds, peer_seconds,
        speedup = peer_seconds / our_seconds, our_score = ours()$score[1, 2],
        peer_score = if (is.null(peer)) NA else peer()
    )
}

# parmigene does not standardise.
compare_mi <- function(k) {
    compare(paste("MI, k =", k), method_mi(k = k, scale = FALSE), function() {
        parmigene::knnmi.all(x, k)[1, 2]
    })
}

# One call of rEDM maps both ways.
cross_map <- function() {
    rEDM::CCM(
        data.frame(time = seq_len(2000), t(x[1:2, ])), "g2", "g1",
        E = 2, libSizes = 1999, sample = 1, numProcess = 1
    )[["g2:g1"]]
}
results <- rbind(
    compare("Granger", method_granger(), function() {
        lmtest::grangertest(x[1, ], x[2, ])$F[2]
    }, n_pairs),
    compare_mi(3), compare_mi(5),
    compare("CCM", method_ccm(), cross_map, n_pairs / 2),
    compare("kernel Granger, polynomial", method_kernel_granger()),
    compare(
        "kernel Granger, Gaussian", method_kernel_granger(kernel = "gaussian")
    )
)
print(results, digits = 4, row.names = FALSE)
publish("baselines", digits = c(2, 0), data.frame(
    method = results$name, seconds = results$our_seconds,
    peer = c("lmtest", "parmigene", "parmigene", "rEDM", NA, NA),
    `times as fast` = results$speedup, check.names = FALSE
))
