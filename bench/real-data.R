# Times the main job on public data, on two threads.
#
#   Rscript bench/real-data.R FOLDER
#
# CONTRIBUTING.md says what FOLDER holds.
source("bench/common.R")
use_machine()
files <- file.path(commandArgs(trailingOnly = TRUE)[1], "files")

report <- function(name, work) {
    elapsed <- system.time(network <- suppressMessages(work))[["elapsed"]]
    print(network, n = 3)
    cat(sprintf("%s took %.2f s\n\n", name, elapsed))
}

lung <- readRDS(file.path(files, "lung_monocle2.rds"))
report("Lung", infer_network(lung, method = method_rdi(), threads = 2))

mesc <- function(name) file.path(files, "tenet_mESC", name)
counts <- t(read.csv(
    mesc("expression_dataTuck_sub.csv"),
    row.names = 1, check.names = FALSE
))
pseudotime <- scan(mesc("pseudotimeTuck.txt"), quiet = TRUE)
factors <- intersect(readLines(mesc("mouse_tfs.txt")), rownames(counts))
report("mESC", infer_network(
    as_dynamics(counts, pseudotime = pseudotime), factors,
    method = method_rdi(), threads = 2
))
