# Are the p-values of rank_genes() calibrated, are known drivers found, and do
# its intervals hold the rank that endless cells would give?
#
#   Rscript bench/drivers.R DATA_FOLDER
source("bench/common.R")
source("bench/analysis-data.R")
options(cli.progress_show_after = Inf)
folder <- commandArgs(TRUE)[1]
set.seed(1)

drivers <- function(dynamics, regulators, targets = NULL, resamples = 0) {
    network <- infer_network(dynamics, regulators, targets)
    suppressMessages(rank_genes(network, dynamics, resamples = resamples))
}

snapshots <- function(genes, cells, level = 0.5, shape = "line", trend = 1,
                      depth = 0.4, logged = FALSE, times = Inf) {
    function() {
        time <- runif(cells)
        time <- if (is.finite(times)) ceiling(time * times) / times else time
        x <- draw_counts(
            rnorm(genes, level, 1.2) + random_trends(genes, time, shape, trend),
            depth, 5
        )
        if (logged) {
            x <- log1p(t(t(x) / colSums(x)) * mean(colSums(x)))
        }
        as_dynamics(x, pseudotime = time)
    }
}

tracked <- function(runs, steps) {
    function() {
        step <- rep(seq_len(steps), runs)
        own <- replicate(60 * runs, arima.sim(list(ar = 0.8), steps))
        levels <- 2.5 + random_trends(60, step / steps, "wave", 0.5) +
            0.2 * t(matrix(own, ncol = 60))
        run <- rep(seq_len(runs), each = steps)
        as_dynamics(draw_counts(levels, 0.3, 100), time = step, run = run)
    }
}

velocity <- function() {
    phases <- outer(runif(100, 0, 6), 4 * runif(2000), "+")
    own <- matrix(rnorm(length(phases), 0, 0.5), 100)
    as_dynamics(
        with_names(sin(phases) + own),
        velocity = with_names(cos(phases) - own + rnorm(length(own)))
    )
}

nulls <- list(
    `200 genes, 2,000 cells` = snapshots(200, 2000),
    `sharp switches, 400 cells` = snapshots(200, 400, 0.5, "switch", 3),
    `sharp switches` = snapshots(200, 2000, 0.5, "switch", 3, 0.6),
    `sparse waves` = snapshots(1000, 1000, -1, "wave", 2),
    `8,000 cells` = snapshots(100, 8000),
    `8,000 sparse cells` = snapshots(100, 8000, -1),
    `30 genes` = snapshots(30, 2000),
    `very unequal depth` = snapshots(200, 2000, 0.5, "line", 2, 1),
    `already logged` = snapshots(200, 2000, depth = 0.6, logged = TRUE),
    `logged and sparse` = snapshots(500, 2000, -1, "line", 2, logged = TRUE),
    `five capture times` = snapshots(200, 2000, 0.5, "wave", 1, times = 5),
    `20 tracked runs` = tracked(20, 50), `one tracked run` = tracked(1, 1000),
    velocity = velocity
)
shares <- t(vapply(nulls, function(make) {
    found <- do.call(rbind, replicate(8, simplify = FALSE, {
        dynamics <- make()
        rbind(
            as.data.frame(drivers(dynamics, head(rownames(dynamics), 100))),
            as.data.frame(drivers(dynamics, tail(rownames(dynamics), 10)))
        )
    }))
    100 * colMeans(found[c("p_value", "q_value")] < 0.05)
}, numeric(2)))
colnames(shares) <- c("% with p < 0.05", "% with q < 0.05")
publish("driver-nulls", shares, 1, "unconnected genes")

known <- list(
    Tuck510 = c("POU5F1", "NANOG", "ESRRB"),
    Paul = c(
        "GATA1", "KLF1", "ZFPM1", "GFI1B", "CEBPA", "CEBPE", "IRF8", "SPI1",
        "GFI1"
    )
)
counts <- lapply(stats::setNames(nm = names(known)), function(name) {
    case <- read_experiment(folder, name)
    copies <- t(apply(case$x[case$regulators, ], 1, sample))
    rownames(copies) <- paste0("shuffled ", rownames(copies))
    found <- drivers(
        experiment_dynamics(case, rbind(case$x, copies)),
        c(case$regulators, rownames(copies)), rownames(case$x), 10
    )
    print(found[found$gene %in% known[[name]], ], digits = 2)
    copies <- found[found$gene %in% rownames(copies), ]
    drivers <- found[found$gene %in% known[[name]], ]
    c(
        `known drivers` = nrow(drivers),
        `at q < 0.05` = sum(drivers$q_value < 0.05),
        `shuffled copies` = nrow(copies),
        `at p < 0.05` = sum(copies$p_value < 0.05),
        `at q < 0.05` = sum(copies$q_value < 0.05)
    )
})
publish("drivers", do.call(rbind, counts), 0, "experiment")

wiring <- random_wiring(20, 200) * runif(20, 0.5, 1.2)
means <- rnorm(220, 0.5)
levels <- factor_levels(20, time <- runif(40000))
x <- draw_counts(means + rbind(levels, crossprod(wiring, levels)))
ranks_in <- function(cells, resamples) {
    dynamics <- as_dynamics(x[, cells], pseudotime = time[cells])
    found <- drivers(dynamics, paste0("g", 1:20), resamples = resamples)
    found[order(found$gene), ]
}
truth <- ranks_in(TRUE, 0)$rank
held <- sapply(split(seq_len(20000), 1:20), function(cells) {
    with(ranks_in(cells, 10), rank_low <= truth & truth <= rank_high)
})
cat(
    "Intervals from 1,000 cells that hold the rank from 40,000:",
    round(mean(held, na.rm = TRUE), 2), "\n"
)
