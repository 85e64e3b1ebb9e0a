is_imaging_table <- function(x) {
    is.data.frame(x) && all(c("gene", "time", "value") %in% tolower(names(x)))
}

imaging_dynamics <- function(x, run, tree) {
    table <- read_imaging_table(x, run, by_cell = !is.null(tree))
    clock <- NULL
    if (!is.null(tree)) {
        table <- follow_lineages(table, tree)
        clock <- tree_clock(table)
    }
    runs <- lapply(split(table, table$run), align_genes, clock)
    is_usable <- lengths(runs) > 0
    if (!any(is_usable)) {
        refuse(
            "too_few",
            "No run in {.arg x} follows every gene over a shared span of time.",
            i = "Genes from different embryos must share the label of their
            lineage or cell. Remove genes that were rarely measured."
        )
    }
    notes <- "Genes were aligned on shared time points; values are as given"
    if (!all(is_usable)) {
        notes[2] <- paste(
            "Left out", count_of(sum(!is_usable), "run"),
            "in which the genes share no span of time"
        )
        cli::cli_inform("{notes[2]}: {.val {some(names(runs)[!is_usable])}}.")
    }
    times <- lapply(runs[is_usable], `[[`, "times")
    expression <- do.call(rbind, lapply(runs[is_usable], `[[`, "values"))
    run_of_row <- factor(rep(names(times), lengths(times)), names(times))
    paths <- split(seq_len(nrow(expression)), run_of_row)
    dynamics <- new_dynamics("imaging", expression, paths, times, notes = notes)
    if (is.null(tree)) dynamics else merge_trunks(dynamics)
}

read_imaging_table <- function(x, run, by_cell) {
    columns <- tolower(names(x))
    column <- function(name) x[[match(name, columns)]]
    run <- if (is.null(run)) {
        intersect(c(if (by_cell) "cell", "run", "lineage", "cell"), columns)[1]
    } else {
        tolower(check_choice(run, names(x)))
    }
    if (!is.numeric(column("value"))) {
        refuse_argument(column("value"), "x$value", "numeric")
    }
    values <- as.double(column("value"))
    check_finite(values, "x$value", "Remove those rows.")
    genes <- as.character(column("gene"))
    runs <- if (is.na(run)) rep("run1", nrow(x)) else column(run)
    data.frame(
        gene = factor(genes, check_gene_names(unique(genes), "x$gene")),
        time = as_times(column("time"), "x$time"),
        value = check_magnitude(values, "x$value"),
        run = as_runs(runs, paste0("x$", run))
    )
}

# One run's genes on shared time points, or NULL if they share no span. Lineages
# of one tree take their points from one `clock`.
align_genes <- function(table, clock) {
    table <- table[order(table$time), ]
    times <- split(table$time, table$gene)
    repeats <- vapply(times, anyDuplicated, integer(1)) > 0
    if (any(repeats)) {
        refuse(
            "mismatch",
            "{.arg x} has several values at one time for
            {.val {some(names(times)[repeats])}} in run
            {.val {as.character(table$run[1])}}.",
            i = "Average the replicates, or name the column that tells them
            apart with {.arg run}."
        )
    }
    shared <- shared_times(times, clock)
    if (length(shared) < 2) {
        return(NULL)
    }
    values <- mapply(
        function(time, value) stats::approx(time, value, shared)$y,
        times, split(table$value, table$gene)
    )
    list(times = shared, values = values)
}

shared_times <- function(times, clock = NULL) {
    if (any(lengths(times) < 2) || length(times) == 0) {
        return(NULL)
    }
    start <- max(vapply(times, min, numeric(1)))
    end <- min(vapply(times, max, numeric(1)))
    if (!is.null(clock)) {
        return(clock[clock >= start & clock <= end])
    }
    if (length(unique(times)) == 1) {
        return(times[[1]])
    }
    spacings <- vapply(times, function(t) stats::median(diff(t)), numeric(1))
    # Bursts of frames must not make more points than were measured.
    spacing <- max(stats::median(spacings), (end - start) / sum(lengths(times)))
    if (start < end) seq(start, end, by = spacing)
}
