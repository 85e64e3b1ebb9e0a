# Numbers as people write them.
missing_words <- c("", "NA", "NAN", "N/A", "#N/A", "NULL", "NONE")

# Numbers, dates, a spreadsheet's errors and the words for a missing value.
are_values <- function(fields) {
    grepl("^[-+]?([.,]?\\d[-+0-9.,;:/ eETZ]*|Inf|inf|#.*[!?])$", fields) |
        toupper(fields) %in% missing_words[-1]
}

are_mostly_values <- function(column) {
    if (!is.character(column) && !is.factor(column)) {
        return(is.atomic(column) && !is.logical(column))
    }
    given <- setdiff(as.character(column), c(NA, ""))
    length(given) > 0 && mean(are_values(given)) >= 0.5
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
    examples <- regmatches(lines, regexpr(grouped, lines, perl = TRUE))
    if (length(examples) > 0 && has(grouped) && !has(plain)) {
        refuse(
            "file",
            "In {.file {path}}, {.val {examples[1]}} could have a decimal mark
            or a thousands separator.",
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
