#' Which edges differ between conditions, lineages or windows
#'
#' Two networks inferred from two sets of cells always look different, even if
#' the cells were split at random. `compare_networks()` tests each edge, and
#' each regulator, for a real difference.
#'
#' @section The test:
#' Within each group, trends, depth and covariates are taken out as for
#' [rank_genes()]. An edge's strength there is the correlation of the regulator
#' with the target: in the same cell for pseudotime, and otherwise with the
#' target's change, given its own level.
#'
#' Shallower cells, or a gene that is expressed less, weaken a correlation with
#' no change in wiring. So an edge differs only if no such scaling explains it:
#' not as a correlation, not as a slope, and not after allowing for how many
#' counts each gene has. It must change by a fifth beyond those. It must also
#' differ given all other regulators, so that one rewired edge does not bring
#' its neighbours along. If even the median pair differs, all are scaled down.
#'
#' Simes's rule joins a regulator's edges into one p-value. Q-values are
#' Benjamini and Hochberg's, over all groups.
#'
#' @section Donors:
#' Cells of one donor are not replicates of a condition. With `donors`, each
#' gives its own correlation, and a difference must stand out from their
#' scatter. As in limma, what a few donors tell of that scatter is steadied by
#' all the other edges. If every donor is in both groups, the test is paired.
#' Donors with under 30 cells in a group are pooled, as are any beyond 12.
#'
#' With one donor in each group, or none named, a difference may be one of
#' donors or batches. Printing says what the replicates were.
#'
#' @section What cannot be concluded:
#' * A gene that is switched on or off is a difference in expression, and is not
#'   reported. Its edges cannot be measured where it is off.
#' * A target that is saturated in one group responds less there. That is a real
#'   difference in coupling, but not in binding.
#' * In pseudotime, an edge and its reverse differ alike.
#' * Differences need several hundred cells in each group, and with donors at
#'   least three in each. Finding none does not show that nothing differs.
#'
#' @inheritParams infer_network
#' @param groups One of:
#'   * a label for each cell, or the name of a column of `data` (of dynamics, a
#'     covariate). Names are matched to the cells', and `NA` leaves a cell out;
#'   * `"lineage"`, which compares the cells that are on only one lineage;
#'   * a result of [infer_windows()], whose genes are then the default.
#'
#'   Of two groups the second is compared with the first, in the order of a
#'   factor's levels or else of the alphabet. Of more, each is compared with the
#'   rest, as is a window with the rest of its lineage.
#' @param donors A label for each cell or a column's name, or `FALSE` for none.
#'   `NULL` takes a covariate called donor, patient, individual, subject, mouse,
#'   animal, embryo, sample, replicate or run, if there is one.
#' @return A data frame with a row for each `regulator`, `target` and `group`,
#'   most significant first. It has the edge's `correlation` in that group, that
#'   in the `reference` group, their `difference`, and its `p_value` and
#'   `q_value`. Its `summary()` has a row for each `regulator` and `group`, with
#'   their own `p_value` and `q_value`, and the number of `edges` at q < 0.05.
#' @seealso [plot_differences()]
#' @examples
#' set.seed(1)
#' edges <- data.frame(regulator = "A", target = c("B", "C", "D"), sign = 1)
#' before <- simulate_dynamics(model_hill(edges), "pseudotime")$dynamics
#' edges$sign[1] <- -1
#' after <- simulate_dynamics(model_hill(edges), "pseudotime")$dynamics
#' both <- as_dynamics(
#'     cbind(as.matrix(before), as.matrix(after)),
#'     pseudotime = rep(1, 4000), transform = "none"
#' )
#' condition <- rep(c("control", "treated"), each = 2000)
#' compare_networks(both, condition, regulators = "A")
#' @export
compare_networks <- function(data, groups, regulators = NULL, targets = NULL,
                             donors = NULL,
                             threads = getOption("scribe.threads", 2)) {
    run <- new_run(threads, "Comparing networks")
    genes <- if (is_windows(groups)) network_dimnames(first_network(groups))
    job <- network_job(
        data, regulators %||% genes[[1]], targets %||% genes[[2]]
    )
    dynamics <- job$dynamics
    donors <- choose_donors(donors, dynamics, data)
    job$dynamics <-
        with_one_count(with_departures(dynamics, without_progress(run)))
    contrasts <- if (is_windows(groups)) {
        seen <- lapply(groups$network, function(network) {
            own_dynamics(check_network(network, "groups"), dynamics, threads)
        })
        window_contrasts(job$dynamics, seen, window_labels(groups))
    } else if (names_lineages(groups, dynamics)) {
        group_contrasts(job$dynamics, lineage_labels(dynamics))
    } else {
        labels <- cell_labels(groups, "groups", dynamics, data)
        group_contrasts(job$dynamics, labels)
    }
    compare_contrasts(contrasts, job, donors, run)
}

difference_columns <- c(
    "regulator", "target", "group", "reference", "correlation", "q_value"
)

first_network <- function(windows) {
    check_network(c(windows$network, list(NULL))[[1]], "groups")
}

names_lineages <- function(groups, dynamics) {
    rlang::is_string(groups, c("lineage", "lineages")) &&
        !groups %in% names(dynamics$covariates$table)
}

# As a list of one named factor, or of none.
choose_donors <- function(donors, dynamics, data) {
    if (is.null(donors)) {
        return(own_donors(dynamics))
    }
    if (!isFALSE(donors)) {
        name <- if (rlang::is_string(donors)) donors else "donors"
        labels <- cell_labels(donors, "donors", dynamics, data)
        stats::setNames(list(labels), name)
    }
}

compare_contrasts <- function(contrasts, job, donors, run) {
    genes <- job[c("regulators", "targets")]
    n_rows <- length(contrasts) * count_pairs(genes)
    advice <- "Compare fewer {.arg regulators} or {.arg targets}."
    check_pair_limit(n_rows, advice)
    check_memory(150 * n_rows, advice)
    tests <- Map(
        test_contrast, contrasts, list(job), list(donors[1][[1]]),
        split_run(run, rep(1, length(contrasts)))
    )
    sides <- vapply(contrasts, `[[`, character(2), "labels")
    labels <- sides[2, ]
    edges <- difference_table(tests, labels, job)
    by_regulator <- rewired_regulators(tests, labels, edges, job)
    new_table(
        edges,
        c(
            comparison_notes(contrasts, tests, edges, by_regulator, donors),
            data_caveats(job$dynamics)
        ),
        "scribe_differences", regulators = by_regulator, against = sides[1]
    )
}

difference_table <- function(tests, labels, job) {
    pairs <- network_entries(list(
        score = without_non_pairs(array(0, dim(tests[[1]]$p_value)), job)
    ))
    gather <- function(part) {
        unlist(lapply(unname(tests), function(test) test[[part]][pairs$at]))
    }
    row <- rep(pairs$row, length(tests))
    column <- rep(pairs$column, length(tests))
    edges <- list(
        regulator = job$regulators[row], target = job$targets[column],
        group = rep(labels, each = nrow(pairs)),
        reference = gather("reference"), correlation = gather("correlation")
    )
    edges$difference <- edges$correlation - edges$reference
    edges$p_value <- gather("p_value")
    edges$q_value <- stats::p.adjust(edges$p_value, "BH")
    in_order <- order(
        edges$p_value, -abs(edges$difference), name_ranks(job$regulators)[row],
        name_ranks(job$targets)[column]
    )
    list2DF(lapply(edges, `[`, in_order))
}

rewired_regulators <- function(tests, labels, edges, job) {
    changed <- edges[edges$q_value < 0.05, ]
    table <- data.frame(
        regulator = job$regulators,
        group = rep(labels, each = length(job$regulators)),
        edges = c(table(
            factor(changed$regulator, job$regulators),
            factor(changed$group, labels)
        )),
        p_value = unlist(lapply(unname(tests), function(test) {
            simes_rows(test$p_value)
        }))
    )
    table$q_value <- stats::p.adjust(table$p_value, "BH")
    in_order <- order(table$p_value, name_ranks(table$regulator))
    without_row_names(table[in_order, ])
}

comparison_notes <- function(contrasts, tests, edges, by_regulator, donors) {
    labels <- contrasts[[1]]$labels
    rewired <- unique(by_regulator$regulator[by_regulator$q_value < 0.05])
    counts <- vapply(tests, function(test) {
        tabulate(test$replicates$side)
    }, integer(2))
    c(
        if (length(contrasts) == 1) {
            paste0(labels[2], " against ", labels[1], ".")
        } else {
            paste("Each of", length(contrasts), "groups against the rest.")
        },
        paste0(
            "At q < 0.05: ", count_of(sum(edges$q_value < 0.05), "edge"),
            " and ", count_of(length(rewired), "regulator"),
            if (length(rewired) > 0) paste0(" (", first_few(rewired), ")"),
            "; summary() lists the regulators."
        ),
        if (any(counts > 1)) {
            paste0(
                "Replicates are by ", names(donors), ": ",
                paste(unique(range(counts)), collapse = " to "), " in a group.",
                if (min(counts) < 3) " So few can show almost nothing."
            )
        },
        if (any(colSums(counts) == 2)) {
            "Where a group has no replicates but its cells, a difference may be
            one of donors or batches."
        }
    )
}

#' @export
summary.scribe_differences <- function(object, ...) {
    if (is_whole_table(object)) attr(object, "regulators") else NextMethod()
}
