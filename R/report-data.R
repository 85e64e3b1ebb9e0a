# What the report's script reads; see inst/report/report.js. Genes are numbered
# from 0, to keep a transcriptome's report small.
report_rules <- list(
    # The edges kept of each regulator and of each target, unless there are so
    # few that all fit.
    n_targets = 50, n_regulators = 3, few_edges = 20000,
    most_lineages = 6, n_points = 25
)

report_data <- function(network, job, drivers, regulons) {
    genes <- network_genes(network)
    number <- function(names) match(names, genes) - 1L
    edges <- report_edges(network)
    basis <- regulons$basis[match(
        pair_index(edges$regulator, edges$target, length(genes)),
        pair_index(
            match(regulons$regulator, genes), match(regulons$target, genes),
            length(genes)
        )
    )]
    bases <- c("", unique(regulons$basis))
    list(
        genes = I(genes), fields = I(as_fields(genes)),
        drivers = I(number(drivers$gene)), bases = I(bases),
        evidence = I(drivers$evidence), ranks = I(drivers$rank),
        edges = lapply(Filter(Negate(is.null), list(
            regulator = edges$regulator - 1L, target = edges$target - 1L,
            score = signif(edges$score, 4), sign = edges$sign,
            basis = match(basis, bases, 1L) - 1L,
            q = if (!is.null(edges[["q"]])) signif(edges$q, 2)
        )), I),
        curves = if (is_timed(job$dynamics)) report_curves(job$dynamics, genes)
    )
}

# Best first, with genes numbered as in network_genes().
report_edges <- function(network) {
    shape <- network_dim(network)
    edges <- network_entries(network, which(network$score > 0))
    if (nrow(edges) > report_rules$few_edges) {
        best <- function(within, n) {
            ranked <- rank_entries(edges, network, within)
            ranked$at[ranked$rank <= n]
        }
        edges <- network_entries(network, union(
            best("row", min(report_rules$n_targets, ceiling(1e5 / shape[1]))),
            best("column", report_rules$n_regulators)
        ))
    }
    edges <- edges[order(-edges$score), ]
    numbers <- lapply(network_dimnames(network), match, network_genes(network))
    list(
        regulator = numbers[[1]][edges$row],
        target = numbers[[2]][edges$column],
        score = edges$score, sign = network$sign[edges$at],
        q = network[["q_value"]][edges$at]
    )
}

# Each gene's curves are one string, with a character for each point of each
# lineage: "0" is its `least` value, and 40 characters on its `most`.
report_curves <- function(dynamics, genes) {
    paths <- tryCatch(
        curve_paths(dynamics),
        scribe_error_too_few = function(error) NULL
    )
    if (is.null(paths)) {
        return(NULL)
    }
    lineages <- lapply(
        utils::head(paths, report_rules$most_lineages), function(path) {
            smoother <- new_smoother(path$times)
            shown <- evenly_spaced(length(smoother$time), report_rules$n_points)
            members <- Matrix::sparseMatrix(
                smoother$bin, path$cells,
                x = 1, dims = c(max(smoother$bin), ncol(dynamics))
            )
            sums <- as.matrix(
                (members %*% dynamics$expression)[, genes, drop = FALSE]
            )
            list(
                time = I(signif(smoother$time[shown], 6)),
                support = I(round(smoother$support[shown], 2)),
                trend = smoother$at_points[shown, , drop = FALSE] %*% sums
            )
        }
    )
    trends <- do.call(rbind, lapply(lineages, `[[`, "trend"))
    ends <- unname(apply(trends, 2, range))
    steps <- round(times_columns(
        sweep(trends, 2, ends[1, ]), ratio(40, ends[2, ] - ends[1, ])
    ))
    list(
        clock = clock_name(dynamics), names = I(names(lineages)),
        lineages = unname(lapply(lineages, `[`, c("time", "support"))),
        least = I(signif(ends[1, ], 3)), most = I(signif(ends[2, ], 3)),
        levels = I(unname(apply(steps + 48, 2, intToUtf8)))
    )
}
