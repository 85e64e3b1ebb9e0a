# Whether each regulator's departures from its trend go with each target's. The
# analyses' test is made of products, so it costs what inference does.

# The squares of some one-basis columns, which are banded as they are.
squared_bands <- function(columns) {
    bands <- columns$bands
    column <- rep(seq_len(ncol(bands$levels)), diff(bands$starts))
    band <- findInterval(bands$rows, bands$bounds)
    levels <- bands$levels[band + (column - 1) * nrow(bands$levels)]
    bands$deviations <- bands$deviations * (bands$deviations + 2 * levels)
    bands$levels <- bands$levels^2
    sums <- band_sums(bands)
    list(bands = bands, sums = sums, totals = colSums(sums))
}

# How many times its usual variance the product of two columns has, if they are
# large in the same few samples. This is White's estimate, and it stops two rare
# genes from being linked by the two cells that they share.
unevenness <- function(a, b, run) {
    together <- band_product(a$bands, b$bands, run, a$sums)
    n <- max(a$bands$bounds)
    pmax(times_columns(together * ratio(n, a$totals), ratio(1, b$totals)), 1)
}

# Regulators x targets matrices of `p_value` and `sign`, from a job's
# departure_design(). A gene's pair with itself has NA. All were scaled down by
# `excess`.
test_links <- function(design, job, run) {
    runs <- split_run(run, c(length(job$regulators), length(job$targets)))
    tester <- if (is_directed(design)) future_tester else same_cell_tester
    tester <- tester(design, job, runs[[1]])
    links <- by_target_blocks(job, function(block, run) {
        tester$test(gene_reader(job$dynamics, job$targets[block], run), run)
    }, runs[[2]], 3 * tester$n_bases)
    squares <- without_non_pairs(links$squares, job)
    excess <- min(usual_excess(squares, tester$n_bases), tester$most_excess)
    if (is_directed(design) && !is_timed(job$dynamics)) {
        # No trend was taken out, and a regulator's goes with most targets.
        excess <- pmax(excess, apply(squares, 1, usual_excess, tester$n_bases))
    }
    p_value <- stats::pf(
        squares / excess / tester$n_bases, tester$n_bases, tester$freedom,
        lower.tail = FALSE
    )
    list(p_value = p_value, sign = links$sign, excess = excess)
}

without_non_pairs <- function(values, job) {
    dimnames(values) <- unname(job[c("regulators", "targets")])
    values[self_edges(job$regulators, job$targets)] <- NA
    values
}

# Most pairs are not linked. If even the median one stands out, cells depend on
# each other in some unseen way, and all `squares` are scaled down by this.
usual_excess <- function(squares, freedom = 1) {
    # Those of constant genes are 0, or rounding.
    squares <- squares[which(squares > 1e-16)]
    if (length(squares) < 20) {
        return(1)
    }
    max(1, stats::median(squares) / stats::qchisq(0.5, freedom))
}

link_squares <- function(correlations, freedom, unevenness) {
    list(
        squares = freedom * correlations^2 /
            pmax(unevenness - correlations^2, 1e-12),
        sign = array(as.integer(sign(correlations)), dim(correlations))
    )
}

same_cell_tester <- function(design, job, run) {
    columns_of <- function(reader) {
        present_columns(design$samples, reader, 1, run)
    }
    regulators <- columns_of(gene_reader(job$dynamics, job$regulators, run))
    squared <- squared_bands(regulators)
    freedom <- design$freedom - 1
    list(
        n_bases = 1, freedom = freedom,
        # In a small circuit most genes do vary together, so no more is put
        # down to chance than correlations of 0.02.
        most_excess = 1 + freedom * 0.02^2,
        test = function(reader, run) {
            runs <- split_run(run, c(1, 1))
            targets <- columns_of(reader)
            link_squares(
                column_product(regulators, targets, runs[[1]]) / design$n,
                freedom, unevenness(squared, squared_bands(targets), runs[[2]])
            )
        }
    )
}

# A regulator must add to what the others, and the target's own level, foretell.
future_tester <- function(design, job, run) {
    reader <- gene_reader(job$dynamics, job$regulators, run)
    p <- length(job$regulators)
    spreads <- basis_spreads(count_bases(method_consensus(), TRUE, p))
    penalty <- min(evidence_rules(p, design$n)$change$penalties) * design$n
    columns <- present_columns(design$samples, reader, spreads, run)
    ridge <- new_ridge(columns, design$samples, penalty, run)
    squared <- squared_bands(present_columns(design$samples, reader, 1, run))
    freedom <- max(design$freedom - ridge_freedom(ridge) - length(spreads), 1)
    list(
        n_bases = length(spreads), freedom = freedom, most_excess = Inf,
        test = function(reader, run) {
            runs <- split_run(run, c(2, 1, 1))
            own <- present_columns(design$samples, reader, spreads, run)
            response <- response_columns(design, reader, run)
            fit <- fit_targets(
                ridge, target_products(ridge, own, response, runs[[1]]),
                match(reader$genes, job$regulators), runs[[2]]
            )[[1]]
            link_squares(
                fit$correlations, freedom,
                unevenness(squared, squared_bands(response), runs[[3]])
            )
        }
    )
}

# Simes's p-value for each row, that none of its nulls is false.
simes_rows <- function(p_values) {
    unname(apply(p_values, 1, function(p) {
        p <- sort(p)
        min(1, p * length(p) / seq_along(p))
    }))
}
