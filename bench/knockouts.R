# Predicted knock-outs against simulated ones and real knock-downs, beside two
# baselines. No constant was chosen on the networks that are drawn here.
#
#   Rscript bench/knockouts.R DATA_FOLDER
source("bench/common.R")
source("bench/analysis-data.R")
options(cli.progress_show_after = Inf)
folder <- commandArgs(TRUE)[1]

# Each takes cells x genes, and gives a function of the gene to silence, which
# gives every gene's mean change.
slope_baseline <- function(x, regulators) {
    function(gene) -mean(x[, gene]) * cov(x, x[, gene])[, 1] / var(x[, gene])
}

# Ridge regressions on all regulators and three steps, as CellOracle has them.
three_step_baseline <- function(x, regulators) {
    products <- cov(x) * nrow(x)
    slopes <- 0 * products
    for (target in colnames(x)) {
        from <- setdiff(regulators, target)
        slopes[from, target] <- solve(
            products[from, from] + diag(10, length(from)),
            products[from, target]
        )
    }
    function(gene) {
        change <- 0 * x
        change[, gene] <- -x[, gene]
        for (step in 1:3) {
            change <- pmax(change %*% slopes, -x)
            change[, gene] <- -x[, gene]
        }
        colMeans(change)
    }
}

hill_of <- function(graph) {
    ends <- igraph::as_edgelist(igraph::simplify(graph))
    model_hill(data.frame(
        regulator = paste0("g", ends[, 1]), target = paste0("g", ends[, 2]),
        sign = sign(runif(nrow(ends)) - 0.3)
    ))
}
families <- list(
    random = function() hill_of(igraph::sample_gnm(25, 40, directed = TRUE)),
    tree = function() hill_of(igraph::make_tree(40, 3)),
    hubs = function() model_scale_free(50),
    layers = function() {
        regulator <- c(sample(3, 7, TRUE), sample(10, 90, TRUE))
        target <- c(4:10, 11:70, sample(11:70, 30))
        hill_of(igraph::make_graph(c(rbind(regulator, target))))
    }
)
ways <- list(
    tracked = list("time"), `tracked counts` = list("time", depth = 20),
    velocity = list("velocity"), pseudotime = list("pseudotime"),
    `pseudotime counts` = list("pseudotime", depth = 5),
    unspliced = list("splicing", depth = 5), imaging = list("imaging")
)

# The mean log count of a Poisson variable, for each of its `means`.
mean_logs <- local({
    grid <- seq(0, 25, length.out = 300)^2
    logs <- sapply(grid, function(mean) sum(dpois(0:999, mean) * log1p(0:999)))
    function(means) approx(grid, logs, means, rule = 2)$y
})

# Each gene's true mean, on the scale of the data.
true_means <- function(model, way, seed, ...) {
    set.seed(seed)
    exact <- if (way[[1]] == "splicing") {
        simulate_dynamics(model, "splicing", depth = 1e6, ...)$spliced / 1e6
    } else {
        as.matrix(simulate_dynamics(model, way[[1]], ...)$dynamics)
    }
    if (!is.null(way$depth)) {
        exact[] <- mean_logs(exact * way$depth)
    }
    rowMeans(exact)
}

judge_case <- function(model, way, seed, regulators, silenced) {
    set.seed(seed)
    dynamics <- do.call(simulate_dynamics, c(list(model), way))$dynamics
    network <- infer_network(dynamics, regulators, threads = 1)
    x <- t(as.matrix(dynamics))
    predictors <- list(
        scribe = function(gene) {
            rowMeans(predict_knockout(
                network, dynamics, gene, resamples = 0, threads = 1
            ))
        },
        slope = slope_baseline(x, regulators),
        `three steps` = three_step_baseline(x, regulators)
    )
    normal <- true_means(model, way, seed)
    t(vapply(silenced, function(gene) {
        truth <- true_means(model, way, seed, knockout = gene) - normal
        others <- setdiff(names(truth), gene)
        vapply(predictors, function(predict) {
            guess <- predict(gene)[others]
            if (sd(guess) > 0) cor(guess, truth[others]) else 0
        }, 0)
    }, numeric(3)))
}

# Half of the networks come with their list of regulators. In half, all cells
# start from one state, as imaging needs: its genes come from different runs.
cases <- expand.grid(
    family = names(families), listed = c(TRUE, FALSE),
    one_start = c(TRUE, FALSE)
)
results <- parallel::mclapply(seq_len(nrow(cases)), function(index) {
    set.seed(1000 + index)
    model <- families[[cases$family[index]]]()
    start <- runif(length(model$genes), 0, 4)
    if (cases$one_start[index]) {
        model$start <- function(runs) rep(start, each = runs)
    }
    known <- unique(model$truth$regulator)
    lapply(
        ways[cases$one_start[index] | names(ways) != "imaging"], judge_case,
        model = model, seed = index, silenced = sample(known, 6),
        regulators = if (cases$listed[index]) known else model$genes
    )
}, mc.cores = 2)
publish("knockouts", heading = "data", t(sapply(names(ways), function(way) {
    found <- do.call(rbind, lapply(results, `[[`, way))
    apply(found, 2, function(correlations) {
        sprintf("%.2f (%.2f)", median(correlations), mean(correlations))
    })
})))

signs <- sapply(c("mESC", "Tuck510", "Klein96", "Semrau626"), function(name) {
    case <- read_experiment(folder, name)
    dynamics <- experiment_dynamics(case)
    network <- infer_network(dynamics, case$regulators)
    known <- read.csv(case$path("Knockdown.csv"))
    pairs <- cbind(known$Gene2, known$Gene1)
    falls <- sapply(unique(known$Gene1), function(gene) {
        -rowMeans(predict_knockout(network, dynamics, gene, resamples = 0))
    })
    by_total <- if (all(case$x == round(case$x))) {
        log1p(t(case$x) / colSums(case$x) * median(colSums(case$x)))
    } else {
        t(case$x)
    }
    guesses <- list(scribe = falls, correlation = cor(by_total))
    sapply(guesses, function(guess) {
        mean(sign(guess[pairs]) == ifelse(known$Type == "+", 1, -1))
    })
})
publish("knockdowns", cbind(signs, mean = rowMeans(signs)), 3, "signs right")

set.seed(1)
model <- model_scale_free(30)
spreads <- sapply(c("time", "pseudotime"), function(observe) {
    repeats <- replicate(12, {
        dynamics <- simulate_dynamics(model, observe)$dynamics
        genes <- summary(
            predict_knockout(infer_network(dynamics), dynamics, "g1")
        )$genes
        as.matrix(genes[order(genes$gene), ][-1, c("change", "se")])
    })
    median(rowMeans(repeats[, 2, ]) / apply(repeats[, 1, ], 1, sd))
})
cat("Standard errors over the spread of twelve repeated experiments\n")
print(round(spreads, 2))
