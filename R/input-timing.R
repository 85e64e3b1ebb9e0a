# Finds a container's timing, and looks up timing that is given by name. A
# timing is a list with one of `pseudotime`, `time` (and `run`) or `velocity`.
velocity_assays <- c("velocity", "velocity_S")
pseudotime_pattern <- "pseudo.?time|latent.?time"

# The timings on offer, best kind first.
offered_timings <- function(container) {
    columns <- as.character(names(container$cells))
    assays <- intersect(velocity_assays, names(container$assays))
    ordered <- grep(
        pseudotime_pattern, columns, ignore.case = TRUE, value = TRUE
    )
    if (!is.null(container$lineages)) {
        ordered <- setdiff(ordered, container$own_columns)
    }
    times <- Filter(
        function(name) are_mostly_values(container$cells[[name]]),
        columns[tolower(columns) == "time"]
    )
    c(
        lapply(assays, function(name) list(velocity = name)),
        if (!is.null(container$lineages)) {
            list(list(pseudotime = container$lineages))
        },
        lapply(
            lineage_families(ordered), function(names) list(pseudotime = names)
        ),
        lapply(times, function(name) list(time = name))
    )
}

# Numbered columns are the lineages of one trajectory.
lineage_families <- function(names) {
    unname(split(names, sub("\\d+$", "", tolower(names))))
}

describe_timing <- function(timing) {
    source <- if (is.character(timing[[1]])) {
        paste0("\"", timing[[1]], "\"", collapse = ", ")
    } else {
        "its trajectory"
    }
    paste(names(timing)[1], "from", source)
}

own_timing <- function(container) {
    offered <- offered_timings(container)
    if (length(offered) == 0) {
        refuse_untimed(container)
    }
    kinds <- vapply(offered, function(timing) names(timing)[1], "")
    rivals <- vapply(offered[kinds == kinds[1]], describe_timing, "")
    if (length(rivals) > 1 && is.character(offered[[1]][[1]])) {
        refuse(
            "argument", "{.arg {container$label}} offers {rivals}.",
            i = "Name the one to use with {.arg {kinds[1]}}."
        )
    }
    structure(offered[[1]], others = vapply(offered[-1], describe_timing, ""))
}

refuse_untimed <- function(container) {
    if (length(container$cells) == 0 && is.null(names(container$assays))) {
        container_values(container, 1)
        refuse_timing_count()
    }
    columns <- names(Filter(are_mostly_values, container$cells))
    refuse(
        "argument",
        "{.arg {container$label}} has no pseudotime, time or velocity under a
        known name.",
        i = container$advice,
        i = if (length(columns) > 0) {
            "Its columns of numbers are {.val {columns}}."
        },
        i = "Give {.arg pseudotime}, {.arg time} or {.arg velocity}, as values
        or by name."
    )
}

refuse_timing_count <- function() {
    refuse(
        "argument",
        "Give exactly one of {.arg pseudotime}, {.arg time} and
        {.arg velocity}.",
        i = "For an expression matrix, call for example
        {.code as_dynamics(x, pseudotime = pt)}."
    )
}

# A column called time goes with one called run.
own_run <- function(container, time) {
    columns <- names(container$cells)
    if (rlang::is_string(time) && tolower(time) == "time") {
        Find(function(name) tolower(name) == "run", columns)
    }
}

# The same timing, with values in place of names.
timing_values <- function(container, timing) {
    is_named <- function(arg) {
        length(container$cells) > 0 && is.character(timing[[arg]]) &&
            (arg == "pseudotime" || length(timing[[arg]]) == 1)
    }
    column <- function(name, arg) cell_column(container, name, arg)
    if (is.function(timing$pseudotime)) {
        timing$pseudotime <- on_lineages(timing$pseudotime())
    } else if (is_named("pseudotime")) {
        names <- stats::setNames(nm = unique(timing$pseudotime))
        timing$pseudotime <- on_lineages(do.call(cbind, lapply(
            names, function(name) as_numbers(column(name, "pseudotime"), name)
        )))
    }
    if (is_named("time")) {
        timing$time <- as_numbers(column(timing$time, "time"), timing$time)
    }
    if (is_named("run")) {
        timing$run <- column(timing$run, "run")
    }
    if (is.character(timing$velocity) && length(container$assays) > 1) {
        timing$velocity <- fitted_velocity(container, timing$velocity)
    }
    timing
}

cell_column <- function(container, name, arg) {
    columns <- names(container$cells)
    position <- match_names(name, columns)
    if (is.na(position)) {
        refuse(
            "argument",
            "{.arg {arg}} names no column of {.arg {container$label}}:
            {.val {name}}.",
            i = "Its columns are {.val {columns}}."
        )
    }
    values <- container$cells[[position]]
    if (is.null(dim(values))) {
        return(unname(values))
    }
    without_row_names(as.matrix(values))
}

# monocle3 and scanpy put the cells that the root does not reach at infinity.
on_lineages <- function(pseudotime) {
    replace(pseudotime, pseudotime == Inf, NA)
}

fitted_velocity <- function(container, assay) {
    assay <- check_choice(assay, names(container$assays), "velocity")
    velocity <- container_values(container, assay)
    flags <- container$genes[["velocity_genes"]] %||%
        container$genes[["use_for_dynamics"]]
    if (length(flags) == ncol(velocity)) {
        velocity <- velocity[, as.logical(flags) %in% TRUE, drop = FALSE]
    }
    if (ncol(velocity) == 0) {
        refuse(
            "values", "{.arg {container$label}} marks no velocity as fitted.",
            i = "Fit it again, or give {.arg pseudotime}."
        )
    }
    transpose(velocity)
}
