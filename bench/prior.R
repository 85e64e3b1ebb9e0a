# What a prior does to the default's precision, controls and time.
#
#     Rscript bench/prior.R DATA [precision] [controls] [time]
source("bench/common.R")
arguments <- commandArgs(trailingOnly = TRUE)
folder <- arguments[1]
parts <- arguments[-1]
if (length(parts) == 0) parts <- c("precision", "controls", "time")
set.seed(1)

infer <- function(case, ...) {
    suppressMessages(infer_network(case$dynamics, case$regulators, ...))
}

# The pairs of a matrix of scores that a table of edges holds.
adjacency <- function(edges, scores) {
    linked <- array(FALSE, dim(scores), dimnames(scores))
    index <- function(side) {
        genes <- edges[[paste0("Gene", side)]]
        match(toupper(genes), toupper(dimnames(scores)[[side]]))
    }
    linked[stats::na.omit(cbind(index(1), index(2)))] <- TRUE
    linked & !is.na(scores)
}

some_of <- function(is_pair, n) {
    at <- which(is_pair)
    replace(is_pair & FALSE, at[sample(length(at), min(n, length(at)))], TRUE)
}

# Swaps the targets of pairs of edges, so that each gene keeps its degrees.
shuffle <- function(linked, is_pair) {
    edges <- which(linked, arr.ind = TRUE)
    for (swap in seq_len(5 * nrow(edges))) {
        two <- sample(nrow(edges), 2)
        swapped <- cbind(edges[two, 1], edges[rev(two), 2])
        if (all(is_pair[swapped] & !linked[swapped])) {
            linked[edges[two, ]] <- FALSE
            linked[swapped] <- TRUE
            edges[two, ] <- swapped
        }
    }
    linked
}

# Binding where a case has it, and otherwise its first reference.
case_prior <- function(case, name, scores) {
    path <- file.path(folder, "suites", case$suite, name, "Prior.csv")
    adjacency(if (file.exists(path)) read.csv(path) else case$truth, scores)
}

case_precisions <- function(case, name) {
    plain <- as.matrix(infer(case))
    is_pair <- !is.na(plain)
    good <- case_prior(case, name, plain)
    n <- sum(good)
    priors <- list(
        whole = good,
        half_wrong = some_of(good, n / 2) | some_of(is_pair & !good, n / 2),
        random = some_of(is_pair, n), shuffled = shuffle(good, is_pair)
    )
    # A prior that was made from one reference is judged by the others.
    if (case$suite == "experimental") case$truths <- case$truths[-1]
    if (case$suite == "prior") case$suite <- "experimental"
    with_priors <- lapply(priors, function(prior) {
        as.matrix(infer(case, prior = prior))
    })
    vapply(c(list(none = plain), with_priors), case_figure, 0, case)
}

if ("precision" %in% parts) {
    suites <- c(
        "prior", "experimental", "umi", "pseudotime", "velocity",
        "neurogenesis", "dream4-100"
    )
    cat("Precision with no prior, and with each prior as a multiple of that\n")
    gains <- t(vapply(suites, function(suite) {
        cases <- suite_cases(folder, suite)
        figures <- mapply(case_precisions, cases, names(cases))
        kind <- if (suite == "prior") "experimental" else suite
        means <- apply(figures, 1, suite_mean, kind)
        round(c(means[1], means[-1] / means[1]), 3)
    }, numeric(5)))
    print(gains)
    rownames(gains)[1] <- "four experiments with binding"
    colnames(gains) <- chartr("_", " ", colnames(gains))
    publish("priors", gains[, -1], heading = "suite")
}

# Shuffled regulators, rare targets and pure noise, each listed by the prior as
# real genes are.
case_controls <- function(case, name) {
    x <- t(as.matrix(case$dynamics$expression))
    path <- file.path(folder, "suites", "prior", name, "PseudoTime.csv")
    pseudotime <- read.csv(path, row.names = 1)
    plain <- as.matrix(infer(case))
    good <- case_prior(case, name, plain)
    best <- function(x, prior, n) {
        dynamics <- as_dynamics(unname(x), pseudotime, transform = "none")
        prior <- `dimnames<-`(prior, lapply(dimnames(prior), function(genes) {
            rownames(dynamics)[match(genes, rownames(x))]
        }))
        edges <- head(as.data.frame(infer_network(
            dynamics, rownames(prior), colnames(prior),
            prior = prior
        )), n)
        named <- function(genes) rownames(x)[match(genes, rownames(dynamics))]
        replace(edges, 1:2, lapply(edges[1:2], named))
    }
    shuffled <- function(x) t(apply(x, 1, sample))
    copies <- function(genes, change) {
        copied <- sample(genes, length(genes) %/% 4)
        `rownames<-`(change(x[copied, ]), paste0("copy_", copied))
    }
    originals <- function(copies) sub("copy_", "", rownames(copies))
    decoys <- copies(rownames(good), shuffled)
    listed <- `rownames<-`(good[originals(decoys), ], rownames(decoys))
    with_decoys <- best(rbind(x, decoys), rbind(good, listed), 1000)
    rare <- copies(colnames(good), function(x) x * (shuffled(col(x)) <= 5))
    listed <- `colnames<-`(good[, originals(rare)], rownames(rare))
    with_rare <- best(rbind(x, rare), cbind(good, listed), 100)
    c(
        decoys_in_1000 = sum(startsWith(with_decoys$regulator, "copy_")),
        rare_in_100 = sum(startsWith(with_rare$target, "copy_")),
        best_of_noise = best(shuffled(x), good, 1)$score,
        real_100th = best(x, good, 100)$score[100]
    )
}

if ("controls" %in% parts) {
    cases <- suite_cases(folder, "prior")
    cat("\nControls\n")
    print(round(t(mapply(case_controls, cases, names(cases))), 3))
}

if ("time" %in% parts) {
    cpu_seconds <- function(...) {
        work <- function() suppressMessages(infer_network(..., threads = 1))
        min(replicate(2, sum(system.time(work())[1:2])))
    }
    timed <- function(n_regulators, n_targets, n_cells, share, method) {
        x <- random_expression(n_targets, n_cells)
        regulators <- rownames(x)[seq_len(n_regulators)]
        edges <- expand.grid(
            regulator = regulators, target = rownames(x),
            stringsAsFactors = FALSE
        )
        edges <- edges[runif(nrow(edges)) < share, ]
        edges$weight <- runif(nrow(edges))
        # So that the prior is trusted, and all of its work is done.
        effects <- table(
            factor(edges$regulator, regulators),
            factor(edges$target, rownames(x))
        )
        x <- x + crossprod(effects, x[regulators, ]) / sqrt(n_regulators)
        dynamics <- as_dynamics(x, seq_len(n_cells), transform = "none")
        time <- function(...) cpu_seconds(dynamics, regulators, NULL, ...)
        name <- attr(method, "name")
        data.frame(
            method = name, n_regulators, n_targets, n_cells,
            prior_edges = nrow(edges), none = time(method),
            weighed = if (name == "consensus") time(prior = edges) else NA,
            only = time(method, prior = edges, only_prior = TRUE)
        )
    }
    cat("\nProcessor seconds\n")
    print(rbind(
        timed(100, 600, 1000, 0.05, method_consensus()),
        timed(1000, 8000, 1000, 0.25, method_consensus()),
        timed(100, 150, 1000, 0.05, method_rdi()),
        timed(100, 150, 1000, 0.05, method_mi()),
        timed(200, 600, 2000, 0.05, method_granger()),
        timed(400, 400, 1000, 0.05, method_ccm())
    ), digits = 2, row.names = FALSE)
}
