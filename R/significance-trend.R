# What test_edges() takes out of every gene before it looks for coupling.

# The samples to test, and what their trend is. `remove` takes the trend out of
# a samples x genes matrix, at the cost of `rank` degrees of freedom.
# `dependence` gives the stretch of time of each sample, if there is time.
trend_model <- function(dynamics, regulators, reach, run) {
    steps <- transitions(dynamics, reach)
    # A cell on two lineages is still one observation.
    is_first <- !duplicated(steps$cells_before(0L))
    if (dynamics$kind == "velocity") {
        stretches <- local_lines(rep(1L, steps$n), numeric(steps$n))
        shared <- leading_components(dynamics, regulators, run)
        dependence <- list(stretches = integer(), inflation = 1)
    } else {
        at <- steps$positions()[is_first]
        path <- rep(seq_along(dynamics$paths), lengths(dynamics$paths))[at]
        time <- unlist(dynamics$times, use.names = FALSE)[at]
        labels <- stretch_labels(path, time)
        stretches <- local_lines(labels, stats::ave(time, path, FUN = rank))
        n_runs <- if (is_tracked(dynamics)) length(unique(path)) else 1
        shared <- if (n_runs > 1) common_course(time)
        # Their common course takes about one run's worth of slow variation.
        dependence <- list(
            stretches = match(labels, unique(labels)),
            inflation = n_runs / max(1, n_runs - 1)
        )
    }
    none <- matrix(0, sum(is_first), 0)
    shared <- orthonormal_basis(stretches$remove(cbind(none, shared)))
    list(
        cells_before = function(delay) steps$cells_before(delay)[is_first],
        rank = stretches$rank + ncol(shared),
        remove = function(values) project_out(stretches$remove(values), shared),
        dependence = dependence
    )
}

# Cuts each path into stretches. A capture time is a stretch of its own, and
# stretches too short to have a trend are pooled as label 0.
stretch_labels <- function(path, time) {
    shortest <- 5
    changes <- function(x) c(TRUE, x[-1] != x[-length(x)])
    tie <- cumsum(changes(path) | changes(time))
    capture <- ifelse(tabulate(tie)[tie] >= shortest, tie, 0)
    part <- cumsum(changes(path) | changes(capture))
    size <- tabulate(part)[part]
    wanted <- max(12, sqrt(length(time)))
    n_pieces <- ifelse(capture > 0, 1, pmax(1, round(size / wanted)))
    piece <- ceiling(sequence(tabulate(part)) * n_pieces / size)
    ifelse(size < shortest, 0L, cumsum(changes(part) | changes(piece)))
}

# Removes a straight line in `position` within each stretch.
local_lines <- function(labels, position) {
    group <- match(labels, unique(labels))
    totals <- function(values) rowsum(values, group, reorder = FALSE)
    centre <- function(values) {
        values - (totals(values) / tabulate(group))[group, , drop = FALSE]
    }
    position <- c(centre(cbind(position * (labels != 0))))
    squares <- c(totals(position^2))
    list(
        rank = max(group) + sum(squares > 0),
        remove = function(values) {
            slopes <- totals(values * position) * ratio(1, squares)
            centre(values) - position * slopes[group, , drop = FALSE]
        }
    )
}

# Smooth functions of time, as many as there are time points if data allow.
common_course <- function(time) {
    step <- match(time, sort(unique(time)))
    n_waves <- min(max(step) - 1, 1.5 * sqrt(length(time)), length(time) / 4)
    cos(outer((step - 0.5) / max(step), pi * seq_len(n_waves)))
}

# Curves in the principal components that stand above noise, which ends at the
# Marchenko-Pastur edge. They are few, so that each regulator keeps a part of
# its own.
leading_components <- function(dynamics, regulators, run) {
    values <- standard_genes(dynamics, regulators)
    n <- nrow(values)
    is_wide <- ncol(values) > n
    tall <- if (is_wide) t(values) else values
    axes <- eigen(cross_product(tall, tall, run) / n, symmetric = TRUE)
    n_strong <- sum(axes$values > (1 + sqrt(ncol(values) / n))^2)
    kept <- seq_len(min(n_strong, ncol(values) %/% 4, n %/% 50, 10))
    scores <- axes$vectors[, kept, drop = FALSE]
    additive_basis(if (is_wide) scores else values %*% scores, 5L, run)
}
