# Writes a data frame with its text as text. 17 digits give a double exactly.
write_table <- function(table, path, is_csv = file_type(path) == "csv",
                        digits = 17) {
    is_zipped <- grepl("\\.gz$", path, ignore.case = TRUE)
    write_atomically(path, function(draft) {
        out <- if (is_zipped) gzfile(draft, "wb") else file(draft, "wb")
        n_bytes <- with_connection(out, function(out) {
            write_rows(
                table, out, if (is_csv) "," else "\t", digits
            )
        })
        if (is_zipped) {
            check_ending(draft, gzip_ending(n_bytes))
        }
    })
}

# Returns the number of bytes.
write_rows <- function(table, out, sep, digits) {
    put <- function(lines) {
        writeLines(lines, out, useBytes = TRUE)
        sum(nchar(lines, "bytes") + 1)
    }
    header <- paste(as_fields(names(table)), collapse = sep)
    columns <- lapply(unname(table), function(column) {
        if (is.numeric(column)) column else as_fields(column)
    })
    codes <- ifelse(
        vapply(columns, is.double, logical(1)), paste0("%.", digits, "g"), "%s"
    )
    # sprintf() takes at most 100 arguments.
    groups <- index_blocks(length(columns), 99)
    sizes <- put(header)
    for (rows in index_blocks(nrow(table), 2^20 / length(columns))) {
        pieces <- lapply(groups, function(at) {
            template <- paste(codes[at], collapse = sep)
            do.call(sprintf, c(template, lapply(columns[at], `[`, rows)))
        })
        if (length(pieces) > 1) {
            pieces <- list(do.call(paste, c(pieces, sep = sep)))
        }
        sizes <- sizes + put(pieces[[1]])
    }
    sizes
}

formula_start <- "'*\\s*[-=+@]"

# After an apostrophe, a spreadsheet does not run text as a formula.
as_text <- function(text) {
    sub(paste0("^(", formula_start, ")"), "'\\1", enc2utf8(as.character(text)))
}

check_plain_names <- function(names, arg) {
    if (any(grepl("[[:cntrl:]]", unique(names)))) {
        refuse(
            "genes",
            "{.arg {arg}} has names with tabs, line breaks or other control
            characters.",
            i = "Rename them, or save it as an {.file .rds} file."
        )
    }
}

as_fields <- function(text) {
    text <- as.character(text)
    distinct <- unique(text)
    fields <- as_text(distinct)
    is_quoted <- grepl("[\",;|#[:space:]]", fields)
    fields[is_quoted] <- paste0(
        "\"", gsub("\"", "\"\"", fields[is_quoted]), "\""
    )
    fields[match(text, distinct)]
}

# Undoes the apostrophe of as_text().
as_typed <- function(fields) {
    at <- which(startsWith(as.character(fields), "'"))
    pattern <- paste0("^'(", formula_start, ")")
    replace(as.character(fields), at, sub(pattern, "\\1", fields[at]))
}
