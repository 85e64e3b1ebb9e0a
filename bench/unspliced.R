# What unspliced counts do to the default's precision, controls and time.
#
#   Rscript bench/unspliced.R DATA
source("bench/common.R")
source("bench/atlas-data.R")
folder <- commandArgs(trailingOnly = TRUE)[1]
set.seed(1)

# Experiments have no unspliced counts, so a fifth of their counts, drawn at
# random, stands in. It holds nothing new, and must do no harm.
read_layers <- function(suite, name) {
    path <- file.path(folder, "suites", suite, name)
    table <- function(file) {
        file <- file.path(path, file)
        as.matrix(read.csv(file, row.names = 1, check.names = FALSE))
    }
    case <- read_case(path)
    case$x <- table("ExpressionData.csv")
    case$time <- table("PseudoTime.csv")
    if (suite == "spliced") {
        case$u <- table("Unspliced.csv")
    } else {
        case$u <- replace(case$x, TRUE, rbinom(length(case$x), case$x, 0.2))
        case$x <- case$x - case$u
    }
    case
}

infer <- function(x, regulators, targets = NULL, ...) {
    suppressWarnings(suppressMessages(
        infer_network(as_dynamics(x, ...), regulators, targets)
    ))
}

shuffled <- function(x) replace(x, TRUE, t(apply(x, 1, sample)))

precisions <- function(case) {
    figure <- function(time, u) {
        network <- infer(case$x, case$regulators, NULL, time, unspliced = u)
        case_figure(as.matrix(network), case)
    }
    u <- case$u
    c(
        pseudotime = figure(case$time, NULL), unspliced = figure(NULL, u),
        both = figure(case$time, u), shuffled = figure(case$time, shuffled(u)),
        other_cells = figure(case$time, replace(u, TRUE, u[, sample(ncol(u))])),
        other_genes = figure(case$time, replace(u, TRUE, u[sample(nrow(u)), ]))
    )
}

# With both layers and a pseudotime, and then with no pseudotime.
controls <- function(case) {
    copied <- sample(case$regulators, length(case$regulators) %/% 4)
    decoys <- paste0("decoy", seq_along(copied))
    rare <- paste0("rare", seq_along(copied))
    padded <- function(x) {
        copies <- x[copied, ]
        added <- rbind(shuffled(copies), copies * (col(copies) <= 5))
        rbind(x, `rownames<-`(added, c(decoys, rare)))
    }
    unlist(lapply(list(case$time, NULL), function(time) {
        best <- function(x, u, regulators, n) {
            network <- infer(x, regulators, NULL, time, unspliced = u)
            head(as.data.frame(network), n)
        }
        edges <- best(
            padded(case$x), padded(case$u), c(case$regulators, decoys, rare),
            1000
        )
        noise <- best(shuffled(case$x), shuffled(case$u), case$regulators, 1)
        c(
            decoys_in_1000 = sum(edges$regulator %in% decoys),
            rare_in_100 = sum(unlist(edges[1:100, 1:2]) %in% rare),
            noise_over_100th = noise$score / edges$score[100]
        )
    }))
}

suites <- list(
    spliced = dir(file.path(folder, "suites", "spliced")),
    experimental = c("Tuck510", "Klein96", "Paul", "Semrau626")
)
cases <- Map(function(suite, names) {
    lapply(stats::setNames(nm = names), read_layers, suite = suite)
}, names(suites), suites)
table <- t(sapply(cases, function(suite) {
    exp(rowMeans(log(sapply(suite, precisions))))
}))
print(table, digits = 3)
rownames(table) <- c("SERGIO", "experiments, split at random")
colnames(table)[4] <- "both, unspliced shuffled"
publish("unspliced", table[, 1:4], heading = "data")
cat("\nControls\n")
print(t(sapply(cases$experimental, controls)), digits = 2)

cat("\nSeconds for 300 x 4,000 genes in 20,000 cells\n")
atlas <- simulate_atlas(300, 4000, 20000, "pseudotime")
x <- u <- atlas$input[[1]]
u@x[] <- rbinom(length(u@x), u@x, 0.3)
u <- Matrix::drop0(u)
timed <- function(...) {
    seconds(function() infer(x, atlas$regulators, NULL, ...), 1, at_least = 0)
}
time <- atlas$input$pseudotime
print(c(
    pseudotime = timed(time), unspliced = timed(unspliced = u),
    both = timed(time, unspliced = u)
), digits = 2)
