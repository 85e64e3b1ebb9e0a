check_workers <- function(workers) {
    if (!is.null(workers) && !methods::is(workers, "BiocParallelParam")) {
        refuse_argument(
            workers, "BPPARAM", "NULL or a BiocParallelParam",
            i = "For example, {.code BiocParallel::SnowParam(4)}."
        )
    }
    workers
}

# Sends runs of the `missing` blocks to BiocParallel, and each result to `add`.
score_on_workers <- function(plan, job, cost, missing, checkpoint, workers, add,
                             run) {
    n_workers <- BiocParallel::bpnworkers(workers)
    # Each task repeats the shared work, so there are more only if it is small.
    seconds <- sum(lengths(plan$blocks[missing])) * cost$target / n_workers
    n_tasks <- n_workers * min(max(seconds %/% (10 * cost$shared + 30), 1), 10)
    tasks <- index_blocks(length(missing), ceiling(length(missing) / n_tasks))
    n_sent <- 0
    next_task <- function() {
        n_sent <<- n_sent + 1
        if (n_sent <= length(tasks)) {
            worker_task(
                plan, job, missing[tasks[[n_sent]]], checkpoint, run$threads
            )
        }
    }
    n_done <- 0
    fault <- NULL
    receive <- function(nothing, results) {
        indices <- missing[tasks[[min(n_done + 1, length(tasks))]]]
        if (!identical(names(results), as.character(indices))) {
            fault <<- fault %||% results
        } else if (is.null(fault)) {
            Map(add, indices, results)
            n_done <<- n_done + 1
            run$progress(n_done / length(tasks))
        }
        TRUE
    }
    tryCatch(
        BiocParallel::bpiterate(
            next_task, run_task,
            REDUCE = receive, init = TRUE, reduce.in.order = TRUE,
            BPPARAM = workers
        ),
        error = function(error) fault <<- fault %||% error
    )
    if (n_done < length(tasks)) {
        refuse_failed_worker(fault, checkpoint)
    }
}

# Only the regulators and these blocks' targets travel.
worker_task <- function(plan, job, indices, checkpoint, threads) {
    targets <- job$targets[unlist(plan$blocks[indices])]
    job$dynamics <- keep_dynamics_genes(job$dynamics, job$regulators, targets)
    list(
        plan = plan, job = job, indices = indices, checkpoint = checkpoint,
        threads = threads
    )
}

run_task <- function(task) {
    run <- list(threads = task$threads, progress = function(share) NULL)
    score <- block_worker(task$plan, task$job, task$checkpoint, run)
    tryCatch(
        lapply(stats::setNames(nm = task$indices), score, run),
        scribe_error = function(error) replace(error, "trace", NULL)
    )
}

refuse_failed_worker <- function(fault, checkpoint) {
    if (inherits(fault, "scribe_error")) {
        stop(fault)
    }
    cause <- if (inherits(fault, "condition")) conditionMessage(fault)
    refuse(
        "worker", "A worker failed: {cause %||% 'it returned nothing'}",
        i = "It may have run out of memory or time, or lack this version of
        scribe.",
        i = if (is.null(checkpoint)) {
            "With a {.arg checkpoint}, finished blocks would be kept."
        } else {
            "Run again to resume from the finished blocks."
        }
    )
}
