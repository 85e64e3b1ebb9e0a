#' The command line
#'
#' Runs scribe from a shell, in any folder. `quit()` hands the exit status to
#' the shell, and `--help` after a command lists its flags.
#'
#' ```sh
#' Rscript -e "quit(status = scribe::run_scribe())" infer cells --out edges.tsv
#' ```
#'
#' The script at `system.file("exec", "scribe", package = "scribe")` does the
#' same. With a link to it on your path, the commands are:
#'
#' ```sh
#' scribe simulate --observe velocity --out cells
#' scribe infer cells --out edges.tsv
#' scribe drivers edges.tsv cells --out drivers.tsv --plot drivers.png
#' scribe regulons edges.tsv cells --out regulons.tsv
#' scribe activity regulons.tsv cells --out activity.tsv
#' scribe knockout edges.tsv cells --genes Mash1 --out changes.tsv
#' scribe compare cells --groups conditions.csv --out differences.tsv
#' scribe report edges.tsv cells --out report.html
#' scribe evaluate edges.tsv cells/refNetwork.csv
#' scribe plot edges.tsv --out network.png
#' ```
#'
#' Progress goes to standard error. So does a failure, as one line; it leaves no
#' partial output. See `vignette("batch-jobs", "scribe")`.
#'
#' @param args A character vector: the command, then its files and flags.
#' @return The exit status, invisibly: 0 for success, 1 for failure, or 130
#'   after an interrupt.
#' @examples
#' folder <- tempfile()
#' edges <- tempfile(fileext = ".tsv")
#' run_scribe(c("simulate", "--runs", "5", "--out", folder))
#' run_scribe(c("infer", folder, "--out", edges))
#' run_scribe(c("evaluate", edges, file.path(folder, "refNetwork.csv")))
#' @export
run_scribe <- function(args = commandArgs(trailingOnly = TRUE)) {
    if (!is.character(args) || anyNA(args)) {
        refuse_argument(args, "args", "a character vector")
    }
    say <- function(condition, kind, status = NULL) {
        line <- one_line(condition, args[1])
        writeLines(paste0("scribe: ", kind, line), stderr())
        status
    }
    invisible(tryCatch(
        withCallingHandlers(
            dispatch_command(args),
            warning = function(warning) {
                say(warning, "warning: ")
                invokeRestart("muffleWarning")
            }
        ),
        error = function(error) say(error, "error: ", 1L),
        interrupt = function(interrupt) {
            say(simpleError("interrupted"), "", 130L)
        }
    ))
}

# A message as one plain line, with flags in place of arguments.
one_line <- function(condition, command) {
    parts <- cli::ansi_strip(c(condition$message, condition$body))
    line <- trimws(gsub("\\s+", " ", paste(parts, collapse = " ")))
    line <- gsub("(^| )(i|\u2139) ", "\\1", line)
    for (name in names(commands()[[command]]$flags)) {
        line <- gsub(
            paste0("`", name, "`"), flag_name(name), line, fixed = TRUE
        )
    }
    line
}

# A command has a `summary`, the names of its `files`, its `flags`, and a
# function to `run` with those files and the flags that were given.
commands <- function() {
    list(
        infer = infer_command(), drivers = drivers_command(),
        regulons = regulons_command(), activity = activity_command(),
        compare = compare_command(), knockout = knockout_command(),
        report = report_command(), evaluate = evaluate_command(),
        plot = plot_command(), simulate = simulate_command()
    )
}

# `value` is a word for the help, or NULL for a switch. It also says how
# flag_value() reads the text.
flag <- function(value, help) {
    list(value = value, help = help)
}

flag_name <- function(name) {
    paste0("--", chartr("_", "-", name))
}

one_of <- function(choices) {
    paste0(toString(choices), " [", choices[1], "]")
}

dispatch_command <- function(args) {
    known <- commands()
    if (identical(args, "--version")) {
        writeLines(paste("scribe", getNamespaceVersion("scribe")))
    } else if (args[1] %in% c("--help", "-h", "help")) {
        writeLines(c(
            "Usage: scribe COMMAND [FILES] [FLAGS]", "",
            sprintf("  %-9s %s", names(known), lapply(known, `[[`, "summary")),
            "", "scribe COMMAND --help lists a command's flags."
        ))
    } else if (args[1] %in% names(known)) {
        run_command(known[[args[1]]], args[1], args[-1])
    } else {
        refuse(
            "argument", "Start with one of the commands {names(known)}.",
            i = "See scribe --help."
        )
    }
    0L
}

run_command <- function(command, name, args) {
    usage <- paste(c("scribe", name, command$files, "[FLAGS]"), collapse = " ")
    parser <- optparse::OptionParser(
        usage, unname(Map(as_option, command$flags, names(command$flags))),
        description = command$summary
    )
    if (any(args %in% c("--help", "-h"))) {
        return(optparse::print_help(parser))
    }
    check_flags(args, command$flags, name)
    parsed <- optparse::parse_args(parser, args, positional_arguments = TRUE)
    if (length(parsed$args) != length(command$files)) {
        refuse("argument", "The usage is: {usage}")
    }
    given <- intersect(names(parsed$options), names(command$flags))
    values <- Map(flag_value, parsed$options[given], command$flags[given])
    if (!is.null(values[["seed"]])) {
        withr::local_seed(check_whole(values$seed, 0, arg = "seed"))
    }
    # A list would let `time` stand for a flag that merely starts that way.
    values <- list2env(values, parent = emptyenv())
    if (isTRUE(values$quiet)) {
        return(suppressMessages(command$run(parsed$args, values)))
    }
    command$run(parsed$args, values)
}

# optparse would take a misspelling for an abbreviation, and words its errors
# for programmers.
check_flags <- function(args, flags, name) {
    typed <- sub("=.*", "", grep("^--", args, value = TRUE))
    unknown <- setdiff(typed, flag_name(names(flags)))
    if (length(unknown) > 0) {
        refuse(
            "argument", "Unknown flag{?s} {unknown}.",
            i = "See scribe {name} --help."
        )
    }
    lists <- Filter(function(flag) identical(flag$value, "NAMES"), flags)
    repeats <- typed[duplicated(typed)]
    # Of other flags the last counts, so that a script can override one.
    for (twice in intersect(repeats, flag_name(names(lists)))) {
        refuse(
            "argument", "{twice} is given twice.",
            i = "Give it once, with commas between several values."
        )
    }
    valued <- Filter(function(flag) !is.null(flag$value), flags)
    is_bare <- args %in% flag_name(names(valued)) &
        startsWith(c(args[-1], "--"), "-")
    if (any(is_bare)) {
        refuse(
            "argument",
            "{args[is_bare][1]} needs a value that does not start with -."
        )
    }
}

as_option <- function(flag, name) {
    optparse::make_option(
        flag_name(name),
        action = if (is.null(flag$value)) "store_true" else "store",
        type = if (is.null(flag$value)) "logical" else "character",
        dest = name, metavar = flag$value, help = flag$help
    )
}

# What is not a number stays text, for the function that takes it to judge.
flag_value <- function(text, flag) {
    if (is.null(flag$value)) {
        return(TRUE)
    }
    if (flag$value %in% c("NUMBERS", "NAMES", "VALUE") && !file.exists(text)) {
        text <- trimws(strsplit(text, ",", fixed = TRUE)[[1]])
    }
    numbers <- suppressWarnings(as.double(text))
    may_be_number <- flag$value %in% c("NUMBER", "NUMBERS", "VALUE")
    if (may_be_number && !anyNA(numbers)) numbers else text
}

# Calls a function with the flags that were given, of those `names`.
call_with_flags <- function(fun, flags, names, ...) {
    do.call(fun, c(list(...), mget(intersect(names, ls(flags)), flags)))
}

seed_flag <- function() {
    list(seed = flag("NUMBER", "Seed of the random numbers"))
}

data_flags <- function() {
    list(
        cells = flag("FILE", "Table with a row for each cell"),
        pseudotime = flag("NAMES", "File of pseudotime, or its columns"),
        branches = flag(
            "NAMES", "File or columns of fate probabilities, or none"
        ),
        lineage = flag("NAMES", "Keep only these lineages, by printed name"),
        time = flag("NAME", "File of times, or their column"),
        run = flag("NAME", "Column that says which run a cell is in"),
        velocity = flag("NAME", "File of velocity, or its layer"),
        unspliced = flag("NAME", "File or layer of unspliced counts, or none"),
        select = flag("FILE", "1 for each cell to keep, and 0 for the others"),
        assay = flag("NAME", "Assay or layer that holds expression"),
        covariates = flag(
            "NAMES",
            "File or columns to take out, or none [batch, donor, phase]"
        ),
        genes_in = flag("SIDE", "Where a table has genes: rows or columns"),
        transform = flag("NAME", one_of(transforms))
    )
}

# The `dynamics` in a file, and the `object` that they were read from, which
# holds any other `columns` that flags name.
flagged_source <- function(path, flags, columns = NULL) {
    for (name in c("covariates", "branches", "unspliced")) {
        if (identical(tolower(flags[[name]]), "none")) {
            flags[[name]] <- FALSE
        }
    }
    arguments <- call_with_flags(
        read_arguments, flags, names(data_flags()), path,
        columns = Filter(Negate(names_a_file), unname(columns))
    )
    list(
        dynamics = do.call(as_dynamics, arguments, quote = TRUE),
        object = arguments[[1]]
    )
}
