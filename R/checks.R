# `kind` is one of the error classes in ?scribe. The message is a cli template,
# so users' text must be interpolated into it and never pasted.
refuse <- function(kind, ..., env = parent.frame()) {
    cli_abort(
        c(...),
        class = c(paste0("scribe_error_", kind), "scribe_error"),
        call = outermost_call(),
        .envir = env
    )
}

# Errors name the function that the user called, however deep they arise.
outermost_call <- function() {
    for (frame in seq_len(sys.nframe())) {
        if (identical(environment(sys.function(frame)), topenv())) {
            return(sys.call(frame))
        }
    }
}

describe_value <- function(x) {
    if (is.atomic(x) && !is.object(x) && length(x) %in% seq_len(5)) {
        return(paste(deparse(as.vector(x), control = NULL), collapse = ""))
    }
    if (is.null(x)) {
        return("NULL")
    }
    type <- if (is.matrix(x)) paste(typeof(x), "matrix") else class(x)[1]
    sprintf("<%s> of length %s", type, length(x))
}

refuse_argument <- function(x, arg, wanted, ...) {
    refuse(
        "argument",
        "{.arg {arg}} must be {wanted}, not {describe_value(x)}.", ...
    )
}

check_flag <- function(x, arg = deparse(substitute(x))) {
    if (!rlang::is_bool(x)) {
        refuse_argument(x, arg, "TRUE or FALSE")
    }
    x
}

check_choice <- function(x, choices, arg = deparse(substitute(x))) {
    if (!rlang::is_string(x, choices)) {
        wanted <- paste(dQuote(choices, FALSE), collapse = " or ")
        refuse_argument(x, arg, wanted)
    }
    x
}

are_within <- function(x, least, most) {
    is.numeric(x) && length(x) > 0 && all(is.finite(x) & x >= least & x <= most)
}

check_number <- function(x, least, most = Inf, arg = deparse(substitute(x))) {
    if (length(x) != 1 || !are_within(x, least, most)) {
        refuse_argument(x, arg, paste("a number", range_in_words(least, most)))
    }
    as.double(x)
}

check_whole <- function(x, least, most = Inf, several = FALSE,
                        arg = deparse(substitute(x))) {
    fits <- are_within(x, least, min(most, .Machine$integer.max)) &&
        all(x == round(x))
    if (!fits || (!several && length(x) != 1)) {
        wanted <- if (several) "whole numbers" else "a whole number"
        refuse_argument(x, arg, paste(wanted, range_in_words(least, most)))
    }
    as.integer(x)
}

range_in_words <- function(least, most) {
    if (is.finite(most)) {
        return(paste("from", least, "to", most))
    }
    paste("of at least", least)
}

check_gene_list <- function(x, arg) {
    if (!holds_text(x) || length(x) == 0 || anyNA(x)) {
        refuse_argument(x, arg, "one or more gene names")
    }
    as.character(x)
}

need_package <- function(name, purpose) {
    if (!requireNamespace(name, quietly = TRUE)) {
        refuse(
            "package", "{purpose} needs the {.pkg {name}} package.",
            i = "Install it with {.code BiocManager::install(\"{name}\")}."
        )
    }
}

check_no_dots <- function(...) {
    if (...length() > 0) {
        refuse(
            "argument",
            "Unexpected argument{?s}: {.arg {dots_labels(...)}}.",
            i = "Check the spelling, and that this kind of input takes it."
        )
    }
}

dots_labels <- function(...) {
    labels <- ...names() %||% character(...length())
    replace(labels, is.na(labels) | !nzchar(labels), "(unnamed)")
}

# Unlike is.finite(), this makes no copy of a large matrix.
all_finite <- function(values) {
    length(values) == 0 || (is.finite(min(values)) && is.finite(max(values)))
}

check_finite <- function(values, arg, advice) {
    if (!all_finite(values)) {
        refuse(
            "values",
            "{.arg {arg}} has {sum(!is.finite(values))} missing or infinite
            value{?s}.",
            i = "{advice}"
        )
    }
    values
}

# Beyond this range, sums of squares overflow or vanish.
check_magnitude <- function(values, arg) {
    largest <- max(0, values, -min(0, values))
    if (largest > 1e100 || (largest > 0 && largest < 1e-100)) {
        refuse(
            "values",
            "{.arg {arg}} reaches {format(largest, digits = 2)} in size; that
            must be from 1e-100 to 1e100.",
            i = "Change its unit."
        )
    }
    values
}

# The first few of many names, for a message.
some <- function(names) {
    cli::cli_vec(as.character(names), list("vec-trunc" = 5))
}

without_row_names <- function(table) {
    rownames(table) <- NULL
    table
}

count_of <- function(n, noun) {
    paste0(format(n, big.mark = ","), " ", noun, if (n != 1) "s")
}

# Likewise, for a note.
first_few <- function(names) {
    n_more <- length(names) - 5
    paste0(
        toString(utils::head(names, 5)),
        if (n_more > 0) paste(" and", n_more, "more")
    )
}

holds_text <- function(x) {
    is.character(x) || is.factor(x)
}

# One level for each of `genes`, by name if the levels have names.
check_levels <- function(level, genes, least) {
    if (!are_within(level, max(least, -1e100), 1e100) ||
        !length(level) %in% c(1, length(genes))) {
        number <- if (least == 0) "a number of at least 0" else "a number"
        refuse_argument(
            level, "level", paste0(number, ", or one for each gene")
        )
    }
    if (!is.null(names(level))) {
        level <- level[match_names(genes, names(level))]
        if (anyNA(level)) {
            refuse(
                "mismatch", "The names of {.arg level} must be {.val {genes}}."
            )
        }
    }
    rep_len(as.double(level), length(genes))
}
