#' Compare methods on a known network
#'
#' Helps to choose a method when some edges of your system are known. Runs each
#' method on the same data, and tabulates its accuracy and time.
#'
#' @inheritParams infer_network
#' @param truth The known edges, as for [evaluate_network()].
#' @param methods A list of methods, named as they should appear. `NULL` means
#'   every method with its defaults.
#' @return A data frame with a row for each method, best average precision
#'   first: `method`, the columns of [evaluate_network()], `seconds`, and a
#'   `note`. A method that refuses the data has `NA`, and the reason as its
#'   note.
#' @examples
#' set.seed(1)
#' simulation <- simulate_neurogenesis(runs = 5)
#' results <- compare_methods(simulation$dynamics, simulation$truth)
#' results[c("method", "auroc", "auprc", "seconds")]
#' @export
compare_methods <- function(data, truth, methods = NULL, regulators = NULL,
                            targets = NULL,
                            threads = getOption("scribe.threads", 2)) {
    methods <- methods %||% list(
        method_consensus(), method_linear(), method_additive(), method_rdi(),
        method_granger(), method_kernel_granger(), method_ccm(), method_mi(),
        method_grisli(), method_tigress(), method_scode()
    )
    if (!is.list(methods) || is.object(methods) || length(methods) == 0) {
        refuse_argument(methods, "methods", "a list of methods")
    }
    lapply(methods, check_method, "methods")
    labels <- rlang::names2(methods)
    labels[labels == ""] <- vapply(methods[labels == ""], attr, "", "name")
    runs <- split_run(new_run(threads, "Comparing"), rep(1, length(methods)))
    job <- network_job(data, regulators, targets)
    # This also refuses a truth that cannot judge, before the long work.
    blank <- evaluate_network(empty_network(job), truth)

    rows <- Map(function(method, run) {
        start <- proc.time()[["elapsed"]]
        network <- tryCatch(
            fit_network(method, job_for_method(job, method, threads), run),
            scribe_error = identity
        )
        seconds <- proc.time()[["elapsed"]] - start
        if (inherits(network, "scribe_error")) {
            reason <- gsub("\\s+", " ", cli::ansi_strip(network$message))
            return(
                cbind(blank[NA_integer_, ], seconds = NA, note = unname(reason))
            )
        }
        cbind(evaluate_network(network, truth), seconds, note = "")
    }, methods, runs)
    results <- cbind(method = make.unique(labels), do.call(rbind, unname(rows)))
    without_row_names(results[order(-results$auprc), ])
}
