# Does a regulon's activity follow a sparse factor's true level, beside its own
# counts and decoupleR's run_ulm() on the same regulons? And how fast is it?
#
#   Rscript bench/activity.R DATA_FOLDER
source("bench/common.R")
source("bench/analysis-data.R")
options(cli.progress_show_after = Inf)
folder <- commandArgs(TRUE)[1]
set.seed(1)

ulm <- function(dynamics, regulons) {
    found <- decoupleR::run_ulm(as.matrix(dynamics), regulons, minsize = 1)
    tapply(found$score, found[c("source", "condition")], c)[
        , colnames(dynamics), drop = FALSE
    ]
}

# `truth` has the true levels of the sparse factors. run_ulm() is slow, so all
# are judged on 300 cells.
judge <- function(dynamics, regulators, truth, edges = NULL) {
    found <- regulons(infer_network(dynamics, regulators), dynamics)
    precision <- mean(paste(found$regulator, found$target) %in% edges)
    found <- found[found$regulator %in% rownames(truth), ]
    sparse <- unique(found$regulator)
    if (length(sparse) == 0) {
        return(c(NA, 0, rep(NA, 4)))
    }
    cells <- sample(ncol(dynamics), 300)
    follows <- function(values) {
        mean(diag(cor(
            t(values[sparse, , drop = FALSE]),
            t(truth[sparse, cells, drop = FALSE])
        )))
    }
    c(
        zeros = mean(as.matrix(dynamics)[sparse, ] == 0),
        `with a regulon` = length(sparse) / nrow(truth),
        precision = if (is.null(edges)) NA else precision,
        counts = follows(as.matrix(dynamics)[, cells]),
        run_ulm = follows(ulm(dynamics[, cells], found)),
        activity = follows(
            regulon_activity(found, dynamics)[, cells, drop = FALSE]
        )
    )
}

simulated <- function(factors, targets, cells, level, trend = 1, spread = 0.7) {
    wiring <- random_wiring(factors, targets)
    levels <- factor_levels(factors, time <- runif(cells), trend, spread)
    x <- draw_counts(
        c(rep(-1.7, factors), rnorm(targets, level)) +
            rbind(levels, crossprod(wiring, levels))
    )
    at <- which(wiring != 0, arr.ind = TRUE)
    judge(
        as_dynamics(x, pseudotime = time), paste0("g", seq_len(factors)),
        with_names(levels), paste0("g", at[, 1], " g", at[, 2] + factors)
    )
}

# Well-measured factors are thinned until they are mostly zeros. The counts that
# were taken away, whose noise is their own, stand for the true level.
thinned <- function(name) {
    case <- read_experiment(folder, name)
    whole <- experiment_dynamics(case)
    ranked <- rank_genes(infer_network(whole, case$regulators))$gene
    chosen <- head(ranked[rowMeans(case$x[ranked, ]) > 1], 8)
    x <- case$x
    x[chosen, ] <- rbinom(
        length(x[chosen, ]), x[chosen, ], 0.4 / rowMeans(x[chosen, ])
    )
    case$x[chosen, ] <- case$x[chosen, ] - x[chosen, ]
    truth <- as.matrix(experiment_dynamics(case))[chosen, ]
    judge(experiment_dynamics(case, x), case$regulators, truth)
}

publish("activity", heading = "data", rbind(
    `10 factors, 300 targets` = simulated(10, 300, 2000, 0.5),
    `sparse targets` = simulated(10, 300, 2000, -1),
    `500 cells` = simulated(10, 300, 500, 0.5),
    `mostly trends` = simulated(10, 300, 2000, 0.5, 2, 0.3),
    `30 factors, 1,000 targets` = simulated(30, 1000, 3000, 0),
    t(sapply(c("Tuck510", "Paul", "Klein96", "Semrau626"), thinned))
))

sparse_dynamics <- function(genes, cells) {
    x <- Matrix::rsparsematrix(genes, cells, 0.05, rand.x = function(n) {
        log1p(rpois(n, 1) + 1)
    })
    as_dynamics(with_names(x), pseudotime = runif(cells))
}
random_regulons <- function(n, genes, size) {
    data.frame(
        source = rep(paste0("factor", seq_len(n)), each = size),
        target = paste0("g", replicate(n, sample(genes, size))),
        mor = rnorm(n * size)
    )
}
small <- sparse_dynamics(2000, 200)
few <- random_regulons(20, 2000, 100)
cat(sprintf(
    "20 regulons in 200 cells: %.0f times as fast as run_ulm()\n",
    seconds(function() ulm(small, few), 1) /
        seconds(function() regulon_activity(few, small))
))
large <- sparse_dynamics(10000, 1e5)
many <- random_regulons(500, 10000, 200)
cat(sprintf(
    "500 regulons of 200 targets in 100,000 cells: %.1f s\n",
    seconds(function() regulon_activity(many, large), 1)
))
