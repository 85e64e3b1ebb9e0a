folder <- local_files(env = teardown_env())
inside <- function(...) file.path(folder, ...)
expect_success_of <- function(...) {
    result <- command_line(...)
    expect_identical(result[-2], list(status = 0L, errors = character()))
    invisible(result$output)
}
expect_failure_of <- function(pattern, ...) {
    before <- dir(folder, all.files = TRUE, recursive = TRUE)
    result <- command_line(...)
    expect_identical(result$status, 1L)
    expect_length(result$errors, 1)
    expect_match(result$errors, paste0("^scribe: error: .*", pattern))
    expect_identical(dir(folder, all.files = TRUE, recursive = TRUE), before)
}
edges <- inside("edges.tsv")

test_that("simulate, infer and evaluate agree with the functions", {
    for (observe in c("pseudotime", "velocity", "time")) {
        expect_success_of(
            "simulate", "--observe", observe, "--runs=2", "--seed", "3",
            "--out", inside(observe)
        )
        set.seed(3)
        simulation <- simulate_neurogenesis(observe, runs = 2)
        network <- infer_network(simulation$dynamics)
        expect_success_of("infer", inside(observe), "--out", edges)
        expect_equal(as.data.frame(read_network(edges)), as.data.frame(network))
        table <- expect_success_of(
            "evaluate", edges, inside(observe, "refNetwork.csv")
        )
        expect_equal(
            utils::read.delim(text = table),
            evaluate_network(network, simulation$truth)
        )
    }
})

test_that("every method and setting has a flag", {
    help <- paste(expect_success_of("infer", "--help"), collapse = " ")
    for (name in names(method_constructors())) {
        for (word in c(name, names(formals(method_constructors()[[name]])))) {
            expect_match(help, word, fixed = TRUE)
        }
        expect_success_of(
            "infer", inside("time"), "--method", name, "--trending", "2",
            "--out", inside("a.rds")
        )
        expect_identical(readRDS(inside("a.rds"))$method, name)
    }
    expect_match(expect_success_of("--help"), "simulate", all = FALSE)
})

test_that("flags reach stability and every cut", {
    dynamics <- read_dynamics(inside("time"))
    network <- infer_network(dynamics)
    infer <- function(...) {
        expect_success_of(
            "infer", inside("time"), "--out", inside("a.rds"), ...
        )
        as.data.frame(readRDS(inside("a.rds")))
    }
    set.seed(1)
    tested <- test_edges(network, dynamics, 3)
    expect_equal(
        infer("--test", "--resamples=3", "--seed=1"), as.data.frame(tested)
    )
    expect_equal(
        infer("--stability=3", "--seed=1", "--fdr=0.2", "--min-score=0.1"),
        as.data.frame(sparsify(tested, score = 0.1, fdr = 0.2))
    )
    expect_equal(infer("--edges=9", "--best"), as.data.frame(network)[1:9, ])
    expect_failure_of(
        "--fdr must", "infer", "absent", "--out", edges, "--fdr=2"
    )
})

test_that("flags reach the method, the genes and the refinements", {
    regulators <- local_table(c("PAX6", "hes5", "Mash1", "Absent"))
    expect_success_of(
        "infer", inside("time"), "--method", "rdi", "--delays", "1,2",
        "--k", "4", "--no-scale", "--uniform", "--regulators", regulators,
        "--clr", "--test", "--edges", "5", "--threads", "1",
        "--out", inside("a.rds")
    )
    dynamics <- read_dynamics(inside("time"))
    network <- infer_network(
        dynamics, c("Pax6", "Hes5", "Mash1"),
        method = method_rdi(1:2, k = 4, scale = FALSE, uniform = TRUE)
    )
    expect_equal(
        readRDS(inside("a.rds")),
        sparsify(test_edges(clr(network), dynamics, 0), 5)
    )
})

test_that("a seed repeats a random method", {
    run <- function(seed) {
        command_line(
            "infer", inside("velocity"), "--method=grisli", "--resamples=10",
            "--seed", seed, "--out", inside("a.tsv")
        )
        readLines(inside("a.tsv"))
    }
    expect_identical(run("1"), run("1"))
    expect_false(identical(run("1"), run("2")))
})

test_that("plot draws networks and data", {
    truth <- c("--truth", inside("time", "refNetwork.csv"))
    for (flags in list(
        c(edges, "--layout", "arc", truth), c(edges, "--type", "roc", truth),
        c(inside("time"), "--type", "logic", "--genes", "Pax6,Hes5,Mash1"),
        c(inside("time"), "--type", "kinetics", "--genes", "Pax6")
    )) {
        unlink(inside("100%.pdf"))
        expect_success_of("plot", flags, "--out", inside("100%.pdf"))
        expect_identical(readChar(inside("100%.pdf"), 4), "%PDF")
    }
})

test_that("any gene name draws in a PDF, in any locale", {
    genes <- c("TGF\u03b2", "\u57fa\u56e0", "\U1f9ec", "5%d", "a-b\u2212")
    x <- `rownames<-`(withr::with_seed(1, random_genes(5, 40)), genes)
    files <- local_files()
    data <- file.path(files, "data.rds")
    saveRDS(tracked(x), data)
    table <- write_network(infer_network(tracked(x)), file.path(files, "a.tsv"))
    # As a shell hands them over.
    typed <- rawToChar(charToRaw(paste(genes[1:2], collapse = ",")))
    withr::local_locale(c(LC_CTYPE = "C"))
    for (flags in list(table, c(data, "--type=response", "--genes", typed))) {
        expect_success_of("plot", flags, "--out", file.path(files, "a.pdf"))
    }
})

test_that("a failure is one line, and writes nothing", {
    infer <- c("infer", inside("time"), "--out", inside("new.tsv"))
    expect_failure_of("commands")
    expect_failure_of("usage", "infer")
    expect_failure_of("--out", infer[1:2])
    expect_failure_of("--thread", infer, "--thread", "2")
    expect_failure_of("--threads must be", infer, "--threads", "many")
    expect_failure_of("threads", infer, "--threads")
    expect_failure_of("twice", infer, "--lineage", "1", "--lineage=2")
    expect_failure_of("does not take --k", infer, "--k", "3")
    expect_failure_of("--delays leaves", infer, "--method=rdi", "--delays=500")
    expect_failure_of("absent.txt", infer, "--regulators", "absent.txt")
    expect_failure_of("replace", infer[1:3], inside("time", "Time.csv"))
    expect_failure_of("exists", "simulate", "--out", inside("time"))
    expect_failure_of("png", "plot", edges, "--out", inside("a.doc"))
    expect_failure_of("graphml", infer[1:3], inside("a.html"))
    expect_failure_of("one of .rds", infer, "--format", "rds")
    expect_failure_of("tsv", "evaluate", edges, edges, "--out", inside("a.rds"))
    expect_failure_of("folder", "simulate", "--out", inside("a.h5ad"))
})

test_that("the script's streams and status are those of a shell tool", {
    skip_if_not_installed("callr")
    script <- function(...) {
        callr::rscript(
            system.file("exec", "scribe", package = "scribe"), c(...),
            show = FALSE, fail_on_status = FALSE
        )
    }
    result <- script("infer", inside("time"), "--out", edges)
    expect_identical(
        result[c("status", "stdout")], list(status = 0L, stdout = "")
    )
    expect_match(result$stderr, "Wrote")
    expect_identical(script("infer", "absent", "--out", edges)$status, 1L)
})

test_that("each public case runs as it lies", {
    suites <- dir(public_data("suites"), full.names = TRUE)
    tenet <- public_data("files", "tenet_mESC")
    for (suite in suites) {
        expect_success_of(
            "infer", dir(suite, full.names = TRUE)[1], "--out", edges
        )
    }
    expect_success_of(
        "infer", file.path(tenet, "expression_dataTuck_sub.csv"),
        "--pseudotime", file.path(tenet, "pseudotimeTuck.txt"),
        "--select", file.path(tenet, "cell_selectTuck.txt"),
        "--regulators", file.path(tenet, "mouse_tfs.txt"), "--out", inside(
            "a.rds"
        )
    )
    expect_identical(dim(readRDS(inside("a.rds"))$score), c(188L, 3281L))
})

test_that("a species stands for its transcription factors", {
    out <- inside("a.rds")
    expect_success_of(
        "infer", inside("time"), "--regulators=mouse", "--out", out
    )
    regulators <- rownames(readRDS(out)$score)
    expect_true(all(c("Pax6", "Hes5", "Olig2") %in% regulators))
    expect_false("Tuj1" %in% regulators)
    expect_failure_of(
        "zebrafish", "infer", inside("time"), "--regulators=newt", "--out", out
    )
})
