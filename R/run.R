# What a piece of work needs to know of the whole: its threads, and a function
# to call with the share of itself that is done. The bar lasts as long as `env`.
new_run <- function(threads, label, env = parent.frame()) {
    ticks <- 1e4
    bar <- NULL
    reached <- 0
    quiet_until <- proc.time()[["elapsed"]] + 0.1
    progress <- function(share) {
        # Quick jobs do not pay for a bar.
        if (proc.time()[["elapsed"]] < quiet_until) {
            return()
        }
        bar <<- bar %||% cli::cli_progress_bar(
            label,
            total = ticks, auto_terminate = FALSE, .envir = env
        )
        reached <<- max(reached, min(share, 1))
        cli::cli_progress_update(id = bar, set = reached * ticks, .envir = env)
    }
    force(env)
    list(threads = check_whole(threads, 1), progress = progress)
}

# One run for each of several consecutive pieces of work.
split_run <- function(run, costs) {
    shares <- costs / sum(costs)
    Map(function(start, share) {
        whole <- run$progress
        run$progress <- function(done) whole(start + share * done)
        run
    }, cumsum(shares) - shares, shares)
}

# For a step that is too short to count.
without_progress <- function(run) {
    replace(run, "progress", list(function(share) NULL))
}

# Random numbers that are the same at every call, and leave the user's alone.
with_fixed_seed <- function(code) {
    withr::with_seed(1, code, "Mersenne-Twister", "Inversion", "Rejection")
}

# Kernel sets that this processor can run, fastest first.
instruction_sets <- function() {
    .Call(C_instruction_sets)
}

# For tests and benchmarks. Returns the set now in use.
use_instruction_set <- function(name) {
    .Call(C_use_instruction_set, check_choice(name, instruction_sets()))
}
