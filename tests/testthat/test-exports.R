# Sends seeded odd inputs through every export. Each call must give a result
# without NaN or infinity, or else one of our own errors.
pick <- function(...) list(...)[[sample(...length(), 1)]]

odd_values <- function() {
    pick(
        NULL, NA, NaN, Inf, -1, 0, 0.5, 1e10, 2^31, "", "g1", NA_character_,
        TRUE, c(1, 2), numeric(), character(), list(), list(1), factor("a"),
        matrix(1:4, 2), data.frame(), sum, Sys.Date(), 1i, as.raw(1)
    )
}

odd_genes <- function(n_genes, n_cells) {
    x <- random_genes(n_genes, n_cells, sample(draws, 1)[[1]]) + 0
    x[1, ] <- pick(
        x[1, ], x[1, ], 0, 7, x[n_genes, ], seq_len(n_cells), 1e9 + x[1, ]
    )
    x[sample(length(x), 1)] <- pick(0, 0, 1e12, -1e-200)
    x * pick(1, 1, 1, 1e-90, 1e80)
}

odd_input <- function() {
    n <- pick(1, 2, 7, 25, 60, 60, 60, 130)
    x <- odd_genes(pick(1, 2, 3, 5, 5, 5, 40), n)
    times <- pick(runif(n), rep(1, n), sample(3, n, TRUE), 1e15 + seq_len(n))
    part <- function() replace(times, runif(n) < 0.4, NA)
    c(list(x = pick(x, x, as_sparse(x))), pick(
        list(pseudotime = times), list(pseudotime = cbind(part(), part())),
        list(time = seq_len(n), run = sample(pick(1, 3, n), n, TRUE)),
        list(velocity = odd_genes(pick(1, nrow(x), nrow(x)), n)),
        list(
            pseudotime = pick(NULL, times),
            unspliced = abs(pick(x, odd_genes(pick(1, nrow(x)), n)))
        )
    ))
}

# Sound or nearly sound values, by the name of the argument that takes them.
argument_makers <- function(folder) {
    until_sound <- function(make) {
        repeat {
            made <- tryCatch(make(), scribe_error = function(error) NULL)
            if (!is.null(made)) {
                return(made)
            }
        }
    }
    data <- until_sound(function() do.call(as_dynamics, odd_input()))
    method <- function() sample(quick_methods(), 1)[[1]]
    sound <- tracked(odd_genes(4, 80))
    network <- tryCatch(
        infer_network(data, method = method(), top = pick(NULL, 2)),
        scribe_error = function(error) infer_network(sound)
    )
    gene <- function() sample(rownames(data), 1)
    genes <- function() unique(c(gene(), gene()))
    analyse <- function(analysis, ...) {
        tryCatch(analysis(network, data, ...), scribe_error = function(e) NULL)
    }
    samples <- function() c(odd_genes(1, 30))
    constants <- list(
        data = data, network = network, model = model_motif("and"), runs = 2,
        resamples = 3, steps = 3, motif = "xor", windows = 2, species = "rat",
        truth = data.frame(c("g1", "g2"), c("g2", "g3")),
        course = temporal_rdi(sound, "g1", "g2", method_mi(), windows = 2)
    )
    c(lapply(constants, function(value) function() value), list(
        method = method, methods = function() list(method(), method()),
        regulator = gene, target = gene, genes = genes, regulators = genes,
        x = samples, y = samples, z = samples, edges = function() pick(1, 5),
        graph = function() constants$truth,
        curves = function() ccm_convergence(sound, "g1", "g2", 9, 2),
        tuning = function() tune_grisli(sound, constants$truth, 2, 0.3, 2),
        groups = function() sample(2, ncol(data), TRUE),
        drivers = function() analyse(rank_genes, resamples = 0),
        regulons = function() analyse(regulons, 1),
        differences = function() compare_networks(sound, rep(1:2, 40)),
        activity = function() as.matrix(data),
        knockout = function() analyse(predict_knockout, gene(), resamples = 0),
        path = function() odd_file(folder, data, network),
        args = function() {
            c(
                pick("infer", "evaluate", "simulate"),
                odd_file(folder, data, network),
                pick("--out", "--top", "--method=mi"), tempfile(tmpdir = folder)
            )
        }
    ))
}

# A table of ours, with some lines or characters lost or moved.
odd_file <- function(folder, data, network) {
    path <- tempfile(tmpdir = folder, fileext = ".csv")
    values <- cbind(t(as.matrix(data)), pseudotime = seq_len(ncol(data)))
    lines <- csv_lines(pick(values, as.data.frame(network)))
    lines <- sample(savings, 1)[[1]](lines)
    at <- sample(length(lines), 1)
    lines[at] <- pick(
        lines[at], lines[at], "", "\"", lines[1], substring(lines[at], 3),
        paste0(lines[at], ",{x}")
    )
    writeLines(pick(lines, lines, lines[1], rev(lines)), path, useBytes = TRUE)
    path
}

odd_arguments <- function(name, makers) {
    taken <- setdiff(names(formals(name)), "...")
    arguments <- switch(name,
        as_dynamics = odd_input(),
        add_activity = list(object = NULL, activity = makers$activity()),
        clr = list(x = makers$network()),
        model_scale_free = list(genes = 5),
        lapply(makers[intersect(taken, names(makers))], function(make) make())
    )
    if (name == "write_report") {
        arguments$path <- "report.html"
    }
    if (name == "plot_network") {
        arguments$differences <- NULL
    }
    if (name == "ccm_convergence") {
        arguments$method <- method_ccm()
    }
    spoilable <- setdiff(
        union(taken, names(arguments)), c("path", "checkpoint")
    )
    if (length(spoilable) > 0 && runif(1) < 0.4) {
        arguments[sample(spoilable, 1)] <- list(odd_values())
    }
    arguments
}

has_bad_numbers <- function(result) {
    if (inherits(result, "ggplot")) {
        result <- result$data
    }
    if (is.list(result)) {
        return(any(vapply(unclass(result), has_bad_numbers, logical(1))))
    }
    # The threshold of pairs that were not scored is -Inf.
    values <- if (isS4(result)) stored_values(result) else result
    is.double(values) && any(is.nan(values) | values == Inf, na.rm = TRUE)
}

# "sound", "refused", or what went wrong.
outcome_of <- function(name, arguments) {
    tryCatch(
        {
            utils::capture.output(type = "message", {
                result <- do.call(name, arguments, quote = TRUE)
            })
            if (has_bad_numbers(result)) "NaN or infinity" else "sound"
        },
        scribe_error = function(error) "refused",
        scribe_warning_dates = function(warning) "refused",
        error = conditionMessage, warning = conditionMessage
    )
}

test_that("odd inputs give a sound result or a clear refusal", {
    folder <- withr::local_tempdir()
    withr::local_dir(folder)
    exports <- sort_names(getNamespaceExports("scribe"))
    on_cran <- !identical(Sys.getenv("NOT_CRAN"), "true")
    n_rounds <- as.integer(Sys.getenv("SCRIBE_ROUNDS", if (on_cran) 3 else 50))
    outcomes <- sapply(seq_len(n_rounds), function(round) {
        suppressMessages(withr::with_seed(round, {
            makers <- argument_makers(folder)
            vapply(exports, function(name) {
                outcome_of(name, odd_arguments(name, makers))
            }, "")
        }))
    })
    calls <- paste("Round", col(outcomes), exports[row(outcomes)], outcomes)
    expect_identical(calls[!outcomes %in% c("sound", "refused")], character())
    skip_if(n_rounds < 50)
    # That one needs a package's object.
    expect_identical(exports[rowSums(outcomes == "sound") == 0], "add_activity")
})

test_that("no two files of R define the same name", {
    files <- dir(test_path("..", "..", "R"), "\\.R$", full.names = TRUE)
    skip_if(length(files) == 0)
    code <- unlist(lapply(files, readLines))
    names <- sub(" .*", "", grep("^[[:alnum:]_.]+ <- ", code, value = TRUE))
    expect_identical(names[duplicated(names)], character())
})
