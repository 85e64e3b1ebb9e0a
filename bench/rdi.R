# Times infer_network() on one thread beside knnmi::cond_mutual_inf(), per
# estimate. Run from the package's folder, with knnmi installed:
#
#   Rscript bench/rdi.R
source("bench/common.R")
use_machine()
sets <- scribe:::instruction_sets()
set.seed(1)

peer_seconds <- function(x, conditions) {
    past <- x[, -ncol(x)]
    z <- past[2:(2 + conditions), ]
    seconds(function() knnmi::cond_mutual_inf(past[1, ], x[2, -1], z, k = 5))
}

our_seconds <- function(x, n_targets, threads = 1, ...) {
    dynamics <- as_dynamics(x, time = seq_len(ncol(x)))
    targets <- rownames(x)[seq_len(n_targets)]
    method <- method_rdi(delays = 1, ...)
    total <- seconds(function() {
        infer_network(dynamics, NULL, targets, method, threads)
    })
    total / (n_targets * (nrow(x) - 1))
}

compare <- function(cells, zeros) {
    x <- random_expression(200, cells, zeros)
    n_targets <- max(12, 4e4 / cells)
    peer <- peer_seconds(x, 0)
    by_set <- vapply(rev(sets), function(set) {
        scribe:::use_instruction_set(set)
        our_seconds(x, n_targets)
    }, numeric(1))
    ours <- by_set[[sets[1]]]
    data.frame(
        cells, zeros,
        peer_ms = 1e3 * peer,
        ours_ms = 1e3 * ours,
        t(rev(peer / by_set)),
        genes_12 = peer / our_seconds(x[1:12, ], 12),
        # A conditioned score takes a plain estimate and a conditioned one.
        conditioned = (peer + peer_seconds(x, 1)) /
            our_seconds(x, n_targets, conditions = 1),
        urdi_cost = our_seconds(x, n_targets, uniform = TRUE) / ours,
        two_threads = ours / our_seconds(x, n_targets, threads = 2)
    )
}

cases <- expand.grid(cells = c(500, 2000, 10000), zeros = c(0, 0.7))
results <- do.call(rbind, Map(compare, cases$cells, cases$zeros))
print(results, digits = 3, row.names = FALSE, width = 120)

publish("rdi", digits = 0, cbind(
    results["cells"], `% zeros` = 100 * results$zeros, results[sets],
    `12 genes` = results$genes_12, `one condition` = results$conditioned
))
