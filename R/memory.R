gigabytes <- function(bytes) {
    paste(
        format(signif(bytes / 1e9, 2), big.mark = ",", scientific = FALSE), "GB"
    )
}

# `advice` is a cli template.
check_memory <- function(bytes, advice) {
    limit <- getOption("scribe.memory") %||%
        if (bytes > 2^28) memory_limit() else Inf
    if (!is.numeric(limit) || length(limit) != 1 || is.na(limit)) {
        refuse_argument(limit, "scribe.memory", "a number of bytes")
    }
    if (bytes > limit) {
        refuse(
            "too_large",
            "This needs about {gigabytes(bytes)} of memory, and there is
            {gigabytes(limit)}.",
            i = advice,
            i = "The option {.code scribe.memory} overrides that limit."
        )
    }
}

memory_limit <- function() {
    min(
        ps::ps_system_memory()$total, mem.maxVSize() * 2^20,
        control_group_limits()
    )
}

# Containers and schedulers on Linux limit a process's group or its parents.
control_group_limits <- function(groups = "/proc/self/cgroup",
                                 root = "/sys/fs/cgroup") {
    lines <- if (file.exists(groups)) readLines(groups)
    group <- sub("^[^/]*", "", grep("^\\d+:(memory)?:", lines, value = TRUE))
    folders <- unlist(
        lapply(strsplit(group, "/"), Reduce, f = file.path, accumulate = TRUE)
    )
    files <- c(
        file.path(root, folders, "memory.max"),
        file.path(root, "memory", folders, "memory.limit_in_bytes")
    )
    limits <- unlist(lapply(files[file.exists(files)], readLines))
    as.double(grep("^\\d+$", limits, value = TRUE))
}

# Left to itself, R lets spent work pile up to the size of all that it holds.
# This collects it, if it came from matrices as large as `values`. Only a full
# collection finds what lived through an earlier one, but it is slow, so unless
# asked for those are kept to a tenth of the time.
release_memory <- function(values, full = FALSE) {
    if (length(stored_values(values)) <= 2^22) {
        return()
    }
    start <- proc.time()[["elapsed"]]
    is_due <- full || start >= full_collection$due
    gc(full = is_due)
    if (is_due) {
        full_collection$due <- start + 10 * (proc.time()[["elapsed"]] - start)
    }
}

full_collection <- list2env(list(due = 0))
