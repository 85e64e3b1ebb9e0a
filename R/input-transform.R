# With fewer genes, a cell's total reflects the genes more than its size.
genes_needed_for_size <- 100

are_counts <- function(expression) {
    values <- stored_values(expression)
    min(0, values) == 0 && max(0, values) > 1 && .Call(C_are_whole, values)
}

estimate_sizes <- function(expression) {
    totals <- cell_totals(expression)
    if (ncol(expression) < genes_needed_for_size || !any(totals > 0)) {
        return(NULL)
    }
    ifelse(totals > 0, totals / stats::median(totals[totals > 0]), 1)
}

# `scaling` is list(log, sizes): whether the values are raw, and each cell's
# size where the container knows it.
transform_dynamics <- function(dynamics, scaling) {
    note <- "Values are used as given"
    if (scaling$log) {
        sizes <- scaling$sizes %||% estimate_sizes(dynamics$expression)
        note <- if (is.null(sizes)) {
            "Raw values were logged (too few genes to estimate cell sizes)"
        } else {
            "Raw values were size-normalised and logged"
        }
        dynamics$expression <- log_counts(dynamics$expression, sizes %||% 1)
    }
    dynamics$notes <- c(dynamics$notes, note)
    dynamics
}

log_counts <- function(expression, sizes) {
    sizes <- rep_len(as.double(sizes), nrow(expression))
    logs <- .Call(C_log_counts, expression, sizes)
    if (is_sparse(expression)) {
        return(new_sparse(
            expression@p, expression@i, logs, nrow(expression),
            dimnames(expression)
        ))
    }
    attributes(logs) <- attributes(expression)
    logs
}
