# A regulator's programme is the targets whose trends are most like its own.
# Sparse counts may hide each of its links, while cells with more of it than
# their peers are still plainly further on in the programme as a whole. Trends
# alone choose the programme and departures alone test it, so the test is fair.
programme_rules <- list(
    n_genes = 100,
    # Trends are read from this many stages at most, which a sparse gene can
    # fill.
    n_stages = 30,
    # A gene's weight must be this share of the best.
    least_weight = 0.1,
    # The chance that any regulator without a trend is taken to have one.
    false_trends = 0.01,
    # Noise that changes along time can give this many times the usual trend.
    uneven_noise = 1.5
)

# A table of the `row` of a regulator, the `column` of a target, and the
# `weight` of that target's values in the programme, with the share of the
# regulator's variance that is its `trend`. It is empty where there is no time,
# or where a cell's own future is seen.
choose_programmes <- function(design, job, run) {
    none <- data.frame(row = 0L, column = 0L, weight = 0, trend = 0)[0, ]
    if (is_directed(design) || length(design$samples$weights) < 2) {
        return(none)
    }
    stages <- trend_samples(design$samples, job$dynamics, run)
    n_bands <- length(stages$weights)
    trends_of <- function(genes) {
        reader <- gene_reader(job$dynamics, genes, run)
        trend_columns(stages, design$samples, reader, run)
    }
    regulators <- trends_of(job$regulators)
    trend_p_values <- stats::pf(
        ratio(regulators$share, 1 - regulators$share) *
            design$freedom / (n_bands - 1) / programme_rules$uneven_noise,
        n_bands - 1, design$freedom,
        lower.tail = FALSE
    )
    has_trend <- are_clear_trends(trend_p_values)
    found <- by_target_blocks(job, function(block, run) {
        targets <- trends_of(job$targets[block])
        alike <- column_product(regulators, targets, run) / design$n
        list(
            weights = times_columns(alike^3, sqrt(targets$share)),
            units = rbind(targets$within_unit)
        )
    }, run)
    weights <- without_non_pairs(found$weights, job)
    ranks <- name_ranks(job$targets)
    do.call(rbind, c(list(none), lapply(which(has_trend), function(row) {
        sizes <- signif(abs(weights[row, ]), 8) * (c(found$units) > 0)
        least <- programme_rules$least_weight * max(sizes, 0, na.rm = TRUE)
        kept <- which(sizes > least)
        kept <- kept[order(-sizes[kept], ranks[kept])]
        column <- unname(utils::head(kept, programme_rules$n_genes))
        data.frame(
            row = rep(row, length(column)), column,
            weight = unname(weights[row, column]) / found$units[column],
            trend = rep(regulators$share[row], length(column))
        )
    })))
}

are_clear_trends <- function(p_values) {
    p_values < programme_rules$false_trends / length(p_values)
}

# The `samples` of the departures, with their stretches joined into stages.
trend_samples <- function(samples, dynamics, run) {
    n_bands <- length(samples$weights)
    band <- rep(seq_len(n_bands), band_sizes(samples))
    stages <- new_samples(
        samples$cells,
        ceiling(band * min(n_bands, programme_rules$n_stages) / n_bands),
        curved_covariates(dynamics, samples$cells, band), run,
        part = "between"
    )
    # A trend that covariates could explain in full is none.
    if (!is.null(stages$basis)) {
        stages$between <- times_columns(stages$between, 1 / stages$shares)
    }
    stages
}

# Columns of the genes' means in each stage, with the `share` of a gene's
# variance that those hold, and the spread of its departures, `within_unit`.
trend_columns <- function(stages, samples, reader, run) {
    trends <- present_columns(stages, reader, 1, run)
    trends$within_unit <- present_columns(samples, reader, 1, run)$unit
    trends$share <- ratio(trends$unit^2, trends$unit^2 + trends$within_unit^2)
    trends
}

# For each regulator, the one-sided p-value that its departures go with its
# programme's. It is 1 for a regulator that has none. Depth that is not known
# exactly leaves its `excess` here as in the links.
test_programmes <- function(programmes, design, job, excess, run) {
    excess <- if (is.null(job$dynamics$depth)) excess else 1
    p_values <- rep(1, length(job$regulators))
    rows <- unique(programmes$row)
    samples <- design$samples
    band <- rep(seq_along(samples$weights), band_sizes(samples))
    # Many genes together show even the trend that is left within a stretch.
    lines <- if (length(rows) > 0) local_lines(band, design$time)
    for (block in index_blocks(length(rows), 2^21 / ncol(job$dynamics))) {
        terms <- programmes[programmes$row %in% rows[block], ]
        sums <- weighted_genes(
            job$dynamics$expression, job$targets[terms$column], terms$weight,
            match(terms$row, rows[block]), run
        )
        sums <- lines$remove(sums[samples$cells, , drop = FALSE])
        if (!is.null(samples$basis)) {
            sums <- project_out(sums, t(samples$basis))
        }
        reader <- gene_reader(job$dynamics, job$regulators[rows[block]], run)
        own <- column_values(present_columns(samples, reader, 1, run), samples)
        variances <- pmax(colSums(own^2 * sums^2), colSums(sums^2)) *
            excess * design$n / design$freedom
        p_values[rows[block]] <- stats::pt(
            ratio(colSums(own * sums), sqrt(variances)), design$freedom,
            lower.tail = FALSE
        )
    }
    p_values
}
