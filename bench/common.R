library(scribe)

# The fastest of a few runs, each long enough to time: machines are noisy.
seconds <- function(work, repeats = 3, at_least = 0.3) {
    min(replicate(repeats, {
        start <- Sys.time()
        calls <- 0
        repeat {
            suppressMessages(work())
            calls <- calls + 1
            elapsed <- as.double(Sys.time() - start, units = "secs")
            if (elapsed >= at_least) break
        }
        elapsed / calls
    }))
}

# Prints a table, and saves it for ?scribe_benchmarks. Row names become a first
# column under `heading`. `digits` has the decimals of each column of numbers.
publish <- function(name, table, digits = 2, heading = NULL) {
    table <- as.data.frame(table, optional = TRUE)
    is_number <- vapply(table, is.numeric, NA)
    table[is_number] <- Map(function(values, digits) {
        text <- formatC(values, digits = digits, format = "f", big.mark = ",")
        ifelse(is.na(values), "", text)
    }, table[is_number], digits)
    cells <- rbind(names(table), "---", as.matrix(table))
    if (!is.null(heading)) {
        cells <- cbind(c(heading, "---", rownames(table)), cells)
    }
    cells[is.na(cells)] <- ""
    lines <- paste("|", apply(cells, 1, paste, collapse = " | "), "|")
    writeLines(c(lines, ""))
    writeLines(lines, file.path("bench", "results", paste0(name, ".md")))
}

# Autocorrelated genes x cells on a log scale, with a share lost to zero.
random_expression <- function(genes, cells, zeros = 0) {
    series <- stats::filter(matrix(rnorm(cells * genes), cells), 0.5, "r")
    x <- t(abs(matrix(series, cells) + 5)) * (runif(genes * cells) >= zeros)
    rownames(x) <- paste0("g", seq_len(genes))
    x
}

use_machine <- function(instructions = scribe:::instruction_sets()[1]) {
    instructions <- scribe:::use_instruction_set(instructions)
    cat(R.version.string, "with", instructions, "\n\n")
}

# One case of a benchmark suite.
read_case <- function(path) {
    read <- function(name, ...) {
        file <- file.path(path, name)
        if (file.exists(file)) {
            read.csv(file, check.names = FALSE, fileEncoding = "UTF-8-BOM", ...)
        }
    }
    x <- read("ExpressionData.csv", row.names = 1)
    by_cell <- function(name) {
        read(name, row.names = 1)[names(x), , drop = FALSE]
    }
    tracks <- by_cell("Time.csv")
    truths <- lapply(list.files(path, "^ref.*csv$"), read)
    listed <- file.path(path, "Regulators.txt")
    regulators <- if (file.exists(listed)) readLines(listed) else rownames(x)
    # An experiment says nothing of the regulators that it did not assay.
    if (basename(dirname(path)) == "real") {
        is_assayed <- toupper(regulators) %in% toupper(truths[[1]]$Gene1)
        regulators <- regulators[is_assayed]
    }
    list(
        dynamics = suppressWarnings(as_dynamics(
            x, by_cell("PseudoTime.csv"), tracks$time, tracks$run,
            read("VelocityData.csv", row.names = 1),
            unspliced = read("Unspliced.csv", row.names = 1)
        )),
        truth = truths[[1]], truths = truths, regulators = regulators,
        suite = basename(dirname(path))
    )
}

# Chance differs widely among the cases of these suites.
is_relative <- function(suite) {
    suite %in% c("umi", "spliced", "experimental")
}

suite_mean <- function(figures, suite) {
    if (is_relative(suite)) exp(mean(log(figures))) else mean(figures)
}

# The average precision of a matrix of scores, or that over chance.
case_figure <- function(scores, case) {
    suite_mean(vapply(case$truths, function(truth) {
        if (case$suite == "experimental") {
            is_assayed <- toupper(rownames(scores)) %in% toupper(truth$Gene1)
            scores <- scores[is_assayed, , drop = FALSE]
        }
        result <- suppressWarnings(suppressMessages(
            evaluate_network(scores, truth)
        ))
        if (is_relative(case$suite)) result$auprc_ratio else result$auprc
    }, numeric(1)), case$suite)
}

suite_cases <- function(folder, suite) {
    paths <- list.dirs(file.path(folder, "suites", suite), recursive = FALSE)
    stats::setNames(lapply(paths, read_case), basename(paths))
}

# Seconds, and peak megabytes above the session's. Needs Linux's /proc.
time_and_memory <- function(work) {
    megabytes <- function(field) {
        line <- grep(field, readLines("/proc/self/status"), value = TRUE)
        as.numeric(gsub("\\D", "", line)) / 1024
    }
    invisible(gc())
    before <- megabytes("VmRSS")
    cat("5", file = "/proc/self/clear_refs") # resets the peak
    elapsed <- system.time(suppressMessages(work))[["elapsed"]]
    c(elapsed, megabytes("VmHWM") - before)
}
