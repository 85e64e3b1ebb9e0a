# Which way cells are going, so that a change can be called forward or back.
#
# A flow has the `cells` of a lineage, and for each the `row` of `rates` that it
# moves by: a matrix with a column for some targets. The push of a change is its
# product with that row times `weights`, which is the time that an average cell
# would take to move as far that way. There is no flow where nothing moves.
cell_flows <- function(job, run) {
    dynamics <- job$dynamics
    spreads <- describe_genes(dynamics, job$targets, run)["sd", ]
    flows <- if (is_timed(dynamics)) {
        lineage_flows(job, spreads, run)
    } else {
        velocity_flows(job, run)
    }
    flows <- lapply(flows, function(flow) {
        scale <- ratio(1, spreads[match(colnames(flow$rates), job$targets)])
        squares <- gene_totals(flow$rates^2) / nrow(flow$rates)
        flow$weights <- ratio(unname(scale)^2, sum(squares * scale^2))
        flow
    })
    Filter(function(flow) any(flow$weights > 0), flows)
}

# Time runs from 0 to 1 through a lineage's cells. Runs share one lineage.
lineage_flows <- function(job, spreads, run) {
    dynamics <- job$dynamics
    staged <- staged_cells(dynamics)
    samples <- new_samples(
        staged$cells, staged$stage, design_covariates(dynamics, staged$cells),
        run,
        part = "between"
    )
    means <- by_target_blocks(job, function(block, run) {
        reader <- gene_reader(dynamics, job$targets[block], run)
        columns <- present_columns(samples, reader, 1, run)
        list(times_columns(columns$bands$levels, columns$scale * columns$unit))
    }, run)[[1]]
    colnames(means) <- job$targets
    stages <- split(seq_along(staged$lineage), staged$lineage)
    if (is_tracked(dynamics)) {
        names(stages) <- "all"
    } else {
        # Stages follow the lineages' names, and results their given order.
        paths <- sampled_paths(dynamics)
        names <- names(Filter(function(path) length(path$cells), paths))
        stages <- stats::setNames(stages[name_ranks(names)], names)
    }
    lapply(stages, function(stages) {
        is_on <- staged$stage %in% stages
        sizes <- band_sizes(samples)[stages]
        course <- means[stages, , drop = FALSE]
        list(
            cells = staged$cells[is_on],
            row = match(staged$stage[is_on], stages),
            rates = times_columns(
                local_slopes(sizes) %*% course,
                are_moving(course, sizes, spreads)
            )
        )
    })
}

# Which genes' stages x genes `means` differ by more than chance. A direction
# made of chance alone would turn any change into a great push.
are_moving <- function(means, sizes, spreads) {
    departures <- sweep(means, 2, colSums(means * sizes) / sum(sizes))
    squares <- colSums(times_columns(departures, ratio(1, spreads))^2 * sizes)
    p_values <- stats::pchisq(squares, length(sizes) - 1, lower.tail = FALSE)
    stats::p.adjust(p_values, "BH") < 0.01
}

# The matrix that turns the means of stages of these `sizes` into their slopes,
# each from a line through the stages around it.
local_slopes <- function(sizes) {
    time <- (cumsum(sizes) - sizes / 2) / sum(sizes)
    width <- max(0.15, diff(time))
    weights <- stats::dnorm(outer(time, time, "-") / width) * sizes
    offsets <- outer(time, colSums(weights * time) / colSums(weights), "-")
    t(times_columns(weights * offsets, ratio(1, colSums(weights * offsets^2))))
}

velocity_flows <- function(job, run) {
    moving <- tryCatch(
        rate_dynamics(job$dynamics, job$targets, run$threads),
        scribe_error_values = function(error) NULL
    )
    genes <- intersect(job$targets, colnames(moving$velocity))
    cells <- seq_len(ncol(job$dynamics))
    if (length(genes) > 0) {
        rates <- moving$velocity[, genes, drop = FALSE]
        list(all = list(cells = cells, row = cells, rates = rates))
    }
}

# The push on each cell of a flow. `shifts` is all cells x held regulators, and
# `effects` those x targets.
cell_pushes <- function(flow, shifts, effects) {
    effects <- effects[, colnames(flow$rates), drop = FALSE]
    per_shift <- as.matrix(flow$rates %*% (t(effects) * flow$weights))
    rowSums(
        shifts[flow$cells, , drop = FALSE] *
            per_shift[flow$row, , drop = FALSE]
    )
}

# Regulators x targets of a flow: the mean push that an effect of 1 would give,
# were each of the `regulators` set to its level.
mean_pulls <- function(flow, dynamics, regulators, levels) {
    members <- Matrix::sparseMatrix(
        flow$row, flow$cells,
        x = 1 / length(flow$cells), dims = c(nrow(flow$rates), ncol(dynamics))
    )
    present <- members %*% dynamics$expression[, regulators, drop = FALSE]
    mean_rates <- as.vector(Matrix::rowSums(members) %*% flow$rates)
    pulls <- outer(levels, mean_rates) -
        as.matrix(Matrix::crossprod(present, flow$rates))
    times_columns(pulls, flow$weights)
}
