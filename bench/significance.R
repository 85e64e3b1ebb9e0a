# How often test_edges() calls an edge: on unconnected genes, and on simulated
# networks.
source("bench/common.R")
set.seed(1)
n_genes <- 20
n_cells <- 1000
steps <- seq_len(n_cells)

noise <- function(memory = 0) {
    shocks <- matrix(rnorm(n_cells * n_genes), n_cells)
    t(matrix(stats::filter(shocks, memory, "recursive"), n_cells))
}
each_kind <- function(x, velocity) {
    list(
        tracked = as_dynamics(x, time = steps, run = ceiling(steps / 200)),
        velocity = as_dynamics(x, velocity = velocity),
        pseudotime = as_dynamics(x, pseudotime = steps),
        captured = as_dynamics(x, pseudotime = ceiling(steps / 200))
    )
}
tested <- function(dynamics) {
    as.data.frame(test_edges(infer_network(dynamics), dynamics, resamples = 0))
}

trend <- function() outer(runif(n_genes, 1, 2), sin(6 * steps / n_cells))
nulls <- list(
    autocorrelated = function() noise(0.9),
    sparse = function() exp(noise(0.5)) * (noise() > 0.5),
    shared_trend = function() trend() + noise(0.3) / 2,
    trending_counts = function() matrix(rpois(noise(), exp(trend())), n_genes)
)
cat("Share of p-values under 0.05, among unconnected genes\n")
shares <- t(sapply(nulls, function(null) {
    rowMeans(replicate(10, sapply(each_kind(null(), null()), function(data) {
        mean(tested(data)$p_value < 0.05)
    })))
}))
rownames(shares) <- chartr("_", " ", rownames(shares))
colnames(shares)[4] <- "five capture times"
publish("edge-nulls", shares, 3, "genes")

# Saturating effects along 30 random edges, driven by noise.
random_system <- function() {
    weights <- matrix(0, n_genes, n_genes)
    edges <- sample(which(row(weights) != col(weights)), 30)
    weights[edges] <- sample(c(-0.3, 0.3), 30, replace = TRUE)
    rates <- function(x) crossprod(weights, tanh(x)) - 0.3 * x
    x <- noise()
    for (step in steps[-1]) {
        x[, step] <- x[, step] + x[, step - 1] + rates(x[, step - 1])
    }
    ends <- matrix(paste0("gene", arrayInd(edges, dim(weights))), ncol = 2)
    list(
        data = each_kind(x, rates(x) + noise())[1:3],
        truth = data.frame(regulator = ends[, 1], target = ends[, 2])
    )
}
neurogenesis <- function() {
    simulation <- simulate_neurogenesis()
    list(data = list(tracked = simulation$dynamics), truth = simulation$truth)
}
calls_on <- function(simulation) {
    known <- paste(simulation$truth$regulator, simulation$truth$target)
    sapply(simulation$data, function(dynamics) {
        edges <- tested(dynamics)
        called <- edges[edges$q_value < 0.05, ]
        is_true <- paste(called$regulator, called$target) %in% known
        c(power = sum(is_true) / length(known), fdr = mean(!is_true))
    })
}
mean_calls <- function(simulate) {
    t(rowMeans(replicate(10, calls_on(simulate())), dims = 2))
}
calls <- rbind(mean_calls(random_system), mean_calls(neurogenesis))
dimnames(calls) <- list(c(
    "random network, tracked", "random network, velocity",
    "random network, one run read as pseudotime", "neurogenesis, tracked"
), c("power", "achieved FDR"))
publish("edge-power", calls, heading = "simulation")
