#' Estimate time and memory
#'
#' Says how much time and memory [infer_network()] would need, without running
#' it. Give the same arguments; the estimate comes from the size of the job
#' alone. `infer_network()` shows it before a job of more than half a minute.
#'
#' Times are those of the machine in [scribe_benchmarks], scaled for this
#' processor's instruction set; they are a rough guide. The progress bar then
#' measures the time that is left.
#'
#' A job is refused before it starts if it needs more memory than the machine
#' has, or than a scheduler or a software container such as Docker allows. The
#' option `scribe.memory` sets that limit, in bytes.
#'
#' @inheritParams infer_network
#' @return A data frame of one row: `seconds`, and the `gigabytes` of memory
#'   that are needed, the data included.
#' @examples
#' dynamics <- simulate_neurogenesis()$dynamics
#' estimate_cost(dynamics, method = method_grisli())
#' @export
estimate_cost <- function(data, regulators = NULL, targets = NULL,
                          method = method_consensus(),
                          threads = getOption("scribe.threads", 2),
                          top = NULL,
                          BPPARAM = NULL, # nolint: object_name_linter.
                          prior = NULL, only_prior = FALSE) {
    check_method(method)
    threads <- check_whole(threads, 1)
    job <- network_job(data, regulators, targets)
    job <- job_for_method(job, method, threads)
    job <- with_prior(job, method, prior, only_prior)
    total <- total_cost(
        job_cost(method, job), job, check_top(top), threads,
        check_workers(BPPARAM)
    )
    data.frame(seconds = total$seconds, gigabytes = total$bytes / 1e9)
}

# Seconds on one thread for the work that is `shared`, for starting a `block`
# and for each `target`, and bytes for the first and last.
new_cost <- function(shared = 0, block = 0, target = 0, memory = 0,
                     target_memory = 0) {
    mget(names(formals()))
}

add_costs <- function(...) {
    do.call(Map, c(function(...) sum(...), list(...)))
}

# Of one multiplication and addition in a large product.
product_seconds <- 6e-11

job_cost <- function(method, job) {
    dynamics <- job$dynamics
    n_cells <- ncol(dynamics)
    share_seen <- function(values, genes) {
        if (!is_sparse(values)) {
            return(1)
        }
        mean(diff(values@p)[match(genes, colnames(values))]) / n_cells
    }
    size <- list(
        kind = dynamics$kind, genes = as.double(nrow(dynamics)),
        regulators = as.double(length(job$regulators)),
        targets = as.double(length(job$targets)), cells = as.double(n_cells),
        samples = max(sum(lengths(dynamics$paths)), n_cells) + 0,
        has_unspliced = !is.null(dynamics$unspliced),
        lineages = max(1, length(dynamics$paths)),
        regulators_seen = share_seen(dynamics$expression, job$regulators),
        targets_seen = share_seen(
            dynamics$velocity %||% dynamics$expression, job$targets
        )
    )
    # A prior is laid out beside the scores, and takes as much again.
    n_values <- size$regulators * (1 + !is.null(job$prior))
    gathering <- new_cost(
        target = 1e-7 * n_values, target_memory = 64 * n_values
    )
    cost <- method_cost(method, size)
    if (is_strict(job$prior) && is_pairwise(method)) {
        size$regulators <- nrow(job$prior$edges) / size$targets
        cost$target <- method_cost(method, size)$target
    }
    add_costs(cost, gathering)
}

total_cost <- function(cost, job, top, threads, workers = NULL) {
    n_workers <- if (is.null(workers)) 1 else BiocParallel::bpnworkers(workers)
    n_local <- if (are_remote(workers)) 1 else n_workers
    blocks <- target_blocks(job, cost)
    n_regulators <- as.double(length(job$regulators))
    n_pairs <- n_regulators * length(job$targets)
    result <- if (is.null(top)) {
        24 * n_pairs
    } else {
        120 * min(n_pairs, top * as.double(length(job$targets)))
    }
    data <- sum(vapply(dynamics_layers(job$dynamics), stored_bytes, 0))
    # R frees a block's memory only some time after it is spent.
    process <- cost$memory + 3 * max(lengths(blocks)) * cost$target_memory
    slowness <- c(avx512 = 1, avx2 = 1.5, portable = 3)[[instruction_sets()[1]]]
    spread <- length(blocks) * cost$block + length(job$targets) * cost$target
    list(
        seconds = slowness / .Call(C_usable_threads, threads) *
            (cost$shared + spread / min(n_workers, length(blocks))),
        bytes = data + result + process * n_local,
        is_mostly_result = result > process
    )
}

check_job_fits <- function(total, job, top) {
    keep_fewer <- "Keep only each target's best regulators with {.arg top}."
    if (is.null(top)) {
        check_pair_limit(
            as.double(length(job$regulators)) * length(job$targets), keep_fewer
        )
    }
    check_memory(total$bytes, if (total$is_mostly_result && is.null(top)) {
        keep_fewer
    } else {
        "Give fewer {.arg regulators}, such as the transcription factors, or
        fewer cells."
    })
}

announce_cost <- function(total) {
    if (total$seconds > 30) {
        cli::cli_inform(
            "This should take about {duration(total$seconds)} and
            {gigabytes(total$bytes)}."
        )
    }
}

duration <- function(seconds) {
    units <- c(seconds = 1, minutes = 60, hours = 3600, days = 86400)
    unit <- units[sum(seconds >= 2 * units)]
    paste(signif(seconds / unit, 2), names(unit))
}
