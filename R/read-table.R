# Delimited text as people save it. This finds the separator, the header and
# the decimal mark; data.table parses the rest.
missing_words <- c("", "NA", "NAN", "N/A", "#N/A", "NULL", "NONE")
cell_words <- c(
    "CELL", "CELLS", "CELL_ID", "CELLID", "BARCODE", "BARCODES", "SAMPLE"
)
gene_words <- c("GENE", "GENES", "GENE_ID", "GENEID", "SYMBOL", "FEATURE")

# A data frame, with the attribute `has_header`. Its first `n_labels` columns
# stay text. A table of text alone has a header if two names are `known`.
read_table <- function(path, n_labels = 1, known = character()) {
    lines <- text_lines(path)
    sep <- find_separator(lines)
    top <- lapply(utils::head(lines, 40), split_fields, sep)
    bottom <- lapply(utils::tail(lines, 10), split_fields, sep)
    shape <- table_shape(top, bottom)
    header <- find_header(top, shape, known, path)
    lines <- lines[seq_along(lines) >= header$body]
    if (length(lines) == 0) {
        refuse("file", "{.file {path}} has a header, but no rows.")
    }
    has_points <- any(grepl(
        "\\.\\d", unlist(lapply(bottom, `[`, shape$is_value))
    ))
    check_decimal_mark(lines, sep, has_points, path)
    if (!has_points) {
        lines <- with_decimal_points(lines, sep)
    }
    labels <- shape$first - 1 + seq_len(min(n_labels, shape$last))
    table <- parse_rows(lines, sep, shape$width, labels, path)
    names(table) <- header$names %||% paste0("V", seq_along(table))
    is_spare <- !seq_along(table) %in% shape$first:shape$last
    is_spare[is_spare] <- vapply(table[is_spare], function(column) {
        all(column %in% c(NA, ""))
    }, logical(1))
    structure(
        list2DF(as.list(table)[!is_spare]),
        has_header = !is.null(header$names)
    )
}

# The lines that hold anything.
text_lines <- function(path) {
    lines <- read_lines(check_file(path))
    if (!all(validUTF8(lines))) {
        refuse(
            "file", "{.file {path}} is not text in UTF-8.",
            i = "In a spreadsheet, save it as \"CSV UTF-8\"."
        )
    }
    lines[seq_along(lines) == 1] <- sub("^\ufeff", "", utils::head(lines, 1))
    lines <- lines[grepl("[^\\s,;|\"]", lines, perl = TRUE)]
    if (length(lines) == 0) {
        refuse("file", "{.file {path}} is empty.")
    }
    lines
}

find_separator <- function(lines) {
    unquoted <- gsub(
        "\"[^\"]*\"", "x", trimws(utils::tail(lines, 20), "both", " ")
    )
    marks <- c("\t", ";", ",", "|", " ")
    # One column of numbers with decimal commas.
    if (all(grepl("^[^,]*$|^-?\\d+,\\d+([eE][-+]?\\d+)?$", lines[1:2])) &&
        all(grepl("^-?[0-9,]+([eE][-+]?\\d+)?$", utils::tail(unquoted, 5))) &&
        !any(grepl(",.*,", unquoted))) {
        marks <- setdiff(marks, ",")
    }
    is_common <- vapply(marks, function(mark) {
        mean(grepl(mark, unquoted, fixed = TRUE)) > 0.5
    }, logical(1))
    c(marks[is_common], "\t")[1]
}

split_fields <- function(line, sep) {
    # A title may open a quote that it does not close.
    trimws(suppressWarnings(scan(
        text = line, what = "", sep = if (sep == " ") "" else sep, quote = "\"",
        na.strings = character(), quiet = TRUE
    )))
}

# Numbers, dates and the words for a missing value.
are_values <- function(fields) {
    grepl("^[-+]?([.,]?\\d[-+0-9.,:/ eETZ]*|Inf|inf)$", fields) |
        toupper(fields) %in% missing_words[-1]
}

are_mostly_values <- function(column) {
    if (!is.character(column) && !is.factor(column)) {
        return(is.atomic(column) && !is.logical(column))
    }
    given <- setdiff(as.character(column), c(NA, ""))
    length(given) > 0 && mean(are_values(given)) >= 0.5
}

last_filled <- function(fields) {
    max(0, which(nzchar(fields)))
}

# A row's `width`, the `first` and `last` columns in use, and which hold values.
table_shape <- function(top, bottom) {
    counts <- tabulate(lengths(bottom))
    width <- max(which(counts == max(counts)))
    full <- function(rows) do.call(rbind, rows[lengths(rows) == width])
    used <- which(colSums(full(c(top, bottom)) != "") > 0)
    fields <- full(bottom)
    n_values <- colSums(array(are_values(fields), dim(fields)))
    list(
        width = width, first = min(used), last = max(used),
        is_value = n_values > 0 & n_values >= colSums(fields != "") / 2
    )
}

# The columns' `names`, if any, and the line on which the `body` starts.
find_header <- function(top, shape, known, path) {
    is_full <- lengths(top) == shape$width
    spans <- lengths(top) <= shape$width &
        vapply(top, last_filled, numeric(1)) >= shape$last - 1
    n_known <- vapply(top, function(row) sum(tolower(row) %in% known), 1)
    line <- which(spans & n_known >= 2)[1]
    body <- match(TRUE, is_full, 1)
    if (is.na(line) && any(shape$is_value)) {
        is_data <- is_full & vapply(top, is_data_row, logical(1), shape)
        body <- match(TRUE, is_data, length(top) + 1)
        line <- choose_header(top, which(spans & seq_along(top) < body), path)
    }
    if (is.na(line)) {
        return(list(body = body))
    }
    names <- top[[line]]
    # R writes no name above the row names.
    if (last_filled(names) < shape$last && nzchar(names[shape$first])) {
        names <- append(names, "", shape$first - 1)
    }
    list(
        names = c(names, character(shape$width))[seq_len(shape$width)],
        body = line + 1
    )
}

is_data_row <- function(fields, shape) {
    values <- fields[shape$is_value]
    values <- values[nzchar(values)]
    !toupper(fields[shape$first]) %in% c("", cell_words, gene_words) &&
        length(values) > 0 && mean(are_values(values)) > 0.5
}

# Of the lines above the data, the last that names more than a row.
choose_header <- function(top, lines, path) {
    is_wide <- vapply(top[lines], last_filled, numeric(1)) > 1
    wide <- lines[is_wide]
    line <- utils::tail(c(NA, if (any(is_wide)) wide else lines), 1)
    if (length(wide) > 1 && any(grepl("^-?\\d", top[[line]][-1])) &&
        last_filled(top[[wide[length(wide) - 1]]]) >= last_filled(
            top[[line]]
        )) {
        refuse(
            "file",
            "In {.file {path}}, the row {.val {some(top[[line]])}} is neither
            numbers nor the only header.",
            i = "Correct its values, or keep one row of column names."
        )
    }
    line
}

# A pattern for a whole field, which in a file of commas must be in quotes.
number_field <- function(number, sep) {
    quote <- if (sep == "," && grepl(",", number)) "\"" else "\"?"
    sprintf(
        "(?<![^%1$s]) *%2$s%3$s%2$s *(?![^%1$s])", sep, quote, number
    )
}

# 1,234 could be a count or a fraction, and so could 1.234 between semicolons.
check_decimal_mark <- function(lines, sep, has_points, path) {
    mark <- if (has_points) "\\." else ","
    has <- function(number) {
        pattern <- number_field(number, sep)
        !is.null(Find(function(line) {
            grepl(pattern, line, perl = TRUE, useBytes = TRUE)
        }, lines))
    }
    if (has_points && sep != ";") {
        return()
    }
    lines <- grep(
        if (sep == ",") "\\d,\\d+\"" else mark, lines, perl = TRUE, value = TRUE
    )
    grouped <- paste0("-?[1-9]\\d{0,2}", mark, "\\d{3}(?![\\deE])")
    plain <- paste0("(?!", grouped, ")-?\\d*", mark, "[-+\\deE]+")
    if (has(grouped) && !has(plain)) {
        example <- regmatches(lines, regexpr(grouped, lines, perl = TRUE))[1]
        refuse(
            "file",
            "In {.file {path}}, {.val {example}} could have a decimal mark or a
            thousands separator.",
            i = "Save it with commas between fields, decimal points, and no
            thousands separators."
        )
    }
}

with_decimal_points <- function(lines, sep) {
    at <- grep(if (sep == ",") "\\d\"" else ",", lines, perl = TRUE)
    changed <- gsub(
        number_field("([-+]?\\d*),(\\d+(?:[eE][-+]?\\d+)?)", sep), "\\1.\\2",
        lines[at],
        perl = TRUE, useBytes = TRUE
    )
    Encoding(changed) <- "UTF-8"
    replace(lines, at, changed)
}

parse_rows <- function(lines, sep, width, labels, path) {
    # data.table skips rows of another width, at most with a warning.
    table <- suppressWarnings(with_file("read", path, suppressWarnings(
        data.table::fread(
            text = c(lines, ""), sep = sep, dec = ".", header = FALSE, skip = 0,
            colClasses = list(character = labels), na.strings = NULL,
            integer64 = "double", blank.lines.skip = TRUE, encoding = "UTF-8",
            data.table = FALSE, showProgress = FALSE
        )
    )))
    if (nrow(table) != length(lines) || ncol(table) != width) {
        is_odd <- function(line) length(split_fields(line, sep)) != width
        start <- substr(Find(is_odd, lines) %||% lines[1], 1, 30)
        refuse(
            "file",
            "In {.file {path}}, the row that starts {.val {start}} does not have
            {width} field{?s}, as the others do.",
            i = "Check that the file is whole, and has no notes below its rows."
        )
    }
    is_text <- vapply(table, is.character, logical(1))
    table[is_text] <- lapply(table[is_text], function(text) {
        gsub("\"\"", "\"", text, fixed = TRUE)
    })
    table
}

# A column of a table or container as numbers. Dates and times stay as they are.
as_numbers <- function(column, name) {
    if (!is.character(column) && !is.factor(column) && !is.logical(column)) {
        return(column)
    }
    text <- trimws(as.character(column))
    text[toupper(text) %in% missing_words] <- NA
    numbers <- suppressWarnings(as.double(text))
    is_wrong <- is.na(numbers) & !is.na(text)
    if (any(is_wrong)) {
        refuse(
            "values",
            "The column {.val {name}} holds {.val {text[is_wrong][1]}}, which is
            not a number.",
            i = "Use plain numbers with one kind of decimal mark, NA for a
            missing one, and dates as in 2024-01-31."
        )
    }
    numbers
}
