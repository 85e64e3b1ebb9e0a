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
    additive = method_additive()
)

score_case <- function(case) {
    infer <- function(method) {
        suppressMessages(
            infer_network(case$dynamics, case$regulators, method = method)
        )
    }
    networks <- lapply(methods, infer)
    correlations <- suppressWarnings(stats::cor(t(as.matrix(case$dynamics))))
    diag(correlations) <- NA
    scores <- c(
        lapply(networks, as.matrix),
        list(correlation = abs(correlations[case$regulators, ]))
    )
    result <- suppressWarnings(suppressMessages(
        evaluate_network(networks$default, case$truth)
    ))
    c(
        vapply(scores, case_figure, numeric(1), case),
        signs = result$sign_accuracy,
        seconds = seconds(function() infer(methods$default), 1, at_least = 0)
    )
}

peers <- read.csv(file.path(folder, "peers.csv"))
peers <- peers[peers$suite != "prior", ]
board <- lapply(split(peers, peers$suite), function(peers) {
    suite <- peers$suite[1]
    figures <- sapply(suite_cases(folder, suite), score_case)
    if (suite == "experimental") {
        print(t(figures), digits = 3)
        publish(
            "experiments", figures[c("default", "correlation"), ],
            heading = "times chance"
        )
    }
    ours <- apply(figures[1:4, ], 1, suite_mean, suite)
    theirs <- tapply(peers$average_precision, peers$method, suite_mean, suite)
    best <- which.max(theirs)
    data.frame(
        t(ours),
        signs = mean(figures["signs", ], na.rm = TRUE),
        chance = unname(theirs["Random"]),
        forest = unname(theirs[grep("forest|GENIE3", names(theirs))][1]),
        peer = names(best), peer_score = theirs[[best]],
        ratio = ours[["default"]] / theirs[[best]]
    )
})
board <- do.call(rbind, board)
print(board, digits = 3, width = 140)
board <- board[order(!rownames(board) %in% c("experimental", "real")), ]
publish("accuracy", heading = "suite", digits = c(rep(3, 5), 2), cbind(
    board[c("chance", "correlation", "forest")], `best other` = board$peer,
    `its score` = board$peer_score, board[c("default", "ratio")]
))
