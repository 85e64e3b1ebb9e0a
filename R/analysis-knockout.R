#' Predict a knock-out
#'
#' `predict_knockout()` gives the change in every gene, in each cell, had some
#' regulators been silenced or held at a level. `rank_knockouts()` silences each
#' regulator in turn, and ranks them by how far that pushes cells forward or
#' back along their lineage.
#'
#' @section How it is predicted:
#' Each target is fitted as a straight-line function of its 30 best regulators
#' in the network, after covariates are taken out. The fit favours those with
#' high scores, and then drops the ones that the others explain. It uses what
#' [the default method][method_consensus] does: a target's rate of change for
#' tracked cells and velocity, its unspliced counts if it has them, and
#' otherwise its level in the same cell, where a shared trend counts for less.
#'
#' In each cell, the regulator's drop from its measured value is followed
#' through routes of up to six edges, each after the first at three quarters of
#' its strength. No gene falls below 0. A cell in which the regulator was not
#' detected does not change. A cut network is followed along its own edges only.
#'
#' @section Forward or back:
#' A cell's `push` compares its predicted change with the way that cells at its
#' stage are changing anyway, in the genes that have a clear trend. A push of
#' -0.1 is as large as going back by a tenth of the lineage. With velocity or
#' unspliced counts and no time, the comparison is with the cell's own velocity,
#' in its unit of time. The regulator's own drop is not counted.
#'
#' @section What cannot be concluded:
#' * The standard errors show how much the prediction varies when it is fitted
#'   to other cells. They leave out the larger doubt: whether the network is
#'   right. Simulations of tracked cells are predicted well, and snapshots only
#'   roughly; see [scribe_benchmarks].
#' * In pseudotime, a factor that merely rises with a programme is predicted to
#'   drive it. On real knock-downs the sign is right about 7 times in 10, as it
#'   is for plain correlation.
#' * Trust the order of genes more than the size of a change. Noise in a
#'   regulator's counts makes its effects look smaller.
#' * Straight lines cannot show a new cell state, a switch that is thrown, or a
#'   factor that stands in for another. Several knock-outs nearly add up.
#'
#' @inheritParams test_edges
#' @param data The dynamics that the network was inferred from. For a network
#'   read from a table, any that have its genes.
#' @param regulators A character vector: the regulators to hold, all at once.
#' @param level A number for each of them, or one for all, on the scale of
#'   `as.matrix(data)`, which is a log for counts. `NULL` silences: it means 0,
#'   or a gene's lowest value if that is negative.
#' @param cells The cells to report, as for `data[, cells]`, or `NULL` for all.
#'   The fit always uses all.
#' @param resamples A whole number: how many times to fit again on half of the
#'   cells, for standard errors. 0 leaves those out. With four or more donors or
#'   runs, whole ones are drawn. The halves are the same at every call.
#' @return `predict_knockout()` gives a genes x cells matrix of changes, on the
#'   scale of `as.matrix(data)`. Its `summary()` is a list of three tables:
#'   * `genes`: each `gene`'s mean `change` and its `se`, largest first;
#'   * `lineages`: the mean `push` on each `lineage` and its `se`, and the
#'     shares of cells that are pushed `forward` and `back`;
#'   * `cells`: each `cell`'s `time` and `push`, on each `lineage` it is on.
#'
#'   `rank_knockouts()` gives a data frame with a row for each `lineage` and
#'   `regulator`: the mean `push` and its `se`, largest in either direction
#'   first. A negative push means that the lineage needs the regulator.
#' @seealso [plot_knockout()] draws both.
#' @examples
#' set.seed(1)
#' dynamics <- simulate_neurogenesis()$dynamics
#' network <- infer_network(dynamics)
#' change <- predict_knockout(network, dynamics, "Mash1")
#' change
#' change[c("Brn2", "Hes5"), 1991:1995]
#' rank_knockouts(network, dynamics, resamples = 0)
#' @export
predict_knockout <- function(network, data, regulators, level = NULL,
                             cells = NULL, resamples = 10,
                             threads = getOption("scribe.threads", 2)) {
    run <- new_run(threads, "Predicting a knock-out")
    resamples <- check_resamples(resamples)
    job <- analysis_job(network, data, threads)
    dynamics <- job$dynamics
    held <- choose_regulators(regulators, job)
    silent <- silent_levels(dynamics, held, run)
    levels <- check_levels(
        level %||% silent, held, if (any(silent < 0)) -Inf else 0
    )
    cells <- reported_cells(cells, dynamics, data)
    genes <- intersect(gene_names(dynamics), c(job$targets, held))
    check_memory(
        16 * length(genes) * as.double(length(cells)),
        "Report fewer {.arg cells}; the fit still uses all."
    )
    shifts <- rep(levels, each = ncol(dynamics)) -
        dense_genes(dynamics$expression, held)
    flows <- cell_flows(job, without_progress(run))
    fits <- fit_effects(network, job, resamples, run, function(direct) {
        effects <- pair_matrix(0, held, genes)
        effects[, job$targets] <- total_effects(direct, held, jointly = TRUE)
        effects
    })
    effects <- fits$whole
    effects[cbind(held, held)] <- 1
    change <- cell_changes(dynamics, shifts, effects, cells, run)
    structure(
        change,
        summary = c(
            list(genes = gene_changes(change, shifts, fits, cells)),
            push_tables(flows, dynamics, shifts, fits, cells)
        ),
        held = stats::setNames(levels, held), cells = cells,
        clock = clock_name(dynamics),
        notes = knockout_notes(dynamics, fits),
        class = c("scribe_knockout", "matrix", "array")
    )
}

choose_regulators <- function(genes, job) {
    genes <- choose_genes(
        check_gene_list(genes, "regulators"), known_genes(job$dynamics),
        "regulators"
    )
    if (!all(genes %in% job$regulators)) {
        refuse(
            "genes",
            "{.val {some(setdiff(genes, job$regulators))}} {?is/are} not among
            the regulators of {.arg network}.",
            i = "Infer it again with more {.arg regulators}."
        )
    }
    genes
}

# An index is of the cells of `data`, some of which the dynamics may lack.
reported_cells <- function(index, dynamics, data) {
    if (is.null(index) || inherits(data, "scribe_dynamics")) {
        return(choose_cells(index, colnames(dynamics), ncol(dynamics)))
    }
    source <- data_container(data)
    chosen <- choose_cells(index, source$cell_names, container_shape(source)[2])
    cells <- match(chosen, source_rows(dynamics_container(dynamics), source))
    if (all(is.na(cells))) {
        refuse("mismatch", "None of those {.arg cells} is in the dynamics.")
    }
    cells[!is.na(cells)]
}

silent_levels <- function(dynamics, genes, run) {
    unname(pmin(describe_genes(dynamics, genes, run)["least", ], 0))
}

# Calls `read` on the direct effects of the `whole` data and of its `parts`.
fit_effects <- function(network, job, resamples, run, read) {
    candidates <- effect_candidates(network)
    fit <- function(dynamics, run) {
        job$dynamics <- dynamics
        read(direct_effects(job, candidates, run))
    }
    drawn <- subsamples(job$dynamics, resamples)
    runs <- split_run(run, c(2, resamples))
    c(drawn[c("stretch", "unit")], list(
        whole = fit(job$dynamics, runs[[1]]),
        parts = measure_subsamples(job$dynamics, drawn, fit, runs[[2]])
    ))
}

# Of the numbers that `read` takes from each part of some fits.
standard_errors <- function(fits, read = identity) {
    if (length(fits$parts) == 0) {
        return(NA_real_)
    }
    values <- do.call(cbind, lapply(fits$parts, read))
    squares <- rowSums((values - rowMeans(values))^2)
    unname(fits$stretch * sqrt(squares / (ncol(values) - 1)))
}

# Genes x cells, in which no gene that is free falls below its silent level.
cell_changes <- function(dynamics, shifts, effects, cells, run) {
    genes <- colnames(effects)
    floors <- silent_levels(dynamics, genes, run)
    floors[genes %in% rownames(effects)] <- -Inf
    change <- crossprod(effects, t(shifts[cells, , drop = FALSE]))
    for (block in index_blocks(length(genes), 2^22 / length(cells))) {
        present <- t(dense_genes(dynamics$expression, genes[block], cells))
        change[block, ] <- pmax(change[block, ], floors[block] - present)
    }
    dimnames(change) <- list(genes, colnames(dynamics)[cells])
    change
}

gene_changes <- function(change, shifts, fits, cells) {
    mean_shifts <- colMeans(shifts[cells, , drop = FALSE])
    genes <- data.frame(
        gene = rownames(change), change = rowMeans(change),
        se = standard_errors(fits, function(effects) c(mean_shifts %*% effects))
    )
    in_order <- order(-abs(genes$change), name_ranks(genes$gene))
    without_row_names(genes[in_order, ])
}

push_tables <- function(flows, dynamics, shifts, fits, cells) {
    flows <- lapply(flows, function(flow) {
        kept <- which(flow$cells %in% cells)
        kept <- kept[order(flow$cells[kept])]
        replace(flow, c("cells", "row"), list(flow$cells[kept], flow$row[kept]))
    })
    flows <- Filter(function(flow) length(flow$cells) > 0, flows)
    pushes <- lapply(flows, cell_pushes, shifts, fits$whole)
    each <- function(values, read) unname(vapply(values, read, numeric(1)))
    on_flows <- as.integer(unlist(lapply(flows, `[[`, "cells")))
    lineage <- rep(as.character(names(flows)), lengths(pushes))
    list(
        lineages = data.frame(
            lineage = as.character(names(flows)), push = each(pushes, mean),
            se = each(flows, function(flow) {
                standard_errors(fits, function(effects) {
                    mean(cell_pushes(flow, shifts, effects))
                })
            }),
            forward = each(pushes, function(push) mean(push > 0)),
            back = each(pushes, function(push) mean(push < 0))
        ),
        cells = data.frame(
            cell = colnames(dynamics)[on_flows] %||% on_flows, lineage,
            time = cell_times(dynamics, on_flows, lineage),
            push = as.double(unlist(pushes, use.names = FALSE))
        )
    )
}

# Of `cells`, each on its `lineage`; tracked runs are all on one.
cell_times <- function(dynamics, cells, lineage) {
    labels <- rep(names(dynamics$paths), lengths(dynamics$paths))
    keys <- function(lineage, cells) {
        if (is_tracked(dynamics)) cells else paste(lineage, cells)
    }
    listed <- keys(labels, unlist(dynamics$paths, use.names = FALSE))
    as.double(unlist(dynamics$times))[match(keys(lineage, cells), listed)]
}

knockout_notes <- function(dynamics, fits) {
    c(
        data_caveats(dynamics),
        if (length(fits$parts) > 0) {
            paste0(
                "Standard errors come from fitting again to other ", fits$unit,
                ". They do not cover wrong edges."
            )
        },
        "This is a prediction, to be tested at the bench."
    )
}

#' @rdname predict_knockout
#' @export
rank_knockouts <- function(network, data, resamples = 10,
                           threads = getOption("scribe.threads", 2)) {
    run <- new_run(threads, "Predicting knock-outs")
    resamples <- check_resamples(resamples)
    job <- analysis_job(network, data, threads)
    flows <- cell_flows(job, without_progress(run))
    if (length(flows) == 0) {
        refuse(
            "too_few", "The cells of {.arg data} are not seen to move.",
            i = "A push needs genes that change over time, or a velocity."
        )
    }
    regulators <- job$regulators
    check_memory(
        8 * (length(flows) + 2) * count_pairs(network_dimnames(network)),
        "Infer a network of fewer regulators."
    )
    levels <- silent_levels(job$dynamics, regulators, run)
    pulls <- lapply(flows, mean_pulls, job$dynamics, regulators, levels)
    blocks <- index_blocks(length(regulators), 2^22 / nrow(job$dynamics))
    fits <- fit_effects(network, job, resamples, run, function(direct) {
        c(do.call(rbind, lapply(blocks, function(block) {
            effects <- total_effects(direct, regulators[block], jointly = FALSE)
            do.call(cbind, lapply(pulls, function(pull) {
                rowSums(
                    pull[block, , drop = FALSE] *
                        effects[, colnames(pull), drop = FALSE]
                )
            }))
        })))
    })
    ranks <- data.frame(
        lineage = rep(names(flows), each = length(regulators)),
        regulator = regulators, push = fits$whole, se = standard_errors(fits)
    )
    in_order <- order(
        match(ranks$lineage, names(flows)), -abs(ranks$push),
        name_ranks(ranks$regulator)
    )
    new_table(ranks[in_order, ], c(
        "Each regulator silenced in turn. A push below 0 holds cells back.",
        knockout_notes(job$dynamics, fits)
    ))
}
