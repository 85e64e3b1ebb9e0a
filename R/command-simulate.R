simulate_command <- function() {
    list(
        summary = "Write simulated data and its true edges to a new folder.",
        files = character(),
        flags = c(
            list(
                out = flag("FOLDER", "The folder to make"),
                model = flag("NAME", one_of(simulated_models())),
                genes = flag("NUMBER", "Genes of the scale_free model [50]"),
                observe = flag("NAME", one_of(ways_to_observe)),
                runs = flag("NUMBER", "Runs, for time and imaging"),
                steps = flag("NUMBER", "Time points of a run [100]"),
                cells = flag("NUMBER", "Cells, unless for time or imaging"),
                noise = flag("NUMBER", "Standard deviation at each step"),
                depth = flag("NUMBER", "Draw counts, with this mean at 1"),
                dropout = flag("NUMBER", "Share of values lost to zero [0]"),
                knockout = flag("NAMES", "Genes to hold at --level"),
                level = flag("NUMBERS", "Their level [0]")
            ),
            seed_flag()
        ),
        run = run_simulate
    )
}

simulated_models <- function() {
    c("neurogenesis", "linear", "scale_free", names(motif_signs), names(gates))
}

flagged_model <- function(flags) {
    name <- chartr("-", "_", flags$model %||% "neurogenesis")
    check_choice(name, simulated_models(), "model")
    if (!is.null(flags$genes) && name != "scale_free") {
        refuse("argument", "{.arg genes} goes with the model scale_free.")
    }
    switch(name,
        neurogenesis = model_neurogenesis(),
        linear = model_linear(),
        scale_free = model_scale_free(flags$genes %||% 50),
        model_motif(name)
    )
}

run_simulate <- function(files, flags) {
    out <- output_path(flags, character())
    file_endings <- c(
        table_endings, ".rds", ".h5ad", ".h5", ".loom", ".mtx", ".xlsx", ".zip",
        ".gz", ".json", ".html", ".pdf", ".png"
    )
    if (file_ending(out) %in% file_endings) {
        refuse(
            "file", "{.file {out}} is named as a file, but would be a folder.",
            i = "Leave out its ending."
        )
    }
    is_taken <- length(list.files(out, all.files = TRUE, no.. = TRUE)) > 0
    if (is_taken || utils::file_test("-f", out)) {
        refuse(
            "file", "{.file {out}} exists already.", i = "Name a new folder."
        )
    }
    simulation <- call_with_flags(
        simulate_dynamics, flags, names(formals(simulate_dynamics))[-1],
        flagged_model(flags)
    )
    tables <- beeline_tables(simulation)
    write_atomically(out, function(draft) {
        dir.create(draft)
        for (name in names(tables)) {
            path <- file.path(draft, paste0(name, ".csv"))
            data.table::fwrite(tables[[name]], path, showProgress = FALSE)
            # It does not say if its last lines failed to arrive.
            is_whole <- length(readLines(path)) == nrow(tables[[name]]) + 1
            stopifnot("the disk is full" = is_whole)
        }
    })
}

beeline_tables <- function(simulation) {
    dynamics <- simulation$dynamics
    truth <- simulation$truth
    cells <- paste0("cell", seq_len(ncol(dynamics)))
    by_gene <- function(values) {
        table <- data.frame(colnames(values), t(as.matrix(values)))
        stats::setNames(table, c("gene", cells))
    }
    timed <- data.frame(cell = cells[unlist(dynamics$paths)])
    time <- unlist(dynamics$times, use.names = FALSE)
    run <- rep(names(dynamics$paths), lengths(dynamics$paths))
    layers <- if (is.null(simulation$unspliced)) {
        list(ExpressionData = dynamics$expression)
    } else {
        list(
            ExpressionData = t(simulation$spliced),
            Unspliced = t(simulation$unspliced)
        )
    }
    c(
        lapply(layers, by_gene),
        list(
            refNetwork = data.frame(
                Gene1 = truth$regulator, Gene2 = truth$target, Type = truth$sign
            )
        ),
        switch(dynamics$kind,
            velocity = list(VelocityData = by_gene(dynamics$velocity)),
            pseudotime = list(PseudoTime = cbind(timed, PseudoTime = time)),
            list(Time = cbind(timed, time, run))
        )
    )
}
