infer_command <- function() {
    list(
        summary = "Infer a network from a folder, .h5ad, .rds or table.",
        files = "DATA",
        flags = c(
            list(
                out = flag("FILE", "Where to write the network"),
                format = flag("NAME", paste(
                    toString(network_formats), "[by the file's name]"
                ))
            ),
            data_flags(),
            gene_flags(),
            list(
                prior = flag("FILE", "Table of edges that are likely"),
                only_prior = flag(NULL, "Score only the edges of --prior"),
                method = flag("NAME", one_of(names(method_constructors())))
            ),
            setting_flags(),
            list(
                top = flag(
                    "NUMBER", "Keep this many regulators of each target"
                ),
                clr = flag(NULL, "Apply CLR to the scores"),
                test = flag(NULL, "Add p-values and q-values"),
                stability = flag(
                    "NUMBER", "Test, and add stability in this many resamples"
                ),
                fdr = flag("NUMBER", "Test, and keep q-values up to this"),
                min_score = flag("NUMBER", "Keep scores of at least this"),
                edges = flag("NUMBER", "Keep this many edges, favouring hubs"),
                best = flag(NULL, "With --edges, keep simply the best"),
                workers = flag("NUMBER", "Processes to share the work"),
                checkpoint = flag(
                    "FOLDER", "Save work here, and resume from it"
                ),
                estimate = flag(NULL, "Only show the time and memory needed")
            ),
            work_flags()
        ),
        run = run_infer
    )
}

gene_flags <- function() {
    list(
        regulators = flag(
            "FILE", "List of regulators, or a species [all genes]"
        ),
        targets = flag("FILE", "List of targets [all genes]"),
        trending = flag(
            "NUMBER", "Keep this many targets that vary most in time"
        )
    )
}

method_constructors <- function() {
    names <- sort_names(
        grep("^method_", getNamespaceExports("scribe"), value = TRUE)
    )
    names <- union("method_consensus", names)
    stats::setNames(mget(names, topenv()), sub("^method_", "", names))
}

# A method's defaults, under the names of their flags: one that is TRUE is
# turned off by --no-<name>.
flagged_defaults <- function(constructor) {
    settings <- stats::setNames(nm = as.character(names(formals(constructor))))
    defaults <- lapply(
        settings, function(name) constructor()[[name]] %||% "none"
    )
    is_on <- vapply(defaults, isTRUE, logical(1))
    names(defaults)[is_on] <- paste0(
        "no_", names(defaults)[is_on], recycle0 = TRUE
    )
    defaults
}

setting_flags <- function() {
    defaults <- lapply(method_constructors(), flagged_defaults)
    settings <- unique(unlist(lapply(defaults, names)))
    lapply(stats::setNames(nm = settings), function(setting) {
        values <- Filter(length, lapply(defaults, `[[`, setting))
        if (is.logical(values[[1]])) {
            return(flag(NULL, paste("For", toString(names(values)))))
        }
        shown <- vapply(values, paste, "", collapse = ",")
        flag(
            if (is.numeric(values[[1]])) "NUMBERS" else "VALUE",
            paste("For", toString(paste0(names(values), " [", shown, "]")))
        )
    })
}

flagged_constructor <- function(flags) {
    constructors <- method_constructors()
    name <- chartr("-", "_", tolower(flags$method %||% "consensus"))
    constructors[[check_choice(name, names(constructors), "method")]]
}

flagged_method <- function(flags) {
    constructor <- flagged_constructor(flags)
    given <- intersect(ls(flags), names(setting_flags()))
    foreign <- setdiff(given, names(flagged_defaults(constructor)))
    if (length(foreign) > 0) {
        refuse(
            "argument",
            "The method {attr(constructor(), 'name')} does not take
            {flag_name(foreign)}.",
            i = "Choose another with {.arg method}."
        )
    }
    settings <- mget(given, flags)
    settings[startsWith(given, "no_")] <- FALSE
    do.call(constructor, stats::setNames(settings, sub("^no_", "", given)))
}

run_infer <- function(files, flags) {
    if (!isTRUE(flags$estimate)) {
        out <- output_path(flags, files)
        format <- network_file_format(out, flags$format)
    }
    workers <- flagged_workers(flags)
    # Where the method has no resamples of its own, those of the test are meant.
    is_for_test <- isTRUE(flags$test) && is.null(flags$stability) &&
        !"resamples" %in% names(formals(flagged_constructor(flags)))
    if (is_for_test && !is.null(flags$resamples)) {
        flags$stability <- flags$resamples
        rm("resamples", envir = flags)
    }
    method <- flagged_method(flags)
    refine <- flagged_refinement(flags)
    threads <- check_whole(flags$threads %||% 2, 1, arg = "threads")
    dynamics <- flagged_source(files, flags)$dynamics
    job <- list(
        dynamics, flagged_regulators(dynamics, flags$regulators),
        flagged_targets(dynamics, flags), method, threads,
        top = flags$top, BPPARAM = workers,
        prior = if (!is.null(flags$prior)) read_edge_table(flags$prior),
        only_prior = isTRUE(flags$only_prior)
    )
    if (isTRUE(flags$estimate)) {
        cli::cli_verbatim(describe_dynamics(dynamics))
        cost <- do.call(estimate_cost, job)
        return(write_rows(cost, stdout(), "\t", digits = 3))
    }
    network <- do.call(infer_network, c(job, checkpoint = flags$checkpoint))
    network <- refine(network, dynamics, threads)
    write_network(network, out, format)
    cli::cli_verbatim(c(
        describe_dynamics(dynamics), network_heading(network),
        paste("Wrote", out)
    ))
}

# Checks the flags that follow inference, and gives a function that applies
# them.
flagged_refinement <- function(flags) {
    resamples <- check_whole(flags$stability %||% 0, 0, arg = "stability")
    check_whole(flags$edges %||% 0, 0, arg = "edges")
    check_number(flags$min_score %||% 0, -1e100, arg = "min_score")
    check_number(flags$fdr %||% 0, 0, 1, "fdr")
    cuts <- Filter(Negate(is.null), list(
        edges = flags$edges, score = flags$min_score, fdr = flags$fdr
    ))
    if (isTRUE(flags$best) && is.null(flags$edges)) {
        refuse("argument", "{.arg best} goes with {.arg edges}.")
    }
    function(network, dynamics, threads) {
        if (isTRUE(flags$clr)) {
            network <- clr(network)
        }
        if (isTRUE(flags$test) || resamples > 0 || !is.null(cuts$fdr)) {
            network <- test_edges(
                network, dynamics, resamples, threads = threads
            )
        }
        if (length(cuts) == 0) {
            return(network)
        }
        do.call(
            sparsify, c(list(network, alpha = if (isTRUE(flags$best)) 0), cuts)
        )
    }
}

# A file, or else a species. With a dot or a slash, a file was meant.
flagged_regulators <- function(dynamics, name) {
    if (is.null(name)) {
        return(NULL)
    }
    is_file <- file.exists(name) && !dir.exists(name)
    if (is_file || grepl("[.][^ ]|[/\\\\]", name)) {
        return(read_genes(name, dynamics))
    }
    tryCatch(
        transcription_factors(name),
        scribe_error_argument = function(error) {
            refuse(
                "file", "There is no file {.file {name}}, nor such a species.",
                i = "{one_line(error, 'infer')}"
            )
        }
    )
}

flagged_targets <- function(dynamics, flags) {
    listed <- if (!is.null(flags$targets)) read_genes(flags$targets, dynamics)
    targets <- moving_targets(listed, dynamics)
    if (is.null(flags$trending)) {
        return(targets)
    }
    n <- check_whole(flags$trending, 1, arg = "trending")
    utils::head(intersect(trend_genes(dynamics)$gene, targets), n)
}

flagged_workers <- function(flags) {
    if (!is.null(flags$workers)) {
        need_package("BiocParallel", "--workers")
        BiocParallel::SnowParam(check_whole(flags$workers, 1, arg = "workers"))
    }
}
