# Where a command writes. This is checked before any work is done.
output_path <- function(flags, files, name = "out") {
    if (is.null(flags[[name]])) {
        refuse("argument", "Say where to write with {.arg {name}}.")
    }
    out <- check_writable(flags[[name]], name)
    named <- c(files, unlist(mget(setdiff(ls(flags), name), flags)))
    if (utils::file_test("-f", out) && may_be_input(out, named)) {
        refuse_replacing(out)
    }
    out
}

# Readers choose among the files of a folder, and those beside a Matrix Market
# file. So any of those may be an input, unless it is an earlier output.
may_be_input <- function(path, named) {
    folders <- c(
        named[dir.exists(named)], dirname(named[file_type(named) == "mtx"])
    )
    is_among <- function(paths) file_stamp(path) %in% file_stamp(paths)
    is_among(named) ||
        (is_among(list.files(folders, full.names = TRUE)) && !is_output(path))
}

is_output <- function(path) {
    type <- file_type(path)
    only_written <- c("graphml", "png", "pdf", "svg", "html")
    if (file.size(path) == 0 || type %in% only_written) {
        return(TRUE)
    }
    if (type == "rds") {
        saved <- tryCatch(readRDS(path), error = function(error) NULL)
        return("scribe_network" %in% class(saved))
    }
    headers <- c(link_columns, list(
        c("regulator", "target", "(score|sign|group)"), "auroc",
        c("(lineage.)?gene", "(rank|change)"), c("regulator", "group", "edges"),
        c("lineage", "(regulator.)?push"), c("cell", "lineage", "time", "push")
    ))
    starts <- vapply(headers, paste, "", collapse = "[,\t]")
    line <- readLines(path, 1, warn = FALSE, skipNul = TRUE)
    any(grepl(
        paste0("^(", paste(starts, collapse = "|"), ")\\b"), line,
        useBytes = TRUE
    ))
}

picture_flags <- function() {
    list(
        width = flag("NUMBER", "Of the picture, in inches [7]"),
        height = flag("NUMBER", "Of the picture, in inches [6]")
    )
}

# Checks the flag of that `name`, and gives a function that draws a plot there.
picture_writer <- function(flags, files, name) {
    out <- output_path(flags, files, name)
    devices <- list(
        png = function(...) grDevices::png(..., units = "in", res = 150),
        # pdf() has only Latin letters.
        pdf = grDevices::cairo_pdf, svg = grDevices::svg
    )
    type <- tolower(tools::file_ext(out))
    if (!type %in% names(devices)) {
        refuse("argument", "{.arg {name}} must end in .png, .pdf or .svg.")
    }
    width <- check_number(flags$width %||% 7, 1, 50, "width")
    height <- check_number(flags$height %||% 6, 1, 50, "height")
    function(picture) {
        force(picture)
        write_atomically(out, function(draft) {
            # Devices read a % in the path as the place of a page number.
            path <- gsub("%", "%%", draft)
            devices[[type]](path, width = width, height = height)
            tryCatch(plot(picture), finally = grDevices::dev.off())
            check_ending(
                draft, c(png = "IEND", pdf = "%%EOF", svg = "</svg>")[type]
            )
        })
    }
}
