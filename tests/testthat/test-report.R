skip_if_not_installed("visNetwork")
markup <- "=<img src=x onerror=\"alert(1)\"></script><!-- &amp; \u03b2"
counts <- withr::with_seed(1, driven_counts(400))
rownames(counts$x)[1] <- markup
dynamics <- driven_dynamics(counts)
network <- infer_network(dynamics, rownames(dynamics)[1:5])
folder <- local_files(env = teardown_env())
path <- write_report(network, dynamics, file.path(folder, "a.html"), markup, 3)

# What report-user.js saw in a report, and what the browser logged.
use_in_browser <- function(path) {
    browser <- Sys.which("chromium")
    skip_if(!nzchar(browser), "Chromium is not installed")
    lines <- readLines(path, encoding = "UTF-8")
    user <- c("<script>", readLines(test_path("report-user.js")), "</script>")
    copy <- withr::local_tempfile(fileext = ".html")
    writeLines(
        append(lines, user, match("</head>", lines) - 1), copy, useBytes = TRUE
    )
    log <- withr::local_tempfile()
    page <- system2(browser, c(
        "--headless --disable-gpu --disable-quic --no-first-run --disable-sync",
        "--disable-background-networking --disable-component-update",
        if (Sys.info()[["effective_user"]] == "root") "--no-sandbox",
        paste0("--user-data-dir=", withr::local_tempdir()),
        "--enable-logging=stderr --virtual-time-budget=20000",
        "--window-size=1200,900 --dump-dom", paste0("file://", copy)
    ), stdout = TRUE, stderr = log, timeout = 120)
    json <- sub(".*SEEN(\\S+) .*", "\\1", grep("SEEN", page, value = TRUE))
    c(
        jsonlite::fromJSON(shell_text(utils::URLdecode(json))),
        list(console = grep(":CONSOLE", readLines(log), value = TRUE))
    )
}

test_that("a report works offline in a browser, and names stay text", {
    seen <- use_in_browser(path)
    expect_length(c(seen$errors, seen$console, seen$requests), 0)
    drivers <- rank_genes(network, dynamics, resamples = 0)
    expect_identical(seen$drivers, drivers$gene[!is.na(drivers$rank)])
    expect_identical(seen$clicked, drivers$gene[2])
    expect_identical(c(seen$title, seen$matches, seen$found), rep(markup, 3))
    expect_setequal(seen$targets[1:10], paste0("g", 6:15))
    expect_identical(c(seen$curves, seen$images), c(1L, 0L))

    expect_identical(seen$bytes, nchar(seen$table, "bytes") + 3L)
    expect_match(seen$table, "\n\"'=<img", fixed = TRUE)
    table <- as.data.frame(read_network(local_table(seen$table)))
    expect_equal(
        table[1:40, 1:4], as.data.frame(network)[1:40, 1:4], tolerance = 1e-3
    )
})

test_that("the control passes on real links, and fails on noise", {
    control <- function(dynamics) {
        job <- network_job(dynamics, rownames(dynamics)[1:8], NULL)
        shuffled_control(job, method_consensus(), quiet_run)
    }
    found <- control(dynamics)
    expect_close(found$chance, 0.2, 0.005)
    expect_match(control_notes(found)[1], "passes")
    expect_gte(found$above, 40)
    withr::local_seed(2)
    noise <- as_dynamics(random_genes(200, 200), pseudotime = 1:200)
    expect_match(control_notes(control(noise))[1], "fails")
    expect_match(readLines(path), "The control passes", all = FALSE)
})

test_that("curves are the kinetic plot's, to a fortieth of their range", {
    curves <- report_curves(dynamics, c("g7", "g2"))
    levels <- (utf8ToInt(curves$levels[2]) - 48) / 40
    span <- curves$most[2] - curves$least[2]
    trend <- plot_kinetics(dynamics, "g2")$data$trend[evenly_spaced(100, 25)]
    expect_close(curves$least[2] + span * levels, trend, span / 40)
})

test_that("a large network keeps each gene's best edges", {
    withr::local_seed(3)
    large <- infer_network(
        as_dynamics(random_genes(220, 40), pseudotime = 1:40)
    )
    edges <- report_edges(large)
    expect_gte(min(tabulate(edges$regulator)), 50)
    expect_gte(min(tabulate(edges$target)), 3)
    expect_lte(length(edges$score), 220 * 53)
    expect_identical(edges$score[1:50], as.data.frame(large)$score[1:50])
})

test_that("every kind of data gives a report, from the shell too", {
    for (observe in c("time", "velocity", "splicing")) {
        data <- file.path(folder, observe)
        edges <- file.path(folder, "edges.tsv")
        command_line(
            "simulate", "--observe", observe, "--runs=3", "--out", data
        )
        command_line("infer", data, "--out", edges)
        result <- command_line(
            "report", edges, data, "--out", path, "--resamples=0", "--title",
            observe
        )
        expect_identical(result$status, 0L)
        expect_match(readLines(path), paste0("<h1>", observe), all = FALSE)
    }
    expect_refusal(write_report(network, dynamics, edges), "file", "html")
})
