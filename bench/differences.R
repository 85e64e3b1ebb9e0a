# Does compare_networks() stay silent when nothing is rewired, and find what is?
#
#   Rscript bench/differences.R DATA_FOLDER
source("bench/common.R")
source("bench/analysis-data.R")
options(cli.progress_show_after = Inf)
folder <- commandArgs(TRUE)[1]
set.seed(1)

n_found <- function(...) sum(compare_networks(...)$q_value < 0.05)
thin <- function(x, share) replace(x, TRUE, rbinom(length(x), x, share))

splits <- t(sapply(experiments, function(name) {
    case <- read_experiment(folder, name)
    is_counts <- all(case$x == round(case$x))
    split <- function(share = 0.5, change = identity) {
        toString(replicate(3, {
            second <- runif(ncol(case$x)) < share
            case$x[, second] <- change(case$x[, second])
            n_found(experiment_dynamics(case), second, case$regulators)
        }))
    }
    some <- seq_len(nrow(case$x)) %% 3 == 0
    c(
        halves = split(), `1 to 4` = split(0.2),
        `a quarter of the depth` = if (is_counts) {
            split(0.5, function(x) thin(x, 0.25))
        } else {
            NA
        },
        `a third of the genes lower` = split(0.5, function(x) {
            x[some, ] <- if (is_counts) thin(x[some, ], 0.25) else x[some, ] / 2
            x
        })
    )
}))
publish("splits", splits, heading = "experiment")

# Each way of observing takes a wiring, and gives arguments for as_dynamics().
n_factors <- 20
means <- c(rnorm(n_factors, 1.5, 0.5), rnorm(150, 1, 0.8))
counts <- function(wiring, n, depths = 1, shift = 0) {
    time <- seq(0, 1, length.out = n)
    levels <- departures(n) +
        withr::with_seed(2, random_trends(n_factors, time, "wave", 0.5))
    all <- means + shift + rbind(levels, crossprod(wiring, levels))
    list(x = draw_counts(all, depths = depths), pseudotime = time)
}
departures <- function(n) {
    own <- matrix(rnorm(n_factors * n), n_factors)
    0.7 * (own + 0.4 * sin(seq_len(n_factors)) %o% rnorm(n))
}
rates <- function(wiring, x) {
    factors <- x[seq_len(n_factors), ]
    rbind(0 * factors, crossprod(wiring, factors)) - x
}
velocity <- function(wiring, n) {
    levels <- departures(n)
    x <- rbind(levels, crossprod(wiring, levels) / 2 + rnorm(150 * n, 0, 0.5))
    list(x = x, velocity = rates(wiring, x) + rnorm(length(x)))
}
tracked <- function(wiring, n) {
    states <- matrix(rnorm(170 * 20), 170)
    frames <- lapply(seq_len(n / 20), function(step) {
        states <<- states + 0.5 * rates(wiring, states) +
            rnorm(length(states), 0, 0.5)
    })
    list(
        x = do.call(cbind, frames), time = rep(seq_len(n / 20), each = 20),
        run = rep(runif(20), n / 20)
    )
}

# Of 30 edges, a third are lost, a third reversed, and a third are new.
rewire <- function(wiring) {
    old <- sample(which(wiring != 0), 20)
    wiring[sample(which(wiring == 0), 10)] <- 0.5
    replace(wiring, old, wiring[old] * c(0, -1))
}

compare_parts <- function(parts, groups, donors = NULL) {
    joined <- lapply(do.call(Map, c(list, parts)), function(values) {
        if (is.matrix(values[[1]])) {
            return(with_names(do.call(cbind, values)))
        }
        unlist(values)
    })
    sizes <- vapply(parts, function(part) ncol(part$x), 0)
    if (!is.null(donors)) {
        joined$covariates <- data.frame(donor = rep(donors, sizes))
    }
    compare_networks(
        do.call(as_dynamics, joined), rep(groups, sizes),
        paste0("g", seq_len(n_factors))
    )
}

judge <- function(make) {
    rowMeans(replicate(5, {
        wiring <- random_wiring(n_factors, 150)
        other <- rewire(wiring)
        at <- which(wiring != other, arr.ind = TRUE)
        found <- make(wiring, other)
        is_true <- paste(found$regulator, found$target) %in%
            paste0("g", at[, 1], " g", at[, 2] + n_factors)
        called <- found$q_value < 0.1
        c(
            power = sum(is_true & called) / nrow(at),
            fdr = sum(called & !is_true) / max(sum(called), 1),
            `false, with no rewiring` = sum(make(wiring, wiring)$q_value < 0.05)
        )
    }))
}
plain <- function(observe, n, ...) {
    function(a, b) {
        compare_parts(list(observe(a, n), observe(b, n, ...)), c("a", "b"))
    }
}
# Each donor's effects differ by 30%, and it has some edges of its own.
donors <- function(each, paired = FALSE) {
    function(a, b) {
        own <- replicate(2 * each, simplify = FALSE, list(
            rnorm(length(a), 1, 0.3), 0.3 * (runif(length(a)) < 0.01)
        ))
        donor <- if (paired) rep(seq_len(each), 2) else seq_len(2 * each)
        parts <- Map(function(wiring, own) {
            counts(wiring * own[[1]] + own[[2]], 400)
        }, rep(list(a, b), each = each), own[donor])
        compare_parts(parts, rep(c("a", "b"), each = each), donor)
    }
}
rewiring <- t(sapply(list(
    `counts, 1,000 cells a group` = plain(counts, 1000),
    `counts, 400 cells` = plain(counts, 400),
    `counts, 5,000 cells` = plain(counts, 5000),
    `a fifth of the depth, 5,000 cells` = plain(counts, 5000, depths = 0.2),
    `other means, 5,000 cells` = plain(counts, 5000, shift = rnorm(170)),
    `velocity, 1,000 cells` = plain(velocity, 1000),
    `tracked, 1,000 frames` = plain(tracked, 1000),
    `3 donors a group` = donors(3), `6 donors a group` = donors(6),
    `4 donors in both` = donors(4, TRUE)
), judge))

# Here effects are curved, and one rewired edge moves the genes below it.
hill_case <- function(observe) {
    edges <- model_scale_free(40)$truth
    changed <- sample(nrow(edges), 8)
    other <- edges
    other$sign[changed] <- -other$sign[changed]
    parts <- lapply(list(edges, other), function(edges) {
        simulate_dynamics(model_hill(edges), observe)$dynamics
    })
    join <- function(read) do.call(cbind, lapply(parts, read))
    timing <- if (observe == "velocity") {
        list(velocity = join(function(part) t(part$velocity)))
    } else {
        list(
            time = rep(1:100, each = 20, times = 2),
            run = 1:20 + rep(c(0, 20), each = 2000)
        )
    }
    found <- compare_networks(
        do.call(
            as_dynamics, c(list(join(as.matrix), transform = "none"), timing)
        ),
        rep(1:2, each = 2000)
    )
    edge <- match(
        paste(found$regulator, found$target),
        paste(edges$regulator, edges$target)
    )
    is_true <- edge %in% changed
    called <- found$q_value < 0.1
    clean <- cummax(cumsum(!is_true) > 0.1 * seq_along(is_true)) == 0
    c(
        power = sum(is_true & called) / 8,
        fdr = sum(!is_true & called) / max(sum(called), 1),
        `calls that are no edge at all` =
            sum(is.na(edge) & called) / max(sum(called), 1),
        `power before the FDR passes 0.1` = sum(is_true & clean) / 8
    )
}
hill <- sapply(c(tracked = "time", velocity = "velocity"), function(observe) {
    rowMeans(replicate(20, hill_case(observe)))
})
print(round(hill, 2))
colnames(hill) <- paste("Hill kinetics,", colnames(hill))
table <- rbind(rewiring, cbind(t(hill[c("power", "fdr"), ]), NA))
colnames(table)[2] <- "achieved FDR"
publish("rewiring", table, heading = "simulation")
