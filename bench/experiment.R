# The Scribe paper's experiment on the neurogenesis model: which kinds of
# measurement, and which methods, recover the network?
source("bench/common.R")
set.seed(1)
start <- Sys.time()
methods <- list(
    RDI = method_rdi(1), cRDI = method_rdi(1, conditions = 1),
    uRDI = method_rdi(1, uniform = TRUE),
    ucRDI = method_rdi(1, conditions = 1, uniform = TRUE),
    Granger = method_granger(), CCM = method_ccm(), GRISLI = method_grisli(),
    default = method_consensus(),
    published = method_rdi(1, conditions = 1, scale = FALSE, ball = "closed")
)

# A row of AUROCs for each row of `design`, which holds simulator settings.
aurocs <- function(design, methods) {
    t(vapply(seq_len(nrow(design)), function(row) {
        settings <- as.list(design[row, names(design) != "replicate"])
        simulation <- do.call(simulate_neurogenesis, settings)
        results <- suppressMessages(
            compare_methods(simulation$dynamics, simulation$truth, methods)
        )
        results$auroc[match(names(methods), results$method)]
    }, stats::setNames(numeric(length(methods)), names(methods))))
}
report <- function(title, values, by) {
    cat("\n", title, "\n", sep = "")
    print(aggregate(values, by, mean), digits = 3, row.names = FALSE)
}

design <- expand.grid(
    observe = c("time", "velocity", "imaging", "pseudotime"),
    noise = c(0.01, 0.05, 0.1, 0.2), runs = c(2, 5, 10, 20), replicate = 1:5,
    stringsAsFactors = FALSE
)
found <- aurocs(design, methods)
design$samples <- 100 * design$runs
full <- design$samples == 2000
ways <- factor(
    design$observe[full], unique(design$observe),
    c("real time", "velocity", "live imaging", "pseudotime")
)
means <- t(rowsum(found[full, ], ways) / tabulate(ways))
rownames(means) <- sub("published", "cRDI, published estimator", names(methods))
publish("measurements", means, 3, "method")
cat("\nIts standard error\n")
errors <- aggregate(found[full, ], design[full, "observe", drop = FALSE], sd)
print(cbind(errors[1], errors[-1] / sqrt(sum(full) / 4)), digits = 1)
report(
    "By noise, at 2,000 samples",
    found[full, ], design[full, c("noise", "observe")]
)
report("By samples", found, design[c("samples", "observe")])

# Runs settle within about 100 steps, so longer ones oversample steady states.
# The 20 runs hold the same transients throughout.
design <- expand.grid(
    steps = c(50, 100, 400), noise = c(0.01, 0.1), replicate = 1:10
)
found <- aurocs(design, methods[1:4])
gains <- found[, c("uRDI", "ucRDI")] - found[, c("RDI", "cRDI")]
colnames(gains) <- paste0(colnames(gains), "_gain")
report(
    "Does uniformising help when steady states are oversampled?",
    cbind(found, gains), design[c("steps", "noise")]
)
cat("\nIts standard error\n")
errors <- aggregate(gains, design[c("steps", "noise")], sd)
print(cbind(errors[1:2], errors[-(1:2)] / sqrt(10)), digits = 1)
cat("\nTook", format(Sys.time() - start, digits = 2), "\n")
