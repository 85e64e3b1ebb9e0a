# The commands that take a network further. Each writes a table, and if asked a
# picture of it.

# `analyse` takes the files, the flags and the data's `source`. It gives the
# `table`, its `notes`, and a function to `draw` it.
analysis_command <- function(summary, files, flags, analyse,
                             endings = table_endings) {
    list(
        summary = summary, files = files,
        flags = c(
            list(
                out = flag("FILE", "Where to write the table"),
                plot = flag("FILE", "Where to draw it: .png, .pdf or .svg")
            ),
            flags, picture_flags(), data_flags(), work_flags()
        ),
        run = function(files, flags) {
            run_analysis(files, flags, analyse, endings)
        }
    )
}

work_flags <- function() {
    c(seed_flag(), list(
        threads = flag("NUMBER", "The most threads in a process [2]"),
        quiet = flag(NULL, "Show no progress or messages")
    ))
}

run_analysis <- function(files, flags, analyse, endings) {
    out <- check_file_ending(output_path(flags, files), endings, "this table")
    write_picture <- if (!is.null(flags$plot)) {
        picture_writer(flags, files, "plot")
    }
    named <- unlist(mget(intersect(c("groups", "donors"), ls(flags)), flags))
    source <- flagged_source(utils::tail(files, 1), flags, named)
    result <- analyse(files, flags, source)
    if (file_ending(out) == ".gmt") {
        write_regulons(result$table, out)
    } else {
        write_table(result$table, out)
    }
    cli::cli_verbatim(c(wrapped_notes(result$notes), paste("Wrote", out)))
    if (!is.null(write_picture)) {
        if (nrow(result$table) == 0) {
            refuse("too_few", "The table is empty: there is nothing to draw.")
        }
        write_picture(result$draw())
    }
}

table_result <- function(table, draw) {
    list(
        table = as.data.frame(table), notes = attr(table, "notes"),
        draw = function() draw(table)
    )
}

# Calls an analysis of the network in the first file, with the flags it takes.
analyse_network <- function(analysis, files, flags, source, ...) {
    taken <- c("by_lineage", "fdr", "level", "resamples", "threads")
    call_with_flags(
        analysis, flags, intersect(taken, names(formals(analysis))),
        read_network(files[1]), source$dynamics, ...
    )
}

# A flag that gives a file about the cells, or names a column of the data's.
flagged_columns <- function(text, arg, source) {
    home <- replace(dynamics_container(source$dynamics), "label", "data")
    columns <- if (names_a_file(text)) {
        align_cell_table(read_cell_table(text), home)
    } else {
        about_cells(text, arg, home, source$object)
    }
    structure(list2DF(c(columns)), row.names = colnames(source$dynamics) %||%
        seq_len(ncol(source$dynamics)))
}

flagged_embedding <- function(flags, source) {
    if (!is.null(flags$embedding)) {
        columns <- flagged_columns(flags$embedding, "embedding", source)
        do.call(cbind, Map(as_numbers, columns, names(columns)))
    }
}

flagged_genes <- function(flags, source) {
    if (names_a_file(flags$genes)) {
        read_genes(flags$genes, source$dynamics)
    } else if (!is.null(flags$genes)) {
        shell_text(flags$genes)
    }
}

analysis_flags <- function(...) {
    list(
        fdr = flag("NUMBER", "False discovery rate [0.05]"),
        resamples = flag("NUMBER", "Halves of the cells to fit again [10]"),
        embedding = flag("NAMES", "File, name or two columns of an embedding")
    )[c(...)]
}

drivers_command <- function() {
    analysis_command(
        "Test and rank a network's regulators.", c("NETWORK", "DATA"),
        c(
            list(by_lineage = flag(NULL, "Rank them on each lineage too")),
            analysis_flags("fdr", "resamples")
        ),
        function(...) {
            table_result(analyse_network(rank_genes, ...), plot_drivers)
        }
    )
}

regulons_command <- function() {
    analysis_command(
        "List each regulator's confident targets, as a table or .gmt.",
        c("NETWORK", "DATA"), analysis_flags("fdr"),
        function(...) {
            table_result(analyse_network(regulons, ...), plot_regulons)
        },
        c(table_endings, ".gmt")
    )
}

activity_command <- function() {
    analysis_command(
        "Score each regulon's activity in each cell.",
        c("NETWORK_OR_REGULONS", "DATA"),
        c(
            list(genes = flag("NAMES", "Regulators to draw [the first four]")),
            analysis_flags("embedding")
        ),
        analyse_activity
    )
}

analyse_activity <- function(files, flags, source) {
    embedding <- flagged_embedding(flags, source)
    activity <- call_with_flags(
        regulon_activity, flags, "threads", read_regulons(files[1]),
        source$dynamics
    )
    list(
        table = matrix_table(t(activity), "cell"),
        notes = paste0(count_of(nrow(activity), "regulon"), ", a column each."),
        draw = function() {
            genes <- flagged_genes(flags, source)
            plot_activity(activity, source$dynamics, genes, embedding)
        }
    )
}

# Only a network that scribe wrote is still to be cut.
read_regulons <- function(path) {
    if (file_type(path) == "gmt") {
        lines <- with_file(
            "read", path, readLines(check_file(path), warn = FALSE)
        )
        fields <- lapply(
            strsplit(shell_text(lines[nzchar(lines)]), "\t"), as_typed
        )
        return(stats::setNames(
            lapply(fields, `[`, -c(1, 2)), vapply(fields, `[`, "", 1)
        ))
    }
    edges <- if (file_type(path) != "rds") read_edge_table(path)
    is_network <- is.null(edges) || all(c("score", "delay") %in% names(edges))
    if (is_network) read_network(path) else edges
}

# With the names of its rows, or their numbers, in a first column.
matrix_table <- function(values, heading) {
    colnames(values) <- colnames(values) %||% seq_len(ncol(values))
    rows <- list(rownames(values) %||% seq_len(nrow(values)))
    list2DF(c(stats::setNames(rows, heading), split_columns(values, "cell")))
}

compare_command <- function() {
    analysis_command(
        "Test which edges differ between conditions or lineages.", "DATA",
        c(
            list(
                groups = flag("NAME", "File or column of groups, or lineage"),
                donors = flag(
                    "NAME", "File or column of donors, or none [donor, patient]"
                ),
                by_regulator = flag(NULL, "Write a row for each regulator")
            ),
            gene_flags()
        ),
        analyse_groups
    )
}

analyse_groups <- function(files, flags, source) {
    dynamics <- source$dynamics
    if (is.null(flags$groups)) {
        refuse("argument", "Say what to compare with {.arg groups}.")
    }
    groups <- flags$groups
    if (!names_lineages(groups, dynamics)) {
        groups <- flagged_columns(groups, "groups", source)
    }
    donors <- if (!is.null(flags$donors)) {
        if (tolower(flags$donors) == "none") FALSE else
            flagged_columns(flags$donors, "donors", source)
    }
    differences <- call_with_flags(
        compare_networks, flags, "threads", dynamics, groups,
        flagged_regulators(dynamics, flags$regulators),
        flagged_targets(dynamics, flags), donors
    )
    result <- table_result(differences, plot_differences)
    if (isTRUE(flags$by_regulator)) {
        result$table <- summary(differences)
    }
    result
}

knockout_tables <- c("genes", "cells", "lineages", "matrix")

knockout_command <- function() {
    analysis_command(
        "Predict a knock-out, or rank all regulators by theirs.",
        c("NETWORK", "DATA"),
        c(
            list(
                genes = flag("NAMES", "Regulators to silence [each in turn]"),
                level = flag("NUMBERS", "Hold them at this level instead"),
                show = flag("NAME", paste(
                    "The table of one knock-out:", one_of(knockout_tables)
                ))
            ),
            analysis_flags("resamples", "embedding")
        ),
        analyse_knockout
    )
}

analyse_knockout <- function(files, flags, source) {
    if (is.null(flags$genes)) {
        for (name in intersect(c("level", "show", "embedding"), ls(flags))) {
            refuse("argument", "{flag_name(name)} goes with {.arg genes}.")
        }
        ranks <- analyse_network(rank_knockouts, files, flags, source)
        return(table_result(ranks, plot_knockout))
    }
    show <- check_choice(flags$show %||% "genes", knockout_tables, "show")
    embedding <- flagged_embedding(flags, source)
    change <- analyse_network(
        predict_knockout, files, flags, source, flagged_genes(flags, source)
    )
    list(
        table = summary(change)[[show]] %||%
            matrix_table(as.matrix(change), "gene"),
        notes = attr(change, "notes"),
        draw = function() {
            of_cells <- show %in% c("cells", "lineages")
            plot_knockout(
                change, NULL, embedding, if (of_cells) "cells" else "genes"
            )
        }
    )
}
