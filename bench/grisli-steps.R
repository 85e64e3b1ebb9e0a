# The evidence for GRISLI's default number of steps: mean average precision on
# each benchmark suite.
#
#   Rscript bench/grisli-steps.R FOLDER
source("bench/common.R")
set.seed(1)
suites <- file.path(commandArgs(trailingOnly = TRUE)[1], "suites")
steps <- c(1, 2, 3, 5, 10, 20, 40, 70)

by_steps <- function(path) {
    case <- read_case(path)
    tuning <- suppressMessages(tune_grisli(
        case$dynamics, case$truth, steps,
        alpha = 0.3, regulators = case$regulators
    ))
    tuning$auprc[match(steps, tuning$steps)]
}
board <- t(sapply(list.files(suites), function(suite) {
    cases <- list.dirs(file.path(suites, suite), recursive = FALSE)
    rowMeans(sapply(cases, by_steps))
}))
colnames(board) <- steps
print(board, digits = 3)
publish(
    "grisli-steps", rbind(share = colMeans(board / apply(board, 1, max))),
    heading = "steps"
)
