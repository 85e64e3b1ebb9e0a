#' Each regulon's activity in each cell
#'
#' A transcription factor's own counts are mostly zeros, but its targets show
#' what it is doing. `regulon_activity()` adds them up in every cell, and
#' `add_activity()` stores the result in your object.
#'
#' Each target is standardised over the cells, compared with the cell's average
#' gene, multiplied by its weight and sign, and summed. (In a panel of under a
#' few hundred genes, that average counts for less.) Depth and covariates are
#' taken out of the sum, which is then standardised: 0 is the average cell, and
#' 1 a standard deviation more.
#' The regulator's own counts do not enter. Sparse data stay sparse.
#'
#' @section What cannot be concluded:
#' * Activity compares cells, for one regulator. It cannot say that one
#'   regulator is more active than another.
#' * Factors with the same targets get the same activity.
#' * Targets were chosen for going with the regulator in these cells, so that
#'   agreement confirms nothing.
#' * Taking out donors also takes out any condition that differs between them.
#'   To compare such conditions, give the table from [regulons()] and
#'   `as_dynamics(data, covariates = FALSE)`.
#'
#' @param network A [scribe_network], whose [regulons()] are then found. Or the
#'   regulons themselves: that table, a named list of gene sets, or edges in any
#'   form that [evaluate_network()] takes, such as CollecTRI's. An edge without
#'   a sign activates, and one without a weight weighs 1.
#' @param data Dynamics, or anything that [as_dynamics()] reads unaided. With a
#'   network, those that it was inferred from; with a table, any.
#' @param object A SingleCellExperiment or a Seurat object.
#' @param activity A result of `regulon_activity()`.
#' @param name A string: what to call the activity in `object`.
#' @inheritParams infer_network
#' @return `regulon_activity()` gives a regulators x cells matrix, with a row
#'   for each regulator that has a regulon.
#'
#'   `add_activity()` gives the object, with the activity as an alternative
#'   experiment (see `SingleCellExperiment::altExp()`) or as a Seurat assay.
#'   Cells are matched by name, and those that the dynamics lack get `NA`.
#' @seealso [plot_activity()] draws it along time or on an embedding.
#' @examples
#' set.seed(1)
#' dynamics <- simulate_neurogenesis()$dynamics
#' activity <- regulon_activity(infer_network(dynamics), dynamics)
#' activity[1:3, 1:5]
#' @export
regulon_activity <- function(network, data,
                             threads = getOption("scribe.threads", 2)) {
    run <- new_run(threads, "Scoring regulons")
    dynamics <- as_dynamics(data)
    if (inherits(network, "scribe_network")) {
        runs <- split_run(run, c(5, 1))
        check_unselected(network)
        job <- analysis_job(network, dynamics, threads)
        network <- find_regulons(network, job, 0.05, runs[[1]])
        run <- runs[[2]]
    }
    terms <- regulon_terms(network, dynamics)
    regulators <- unique(terms$regulator)
    if (length(regulators) == 0) {
        cli::cli_inform("No regulator has a regulon in these data.")
    } else if (has_covariates(dynamics)) {
        cli::cli_inform("{dynamics$covariates$notes[1]}.")
    }
    check_memory(
        8 * length(regulators) * as.double(ncol(dynamics)),
        "Score fewer regulons or cells."
    )
    score_regulons(terms, regulators, dynamics, run)
}

# The `regulator`, `target` and signed `weight` of the edges whose targets the
# dynamics have. A regulator need not be among their genes.
regulon_terms <- function(regulons, dynamics) {
    known <- known_genes(dynamics)
    if (is.list(regulons) && !is.object(regulons)) {
        regulons <- set_edges(regulons)
    }
    edges <- known_edges(regulons, list(known, known), "network", TRUE)
    edges <- edges[!edges$regulator %in% c(NA, ""), ]
    targets <- setdiff(as.character(edges$target), NA)
    found <- match_genes(targets, known)
    if (nrow(edges) > 0 && sum(lengths(found)) == 0) {
        refuse_strangers("genes", "gene", targets, "network", known, "the data")
    }
    if (any(lengths(found) == 0)) {
        cli::cli_inform(
            "The data lack {sum(lengths(found) == 0)} of the regulons'
            {length(targets)} targets, which are left out."
        )
    }
    found <- found[match(edges$target, targets)]
    edge <- rep(seq_along(found), lengths(found))
    weights <- replace(edges$weight, is.na(edges$weight), 1)
    check_finite(weights, "network", "Give each edge a finite weight.")
    terms <- data.frame(
        regulator = as.character(edges$regulator)[edge],
        target = as.vector(known)[as.integer(unlist(found))],
        weight = ifelse(edges$sign < 0, -weights, weights)[edge]
    )
    is_first <- !duplicated(data.table::as.data.table(terms[c(1, 2)]))
    terms[is_first & terms$regulator != terms$target, ]
}

# Named gene sets as edges, signed as write_regulons() names them.
set_edges <- function(sets) {
    if (!rlang::is_named(sets) || !all(vapply(sets, holds_text, NA))) {
        refuse_argument(sets, "network", "edges, or a named list of gene sets")
    }
    names <- rep(names(sets), lengths(sets))
    data.frame(
        regulator = sub("\\([+-]\\)$", "", names),
        target = unlist(lapply(sets, as.character), use.names = FALSE),
        sign = ifelse(endsWith(names, "(-)"), -1, 1)
    )
}

score_regulons <- function(terms, regulators, dynamics, run) {
    genes <- gene_names(dynamics)
    scales <- ratio(1, unname(describe_genes(dynamics, genes, run)["sd", ]))
    weights <- terms$weight * scales[match(terms$target, genes)]
    regulon <- match(terms$regulator, regulators)
    background <- gene_background(dynamics, scales, without_progress(run))
    totals <- c(rowsum(terms$weight * (weights != 0), regulon))
    cells <- seq_len(ncol(dynamics))
    stage <- cell_stages(dynamics)
    model <- covariate_model(design_covariates(dynamics, cells), stage, run)
    effect <- model$basis + model$between[stage, , drop = FALSE]
    activity <- matrix(
        0, length(regulators), length(cells),
        dimnames = list(regulators, colnames(dynamics))
    )
    blocks <- index_blocks(length(regulators), 2^22 / length(cells))
    runs <- split_run(run, lengths(blocks))
    for (index in seq_along(blocks)) {
        at <- which(regulon %in% blocks[[index]])
        sums <- weighted_genes(
            dynamics$expression, terms$target[at], weights[at],
            match(regulon[at], blocks[[index]]), runs[[index]]
        )
        sums <- standardise(sums - outer(background, totals[blocks[[index]]]))
        if (!is.null(model)) {
            slopes <- cross_product(model$basis, sums, run)
            sums <- sums - cross_product(t(effect), slopes, run)
            # What is left of a fully explained sum is only rounding.
            spreads <- sqrt(colMeans(sums^2))
            sums <- times_columns(sums, ratio(spreads > 1e-6, spreads))
        }
        activity[blocks[[index]], ] <- t(sums)
    }
    activity
}

# How far all genes, each times its `scales`, are up together in each cell. In a
# small panel that may be the very programme, so there it counts for less.
gene_background <- function(dynamics, scales, run) {
    n <- sum(scales > 0)
    c(weighted_genes(
        dynamics$expression, gene_names(dynamics), scales * n / (n^2 + 150^2),
        rep(1L, length(scales)), run
    ))
}

check_activity <- function(activity) {
    if (!is.matrix(activity) || !is.numeric(activity) ||
        length(rownames(activity)) == 0) {
        refuse_argument(
            activity, "activity", "a matrix of one or more regulons by cells"
        )
    }
    activity
}

#' @rdname regulon_activity
#' @export
add_activity <- function(object, activity, name = "regulons") {
    check_activity(activity)
    if (!rlang::is_string(name) || !grepl("^[[:alpha:]][[:alnum:]]*$", name)) {
        refuse_argument(name, "name", "one word of letters and digits")
    }
    is_seurat <- isS4(object) && identical(class(object)[1], "Seurat")
    if (!is_seurat && !methods::is(object, "SingleCellExperiment")) {
        refuse_argument(object, "object", "a SingleCellExperiment or Seurat")
    }
    container <- replace(as_container(object), "label", "object")
    at <- match_cells(container, colnames(activity), ncol(activity), "activity")
    activity <- activity[, at, drop = FALSE]
    colnames(activity) <- colnames(object)
    store <- if (is_seurat) store_in_seurat else store_in_experiment
    store(object, activity, name)
}

check_name_is_free <- function(name, taken) {
    if (name %in% taken) {
        refuse(
            "argument", "{.arg object} already holds {.val {name}}.",
            i = "Choose another {.arg name}, or remove that first."
        )
    }
}

store_in_experiment <- function(object, activity, name) {
    check_name_is_free(name, SingleCellExperiment::altExpNames(object))
    SingleCellExperiment::altExp(object, name) <-
        SingleCellExperiment::SingleCellExperiment(list(activity = activity))
    object
}

store_in_seurat <- function(object, activity, name) {
    need_package("SeuratObject", "Storing activity in a Seurat object")
    check_name_is_free(name, names(object))
    object[[name]] <- SeuratObject::CreateAssayObject(data = activity)
    object
}
