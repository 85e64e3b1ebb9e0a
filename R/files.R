# Opening and replacing files, with errors that name the file and the cause.

check_path <- function(path, arg = deparse(substitute(path))) {
    if (!rlang::is_string(path) || !nzchar(path)) {
        refuse_argument(path, arg, "a path")
    }
    path
}

check_file <- function(path, arg = deparse(substitute(path))) {
    if (dir.exists(check_path(path, arg))) {
        refuse("file", "{.file {path}} is a folder, and a file is needed.")
    }
    if (!file.exists(path)) {
        refuse("file", "There is no file {.file {path}}.")
    }
    path
}

check_writable <- function(path, arg = deparse(substitute(path))) {
    folder <- dirname(check_path(path, arg))
    # To put a file in its place would destroy it.
    if (.Call(C_is_special_file, path.expand(path))) {
        refuse(
            "file", "{.file {path}} is a device or pipe.",
            i = "Name an ordinary file."
        )
    }
    if (!dir.exists(folder) || file.access(folder, 2) != 0) {
        refuse(
            "file", "Cannot write {.file {path}}: {.file {folder}} is not a
            folder that can be written to."
        )
    }
    path
}

# In lower case, and without any ending for compression.
file_type <- function(path) {
    name <- sub("\\.(gz|bz2|xz)$", "", tolower(basename(path)))
    sub("^[^.]*$|^.*\\.", "", name)
}

# R reports a cut-off file or a full disk by a mere warning.
with_file <- function(verb, path, code) {
    fail <- function(condition) {
        if (!inherits(condition, c("scribe_error", "scribe_warning_dates"))) {
            refuse(
                "file",
                "Could not {verb} {.file {path}}: {conditionMessage(condition)}"
            )
        }
    }
    withCallingHandlers(code, error = fail, warning = fail)
}

# `write` makes a file or folder beside `path`, which takes its place only once
# it is whole.
write_atomically <- function(path, write) {
    check_writable(path)
    # Through a link to its target, as a plain write would go.
    target <- normalizePath(path, mustWork = FALSE)
    draft <- tempfile(".scribe-", dirname(target), ".part")
    on.exit(unlink(draft, recursive = TRUE))
    with_file("write", path, {
        write(draft)
        if (file.exists(target)) {
            Sys.chmod(draft, file.mode(target), use_umask = FALSE)
        }
        file.rename(draft, target)
    })
    invisible(path)
}

# Closing writes the last bytes, so it must be seen to succeed.
with_connection <- function(connection, write) {
    force(connection)
    is_open <- TRUE
    on.exit(if (is_open) suppressWarnings(close(connection)))
    result <- write(connection)
    is_open <- FALSE
    # To leave close() at its warning would leave the connection half closed.
    trouble <- NULL
    withCallingHandlers(close(connection), warning = function(warning) {
        trouble <<- conditionMessage(warning)
        invokeRestart("muffleWarning")
    })
    if (!is.null(trouble)) {
        stop(trouble, call. = FALSE)
    }
    result
}

ends_with <- function(path, bytes) {
    ending <- file(path, "rb")
    on.exit(close(ending))
    seek(ending, max(0, file.size(path) - 16))
    length(grepRaw(bytes, readBin(ending, "raw", 16), fixed = TRUE)) > 0
}

# A whole gzip file ends with the size of its contents.
gzip_ending <- function(n_bytes) {
    as.raw(n_bytes %/% 256^(0:3) %% 256)
}

# For writers that do not say when their last bytes failed to arrive.
check_ending <- function(path, bytes) {
    if (!ends_with(path, bytes)) {
        refuse("file", "The disk of {.file {dirname(path)}} is full.")
    }
}

read_lines <- function(path) {
    input <- with_file("read", path, file(normalizePath(path), "rt"))
    on.exit(close(input))
    lines <- with_file(
        "read", path, readLines(input, warn = FALSE, encoding = "UTF-8")
    )
    # R stops without a word where gzip is cut off. bgzip ends on an empty part.
    if (summary(input)$class == "gzfile" &&
        !ends_with(path, gzip_ending(0)) &&
        !ends_with(path, gzip_ending(seek(input)))) {
        refuse("file", "{.file {path}} is cut off.", i = "Copy it again.")
    }
    lines
}

# Uncompressed, since scores barely shrink.
save_atomically <- function(object, path) {
    write_atomically(path, function(draft) {
        with_connection(file(draft, "wb"), function(out) saveRDS(object, out))
    })
}
