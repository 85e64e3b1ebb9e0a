# What it would gain and cost to absorb confounders that nobody declared, by
# taking out the leading principal components of the variation within stages.
#
#   Rscript bench/confounders.R FOLDER
source("bench/common.R")
folder <- commandArgs(trailingOnly = TRUE)[1]

absorbing <- function(dynamics, n_components) {
    if (n_components == 0) {
        return(dynamics)
    }
    values <- scribe:::standardise(t(as.matrix(dynamics)))
    stage <- scribe:::cell_stages(dynamics)
    within <- values - scribe:::stage_means(values, stage)[stage, ]
    as_dynamics(dynamics, covariates = svd(within, n_components, 0)$u)
}

figure <- function(case, dynamics) {
    network <- suppressMessages(infer_network(dynamics, case$regulators))
    case_figure(as.matrix(network), case)
}
figures <- function(case) {
    vapply(c(none = 0, one = 1, five = 5), function(n) {
        figure(case, absorbing(case$dynamics, n))
    }, numeric(1))
}

# Each of 20 regulators has 4 targets, and six donors shift all 200 genes.
set.seed(1)
donor <- sample(6, 2000, TRUE)
parents <- rep(1:20, 4)
levels <- matrix(rnorm(200 * 2000, sd = 0.5), 200)
levels[20 + 1:80, ] <- levels[20 + 1:80, ] + 0.3 * levels[parents, ]
levels <- levels + matrix(rnorm(200 * 6, sd = 0.5), 200)[, donor]
genes <- paste0("gene", 1:200)
donors <- list(
    dynamics = as_dynamics(
        matrix(rpois(length(levels), exp(1 + levels)), 200), runif(2000)
    ),
    regulators = genes[1:20], suite = "donors",
    truths = list(data.frame(genes[parents], genes[20 + 1:80]))
)
declared <- as_dynamics(donors$dynamics, covariates = data.frame(donor))
found <- sapply(suite_cases(folder, "experimental"), figures)
print(found, digits = 3)
table <- rbind(
    `simulated donors, average precision` =
        c(figures(donors), figure(donors, declared)),
    `experiments, times chance` = c(exp(rowMeans(log(found))), NA)
)
colnames(table) <- c("nothing", "1 component", "5 components", "the donors")
publish("confounders", table, heading = "taken out")
