#' Infer a causal network
#'
#' Ranks the possible edges from regulators to targets, by giving each a score.
#' Give it your data from [as_dynamics()] and, for real data, the
#' [transcription_factors()] as `regulators`. The default method has nothing to
#' tune. [test_edges()] then says which edges to trust.
#'
#' Long jobs show an [estimate][estimate_cost] of their cost and a progress bar,
#' which [suppressMessages()] hides. They can be interrupted.
#'
#' Threads, workers and checkpoints do not change the result at all. The order
#' of genes or cells, and the processor, change it only by rounding. The same
#' holds for a gene's unit, except with GRISLI and SCODE, or if the new unit
#' makes [as_dynamics()] recognise another scale of values.
#'
#' @section Keeping the best edges:
#' A full network takes 16 bytes a pair, and holds at most 2^31 - 1 pairs. To
#' save memory, set `top`. Targets are scored in blocks, and only each target's
#' best regulators are kept from a block, so there is no limit on pairs. The
#' edges kept are those of `sparsify(network, per_target = top)`, and [clr()]
#' still judges them against all the scores.
#'
#' @section Checkpoints:
#' To be able to resume a long job, name a folder as `checkpoint`. Each finished
#' block of targets is saved there, and repeating the call scores only the
#' blocks that are missing or damaged. A folder made with other data, other
#' settings or another prior is refused and left as it is. So is one made by a
#' version of scribe in which the method gave other scores. The folder is yours
#' to delete afterwards.
#'
#' A method that uses random numbers resumes with those of the first call. If
#' you have just given [set.seed()] a different seed, the call is refused,
#' whatever the kind of generator. Set the seed right before the call: once
#' other random numbers have been drawn, scribe cannot tell that a seed was set.
#' [RNGkind()] also sets a seed.
#'
#' @section Workers:
#' To spread a job over several R processes (*workers*), give `BPPARAM`. Each
#' worker is sent the regulators and its own targets, and repeats the work that
#' all targets share. Workers need scribe installed, and access to the
#' checkpoint's folder. If a worker fails, the call gives an error. On one
#' machine, `threads` is quicker and takes less memory.
#' `vignette("batch-jobs", "scribe")` has a recipe for Slurm.
#'
#' @param data Dynamics from [as_dynamics()], or anything that it can read
#'   without further arguments, such as a [container][scribe_containers].
#' @param regulators,targets Character vectors of gene names. `NULL` means all
#'   genes; if the data have a velocity, `NULL` targets are all genes that have
#'   one. Names that the data lack are left out with a message; see
#'   [scribe_names].
#' @param method A method: [method_consensus()], [method_linear()],
#'   [method_additive()], [method_rdi()], [method_grisli()], [method_tigress()],
#'   [method_scode()], [method_granger()], [method_kernel_granger()],
#'   [method_ccm()] or [method_mi()].
#' @param threads A whole number: the most threads to use, in each worker. One
#'   is used in a forked process, and in a build without OpenMP.
#' @param top A whole number: keep only this many regulators of each target.
#'   `NULL` keeps all.
#' @param checkpoint A string: a folder in which to save finished work.
#' @param BPPARAM A `BiocParallelParam`, or `NULL` to work in this process.
#' @param prior Edges that are likely from other evidence, such as binding: a
#'   table, matrix or igraph, with weights and signs if they are known. The data
#'   decide how far to trust it; see [scribe_prior]. `NULL` means none.
#' @param only_prior `TRUE` or `FALSE`: whether to score only the edges of
#'   `prior`. Any method can do that, and it is quicker.
#' @return A [scribe_network].
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' network <- infer_network(dynamics, method = method_rdi(delays = 1))
#' head(as.data.frame(network))
#'
#' infer_network(dynamics, regulators = c("Pax6", "Mash1", "Hes5"))
#' @export
infer_network <- function(data, regulators = NULL, targets = NULL,
                          method = method_consensus(),
                          threads = getOption("scribe.threads", 2), top = NULL,
                          checkpoint = NULL,
                          BPPARAM = NULL, # nolint: object_name_linter.
                          prior = NULL, only_prior = FALSE) {
    was_seeded <- is_just_seeded()
    check_method(method)
    run <- new_run(threads, "Scoring edges")
    workers <- check_workers(BPPARAM)
    top <- check_top(top)
    job <- network_job(data, regulators, targets)
    job <- job_for_method(job, method, threads)
    job <- with_prior(job, method, prior, only_prior)
    total <- total_cost(job_cost(method, job), job, top, run$threads, workers)
    check_job_fits(total, job, top)
    checkpoint <- open_checkpoint(checkpoint, method, job, top)
    announce_cost(total)
    fit_network(method, job, run, top, checkpoint, workers, was_seeded)
}

check_top <- function(top) {
    if (!is.null(top)) check_whole(top, 1)
}

fit_network <- function(method, job, run, top = NULL, checkpoint = NULL,
                        workers = NULL, was_seeded = FALSE) {
    cost <- job_cost(method, job)
    check_job_fits(total_cost(cost, job, top, 1L), job, top)
    n_probes <- if (is_weighed(job$prior)) length(choose_probes(job)) else 0
    runs <- split_run(run, c(
        cost$shared * c(0.1, 0.5, 0.5),
        cost$target * c(n_probes, max(length(job$targets) - n_probes, 1))
    ))
    release_memory(job$dynamics$expression)
    method <- fit_settings(
        method, job$dynamics, job$regulators, job$targets, runs[[1]]
    )
    job$dynamics$shared <- attr(method, "shared")
    attr(method, "shared") <- NULL
    plan <- resume_plan(
        checkpoint, new_plan(method, job, cost, top), was_seeded
    )
    about <- about_inference(plan$method, job)
    if (length(checkpoint$done) < length(plan$blocks) || n_probes > 0) {
        job$dynamics <- prepare_dynamics(
            plan$method, job$dynamics, job$regulators, runs[[2]]
        )
    }
    scorer <- job_scorer(plan$method, job, runs[[3]])
    if (n_probes > 0) {
        job$prior <- weigh_prior(scorer, job, cost, runs[[4]])
    }
    about$prior <- prior_record(job$prior)
    scores <- score_blocks(
        scorer, plan, job, cost, checkpoint, workers, runs[[5]]
    )
    if (!is.null(top)) {
        scores$moments <- merge_moments(scores$moments, line_moments(scores))
        about$top <- top
    }
    new_network(scores, about)
}
