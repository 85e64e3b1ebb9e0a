# Reproduces the GRISLI paper's figures, and times the lasso path beside lars.
#
#   Rscript bench/grisli.R FOLDER
#
# CONTRIBUTING.md says what FOLDER holds.
source("bench/common.R")
use_machine()
set.seed(1)

read_set <- function(name) {
    read <- function(file, ...) {
        read.csv(file.path(commandArgs(TRUE)[1], "grisli", name, file), ...)
    }
    x <- read("ExpressionData.csv", row.names = 1)
    timed <- lapply(read("cells.csv", row.names = 1), as_dynamics, x = x)
    c(timed, list(name = name, truth = read("refNetwork.csv")))
}

# The paper judges only the genes that have a reference edge. Its code ranks
# ties by position: by regulator, then by target.
auroc <- function(network, truth, ties) {
    genes <- intersect(rownames(network$score), unlist(truth))
    scores <- as.matrix(network)[genes, genes]
    if (ties == "position") {
        scores[] <- t(array(-rank(-t(scores), "keep", "first"), dim(scores)))
    }
    evaluate_network(scores, truth)$auroc
}

# The mean of five runs.
row <- function(set, timing, label, method, paper, ties = "fair") {
    elapsed <- time_and_memory(aurocs <- replicate(5, {
        auroc(infer_network(set[[timing]], method = method), set$truth, ties)
    }))[1]
    data.frame(
        data = set$name, method = label, ties, auroc = mean(aurocs), paper,
        seconds = elapsed / 5
    )
}

murine <- read_set("murine")
human <- read_set("human")
on_murine <- function(...) row(murine, "pseudotime", ...)
on_human <- function(...) row(human, "capture_time", ...)
results <- rbind(
    on_murine("GRISLI, area", method_grisli(70), 0.571),
    on_murine(
        "GRISLI, its code's area", method_grisli(score = 1:70 * 70:1), 0.571
    ),
    on_murine("GRISLI, original", method_grisli(70, score = "original"), 0.546),
    on_murine("TIGRESS", method_tigress(70, 1500), 0.509),
    on_murine("SCODE", method_scode(), 0.528),
    on_human("GRISLI", method_grisli(1, 3000), 0.573),
    on_human("GRISLI", method_grisli(1, 3000), 0.573, "position"),
    on_human("TIGRESS", method_tigress(1, 3000), 0.539),
    on_human("TIGRESS", method_tigress(1, 3000), 0.539, "position"),
    row(human, "pseudotime", "SCODE", method_scode(), 0.550)
)
print(results, digits = 3, row.names = FALSE)
publish("grisli", results[names(results) != "seconds"], 3)

# lars is given the Gram matrix, and stops at 70 steps with drops among them.
# Ours includes the velocity and every Gram matrix, and follows 70 entries.
half <- sample(ncol(murine$pseudotime), ncol(murine$pseudotime) / 2)
x <- t(as.matrix(murine$pseudotime)[, half] * runif(100, 0.3, 1))
y <- t(estimate_velocity(murine$pseudotime)[, half])
gram <- crossprod(x)
peer <- seconds(function() {
    apply(y, 2, lars::lars,
        x = x, Gram = gram, max.steps = 70, normalize = FALSE, intercept = FALSE
    )
}) / 100
ours <- seconds(function() {
    infer_network(murine$pseudotime, method = method_grisli(70), threads = 1)
}) / (100 * 1500)
cat(sprintf(
    "\nOne path: lars %.1f ms, ours %.3f ms, %.0fx\n",
    1e3 * peer, 1e3 * ours, peer / ours
))

large <- as_dynamics(random_expression(500, 20000), pseudotime = runif(20000))
cost <- time_and_memory(estimate_velocity(large, threads = 2))
cat(sprintf(
    "Velocity of 20,000 cells x 500 genes: %.0f s, %.0f MB\n", cost[1], cost[2]
))
