# Neighbours in pseudotime differ by noise, so the past and future of a cell are
# means over windows that are a share of its lineage.
lag_window <- c(0.01, 0.12)
trend_window <- 0.03

# Up to this many samples, each is a band of its own, unless tied with others.
most_plain_samples <- 4000
# Past that, a lineage is cut into this many, each far narrower than a window.
bands_per_lineage <- 500

# For the lineages' cells laid end to end: `cells`, the `bounds` of their bands,
# and the `past`, `around` and `future` window of each band, as rows of (row,
# first, last) in bands. A band at the end of a lineage lacks one.
pseudotime_windows <- function(dynamics) {
    kept <- lapply(dynamics$paths, is_sampled, dynamics = dynamics)
    times <- Filter(length, Map(`[`, dynamics$times, kept))
    if (sum(lengths(times)) > most_plain_samples) {
        times <- lapply(times, function(times) {
            floor((match(times, times) - 1) * bands_per_lineage / length(times))
        })
    }
    offsets <- cumsum(lengths(times)) - lengths(times)
    lineages <- Map(function(times, offset) {
        lapply(lineage_windows(times), `+`, offset)
    }, times, offsets)
    is_first <- !unlist(lapply(times, duplicated), use.names = FALSE)
    band <- cumsum(is_first)
    windows <- do.call(Map, c(rbind, unname(lineages)))
    windows <- lapply(windows, function(window) {
        window <- window[is_first[window[, "row"]], , drop = FALSE]
        array(band[c(window)], dim(window), dimnames(window))
    })
    c(windows, list(
        cells = unlist(dynamics$paths, use.names = FALSE)[unlist(kept)],
        bounds = c(which(is_first) - 1L, length(band))
    ))
}

lineage_windows <- function(times) {
    n <- length(times)
    first_tie <- findInterval(times, times, left.open = TRUE) + 1L
    last_tie <- findInterval(times, times)
    window <- function(from, to) tied_window(times, from, to)
    near <- floor(lag_window[1] * n) + 1
    far <- ceiling(lag_window[2] * n)
    middle <- (first_tie + last_tie) / 2
    radius <- max(2, ceiling(trend_window * n))
    list(
        past = window(first_tie - far, first_tie - near),
        around = window(ceiling(middle - radius), floor(middle + radius)),
        future = window(last_tie + near, last_tie + far)
    )
}

# Positions from..to of each cell, cut to the lineage and widened to whole ties.
tied_window <- function(times, from, to) {
    n <- length(times)
    row <- which(from <= n & to >= 1)
    start <- times[pmax(from[row], 1)]
    cbind(
        row = row, first = findInterval(start, times, left.open = TRUE) + 1L,
        last = findInterval(times[pmin(to[row], n)], times)
    )
}

window_means <- function(values, windows) {
    .Call(C_window_means, values, windows[, "first"], windows[, "last"])
}
