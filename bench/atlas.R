# Times the default on sparse counts, up to a whole transcriptome. It takes some
# 8 minutes. Given another BLAS, it also times the pseudotime jobs with that:
#   Rscript bench/atlas.R [path to libblas.so.3]
source("bench/common.R")
source("bench/atlas-data.R")
other_blas <- commandArgs(trailingOnly = TRUE)

# In a fresh process, whose peak includes R and the user's own copy of the data.
run_job <- function(path, n_targets) {
    loadNamespace("Matrix")
    atlas <- readRDS(path)
    targets <- utils::tail(rownames(atlas$input[[1]]), n_targets)
    seconds <- system.time(suppressMessages({
        dynamics <- do.call(scribe::as_dynamics, atlas$input)
        network <- scribe::infer_network(dynamics, atlas$regulators, targets)
    }))[["elapsed"]]
    peak <- grep("VmHWM", readLines("/proc/self/status"), value = TRUE)
    estimate <- scribe::estimate_cost(dynamics, atlas$regulators, targets)
    data.frame(
        seconds,
        gigabytes = as.numeric(gsub("\\D", "", peak)) * 1024 / 1e9,
        estimated = estimate,
        auprc = scribe::evaluate_network(network, atlas$truth)$auprc
    )
}

measure <- function(regulators, genes, cells, kind, n_targets = genes) {
    path <- withr::local_tempfile()
    set.seed(1)
    saveRDS(
        simulate_atlas(regulators, genes, cells, kind), path,
        compress = FALSE
    )
    gc()
    blases <- c("", if (kind == "pseudotime") other_blas)
    runs <- expand.grid(
        targets = n_targets, blas = blases, stringsAsFactors = FALSE
    )
    results <- Map(function(n, blas) {
        env <- c(callr::rcmd_safe_env(), LD_PRELOAD = blas)
        callr::r(run_job, list(path, n), env = env)
    }, runs$targets, runs$blas)
    runs$blas <- ifelse(nzchar(runs$blas), "other", "R's")
    table <- cbind(kind, regulators, cells, runs, do.call(rbind, results))
    print(table, digits = 3, row.names = FALSE, width = 120)
    table[1, ]
}

jobs <- rbind(
    measure(500, 5000, 1e4, "pseudotime"), measure(500, 5000, 1e4, "velocity"),
    measure(500, 5000, 1e4, "time"), measure(500, 5000, 1e5, "pseudotime"),
    measure(1500, 20000, 1e5, "pseudotime")
)
publish("atlas", digits = c(0, 0, 0, 0, 1, 2), cbind(
    data = sub("^time", "tracked", jobs$kind),
    jobs[c("regulators", "targets", "cells", "seconds")], GB = jobs$gigabytes,
    `average precision` = jobs$auprc
))
