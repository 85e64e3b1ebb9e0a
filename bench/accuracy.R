# Average precision of each method on the benchmark suites, beside the best
# peer's.
#
#   Rscript bench/accuracy.R FOLDER
#
# CONTRIBUTING.md says what FOLDER holds.
source("bench/common.R")
folder <- commandArgs(trailingOnly = TRUE)[1]
methods <- list(
    default = method_consensus(), linear = method_linear(),
    additive = method_additive(), rdi = method_rdi(delays = 1)
)

score_case <- function(path) {
    case <- read_case(path)
    results <- lapply(methods, function(method) {
        network <- infer_network(case$dynamics, case$regulators, NULL, method)
        evaluate_network(network, case$truth)
    })
    c(
        vapply(results, `[[`, numeric(1), "auprc"),
        chance = results$default$n_known / results$default$n_pairs,
        signs = results$default$sign_accuracy,
        seconds = seconds(
            function() infer_network(case$dynamics, case$regulators),
            repeats = 1, at_least = 0
        )
    )
}

peers <- read.csv(file.path(folder, "peers.csv"))
board <- lapply(split(peers, peers$suite), function(peers) {
    suite <- peers$suite[1]
    cases <- list.dirs(file.path(folder, "suites", suite), recursive = FALSE)
    ours <- rowMeans(sapply(cases, score_case), na.rm = TRUE)
    theirs <- sort(tapply(peers$average_precision, peers$method, mean), TRUE)
    data.frame(
        t(ours),
        peer = names(theirs)[1], peer_score = theirs[[1]],
        ratio = ours[["default"]] / theirs[[1]]
    )
})
print(do.call(rbind, board), digits = 3, width = 120)
