# The design of the analyses' tests: each gene's departures from its own trend,
# as banded columns, so that sparse data stay sparse. Each band is a short
# stretch of time, and loses its mean. The design also has the degrees of
# `freedom` that are left, and for snapshots each sample's `time`.
#
# The dynamics must come from with_departures().
departure_design <- function(dynamics, run) {
    build <- if (is_tracked(dynamics)) {
        step_departures
    } else if (is_timed(dynamics)) {
        snapshot_departures
    } else {
        untimed_departures
    }
    parts <- build(dynamics)
    check_enough_freedom(length(parts$cells) - max(parts$band, 0))
    samples <- new_samples(
        parts$cells, parts$band, parts$covariates, run,
        part = "within"
    )
    freedom <- samples$n - max(parts$band) - NROW(samples$basis)
    check_enough_freedom(freedom)
    c(
        new_design(samples, samples$n, parts$response),
        list(freedom = freedom, time = parts$time)
    )
}

# A lineage, group or donor needs this many cells to be tested by itself.
fewest_to_test <- 30

# No cell is seen twice, so genes are compared in the same cell. One that is on
# several lineages counts once, among the cells that are on just those.
snapshot_departures <- function(dynamics) {
    paths <- order(name_ranks(names(dynamics$paths)))
    kinship <- numeric(ncol(dynamics))
    time <- rep(NA_real_, ncol(dynamics))
    for (index in rev(paths)) {
        cells <- dynamics$paths[[index]]
        time[cells] <- dynamics$times[[index]]
        kinship[cells] <- max(kinship) + rank(kinship[cells], "keep", "min")
    }
    cells <- which(!is.na(time))
    stretches <- short_stretches(
        kinship[cells], time[cells], is_sampled(dynamics, cells)
    )
    cells <- cells[stretches$at]
    list(
        cells = cells, band = stretches$band, time = rank(time[cells]),
        covariates = curved_covariates(dynamics, cells, stretches$band)
    )
}

# Runs share a clock, so a stretch takes out their common course.
step_departures <- function(dynamics) {
    steps <- transitions(replace(dynamics, "left_out", list(NULL)), 1L)
    times <- unlist(dynamics$times, use.names = FALSE)
    ends <- steps$positions()
    cells <- cbind(steps$cells_before(1L), steps$cells_before(0L))
    stretches <- short_stretches(
        numeric(steps$n), times[ends], is_sampled(dynamics, cells[, 2])
    )
    cells <- cells[stretches$at, , drop = FALSE]
    ends <- ends[stretches$at]
    speed <- usual_step(dynamics) / (times[ends] - times[ends - 1])
    list(
        cells = cells[, 1], band = stretches$band,
        covariates = cbind(
            curved_covariates(dynamics, cells[, 1], stretches$band),
            curved_covariates(dynamics, cells[, 2], stretches$band)
        ),
        response = rate_response("expression", cells, cbind(-speed, speed))
    )
}

# With no time to go by, the other regulators must stand for the trend.
untimed_departures <- function(dynamics) {
    cells <- which(is_sampled(dynamics, seq_len(ncol(dynamics))))
    list(
        cells = cells, band = rep(1L, length(cells)),
        covariates = design_covariates(dynamics, cells),
        response = rate_response(dynamics$kind, cells, matrix(1, length(cells)))
    )
}

# Dynamics that are ready for departure_design().
with_departures <- function(dynamics, run) {
    if (is_tracked(dynamics)) unbroken_runs(dynamics, run) else dynamics
}

# Where the samples that are `used` lie, `at`, and their `band`: a stretch of
# time within a `kinship`. Tied samples stay together, and no stretch spans many
# that are not used.
short_stretches <- function(kinship, time, used) {
    sorted <- order(kinship, time)
    place <- which(used[sorted])
    check_enough_freedom(length(place))
    at <- sorted[place]
    size <- max(8, sqrt(length(at)) / 2.5)
    changes <- function(x) c(TRUE, x[-1] != x[-length(x)])
    is_later <- changes(time[at])
    is_gap <- c(0, diff(place)) > 3 * size * stats::median(diff(place))
    part <- cumsum(changes(kinship[at]) | (is_gap & is_later))
    tie <- cumsum(changes(part) | is_later)
    sizes <- tabulate(part)
    middle <- stats::ave(sequence(sizes) - 0.5, tie) / sizes[part]
    piece <- floor(middle * pmax(1, round(sizes / size))[part])
    list(at = at, band = cumsum(changes(part) | changes(piece)))
}

# A low count's log leans on depth by a curve. That, and the effect of a donor,
# change along time as the gene's mean does, which is allowed for if the cells
# can afford it.
curved_covariates <- function(dynamics, cells, band) {
    covariates <- design_covariates(dynamics, cells)
    if (is.null(covariates)) {
        return(NULL)
    }
    covariates <- standardise(covariates)
    depth <- if (!is.null(dynamics$depth)) covariates[, ncol(covariates)]
    are_few <- ncol(covariates) <= min(length(cells) / 50, 30)
    changing <- if (are_few) covariates else depth
    phase <- pi * (band - 0.5) / max(band)
    standardise(cbind(
        covariates, depth^2, changing * cos(phase), changing * cos(2 * phase)
    ))
}
