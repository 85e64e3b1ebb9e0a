# A method is a validated list of settings with a class. To add one, write its
# constructor and the two generics below in a file of its own.
new_method <- function(name, settings, ...) {
    classes <- c(paste0("scribe_method_", name), "scribe_method")
    structure(settings, name = name, ..., class = classes)
}

# Checks the method against the data, and settles the settings that depend on
# them. The network records what this returns.
fit_settings <- function(method, dynamics, regulators, targets) {
    UseMethod("fit_settings")
}

# Scores a block of targets. Returns a list of regulators x targets matrices:
# `score`, `sign` and `delay`. `run` comes from new_run().
score_block <- function(method, dynamics, regulators, targets, run) {
    UseMethod("score_block")
}

format_method <- function(name, settings) {
    settings <- Filter(Negate(is.null), settings)
    values <- vapply(settings, function(value) {
        paste(deparse(value, control = NULL), collapse = "")
    }, "")
    arguments <- paste(names(values), values, sep = " = ", collapse = ", ")
    paste0("method_", name, "(", arguments, ")")
}

method_settings <- function(method) {
    unclass(method)[names(method)]
}

#' @export
print.scribe_method <- function(x, ...) {
    writeLines(format_method(attr(x, "name"), method_settings(x)))
    invisible(x)
}
