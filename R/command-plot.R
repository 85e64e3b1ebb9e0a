plot_command <- function() {
    list(
        summary = "Draw a network, or some genes of the data.",
        files = "NETWORK_OR_DATA",
        flags = c(
            list(
                out = flag("FILE", "Where to write: .png, .pdf or .svg"),
                type = flag("NAME", paste(
                    "Of a network: network, precision_recall, roc. Of data:",
                    "response, causality, logic, kinetics, onsets, velocity",
                    "[network]"
                )),
                layout = flag("NAME", one_of(network_layouts)),
                edges = flag("NUMBER", "How many of the best edges to draw"),
                truth = flag("FILE", "Known edges"),
                genes = flag("NAMES", "Genes to draw: regulators, then target"),
                overlay = flag(
                    NULL, "Draw lineages in one panel, for kinetics"
                ),
                colour = flag("NAME", "File or column to colour velocity by"),
                embedding = analysis_flags("embedding")[[1]],
                delay = flag("NUMBER", "Steps from regulator to target [1]")
            ),
            picture_flags(), data_flags()
        ),
        run = run_plot
    )
}

run_plot <- function(files, flags) {
    write_picture <- picture_writer(flags, files, "out")
    write_picture(flagged_plot(files, flags))
}

flagged_plot <- function(path, flags) {
    n_genes <- c(
        response = 2, causality = 2, logic = 3, kinetics = NA, onsets = NA,
        velocity = NA
    )
    curves <- c("precision_recall", "roc")
    type <- check_choice(
        flags$type %||% "network", c("network", curves, names(n_genes)), "type"
    )
    truth <- if (!is.null(flags$truth)) read_truth(flags$truth)
    if (type == "network") {
        return(call_with_flags(
            plot_network, flags, c("layout", "edges"), read_network(path),
            truth = truth
        ))
    }
    if (type %in% curves) {
        if (is.null(truth)) {
            refuse("argument", "A {type} plot needs {.arg truth}.")
        }
        return(plot_evaluation(read_network(path), truth, type))
    }
    source <- flagged_source(path, flags, flags$colour)
    genes <- flagged_genes(flags, source)
    if (isTRUE(length(genes) != n_genes[[type]])) {
        refuse(
            "argument",
            "A {type} plot takes {n_genes[[type]]} {.arg genes}, target last."
        )
    }
    draw_genes(type, genes, flags, source)
}

draw_genes <- function(type, genes, flags, source) {
    dynamics <- source$dynamics
    switch(type,
        kinetics = plot_kinetics(dynamics, genes, isTRUE(flags$overlay)),
        onsets = plot_onsets(dynamics, genes),
        velocity = plot_velocity(
            dynamics, genes,
            embedding = flagged_embedding(flags, source),
            colour = if (!is.null(flags$colour)) {
                flagged_columns(flags$colour, "colour", source)
            }
        ),
        get(paste0("plot_", type), topenv())(
            dynamics, utils::head(genes, -1), utils::tail(genes, 1),
            flags$delay %||% 1
        )
    )
}
