#' Convergent cross mapping
#'
#' Convergent cross mapping suits deterministic dynamics, and needs time or
#' pseudotime. If a regulator drives a target, the target's recent course
#' carries a trace of the regulator. So an edge is scored by how well the
#' regulator's level can be estimated from that course. Give `method_ccm()` to
#' [infer_network()], and check an edge with `ccm_convergence()`.
#'
#' A *state* is the target's last `dimension` values, `spacing` steps apart (a
#' delay embedding). Each state is matched to the `dimension + 1` nearest others
#' in a set of states, the *library*. The regulator's weighted mean at those
#' neighbours is the estimate. *Skill* is the correlation of the estimates with
#' the regulator's true levels. For a true cause, skill grows with the size of
#' the library, which `ccm_convergence()` shows.
#'
#' Distances are Euclidean, and weights are `exp(-distance / nearest distance)`.
#' States that tie for the last place among the neighbours share that place. An
#' edge's sign is that of the two genes' correlation.
#'
#' @param dimension A whole number up to 20: how many values make a state (E).
#' @param spacing A whole number: the steps between those values (tau).
#' @param score `"skill"`, with all states as the library, or `"gain"`: how much
#'   that exceeds the skill with a twentieth of the states.
#' @inheritParams infer_network
#' @param regulator,target Gene names.
#' @param sizes Whole numbers: the library sizes. `NULL` tries up to ten sizes,
#'   from the smallest possible to all states.
#' @param resamples A whole number: how many random libraries to draw of each
#'   size. The draws follow [set.seed()].
#' @param method A method from `method_ccm()`.
#' @return `method_ccm()` gives a method for [infer_network()].
#'   `ccm_convergence()` gives a data frame of `regulator`, `target`, library
#'   `size`, and the mean `skill` with its `sd`, for the edge and its reverse.
#' @references Sugihara et al. (2012). Detecting causality in complex
#'   ecosystems. *Science* 338, 496-500.
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' infer_network(dynamics, method = method_ccm())
#' ccm_convergence(dynamics, "Mash1", "Brn2")
#' @export
method_ccm <- function(dimension = 2, spacing = 1, score = "skill") {
    new_method("ccm", list(
        dimension = check_whole(dimension, 1, 20),
        spacing = check_whole(spacing, 1, 1e6),
        score = check_choice(score, c("skill", "gain"))
    ), is_pairwise = TRUE)
}

embedding_delays <- function(method) {
    (seq_len(method$dimension) - 1L) * method$spacing
}

# Each state needs its neighbours, and itself.
smallest_library <- function(method) {
    method$dimension + 2L
}

ccm_steps <- function(method, dynamics) {
    check_timed(dynamics, "Cross mapping")
    steps <- transitions(dynamics, max(embedding_delays(method)))
    check_enough_samples(steps$n, smallest_library(method) + 2)
    steps
}

# A function that gives the regulators x targets skill of a library.
cross_mapper <- function(method, dynamics, present, targets, steps) {
    lags <- lagged_genes(dynamics, targets, steps, embedding_delays(method))
    embeddings <- aperm(
        array(unlist(lags), c(steps$n, length(targets), length(lags))),
        c(1, 3, 2)
    )
    by_sample <- t(present)
    # A constant's states all tie, and would estimate the regulator's mean.
    varies <- Reduce(`|`, lapply(lags, is_varying))
    function(library, run) {
        times_columns(.Call(
            C_cross_map, embeddings, by_sample, as.integer(library),
            seq_len(steps$n) %in% library, run$threads, run$progress
        ), varies)
    }
}

#' @export
method_cost.scribe_method_ccm <- function(method, size) {
    n <- size$samples
    libraries <- if (method$score == "gain") 5 else 1
    new_cost(
        shared = 3e-8 * n * size$regulators, block = 5e-9 * n * size$regulators,
        target = libraries * n * method$dimension *
            (3e-7 + 1e-9 * size$regulators),
        memory = 40 * n * size$regulators,
        target_memory = 8 * n * (3 * method$dimension + 3)
    )
}

#' @export
block_scorer.scribe_method_ccm <- function(method, dynamics, regulators, run) {
    steps <- ccm_steps(method, dynamics)
    present <- standard_outcomes(dynamics, regulators, steps)
    # Interleaved, so that each small library spans the whole course.
    stride <- min(20, steps$n %/% smallest_library(method))
    small <- if (method$score == "gain") {
        lapply(seq_len(min(4, stride)), seq, steps$n, stride)
    }
    score <- function(present, targets, run) {
        skill <- cross_mapper(method, dynamics, present, targets, steps)
        libraries <- c(list(seq_len(steps$n)), small)
        runs <- split_run(run, rep(1, length(libraries)))
        weights <- c(1, rep(-1 / length(small), length(small)))
        together <-
            cross_product(
                present, standard_outcomes(dynamics, targets, steps), run
            )
        list(
            score = Reduce(`+`, Map(`*`, weights, Map(skill, libraries, runs))),
            sign = as.integer(sign(together)), delay = NA_integer_
        )
    }
    function(targets, run, allowed = NULL) {
        if (is.null(allowed)) {
            return(score(present, targets, run))
        }
        scores <- list(
            score = allowed * 0, sign = allowed * 0L, delay = NA_integer_
        )
        # A thread takes one target, so that many share a call.
        groups <- index_blocks(length(targets), run$threads)
        runs <- split_run(run, lengths(groups))
        for (index in seq_along(groups)) {
            group <- groups[[index]]
            rows <- rowSums(allowed[, group, drop = FALSE]) > 0
            found <- score(
                present[, rows, drop = FALSE], targets[group], runs[[index]]
            )
            scores$score[rows, group] <- found$score
            scores$sign[rows, group] <- found$sign
        }
        scores
    }
}

#' @rdname method_ccm
#' @export
ccm_convergence <- function(data, regulator, target, sizes = NULL,
                            resamples = 20, method = method_ccm()) {
    if (!inherits(method, "scribe_method_ccm")) {
        refuse_argument(method, "method", "a result of method_ccm()")
    }
    resamples <- check_whole(resamples, 1)
    dynamics <- as_dynamics(data)
    genes <- c(
        choose_gene(regulator, dynamics, "regulator"),
        choose_gene(target, dynamics, "target")
    )
    check_pair_count(genes[1], genes[2])
    steps <- ccm_steps(method, dynamics)
    least <- smallest_library(method)
    sizes <- sizes %||% round(least * (steps$n / least)^(0:9 / 9))
    sizes <- sort(unique(check_whole(sizes, least, steps$n, several = TRUE)))
    present <- standard_outcomes(dynamics, genes, steps)
    skill <- cross_mapper(method, dynamics, present, genes, steps)
    runs <- split_run(new_run(1, "Cross mapping"), rep(1, length(sizes)))
    curves <- do.call(rbind, Map(function(size, run) {
        skills <- replicate(resamples, skill(sample(steps$n, size), run)[3:2])
        run$progress(1)
        data.frame(
            regulator = genes, target = rev(genes), size = size,
            skill = rowMeans(skills), sd = apply(skills, 1, stats::sd)
        )
    }, sizes, runs))
    without_row_names(curves[order(curves$regulator != genes[1]), ])
}
