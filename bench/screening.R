# What screening costs in average precision, on jobs that can be run both ways.
#   Rscript bench/screening.R
source("bench/common.R")
source("bench/atlas-data.R")

compare <- function(dynamics, regulators, truth) {
    unlist(lapply(c(screened = TRUE, unscreened = FALSE), function(screen) {
        seconds <- system.time(network <- suppressMessages(infer_network(
            dynamics, regulators,
            method = method_consensus(screen)
        )))[["elapsed"]]
        c(auprc = evaluate_network(network, truth)$auprc, seconds = seconds)
    }))
}

set.seed(1)
rows <- list()
for (kind in c("time", "velocity")) {
    atlas <- simulate_atlas(100, 400, 10000, kind)
    rows[[paste("sparse counts,", kind)]] <- compare(
        do.call(as_dynamics, atlas$input), atlas$regulators, atlas$truth
    )
    for (depth in list(NULL, 3)) {
        hill <- simulate_dynamics(
            model_scale_free(300), kind,
            runs = 20, depth = depth
        )
        name <- if (is.null(depth)) "Hill, exact," else "Hill, counts,"
        rows[[paste(name, kind)]] <- compare(hill$dynamics, NULL, hill$truth)
    }
}
table <- as.data.frame(do.call(rbind, rows))
table$ratio <- table$screened.auprc / table$unscreened.auprc
print(table, digits = 3)

publish("screening", heading = "simulation", matrix(
    table$ratio, 3,
    dimnames = list(c(
        "sparse counts, 100 x 400 genes, 10,000 cells",
        "Hill network, 300 genes, 2,000 cells", "the same as counts"
    ), c("tracked", "velocity"))
))
