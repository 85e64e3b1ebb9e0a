# Simulated counts for the benchmarks of drivers, regulons and differences.

with_names <- function(x) {
    dimnames(x) <- list(
        paste0("g", seq_len(nrow(x))), paste0("c", seq_len(ncol(x)))
    )
    x
}

# Negative binomial counts of genes x cells log `levels`, at unequal depth.
draw_counts <- function(levels, depth = 0.4, size = 10, depths = 1) {
    depths <- depths * exp(rnorm(ncol(levels), 0, depth))
    means <- exp(levels) * rep(depths, each = nrow(levels))
    with_names(matrix(rnbinom(length(means), size, mu = means), nrow(means)))
}

random_trends <- function(genes, time, shape = "line", size = 1) {
    rnorm(genes, 0, size) * switch(shape,
        line = outer(rep(1, genes), time - 0.5),
        switch = plogis(30 * outer(-runif(genes), time, "+")),
        wave = sin(outer(runif(genes, 0, 6), 6 * time, "+"))
    )
}

# Factors x targets, with `inputs` effects on each target, 30% repressive.
random_wiring <- function(factors, targets, inputs = 2, effect = 0.5) {
    replicate(targets, replace(
        numeric(factors), sample(factors, inputs),
        effect * runif(inputs, 0.7, 1.3) * sign(runif(inputs) - 0.3)
    ))
}

# Factors that vary by themselves, and a little together, around their trends.
factor_levels <- function(factors, time, trend = 1, spread = 0.7) {
    n <- length(time)
    own <- matrix(rnorm(factors * n), factors)
    random_trends(factors, time, "wave", trend / 2) +
        spread * (own + 0.4 * rnorm(factors) %o% rnorm(n))
}

read_experiment <- function(folder, name) {
    path <- function(file) {
        file.path(folder, "suites", "experimental", name, file)
    }
    read <- function(file) {
        as.matrix(read.csv(path(file), row.names = 1, check.names = FALSE))
    }
    x <- read("ExpressionData.csv")
    list(
        x = x, pseudotime = read("PseudoTime.csv")[colnames(x), , drop = FALSE],
        regulators = readLines(path("Regulators.txt")), path = path
    )
}

experiment_dynamics <- function(case, x = case$x) {
    suppressWarnings(as_dynamics(x, pseudotime = case$pseudotime))
}

experiments <- c(
    "hESC", "Klein96", "mESC", "Paul", "Semrau626", "THP1", "Tuck510"
)
