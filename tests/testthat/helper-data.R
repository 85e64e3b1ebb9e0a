# Each draws n independent values of a kind that stresses the estimators.
draws <- list(
    continuous = function(n) rnorm(n),
    sparse = function(n) rlnorm(n, 0, 0.5) * (runif(n) < 0.3),
    counts = function(n) rpois(n, 1.2),
    rare_counts = function(n) rpois(n, 0.15),
    logged_counts = function(n) log1p(rpois(n, 2)),
    decimals = function(n) round(runif(n), 1),
    heavy_tailed = function(n) rt(n, 2)
)

random_genes <- function(n_genes, n_cells, draw = rnorm) {
    matrix(
        draw(n_genes * n_cells), n_genes,
        dimnames = list(
            paste0("g", seq_len(n_genes)), paste0("c", seq_len(n_cells))
        )
    )
}

# g1 activates g2 after one step, and g2 represses g3 after three.
chain_genes <- function(n_genes, n_cells, draw = rnorm) {
    x <- random_genes(n_genes, n_cells, draw)
    x[2, -1] <- x[2, -1] + x[1, -n_cells]
    x[3, -(1:3)] <- x[3, -(1:3)] - x[2, seq_len(n_cells - 3)]
    x
}

tracked <- function(...) {
    runs <- list(...)
    sizes <- vapply(runs, ncol, integer(1))
    as_dynamics(
        do.call(cbind, runs),
        time = sequence(sizes), run = rep(seq_along(runs), sizes),
        transform = "none"
    )
}

rdi_scores <- function(dynamics, ...) {
    as.matrix(infer_network(dynamics, method = method_rdi(...)))
}

expect_close <- function(actual, expected, within) {
    expect_identical(is.na(as.vector(actual)), is.na(as.vector(expected)))
    expect_lt(max(abs(actual - expected), na.rm = TRUE), within)
}

expect_refusal <- function(code, kind, pattern) {
    error <- expect_error(code, class = paste0("scribe_error_", kind))
    expect_match(gsub("\\s+", " ", conditionMessage(error)), pattern)
}

on_each_instruction_set <- function(compute) {
    withr::defer(use_instruction_set(instruction_sets()[1]))
    lapply(instruction_sets(), function(name) {
        expect_identical(use_instruction_set(name), name)
        compute()
    })
}

# Public data that is not part of the package; see CONTRIBUTING.md.
public_data <- function(...) {
    path <- file.path(Sys.getenv("SCRIBE_DATA"), ...)
    skip_if_not(nzchar(Sys.getenv("SCRIBE_DATA")) && file.exists(path))
    path
}

quiet_run <- list(threads = 2L, progress = function(share) NULL)

# g1 activates g2, g2 represses g3, and g4 drives g5 by its square.
driven_system <- function(n_steps, n_genes = 8) {
    x <- random_genes(n_genes, n_steps)
    rates <- function(x) {
        rates <- -0.5 * x
        rates[c(2, 3, 5), ] <- rates[c(2, 3, 5), ] +
            0.6 * rbind(x[1, ], -x[2, ], x[4, ]^2)
        rates
    }
    for (step in seq_len(n_steps)[-1]) {
        last <- x[, step - 1, drop = FALSE]
        x[, step] <- x[, step] + last + rates(last)
    }
    list(
        x = x, velocity = rates(x) + random_genes(n_genes, n_steps),
        truth = data.frame(
            regulator = c("g1", "g2", "g4"), target = c("g2", "g3", "g5"),
            sign = c(1, -1, NA)
        )
    )
}

# A pulse that passes down a chain of genes, seen in cells at the given times.
cascade <- function(times, n_genes = 6) {
    peaks <- seq(0.1, 0.9, length.out = n_genes)
    random_genes(n_genes, length(times)) / 5 +
        exp(-(outer(peaks, times, "-") / 0.12)^2)
}

# The same data as each kind of measurement.
each_kind <- function(x, velocity) {
    steps <- seq_len(ncol(x))
    list(
        time = as_dynamics(
            x,
            time = steps, run = steps > ncol(x) / 3, transform = "none"
        ),
        velocity = as_dynamics(x, velocity = velocity, transform = "none"),
        pseudotime = as_dynamics(x, pseudotime = steps, transform = "none"),
        captured = as_dynamics(
            x,
            pseudotime = ceiling(4 * steps / ncol(x)), transform = "none"
        )
    )
}

expect_draws <- function(plot) {
    withr::local_pdf(NULL)
    expect_silent(print(plot))
}

quick_methods <- function() {
    list(
        method_consensus(), method_linear(), method_rdi(1:2, 1),
        method_rdi(1, scale = FALSE, block = 30), method_mi(), method_granger(),
        method_kernel_granger(), method_ccm(), method_grisli(3, 10),
        method_tigress(3, 10), method_scode(2, 5, 3)
    )
}

# A seeded network in blocks of three targets.
in_blocks <- function(dynamics, ..., size = 3) {
    withr::local_options(scribe.block_size = size)
    withr::local_seed(1)
    suppressMessages(infer_network(dynamics, ...))
}

# Granger's method, which first calls `event` in the block that holds `target`.
faulty_method <- function(target, event) {
    scorer <- function(method, dynamics, regulators, run) {
        score <- NextMethod()
        function(targets, run) {
            if (target %in% targets) event()
            score(targets, run)
        }
    }
    registerS3method("block_scorer", "faulty", scorer, asNamespace("scribe"))
    method <- method_granger()
    structure(method, class = c("faulty", class(method)))
}
