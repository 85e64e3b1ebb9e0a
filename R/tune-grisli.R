#' Tune GRISLI against known edges
#'
#' Helps to choose `steps` and `alpha` for [method_grisli()] when some edges are
#' known. Every combination of the two is judged by [evaluate_network()]. GRISLI
#' is fitted once for each `alpha`, and that fit serves all `steps`. The best
#' result of many flatters the method, so judge the chosen setting on edges
#' other than those it was tuned on.
#'
#' @inheritParams infer_network
#' @inheritParams method_grisli
#' @param truth The known edges, as for [evaluate_network()].
#' @param steps Whole numbers: the values to try. `NULL` tries a range from 1 to
#'   the number of regulators, or to 100 if there are more.
#' @param alpha Numbers from 0 to 1: the values to try.
#' @param score `"area"` or `"original"`.
#' @param tuning A result of `tune_grisli()`.
#' @param metric A string: `"auroc"`, `"auprc"` or `"early_precision"`. It
#'   orders the table, or colours the plot.
#' @return `tune_grisli()` gives a data frame with a row for each `steps` and
#'   `alpha` and the columns of [evaluate_network()], best first.
#'   `plot_tuning()` gives its heatmap as a ggplot, with the best setting
#'   outlined.
#' @examples
#' set.seed(1)
#' simulation <- simulate_neurogenesis(runs = 5)
#' tuning <- tune_grisli(simulation$dynamics, simulation$truth, resamples = 100)
#' head(tuning[c("steps", "alpha", "auroc")])
#' plot_tuning(tuning)
#' @export
tune_grisli <- function(data, truth, steps = NULL,
                        alpha = c(0.1, 0.3, 0.5, 0.7, 0.9), resamples = 500,
                        score = "area", metric = "auroc", regulators = NULL,
                        targets = NULL,
                        threads = getOption("scribe.threads", 2)) {
    check_choice(score, c("area", "original"))
    check_choice(metric, names(metric_labels))
    if (!are_within(alpha, 0, 1)) {
        refuse_argument(alpha, "alpha", "numbers from 0 to 1")
    }
    alpha <- sort(unique(as.double(alpha)))
    run <- new_run(threads, "Tuning GRISLI")
    runs <- split_run(run, c(1, rep(4, length(alpha))))
    job <- network_job(data, regulators, targets)
    job <- job_for_method(job, method_grisli(), threads)
    dynamics <- job$dynamics
    regulators <- job$regulators
    targets <- job$targets
    steps <- steps %||% pmin(
        c(1, 2, 3, 5, 7, 10, 20, 30, 50, 70, 100), length(regulators)
    )
    steps <- sort(unique(check_whole(steps, 1, max_steps, several = TRUE)))
    # A truth that cannot judge is refused before the long work.
    judged_pairs(empty_network(job), truth, NULL)

    check_memory(
        24 * (length(steps) + 1) * length(regulators) * length(targets),
        "Give fewer {.arg steps}, {.arg regulators} or {.arg targets}."
    )
    method <- method_grisli(max(steps), resamples, score = score)
    method <- fit_settings(method, dynamics, regulators, targets, run)
    dynamics <- prepare_dynamics(method, dynamics, regulators, runs[[1]])
    select <- selector(method, dynamics, regulators)
    weights <- do.call(cbind, lapply(steps, function(n) {
        c(step_weights(score, n), numeric(max(steps) - n))
    }))
    tuning <- do.call(rbind, Map(function(alpha, run) {
        scores <- select(targets, weights, alpha, run)$scores
        results <- do.call(rbind, lapply(scores, evaluate_network, truth))
        cbind(steps, alpha, results[!startsWith(names(results), "sign")])
    }, alpha, runs[-1]))
    without_row_names(tuning[order(-tuning[[metric]]), ])
}
