# What the analyses of a network share: its data, its donors, and subsamples.

# The job that a network came from, with `dynamics` that know every gene of it.
# A table of edges records nothing of its data, so there the genes must do.
analysis_job <- function(network, data, threads) {
    check_network(network)
    dynamics <- as_dynamics(data)
    genes <- network_dimnames(network)
    if (is.null(network$data)) {
        check_has_genes(dynamics, genes)
    } else {
        dynamics <- own_dynamics(network, dynamics, threads)
    }
    list(
        dynamics = dynamics, regulators = genes[[1]], targets = genes[[2]],
        prior = network[["prior"]]
    )
}

check_has_genes <- function(dynamics, genes) {
    unknown <- union(
        setdiff(genes[[1]], gene_names(dynamics)),
        setdiff(genes[[2]], possible_targets(dynamics))
    )
    if (length(unknown) > 0 || count_pairs(genes) == 0) {
        refuse(
            "mismatch",
            if (length(unknown) == 0) "{.arg network} has no edges.",
            if (length(unknown) > 0) {
                "{.arg network} has genes that {.arg data} lacks, or has no
                velocity for: {.val {some(unknown)}}."
            },
            i = "Give the data that the network was inferred from."
        )
    }
}

analysis_method <- function(network) {
    if (is.null(network$method)) method_consensus() else method_of(network)
}

# Genes that were chosen by their edges would pass any test of those edges.
check_unselected <- function(network) {
    if ("neighbourhood()" %in% check_network(network)$refinements) {
        refuse(
            "argument",
            "{.arg network} holds only genes chosen by their edges.",
            i = "Give the whole network, and take the neighbourhood afterwards."
        )
    }
}

donor_pattern <- paste0(
    "^(donor|patient|individual|subject|mouse|animal|embryo|sample|replicate|",
    "run)s?([._ ]?(id|name))?$"
)

# The first covariate that names donors, as a list of one factor, or of none.
own_donors <- function(dynamics) {
    table <- as.list(dynamics$covariates$table)
    is_label <- vapply(table, is.factor, NA)
    utils::head(table[is_label & has_pattern(names(table), donor_pattern)], 1)
}

# Dynamics that sample only `cells`.
only_cells <- function(dynamics, cells) {
    dynamics$left_out <- union(
        dynamics$left_out, setdiff(seq_len(ncol(dynamics)), cells)
    )
    dynamics
}

subsample_rules <- list(
    # With fewer donors or runs, half of them is too few to fit.
    fewest_replicates = 4,
    # More cells than this would only take longer to tell the same spread.
    most_cells = 5000
)

# `n` subsamples of the `cells`, the same at every call. What is measured in one
# departs from the whole by as much as the whole does from the truth, once the
# departure is multiplied by `stretch`. `unit` says what was drawn.
subsamples <- function(dynamics, n) {
    cells <- cells_in_order(dynamics)
    units <- sampling_units(dynamics, cells)
    unit <- match(units[[1]], unique(units[[1]]))
    share <- min(0.5, subsample_rules$most_cells / length(cells))
    n_drawn <- max(round(share * max(unit)), min(2, max(unit) - 1), 1)
    drawn <- with_fixed_seed(
        replicate(n, sample.int(max(unit), n_drawn), simplify = FALSE)
    )
    list(
        cells = lapply(drawn, function(chosen) cells[unit %in% chosen]),
        stretch = sqrt(n_drawn / max(max(unit) - n_drawn, 1)),
        unit = names(units)
    )
}

# Cells that depend on each other are drawn together.
sampling_units <- function(dynamics, cells) {
    are_enough <- function(units) {
        length(unique(units)) >= subsample_rules$fewest_replicates
    }
    donors <- lapply(own_donors(dynamics), `[`, cells)
    if (length(donors) > 0 && are_enough(donors[[1]])) {
        return(list(donors = donors[[1]]))
    }
    if (!is_tracked(dynamics)) {
        return(list(cells = cells))
    }
    runs <- rep(seq_along(dynamics$paths), lengths(dynamics$paths))
    runs <- runs[match(cells, unlist(dynamics$paths, use.names = FALSE))]
    if (are_enough(runs)) {
        return(list(runs = runs))
    }
    list(`stretches of time` = seq_along(cells) %/% sqrt(length(cells)))
}

# Calls `measure` with the dynamics of each subsample, and a run.
measure_subsamples <- function(dynamics, drawn, measure, run) {
    tryCatch(
        Map(function(cells, run) {
            measure(only_cells(dynamics, cells), run)
        }, drawn$cells, split_run(run, rep(1, length(drawn$cells)))),
        scribe_error_too_few = function(error) {
            refuse(
                "too_few", "Half of the cells are too few to measure a spread.",
                i = "Set {.arg resamples} to 0."
            )
        }
    )
}

check_resamples <- function(resamples) {
    if (check_whole(resamples, 0, 1000) %in% c(1, 2)) {
        refuse_argument(resamples, "resamples", "0, or at least 3")
    }
    as.integer(resamples)
}

# Targets in blocks whose columns and products take some tens of megabytes.
analysis_blocks <- function(job, n_copies = 1) {
    values <- job$dynamics$expression
    per_target <- n_copies * length(job$regulators) +
        length(stored_values(values)) / ncol(values)
    index_blocks(length(job$targets), 2^23 / per_target)
}

# Calls `work` with each block's positions among the targets, and a run. It
# gives a list of matrices with a column for each target, and those are joined.
by_target_blocks <- function(job, work, run, n_copies = 1) {
    blocks <- analysis_blocks(job, n_copies)
    parts <- Map(function(block, run) {
        on.exit(run$progress(1))
        work(block, run)
    }, blocks, split_run(run, lengths(blocks)))
    do.call(Map, c(cbind, parts))
}

# Rows of the `mean`, `sd`, `least` and `most` of some genes, over all cells.
describe_genes <- function(dynamics, genes, run) {
    at <- match(genes, gene_names(dynamics))
    described <- .Call(C_describe_genes, dynamics$expression, at, run$threads)
    dimnames(described) <- list(c("mean", "sd", "least", "most"), genes)
    described
}

# Cells x sums of genes. `sum` numbers the sum that each term belongs to.
weighted_genes <- function(values, genes, weights, sum, run) {
    terms <- order(sum)
    .Call(
        C_weighted_genes, values, match(genes, colnames(values))[terms],
        weights[terms], c(0L, cumsum(tabulate(sum))), run$threads, run$progress
    )
}
