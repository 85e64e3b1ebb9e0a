# Times the sparsifier and the plots, drawing included, and the opening of a
# report, which needs chromium.
source("bench/common.R")
source("bench/atlas-data.R")
use_machine()
set.seed(1)

kinds <- list(
    normal = rnorm, mostly_zero = function(n) rbinom(n, 1, 0.0005),
    hubs = function(n) rexp(n) * rlnorm(1000, 0, 0.3)
)
cat("Seconds for 10,000 edges of 1,000 regulators x 10,000 targets\n")
print(digits = 2, sapply(kinds, function(draw) {
    scores <- matrix(draw(1e7), 1000)
    seconds(function() sparsify(scores, 10000), repeats = 1)
}))

# Only the size of the network matters to its pictures, so it has few cells.
wide <- simulate_atlas(1500, 20000, 600, "pseudotime", depth = 5)
few_cells <- do.call(as_dynamics, wide$input)
network <- suppressMessages(infer_network(few_cells, wide$regulators))
cut <- sparsify(network, 3000, alpha = 0)

long <- simulate_atlas(50, 2000, 1e5, "pseudotime")
dynamics <- do.call(as_dynamics, long$input)
activity <- regulon_activity(long$truth, dynamics)
places <- cbind(x = long$input$pseudotime, y = rnorm(1e5))
change <- suppressMessages(predict_knockout(
    infer_network(dynamics, long$regulators, paste0("g", 1:200)), dynamics,
    "g1",
    resamples = 0
))

layouts <- stats::setNames(nm = scribe:::network_layouts)
plots <- c(
    lapply(layouts, function(layout) call("plot", quote(network), layout)),
    cut = lapply(layouts, function(layout) call("plot", quote(cut), layout)),
    expression(
        evaluation = plot_evaluation(network, wide$truth),
        response = plot_response(dynamics, "g1", "g2"),
        causality = plot_causality(dynamics, "g1", "g2"),
        logic = plot_logic(dynamics, c("g1", "g2"), "g3"),
        delays = plot_delays(dynamics, "g1", "g2"),
        kinetics = plot_kinetics(dynamics, paste0("g", 1:4)),
        onsets = plot_onsets(dynamics, long$regulators),
        velocity = plot_velocity(dynamics, embedding = places),
        activity = plot_activity(activity, embedding = places),
        knockout = plot_knockout(change, show = "cells")
    )
)
png(tempfile(), 1050, 900, res = 150)
cat(
    "Seconds for 1,500 x 20,000 genes, 3,000 edges of those, or 100,000 cells\n"
)
print(round(sapply(plots, function(plot) {
    seconds(function() print(eval(plot)), 1, at_least = 0)
}), 1))

path <- suppressMessages(
    write_report(network, few_cells, tempfile(fileext = ".html"), resamples = 0)
)
opening <- seconds(function() {
    system2("chromium", c(
        "--headless --disable-gpu --disable-quic --no-first-run --disable-sync",
        "--disable-background-networking --disable-component-update",
        if (Sys.info()[["effective_user"]] == "root") "--no-sandbox",
        paste0("--user-data-dir=", tempfile()),
        paste0("--screenshot=", tempfile(fileext = ".png")), path
    ), stdout = FALSE, stderr = FALSE)
})
cat(sprintf(
    "Its report has %.1f MB, and Chromium starts and shows it in %.1f s\n",
    file.size(path) / 1e6, opening
))
