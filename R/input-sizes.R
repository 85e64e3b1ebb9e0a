# Cells differ in depth, but a cell's total also holds noise and biology, and
# dividing by those would correlate genes that are not connected. Depth is the
# part of the total that separate groups of genes agree on.
#
# If a share R of the total's variance is depth, dividing by the total to the
# power 1 - sqrt(1 - R) leaves unconnected genes uncorrelated. That power is 0
# at equal depth, and near 1 in a transcriptome.
size_rules <- list(
    n_groups = 8,
    # Counts above about this add little precision, so no gene rules the total.
    ample_count = 5,
    # In a few genes, depth cannot be told from regulation. Trust in it grows
    # from none to full over this many.
    few_genes = c(4, 10),
    # A small panel may well rise as one over time. Of this many genes, such a
    # rise is as likely to be depth.
    many_genes = 50,
    # Dividing by a lower power would only part counts that are equal.
    least_power = 0.05,
    # From this R and this many genes on, the total holds so little of any one
    # gene that regressions can allow for it.
    exact_share = 0.95, exact_genes = 80
)

# The `sizes` to divide cells by, whether they are exact, and a `note`.
estimate_sizes <- function(counts, stage) {
    means <- gene_totals(counts) / nrow(counts)
    n_genes <- sum(means > 0)
    trust <- min((n_genes - size_rules$few_genes[1]) /
        diff(size_rules$few_genes), 1)
    if (trust <= 0 || nrow(counts) < 2) {
        return(list(
            sizes = 1, is_exact = FALSE,
            note = "Raw values were logged (too few genes to estimate depth)"
        ))
    }
    totals <- group_totals(counts, means)
    course <- stage_means(totals, stage)[stage, , drop = FALSE]
    # A share that is within chance of none counts as none.
    within <- agreed_share((totals - course) * ratio(1, course[, 1]))
    within <- within * (within > min(4 / sqrt(nrow(counts)), 0.5))
    doubt <- (1 - within) / (1 + (n_genes / size_rules$many_genes)^2)
    between <- agreed_share(course) * (1 - doubt)
    powers <- trust * (1 - sqrt(1 - c(within, between)))
    chance <- max(stage) / nrow(counts) * stats::var(totals[, 1] - course[, 1])
    powers <- powers * (powers > size_rules$least_power)
    # Stages that differ only by chance differ in depth as their cells do. To
    # leave that in would give every gene the same false trend.
    if (stats::var(course[, 1]) <= 3 * chance) {
        powers[2] <- powers[1]
    }
    sizes <- (totals[, 1] / course[, 1])^powers[1] * course[, 1]^powers[2]
    is_seen <- totals[, 1] > 0
    sizes <- ifelse(is_seen, sizes / stats::median(sizes[is_seen]), 1)
    list(
        # Rounded, so that the order of genes cannot part equal cells.
        sizes = signif(sizes, 8),
        is_exact = within > size_rules$exact_share,
        note = if (all(powers == 0)) {
            "Raw values were logged (cells do not differ in depth)"
        } else {
            "Raw values were size-normalised and logged"
        }
    )
}

# Each cell's total of all genes, then of each group, as multiples of the mean.
# Genes are dealt back and forth by level, so that the groups are alike.
group_totals <- function(counts, means) {
    n_groups <- min(size_rules$n_groups, sum(means > 0))
    by_level <- order(-signif(means, 10), name_ranks(colnames(counts)))
    deal <- c(seq_len(n_groups), rev(seq_len(n_groups)))
    group <- rep_len(deal, length(means))[order(by_level)]
    weights <- cbind(TRUE, outer(group, seq_len(n_groups), "==")) /
        (1 + means / size_rules$ample_count)
    totals <- unname(as.matrix(counts %*% weights))
    times_columns(totals, 1 / colMeans(totals))
}

# The share of the first column's variance that a typical pair of the others has
# in common.
agreed_share <- function(totals) {
    covariance <- stats::cov(totals)
    among <- covariance[-1, -1]
    share <- ratio(stats::median(among[upper.tri(among)]), covariance[1, 1])
    if (covariance[1, 1] < 1e-20) 0 else min(max(share, 0), 1)
}
