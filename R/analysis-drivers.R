#' Which regulators drive the process
#'
#' `rank_genes(network, data)` tests each regulator, ranks regulators by their
#' influence, and gives an interval for each rank. Without `data`, it gives a
#' quick ranking from the network alone.
#'
#' @section The test:
#' The null hypothesis is that a regulator's departures from its own trend are
#' independent of every target's. So a shared trend cannot make a regulator
#' significant, and nor can depth or [covariates][as_dynamics].
#'
#' *Links.* Each pair is tested among cells of nearly the same time. With
#' pseudotime, that is by their correlation in the same cell. With tracked
#' cells, velocity or unspliced counts alone, the regulator must help to predict
#' the target's change, beyond the target's own level and all other regulators.
#' The test allows for unequal variance, so a few cells cannot make a link. If
#' even the median pair stands out, all are scaled down. Simes's rule joins a
#' regulator's links into one p-value.
#'
#' *The programme.* In sparse snapshots each link may be too weak to see. So a
#' regulator is also tested against the sum of up to 100 targets whose trends
#' are most like its own: are cells with more of it than their peers further on
#' in that programme? This p-value is doubled, that of the links is multiplied
#' by 50, and the smaller counts. So the test is cautious, most of all about a
#' regulator that has no trend. The q-values are Benjamini and Hochberg's,
#' weighted towards regulators with large trends.
#'
#' The column `evidence` is `"coupled"` for a regulator that passes, `"trend"`
#' for one that only shares a clear trend with its targets, and otherwise
#' `"none"`. Those last get no rank. Where there is no time, a trend is any
#' clear correlation in the same cell.
#'
#' @section The rank:
#' A regulator's `influence` is the root of the sum of its squared scores, over
#' all targets. No cut enters: if the network was cut or refined, its method is
#' run again. It is also run on `resamples` halves of the cells. From those,
#' `rank_low` is 1 plus the number of regulators that are clearly stronger, at
#' 95% confidence each, and `rank_high` leaves out those clearly weaker.
#'
#' @section What cannot be concluded:
#' In pseudotime, a small p-value says that a gene is part of the process. It
#' cannot tell a driver from a factor that is driven, and cells that are ordered
#' wrongly produce it too. A large one does not clear a factor whose counts are
#' very sparse, that acts without changing its own RNA, or whose programme is
#' just what the pseudotime was computed from.
#'
#' The p-value is about these cells, and the interval, where there are at least
#' four donors, about other donors.
#'
#' @section Without the data:
#' Only a network's leading edges are read, so that thousands of weak scores
#' cannot outweigh a few strong ones. Those are the best five edges for each
#' target on average, and in a network that has not been cut, at most a quarter
#' of all.
#'
#' @inheritParams predict_knockout
#' @param data The dynamics that the network was inferred from, or `NULL`. For a
#'   network read from a table, any that have its genes; the default method then
#'   gives the influence.
#' @param by_lineage `TRUE` or `FALSE`: whether each lineage of a pseudotime is
#'   ranked too, on its own cells.
#' @param fdr A number from 0 to 1: the false discovery rate up to which a
#'   regulator counts as coupled.
#' @param resamples A whole number: how many times to infer the network again
#'   from half of the cells, or from 5,000 if that is fewer. 0 leaves out the
#'   intervals. With four or more donors or runs, whole ones are drawn. The
#'   halves are the same at every call.
#' @return A data frame, best first.
#'
#'   With `data`, it has a row for each regulator: its name as `gene`, its
#'   `rank`, `rank_low` and `rank_high`, which are `NA` without evidence, its
#'   `influence`, `evidence`, `p_value` and `q_value`. `by_lineage` adds
#'   `lineage`, which is `"all"` for the whole.
#'
#'   Without, it has a row for each `gene`, by descending `outgoing`, the sum of
#'   its leading edges' positive scores. Its number of `targets` and
#'   `regulators`, and Kleinberg's `hub` score, from 0 to 1, count those edges
#'   too. `rank` is `NA` for a gene that has none going out.
#' @seealso [plot_drivers()], and [rank_knockouts()] for the direction in which
#'   each regulator pushes.
#' @examples
#' set.seed(1)
#' dynamics <- simulate_neurogenesis()$dynamics
#' network <- infer_network(dynamics)
#' rank_genes(network)
#' rank_genes(network, dynamics, resamples = 5)
#' @export
rank_genes <- function(network, data = NULL, by_lineage = FALSE, fdr = 0.05,
                       resamples = 10,
                       threads = getOption("scribe.threads", 2)) {
    if (check_flag(by_lineage) && is.null(data)) {
        refuse("argument", "{.arg by_lineage} needs {.arg data}.")
    }
    fdr <- check_number(fdr, 0, 1)
    resamples <- check_resamples(resamples)
    run <- new_run(threads, "Ranking regulators")
    if (is.null(data)) {
        return(leading_genes(check_network(network)))
    }
    check_unselected(network)
    job <- analysis_job(network, data, threads)
    parts <- c(
        list(all = job$dynamics),
        if (by_lineage) testable_lineages(job$dynamics)
    )
    known <- vector("list", length(parts))
    known[1] <- list(uncut_influence(network))
    method <- analysis_method(network)
    tables <- Map(function(dynamics, influence, run) {
        job$dynamics <- dynamics
        driver_table(job, method, influence, fdr, resamples, run)
    }, parts, known, split_run(run, vapply(parts, n_sampled, 0)))
    drivers <- do.call(rbind, unname(tables))
    if (by_lineage) {
        lineage <- rep(make.unique(names(parts)), each = nrow(tables[[1]]))
        drivers <- data.frame(lineage, drivers)
    }
    new_table(drivers, c(
        sprintf(
            "%s of %s are coupled to their targets, at a false discovery rate
            of %s.",
            sum(tables[[1]]$evidence == "coupled"),
            count_of(length(job$regulators), "regulator"), fdr
        ),
        if (any(drivers$evidence == "trend")) {
            "Those marked `trend` only share a trend with their targets, as
            unconnected genes may."
        },
        if (resamples > 0) {
            paste0(
                "Intervals come from inferring again on other ",
                subsamples(job$dynamics, 0)$unit, "."
            )
        },
        data_caveats(job$dynamics)
    ))
}

# Dynamics for each lineage that is long enough to test, if there are several.
testable_lineages <- function(dynamics) {
    if (dynamics$kind != "pseudotime" || length(dynamics$paths) < 2) {
        return(list())
    }
    parts <- lapply(lineage_parts(dynamics, TRUE), function(part) {
        only_cells(part, part$paths[[1]])
    })
    is_short <- vapply(parts, n_sampled, 0) < fewest_to_test
    if (any(is_short)) {
        cli::cli_inform(
            "Left out lineages of under {fewest_to_test} cells:
            {.val {some(names(parts)[is_short])}}."
        )
    }
    parts[!is_short]
}

influence_of <- function(network) {
    unname(sqrt(rowSums(pmax(network$score, 0)^2, na.rm = TRUE)))
}

# NULL if the network's scores are no longer all that its method gave.
uncut_influence <- function(network) {
    if (!is.null(network$method) && !is_compact(network) &&
        length(network$refinements) == 0) {
        influence_of(network)
    }
}

driver_table <- function(job, method, influence, fdr, resamples, run) {
    infer <- function(dynamics, run) {
        job$dynamics <- dynamics
        influence_of(fit_network(method, job, run))
    }
    drawn <- subsamples(job$dynamics, resamples)
    runs <- split_run(run, c(2, 2 * is.null(influence), resamples))
    # One that has no trend drives the process only on strong evidence.
    test <- test_regulators(job, 0.02, runs[[1]])
    influence <- influence %||% infer(job$dynamics, runs[[2]])
    drivers <- data.frame(
        gene = job$regulators, rank = NA_integer_, rank_low = NA_integer_,
        rank_high = NA_integer_, influence, evidence = "none",
        test[c("p_value", "q_value")]
    )
    drivers$evidence[test$with_trend] <- "trend"
    drivers$evidence[drivers$q_value <= fdr] <- "coupled"
    is_ranked <- drivers$evidence != "none"
    if (resamples > 0 && any(is_ranked)) {
        again <- measure_subsamples(job$dynamics, drawn, infer, runs[[3]])
        again <- do.call(cbind, again)[is_ranked, , drop = FALSE]
        drivers[is_ranked, c("rank_low", "rank_high")] <-
            rank_bounds(influence[is_ranked], again, drawn$stretch)
    }
    in_order <- order(!is_ranked, -influence, name_ranks(drivers$gene))
    drivers <- drivers[in_order, ]
    drivers$rank[seq_len(sum(is_ranked))] <- seq_len(sum(is_ranked))
    drivers
}

# The best and worst rank of each `influence`, from regulators x subsamples.
rank_bounds <- function(influence, again, stretch) {
    # In fewer cells, all scores are smaller.
    again <- times_columns(again, ratio(sum(influence), colSums(again)))
    freedom <- ncol(again) - 1
    errors <- (again - rowMeans(again)) * stretch / sqrt(freedom)
    variances <- rowSums(errors^2)
    t(vapply(seq_along(influence), function(one) {
        apart <- variances + variances[one] - 2 * c(errors %*% errors[one, ])
        margins <- stats::qt(0.975, freedom) * sqrt(pmax(apart, 0))
        leads <- influence - influence[one]
        c(1L + sum(leads > margins), length(leads) - sum(-leads > margins))
    }, integer(2)))
}
