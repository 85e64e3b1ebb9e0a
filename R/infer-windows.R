#' Networks that change along time
#'
#' `infer_windows()` infers a network for each lineage and each window of time.
#' `temporal_rdi()` follows the RDI of chosen edges through those windows.
#'
#' The networks of two windows always look different, if only because their
#' cells are. So each window is also tested against the rest of its lineage, as
#' by [compare_networks()], and `changed` counts the edges that really differ.
#' Its network lists them as `changes`, and [plot_network()] marks them.
#'
#' Windows are evenly spaced among a lineage's cells, and keep tied cells
#' together. A window holds the outcomes; their lags may reach back before it.
#' Default delays are fitted to the first window and kept, so that scores can be
#' compared. A window with too few cells for the method is left out with a
#' message. [test_edges()] tests a window's network on that window's cells.
#' For live imaging with a lineage tree, see [as_dynamics()].
#'
#' @inheritParams infer_network
#' @param width A number up to 1: the share of a lineage's cells in a window.
#' @param windows A whole number: the most windows for each lineage.
#' @param pool `TRUE` or `FALSE`: whether lineages or runs share their windows.
#'   `NULL` pools tracked runs, which are replicates, and nothing else.
#' @param test `TRUE` or `FALSE`: whether to count the edges that differ.
#' @param regulator,target Character vectors of gene names, paired in order. One
#'   may be a single gene.
#' @param ... Passed to `infer_windows()`.
#' @return `infer_windows()` gives a data frame with a row for each window:
#'   `lineage`, its `start`, `end` and median `time`, the number of `cells`, a
#'   list column `network`, and the number of edges `changed` at q < 0.05, which
#'   is `NA` with too few cells to tell. `temporal_rdi()` gives a row for each
#'   window and edge, with the edge's `regulator`, `target`, `score`, `sign` and
#'   `delay`.
#' @examples
#' dynamics <- simulate_neurogenesis()$dynamics
#' windows <- infer_windows(dynamics, windows = 3)
#' windows
#' windows$network[[1]]
#' temporal_rdi(dynamics, "Mash1", c("Brn2", "Hes5"), method_rdi(delays = 1))
#' @export
infer_windows <- function(data, regulators = NULL, targets = NULL,
                          method = method_consensus(), width = 0.3,
                          windows = 8, pool = NULL,
                          threads = getOption("scribe.threads", 2),
                          test = TRUE) {
    check_method(method)
    check_flag(test)
    run <- new_run(threads, "Scoring windows")
    job <- network_job(data, regulators, targets)
    whole <- job$dynamics
    check_timed(whole, "A window")
    slices <- window_slices(
        job$dynamics, check_number(width, 1e-6, 1),
        check_whole(windows, 1, 1e4),
        check_flag(pool %||% (job$dynamics$kind == "time"), "pool")
    )
    runs <- split_run(run, rep(1, length(slices)))
    rows <- list()
    for (index in seq_along(slices)) {
        slice <- slices[[index]]
        job$dynamics <- slice$dynamics
        network <- tryCatch(
            fit_network(method, job, runs[[index]]),
            scribe_error_too_few = identity
        )
        if (inherits(network, "scribe_network")) {
            method <- method_of(network)
            network$data$window <- slice$window
            rows <- c(
                rows, list(cbind(slice$about, network = I(list(network))))
            )
        }
    }
    if (length(rows) == 0) {
        refuse(
            "too_few", "No window has enough cells for this method.",
            i = "Raise {.arg width}. In the last: {conditionMessage(network)}"
        )
    }
    if (length(rows) < length(slices)) {
        cli::cli_inform(
            "Left out {length(slices) - length(rows)} window{?s} with too few
            cells."
        )
    }
    found <- do.call(rbind, rows)
    if (test) with_changes(found, whole, threads) else found
}

# A test that cannot be made must not cost the networks.
with_changes <- function(windows, data, threads) {
    labels <- window_labels(windows)
    untested <- function(error) {
        cli::cli_inform("The windows were not compared. {error$message}")
        NULL
    }
    differences <- tryCatch(
        compare_networks(data, windows, threads = threads),
        scribe_error_too_few = untested, scribe_error_too_large = untested
    )
    windows$changed <- NA_integer_
    changes <- differences[differences$q_value < 0.05, ]
    for (row in which(labels %in% attr(differences, "regulators")$group)) {
        is_own <- changes$group == labels[row]
        windows$network[[row]]$changes <- changes[is_own, ]
        windows$changed[row] <- sum(is_own)
    }
    windows
}

# For each window, what it is `about`, `dynamics` that see only its cells, and
# the `window` by which own_dynamics() finds those again.
window_slices <- function(dynamics, width, n_windows, pool) {
    parts <- lineage_parts(dynamics, !pool)
    unlist(recursive = FALSE, Map(function(dynamics, lineage) {
        times <- sort(unlist(dynamics$times, use.names = FALSE))
        size <- ceiling(width * length(times))
        first <- round(seq(1, length(times) - size + 1, length.out = n_windows))
        spans <- unique(cbind(
            match(times[first], times),
            findInterval(times[first + size - 1], times)
        ))
        Map(function(first, last) {
            window <- list(
                pool = pool, span = c(first, last), of_cells = ncol(dynamics)
            )
            dynamics <- in_window(dynamics, window$span)
            about <- data.frame(
                lineage, start = times[first], end = times[last],
                time = stats::median(times[first:last]),
                cells = n_sampled(dynamics)
            )
            list(about = about, dynamics = dynamics, window = window)
        }, spans[, 1], spans[, 2])
    }, unname(parts), names(parts) %||% "all"))
}

# `span` has the ranks of the window's first and last time.
in_window <- function(dynamics, span) {
    cells <- unlist(dynamics$paths, use.names = FALSE)
    in_order <- cells[order(unlist(dynamics$times, use.names = FALSE))]
    only_cells(dynamics, in_order[span[1]:span[2]])
}

#' @rdname infer_windows
#' @export
temporal_rdi <- function(data, regulator, target, method = method_rdi(), ...) {
    pairs <- gene_pairs(regulator, target)
    data <- as_dynamics(data)
    pairs <- spelt_pairs(pairs, data)
    windows <- infer_windows(
        data, unique(pairs[, 1]), unique(pairs[, 2]), method, ...,
        test = FALSE
    )
    do.call(rbind, lapply(seq_len(nrow(windows)), function(row) {
        network <- windows$network[[row]]
        data.frame(
            windows[row, names(windows) != "network"], pairs,
            lapply(network[c("score", "sign", "delay")], `[`, pairs),
            row.names = NULL
        )
    }))
}
