#' scribe: which gene drives which
#'
#' Say how your measurements relate in time with [as_dynamics()] or
#' [read_dynamics()], then rank the edges between genes with [infer_network()].
#' [test_edges()] says which to trust, [evaluate_network()] compares them with
#' known ones, and [write_network()] passes them on. `vignette("scribe")` walks
#' through it.
#'
#' From a network, [rank_genes()] finds the drivers, [regulons()] their targets,
#' and [predict_knockout()] what losing one would do. [compare_networks()] tests
#' for differences between conditions, and [write_report()] makes a page to
#' share. `vignette("drivers", "scribe")` shows those on real cells.
#'
#' @section Options:
#' * `scribe.threads` sets the default number of threads, which is otherwise 2.
#' * `scribe.memory` sets the most memory that a job may need, in bytes; see
#'   [estimate_cost()].
#' * `scribe.block_size` sets the number of targets in a block, which is what a
#'   worker scores, or a checkpoint saves, at one time. Otherwise a block holds
#'   some seconds of work.
#'
#' @section Errors:
#' Every error about input has the class `scribe_error`, and one of:
#' * `scribe_error_argument`: an argument has the wrong type or range.
#' * `scribe_error_values`: data hold missing or infinite values, or their
#'   largest is outside 1e-100 to 1e100.
#' * `scribe_error_mismatch`: lengths or names do not match.
#' * `scribe_error_genes`: genes are unknown or repeated.
#' * `scribe_error_too_few`: there are too few cells or genes for a setting.
#' * `scribe_error_too_large`: the job is past a stated limit, or the memory.
#' * `scribe_error_file`: a file cannot be read or written.
#' * `scribe_error_worker`: a worker of `BPPARAM` failed.
#' * `scribe_error_package`: a suggested package is needed.
#'
#' @references Qiu et al. (2020). Inferring causal gene regulatory networks
#'   from coupled single-cell expression dynamics using Scribe. *Cell Systems*
#'   10, 265-274.
#' @useDynLib scribe, .registration = TRUE, .fixes = "C_"
#' @importFrom cli cli_abort
#' @importFrom rlang %||% .data
#' @keywords internal
"_PACKAGE"
