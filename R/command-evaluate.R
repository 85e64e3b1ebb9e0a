evaluate_command <- function() {
    list(
        summary = "Judge a network against known edges.",
        files = c("NETWORK", "REFERENCE"),
        flags = list(
            regulators = flag("FILE", "Judge only these regulators' edges"),
            out = flag("FILE", "Where to write the table [standard output]")
        ),
        run = run_evaluate
    )
}

run_evaluate <- function(files, flags) {
    out <- if (!is.null(flags$out)) output_path(flags, files)
    network <- read_network(files[1])
    regulators <- if (!is.null(flags$regulators)) {
        read_genes(flags$regulators, network_dimnames(network)[[1]])
    }
    results <- evaluate_network(network, read_truth(files[2]), regulators)
    if (is.null(out)) {
        return(write_rows(results, stdout(), "\t", digits = 10))
    }
    write_table(results, out, digits = 10)
}
