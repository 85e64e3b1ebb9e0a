# Times every export and command on a small and a large input.
#   Rscript bench/exports.R
source("bench/common.R")
source("bench/atlas-data.R")

script <- system.file("exec", "scribe", package = "scribe")
shell <- function(...) {
    stopifnot(system2("Rscript", c(script, ...), FALSE, FALSE) == 0)
}
draw <- function(plot) {
    ggplot2::ggsave(
        tempfile(fileext = ".png"), plot, width = 7, height = 6, dpi = 100
    )
}

# A call may use what earlier ones made.
calls <- expression(
    as_dynamics = dynamics <- do.call(as_dynamics, atlas$input),
    trend_genes = trend_genes(dynamics),
    branch_genes = branch_genes(branched),
    turning_points = turning_points(dynamics),
    smooth_dynamics = smooth_dynamics(dynamics),
    estimate_cost = estimate_cost(dynamics, regulators),
    method_consensus = network <- infer_network(dynamics, regulators),
    method_linear = infer(method_linear()),
    method_additive = infer(method_additive()),
    method_rdi = infer(method_rdi(), few),
    method_mi = infer(method_mi(), few),
    method_granger = infer(method_granger()),
    method_kernel_granger = infer(method_kernel_granger()),
    method_ccm = infer(method_ccm()),
    method_grisli = infer(method_grisli(), few),
    method_tigress = infer(method_tigress(), few),
    method_scode = infer(method_scode()),
    estimate_velocity = estimate_velocity(dynamics),
    tune_grisli = tuning <- tune_grisli(
        dynamics, atlas$truth,
        regulators = regulators, targets = few, resamples = 20
    ),
    infer_windows = infer_windows(dynamics, regulators, few),
    temporal_rdi = course <- temporal_rdi(dynamics, "g1", few[1]),
    ccm_convergence = curves <- ccm_convergence(dynamics, "g1", few[1]),
    compare_methods = compare_methods(
        dynamics, atlas$truth, list(method_linear(), method_granger()),
        regulators, few
    ),
    test_edges = test_edges(network, dynamics, resamples = 0),
    clr = clr(network),
    sparsify = sparse <- sparsify(network, edges = 500),
    evaluate_network = evaluate_network(network, atlas$truth),
    evaluation_curves = evaluation_curves(network, atlas$truth),
    `rank_genes, network alone` = rank_genes(network),
    rank_genes = drivers <- rank_genes(network, dynamics),
    regulons = found <- regulons(network, dynamics),
    write_regulons = write_regulons(found, "regulons.gmt"),
    regulon_activity = activity <- regulon_activity(atlas$truth, dynamics),
    add_activity = add_activity(experiment, activity),
    compare_networks = differences <- compare_networks(
        dynamics, rep_len(1:2, size[3]), regulators
    ),
    predict_knockout = change <- predict_knockout(network, dynamics, "g1"),
    rank_knockouts = rank_knockouts(network, dynamics),
    write_report = write_report(network, dynamics, "report.html"),
    feed_forward_loops = feed_forward_loops(sparse),
    neighbourhood = neighbourhood(sparse, "g1"),
    write_network = write_network(network, "edges.tsv"),
    read_network = read_network("edges.tsv"),
    read_truth = read_truth("cells/refNetwork.csv"),
    transcription_factors = transcription_factors("human"),
    read_genes = read_genes("regulators.txt", dynamics),
    read_dynamics = read_dynamics("cells"),
    cmi = cmi(samples[, 1], samples[, 2], samples[, 3]),
    mi = mi(samples[, 1], samples[, 2]),
    entropy = entropy(samples),
    model_scale_free = model <- model_scale_free(size[2]),
    model_hill = model_hill(atlas$truth),
    simulate_dynamics = simulate_dynamics(model, runs = size[3] / 100),
    simulate_neurogenesis = simulate_neurogenesis(runs = size[3] / 100),
    plot_network = draw(plot_network(network)),
    plot_drivers = draw(plot_drivers(drivers)),
    plot_regulons = draw(plot_regulons(cbind(atlas$truth, sign = 1))),
    plot_activity = draw(plot_activity(activity, dynamics)),
    plot_differences = draw(plot_differences(differences)),
    plot_knockout = draw(plot_knockout(change, show = "cells")),
    plot_evaluation = draw(plot_evaluation(network, atlas$truth)),
    plot_response = draw(plot_response(dynamics, "g1", few[1])),
    plot_causality = draw(plot_causality(dynamics, "g1", few[1])),
    plot_logic = draw(plot_logic(dynamics, c("g1", "g2"), few[1])),
    plot_kinetics = draw(plot_kinetics(dynamics, few[1:4])),
    plot_onsets = draw(plot_onsets(dynamics, network)),
    plot_delays = draw(plot_delays(dynamics, "g1", few[1])),
    plot_velocity = draw(plot_velocity(dynamics)),
    plot_temporal = draw(plot_temporal(course)),
    plot_convergence = draw(plot_convergence(curves)),
    plot_tuning = draw(plot_tuning(tuning)),
    `scribe --version` = shell("--version"),
    `scribe infer` =
        shell("infer cells --regulators regulators.txt --out a.tsv"),
    `scribe drivers` = shell("drivers a.tsv cells --out b.tsv"),
    `scribe regulons` = shell("regulons a.tsv cells --out b.tsv"),
    `scribe activity` = shell(
        "activity cells/refNetwork.csv cells --out b.tsv"
    ),
    `scribe compare` = shell(
        "compare cells --groups groups.txt --regulators regulators.txt",
        "--out b.tsv"
    ),
    `scribe knockout` = shell("knockout a.tsv cells --genes g1 --out b.tsv"),
    `scribe report` = shell("report a.tsv cells --out b.html"),
    `scribe evaluate` = shell("evaluate a.tsv cells/refNetwork.csv"),
    `scribe plot` = shell("plot a.tsv --out a.png"),
    `scribe simulate` = shell(
        "simulate --model scale_free --out new --genes", size[2], "--runs",
        size[3] / 100
    )
)

# `size` is regulators, genes and cells.
time_calls <- function(size) {
    withr::local_dir(withr::local_tempdir())
    atlas <- simulate_atlas(size[1], size[2], size[3], "pseudotime")
    counts <- atlas$input[[1]]
    time <- stats::setNames(atlas$input$pseudotime, seq_len(size[3]))
    dir.create("cells")
    table <- data.frame(rownames(counts), as.matrix(counts))
    names(table) <- c("gene", names(time))
    data.table::fwrite(table, "cells/ExpressionData.csv")
    write.csv(cbind(PseudoTime = time), "cells/PseudoTime.csv")
    write.csv(atlas$truth, "cells/refNetwork.csv", row.names = FALSE)
    writeLines(atlas$regulators, "regulators.txt")
    writeLines(c("group", rep_len(c("a", "b"), size[3])), "groups.txt")
    lineages <- cbind(
        a = replace(time, c(TRUE, FALSE), NA),
        b = replace(time, c(FALSE, TRUE), NA)
    )
    inputs <- list2env(list(
        regulators = atlas$regulators, few = utils::tail(rownames(counts), 20),
        experiment = SingleCellExperiment::SingleCellExperiment(list(counts)),
        branched = as_dynamics(counts, lineages),
        samples = matrix(rnorm(30 * size[3]), ncol = 3)
    ))
    inputs$infer <- function(method, targets = NULL) {
        infer_network(inputs$dynamics, atlas$regulators, targets, method)
    }
    vapply(calls, function(call) {
        system.time(suppressMessages(eval(call, inputs)))[["elapsed"]]
    }, numeric(1))
}

set.seed(8)
invisible(loadNamespace("ggplot2"))
print(round(cbind(
    "10 x 50 x 500" = time_calls(c(10, 50, 500)),
    "200 x 3,000 x 8,000" = time_calls(c(200, 3000, 8000))
), 2))
# These only return a constant, or are what other calls above run through.
covered <- c(
    "model_linear", "model_motif", "model_neurogenesis", "infer_network",
    "run_scribe"
)
stopifnot(getNamespaceExports("scribe") %in% c(names(calls), covered))
