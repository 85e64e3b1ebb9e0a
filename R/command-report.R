report_command <- function() {
    list(
        summary = "Write a report that opens in any browser.",
        files = c("NETWORK", "DATA"),
        flags = c(
            list(
                out = flag("FILE", "Where to write the .html"),
                title = flag("TEXT", "The report's heading")
            ),
            analysis_flags("resamples"), data_flags(), work_flags()
        ),
        run = run_report
    )
}

run_report <- function(files, flags) {
    out <- check_report_path(output_path(flags, files))
    flags$title <- shell_text(flags$title %||% formals(write_report)$title)
    call_with_flags(
        write_report, flags, c("title", "resamples", "threads"),
        read_network(files[1]), flagged_source(files[2], flags)$dynamics, out
    )
    cli::cli_verbatim(paste("Wrote", out))
}
