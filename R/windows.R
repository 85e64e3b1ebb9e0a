# Neighbours in pseudotime differ by noise, so the past and future of a cell are
# means over windows that are a share of its lineage.
lag_window <- c(0.01, 0.12)
trend_window <- 0.03

# For the lineages' cells laid end to end: `cells`, and the `past`, `around` and
# `future` window of each, as rows of (row, first, last). A cell at the end of a
# lineage lacks one. Tied cells share their windows, and enter one together.
pseudotime_windows <- function(dynamics) {
    kept <- lapply(dynamics$paths, is_sampled, dynamics = dynamics)
    times <- Filter(length, Map(`[`, dynamics$times, kept))
    offsets <- cumsum(lengths(times)) - lengths(times)
    lineages <- Map(function(times, offset) {
        lapply(lineage_windows(times), `+`, offset)
    }, times, offsets)
    cells <- unlist(dynamics$paths, use.names = FALSE)[unlist(kept)]
    c(list(cells = cells), do.call(Map, c(rbind, unname(lineages))))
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

# A zero is a dropout where the gene's detected values nearby stand well clear
# of its detection limit, and then takes their mean. Among low counts, where
# zeros are real, it stays.
fill_dropouts <- function(values, around) {
    ranges <- apply(values, 2, range)
    genes <- which(ranges[1, ] == 0 & ranges[2, ] > 0)
    units <- ranges[2, genes]
    seen <- times_columns(values[, genes, drop = FALSE], 1 / units)
    is_seen <- (seen > 0) + 0
    share_seen <- window_means(is_seen, around)
    level <- ratio(window_means(seen, around), share_seen)
    variance <- ratio(window_means(seen^2, around), share_seen) - level^2
    spread <- sqrt(pmax(colSums(variance * is_seen) / colSums(is_seen), 1e-8))
    limit <- 2 * apply(seen + (1 - is_seen), 2, min)
    clearance <- times_columns(
        level - rep(limit, each = nrow(seen)), 1 / spread
    )
    belief <- pmin(pmax(clearance - 1, 0), 1) * (1 - is_seen)
    values[, genes] <- times_columns(seen + belief * level, units)
    values
}
