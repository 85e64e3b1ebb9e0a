#' Simulate data from a known network
#'
#' Follows a model by Euler steps, with Gaussian noise added at each and values
#' kept from falling below 0, and observes it in one of five ways. It follows
#' [set.seed()].
#'
#' * `"time"`: every gene of each run at every step.
#' * `"velocity"`: each cell at one random step, with its change to the next.
#' * `"imaging"`: as `"time"`, but each gene of a run comes from another run.
#' * `"pseudotime"`: each cell at one random step, with the true time as its
#'   pseudotime, on one lineage.
#' * `"splicing"`: as `"pseudotime"`, with counts of spliced and unspliced RNA.
#'
#' All five give `runs * steps` samples unless `cells` is set.
#'
#' @section Spliced and unspliced counts:
#' A gene is transcribed, with noise, into unspliced RNA `u`. Splicing turns
#' that into spliced RNA `s`, which regulates other genes and decays:
#' `du/dt = production - b u` and `ds/dt = b u - s`. The rate `b` is about 3.5,
#' and differs between genes by about 25%, so a fifth to a quarter of the RNA
#' is unspliced, and more while genes are being switched on. Cells differ in
#' depth by about 30%.
#'
#' @section Knock-outs:
#' A gene in `knockout` is held at its level from the first step. Give the same
#' seed with and without it, and each cell is the twin of an unperturbed one:
#' seen at the same time, after the same start and the same noise. With exact
#' values, their difference is the true effect that [predict_knockout()]
#' predicts.
#'
#' @param model A model, such as [model_neurogenesis()].
#' @param observe A string: one of the five above.
#' @param runs,steps Whole numbers: how many runs, and how many time points in
#'   each. `NULL` takes the model's number of runs.
#' @param cells A whole number of cells, for velocity, pseudotime and splicing.
#' @param noise A number: the standard deviation of the noise at each step.
#'   `NULL` takes the model's.
#' @param depth A number, or `NULL` for exact values. Counts are Poisson with
#'   this mean for a value of 1, and are transformed as by [as_dynamics()].
#'   Velocity is left exact. Splicing always gives counts, and `NULL` means 5.
#' @param dropout A number from 0 to 1: the share of values lost to zero.
#' @param knockout A character vector of genes to hold at `level`, or `NULL`.
#' @param level A number for each of those genes, or one for all.
#' @param ... Passed to `simulate_dynamics()`.
#' @return A list of `dynamics`, as from [as_dynamics()], and `truth`, a data
#'   frame with the `regulator`, `target` and `sign` of the true edges.
#'   Splicing adds what the dynamics were made from: `spliced` and `unspliced`,
#'   genes x cells matrices of raw counts, and each cell's `pseudotime`.
#' @examples
#' set.seed(1)
#' simulate_neurogenesis()
#' simulate_dynamics(model_motif("xor"), "velocity", cells = 500)
#' simulate_dynamics(model_scale_free(30), "pseudotime", depth = 5)$dynamics
#' simulate_neurogenesis("splicing", cells = 500)$unspliced[1:3, 1:5]
#' @export
simulate_dynamics <- function(model, observe = "time", runs = NULL, steps = 100,
                              cells = NULL, noise = NULL, depth = NULL,
                              dropout = 0, knockout = NULL, level = 0) {
    if (!inherits(model, "scribe_model")) {
        refuse_argument(model, "model", "a model, such as model_neurogenesis()")
    }
    check_choice(observe, ways_to_observe)
    runs <- check_whole(runs %||% model$runs, 1, arg = "runs")
    steps <- check_whole(steps, 2)
    model$noise <- check_number(noise %||% model$noise, 0, 10, "noise")
    depth <- if (!is.null(depth)) check_number(depth, 1e-6, 1e6)
    check_number(dropout, 0, 1)
    model$held <- held_levels(model, knockout, level)
    is_snapshot <- observe %in% c("velocity", "pseudotime", "splicing")
    if (!is_snapshot && !is.null(cells)) {
        refuse(
            "argument",
            "{.arg cells} is for velocity, pseudotime and splicing.",
            i = "Set {.arg runs} and {.arg steps} instead."
        )
    }
    cells <- check_whole(cells %||% (runs * as.double(steps)), 1, arg = "cells")
    if (as.double(cells) * length(model$genes) > 2^28) {
        refuse(
            "too_large", "The simulation would pass 2^28 values.",
            i = "Lower {.arg cells}, {.arg runs} or the number of genes."
        )
    }
    if (observe == "splicing") {
        return(simulate_splicing(model, cells, steps, depth, dropout))
    }
    seen <- if (is_snapshot) {
        observe_snapshots(model, cells, steps, observe)
    } else {
        observe_runs(model, runs, steps, observe)
    }
    seen$x <- add_technical_noise(seen$x, depth, dropout)
    seen$transform <- if (is.null(depth)) "none" else "auto"
    dynamics <- do.call(as_dynamics, seen)
    dynamics$kind <- observe
    # As the same values would be read from a file.
    if (is.null(depth) && has_zeros(dynamics$expression)) {
        dynamics$may_have_dropouts <- TRUE
    }
    list(dynamics = dynamics, truth = model$truth)
}

#' @rdname simulate_dynamics
#' @export
simulate_neurogenesis <- function(...) {
    simulate_dynamics(model_neurogenesis(), ...)
}

ways_to_observe <- c("time", "velocity", "imaging", "pseudotime", "splicing")

simulate_splicing <- function(model, cells, steps, depth, dropout) {
    seen <- observe_snapshots(with_splicing(model), cells, steps, "pseudotime")
    spread <- splicing_rules$depth_spread
    sizes <- stats::rlnorm(cells, -spread^2 / 2, spread)
    counts <- add_technical_noise(
        times_columns(seen$x, sizes), depth %||% splicing_rules$depth, dropout
    )
    colnames(counts) <- paste0("cell", seq_len(cells))
    spliced <- counts[seq_along(model$genes), , drop = FALSE]
    unspliced <- counts[-seq_along(model$genes), , drop = FALSE]
    pseudotime <- stats::setNames(seen$pseudotime, colnames(counts))
    list(
        dynamics = as_dynamics(
            spliced, pseudotime = pseudotime, unspliced = unspliced,
            transform = "counts"
        ),
        truth = model$truth, spliced = spliced, unspliced = unspliced,
        pseudotime = pseudotime
    )
}

# The level of each gene that is knocked out, by name.
held_levels <- function(model, knockout, level) {
    if (!is.null(knockout)) {
        genes <- choose_genes(knockout, model$genes, "knockout")
        stats::setNames(check_levels(level, genes, 0), genes)
    }
}

# States are runs x genes. Where a gene has two, the first is its spliced RNA.
hold_genes <- function(states, model) {
    held <- match(names(model$held), model$genes)
    states[, held] <- rep(model$held, each = nrow(states))
    states
}

first_states <- function(model, runs) {
    hold_genes(
        matrix(model$start(runs), runs, dimnames = list(NULL, model$genes)),
        model
    )
}

next_states <- function(model, states) {
    noise <- rep(model$noise, each = nrow(states))
    shocks <- stats::rnorm(length(states), sd = noise)
    hold_genes(
        pmax(states + model$interval * model$rates(states) + shocks, 0), model
    )
}

# These two give arguments for as_dynamics().
observe_runs <- function(model, runs, steps, observe) {
    n_genes <- length(model$genes)
    is_imaged <- observe == "imaging"
    states <- first_states(model, if (is_imaged) max(runs, n_genes) else runs)
    gene <- rep(seq_len(n_genes), runs)
    run <- rep(seq_len(runs), each = n_genes)
    source <- cbind((run + is_imaged * gene - 1) %% nrow(states) + 1, gene)
    x <- matrix(0, n_genes, runs * steps, dimnames = list(model$genes, NULL))
    for (step in seq_len(steps)) {
        x[, (step - 1) * runs + seq_len(runs)] <- states[source]
        states <- next_states(model, states)
    }
    list(
        x = x, time = rep(model$interval * (seq_len(steps) - 1), each = runs),
        run = rep(seq_len(runs), steps)
    )
}

observe_snapshots <- function(model, cells, steps, observe) {
    seen_at <- sample(steps, cells, replace = TRUE)
    x <- velocity <- states <- first_states(model, cells)
    waiting <- seq_len(cells)
    for (step in seq_len(max(seen_at))) {
        following <- next_states(model, states)
        now <- seen_at[waiting] == step
        x[waiting[now], ] <- states[now, ]
        velocity[waiting[now], ] <- following[now, ] - states[now, ]
        states <- following[!now, , drop = FALSE]
        waiting <- waiting[!now]
    }
    if (observe == "velocity") {
        return(list(x = t(x), velocity = t(velocity) / model$interval))
    }
    list(x = t(x), pseudotime = model$interval * (seen_at - 1))
}

add_technical_noise <- function(x, depth, dropout) {
    if (!is.null(depth)) {
        x[] <- stats::rpois(length(x), depth * x)
    }
    if (dropout > 0) {
        x[stats::runif(length(x)) < dropout] <- 0
    }
    x
}
