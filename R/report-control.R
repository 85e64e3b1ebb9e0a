# The control that a report runs on the user's own data: shuffled copies of some
# regulators compete with the real ones, and should take few of the best edges.
control_rules <- list(
    most_copies = 100, most_targets = 2000, most_edges = 1000,
    # The share of chance under which the control passes.
    passing = 0.25
)

# Of the best `n_edges`, the `share` that copies took and what `chance` would
# give them; and how many real edges are `above` every edge of a copy.
shuffled_control <- function(job, method, run) {
    evenly <- function(genes, most) {
        sort_names(genes)[evenly_spaced(length(genes), most)]
    }
    originals <- evenly(
        job$regulators,
        min(ceiling(length(job$regulators) / 4), control_rules$most_copies)
    )
    job$targets <- evenly(job$targets, control_rules$most_targets)
    genes <- union(job$regulators, job$targets)
    copies <- make.unique(c(genes, originals))[-seq_along(genes)]
    job$dynamics <- with_shuffled(
        subset_genes(job$dynamics, match(genes, gene_names(job$dynamics))),
        originals, copies
    )
    job$regulators <- c(job$regulators, copies)
    # A copy has no prior edges, which would flatter the real regulators.
    job$prior <- NULL
    scores <- fit_network(method, job, run)$score
    is_copy <- (row(scores) > nrow(scores) - length(copies))[!is.na(scores)]
    scores <- scores[!is.na(scores)]
    n_edges <- min(control_rules$most_edges, ceiling(length(scores) / 10))
    list(
        n_copies = length(copies), n_targets = length(job$targets),
        n_edges = n_edges, chance = mean(is_copy),
        share = mean(is_copy[leading_places(scores, n_edges)]),
        above = sum(scores > max(scores[is_copy], -Inf))
    )
}

# Adds `copies` of some genes, each in its own order of cells, the same at every
# call. A copy is only a regulator, so it has no velocity.
with_shuffled <- function(dynamics, genes, copies) {
    cells <- cells_in_order(replace(dynamics, "left_out", list(NULL)))
    orders <- with_fixed_seed(lapply(genes, function(gene) {
        replace(
            seq_len(ncol(dynamics)), cells, cells[sample.int(length(cells))]
        )
    }))
    layers <- dynamics_layers(dynamics)
    layers$velocity <- NULL
    dynamics[names(layers)] <- lapply(layers, function(values) {
        shuffled <- do.call(cbind, Map(function(gene, order) {
            dense_genes(values, gene, order)
        }, genes, orders))
        colnames(shuffled) <- copies
        cbind(values, if (is_sparse(values)) as_sparse(shuffled) else shuffled)
    })
    dynamics
}

control_notes <- function(control) {
    percent <- function(share) sprintf("%.1f%%", 100 * share)
    passes <- control$share <= control_rules$passing * control$chance
    c(
        if (passes) {
            "The control passes: shuffled genes seldom reach the best edges."
        } else {
            "The control fails: shuffled genes reach the best edges, so many of
            the real ones are noise too."
        },
        paste0(
            "Copies of ", count_of(control$n_copies, "regulator"), " were ",
            "shuffled among the cells, and the network of ",
            count_of(control$n_targets, "target"), " was inferred again with ",
            "them. They took ", percent(control$share), " of the best ",
            count_of(control$n_edges, "edge"),
            ", where chance would give them ",
            percent(control$chance), ". Real edges that beat every edge of a ",
            "copy: ", format(control$above, big.mark = ","), "."
        ),
        "This control only shows whether scores stand above noise. Genes that
        share a trend or a batch pass it too."
    )
}
