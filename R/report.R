#' Write a report to send to the bench
#'
#' Writes one HTML file that opens in any browser, with no internet and no R.
#' It has four parts:
#'
#' * **What was done** to the data, and how the network was inferred.
#' * **How far to trust it.** Shuffled copies of a quarter of the regulators (at
#'   most 100) compete with the real ones for up to 2,000 targets. The control
#'   passes if they take under a quarter of their share of the best edges.
#' * **The drivers**, from [rank_genes()].
#' * **The network.** Search for a gene or click on one, to see its targets, its
#'   regulators and its curves along time. Members of [regulons()] are marked,
#'   and the edges can be downloaded as a table.
#'
#' Only edges with a positive score are kept. If there are over 20,000, the
#' report has the best 50 of each regulator (fewer past 2,000 regulators) and
#' the best 3 of each target; use [write_network()] for all. Curves are drawn
#' for the first six lineages. The file holds no cell's own values.
#'
#' Most of the time goes to [rank_genes()], which infers the network again for
#' each resample. It needs the packages visNetwork, htmlwidgets, htmltools and
#' jsonlite.
#'
#' @inheritParams rank_genes
#' @param data The dynamics that the network was inferred from. For a network
#'   read from a table, any that have its genes.
#' @param path A string: the file, which must end in `.html`.
#' @param title A string: the report's heading.
#' @return `path`, invisibly.
#' @examplesIf requireNamespace("visNetwork", quietly = TRUE)
#' set.seed(1)
#' dynamics <- simulate_neurogenesis(runs = 8)$dynamics
#' path <- tempfile(fileext = ".html")
#' write_report(infer_network(dynamics), dynamics, path, resamples = 3)
#' @export
write_report <- function(network, data, path, title = "Gene regulatory network",
                         resamples = 10,
                         threads = getOption("scribe.threads", 2)) {
    check_report_path(check_writable(path))
    if (!rlang::is_string(title)) {
        refuse_argument(title, "title", "a string")
    }
    check_unselected(network)
    dynamics <- as_dynamics(data)
    drivers <- rank_genes(
        network, dynamics, resamples = resamples, threads = threads
    )
    runs <- split_run(new_run(threads, "Writing the report"), c(2, 1))
    job <- analysis_job(network, dynamics, threads)
    regulons <- find_regulons(network, job, 0.05, runs[[1]])
    control <- shuffled_control(job, analysis_method(network), runs[[2]])
    page <- report_page(title, list(
        `What was done` = lapply(
            list(describe_dynamics(dynamics), network_heading(network)),
            report_lines
        ),
        `How far to trust it` = report_notes(c(
            control_notes(control), data_caveats(job$dynamics),
            "Every edge is a hypothesis. On experiments with known edges, the
            default method ranks them about twice as well as chance."
        )),
        `Which regulators drive it` = report_drivers(drivers),
        `The network` = report_explorer(regulons)
    ), report_data(network, job, drivers, regulons))
    write_atomically(path, function(draft) {
        with_connection(file(draft, "wb"), function(out) {
            writeLines(enc2utf8(page), out, useBytes = TRUE)
        })
    })
}

check_report_path <- function(path) {
    for (name in c("visNetwork", "htmlwidgets", "htmltools", "jsonlite")) {
        need_package(name, "A report")
    }
    check_file_ending(path, c(".html", ".htm"), "a report")
}

# htmltools escapes all text but that marked as HTML, which is never the user's.
html <- function(name, ...) {
    htmltools::tag(name, list(...))
}

# As printed in R, without the name of the class.
report_lines <- function(lines) {
    html("pre", paste(sub("^<scribe_\\w+> ", "", lines), collapse = "\n"))
}

report_notes <- function(notes) {
    lapply(notes, html, name = "p")
}

report_drivers <- function(drivers) {
    shown <- utils::head(drivers[!is.na(drivers$rank), ], 20)
    columns <- list(
        Rank = shown$rank,
        `Could be` = ifelse(
            is.na(shown$rank_low), "",
            paste(shown$rank_low, "to", shown$rank_high)
        ),
        Regulator = lapply(shown$gene, function(gene) {
            html("button", class = "gene", gene, .noWS = "inside")
        }),
        Evidence = shown$evidence, `q-value` = sprintf("%.2g", shown$q_value)
    )
    rows <- lapply(seq_len(nrow(shown)), function(row) {
        html("tr", unname(lapply(columns, function(column) {
            html("td", column[[row]])
        })))
    })
    list(
        report_notes(c(
            utils::head(attr(drivers, "notes"), 1),
            "\"Coupled\" means that a regulator goes with its targets beyond any
            trend that they share. \"Trend\" means that they only change
            together, as unconnected genes may."
        )),
        html(
            "table", id = "drivers",
            html("tr", lapply(names(columns), html, name = "th")), rows
        )
    )
}

report_explorer <- function(regulons) {
    list(
        report_notes(c(
            "Search for a gene, or click on one. Yellow genes are regulators.
            An orange arrow activates, and a blue bar represses.",
            paste(
                attr(regulons, "notes")[1], "In the tables, \"link\" marks an
                edge that passed a test of its own. \"Programme\" and \"trend\"
                are weaker, and an unmarked edge has only its score."
            )
        )),
        html(
            "div", class = "tools",
            html(
                "input", id = "search", type = "search",
                placeholder = "Search for a gene",
                `aria-label` = "Search for a gene"
            ),
            html("button", id = "overview", "Leading regulators"),
            html("button", id = "download", "Download the edges")
        ),
        html("div", id = "matches"),
        html(
            "div", class = "explorer", html("div", id = "graph"),
            html("div", id = "details")
        )
    )
}

report_page <- function(title, sections, data) {
    own <- function(name) system.file("report", name, package = "scribe")
    inline <- function(name, path) {
        lines <- readLines(path, encoding = "UTF-8", warn = FALSE)
        # A browser's tools would ask for the library's source map.
        lines <- lines[!startsWith(lines, "//# sourceMappingURL")]
        html(name, htmltools::HTML(paste(lines, collapse = "\n")))
    }
    json <- jsonlite::toJSON(
        data, auto_unbox = TRUE, digits = NA, na = "null", null = "null"
    )
    body <- html(
        "body", html("h1", title),
        unname(Map(function(heading, content) {
            html("section", html("h2", heading), content)
        }, names(sections), sections)),
        html("footer", paste("Made by scribe", getNamespaceVersion("scribe"))),
        # Without a <, no name can end the script.
        html(
            "script", id = "data", type = "application/json",
            htmltools::HTML(gsub("<", "\\u003c", json, fixed = TRUE))
        ),
        inline("script", network_library()), inline("script", own("report.js"))
    )
    c(
        readLines(own("head.html")), as.character(html("title", title)),
        as.character(inline("style", own("report.css"))), "</head>",
        as.character(body), "</html>"
    )
}

# The file of vis-network, which the visNetwork package carries.
network_library <- function() {
    found <- Find(
        function(dependency) identical(dependency$name, "vis"),
        htmlwidgets::getDependency("visNetwork")
    )
    system.file(found$src$file, found$script, package = "visNetwork")
}
