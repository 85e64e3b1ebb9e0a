# Sparse counts from a known network, at any size. Each regulator has a trend
# along time and fluctuations that fade over a few steps. Each other gene
# follows two regulators, a step later: one in a straight line and one through a
# switch. About a tenth of the counts are not zero.
simulate_atlas <- function(n_regulators, n_genes, n_cells, kind, depth = 1) {
    time <- rep_len(seq(0, 1, length.out = 100), n_cells)
    if (kind != "time") {
        time <- sort(stats::runif(n_cells))
    }
    activity <- vapply(seq_len(n_regulators), function(regulator) {
        trend <- cos(
            pi * stats::runif(1, 0.5, 4) * time + stats::runif(1, 0, 7)
        )
        0.5 * trend + 0.5 * c(stats::filter(stats::rnorm(n_cells), 0.7, "r"))
    }, time)
    earlier <- c(1, seq_len(n_cells - 1))
    now <- if (kind == "time") earlier else seq_len(n_cells)
    parents <- replicate(n_genes, sample(n_regulators, 2))
    draw <- function(gene, cells) {
        if (gene <= n_regulators) {
            return(stats::rpois(n_cells, exp(levels[gene] + activity[, gene])))
        }
        drive <- signs[1, gene] * 0.6 * activity[cells, parents[1, gene]] +
            signs[2, gene] * 0.6 * tanh(3 * activity[cells, parents[2, gene]])
        stats::rpois(n_cells, exp(levels[gene] + drive))
    }
    is_regulator <- seq_len(n_genes) <= n_regulators
    levels <- log(depth) + stats::rnorm(n_genes, ifelse(is_regulator, -2, -2.9))
    signs <- matrix(sample(c(-1, 1), 2 * n_genes, TRUE), 2)
    genes <- paste0("g", seq_len(n_genes))
    counts <- sparse_rows(genes, n_cells, function(gene) {
        draw(gene, if (kind == "velocity") sample(n_cells) else now)
    })
    timing <- switch(kind,
        pseudotime = list(pseudotime = time),
        time = list(time = time, run = (seq_len(n_cells) - 1) %/% 100),
        velocity = list(
            velocity = sparse_rows(genes, n_cells, function(gene) {
                draw(gene, now)
            }) - counts
        )
    )
    list(
        input = c(list(counts), timing), regulators = genes[is_regulator],
        truth = data.frame(
            regulator = genes[parents[, !is_regulator]],
            target = rep(genes[!is_regulator], each = 2)
        )
    )
}

sparse_rows <- function(genes, n_cells, values_of) {
    rows <- lapply(seq_along(genes), function(gene) {
        values <- values_of(gene)
        cells <- which(values != 0)
        list(cells - 1L, values[cells])
    })
    Matrix::t(methods::new(
        methods::getClass("dgCMatrix", where = asNamespace("Matrix")),
        i = unlist(lapply(rows, `[[`, 1)),
        x = as.double(unlist(lapply(rows, `[[`, 2))),
        p = c(0L, cumsum(lengths(lapply(rows, `[[`, 1)))),
        Dim = c(as.integer(n_cells), length(genes)), Dimnames = list(
            NULL, genes
        )
    ))
}
