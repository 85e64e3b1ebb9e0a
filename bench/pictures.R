# Times the sparsifier and the plots of pairs, drawing included.
source("bench/common.R")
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

dynamics <- as_dynamics(random_expression(3, 1e5), pseudotime = runif(1e5))
plots <- list(
    response = function() plot_response(dynamics, "g1", "g2"),
    causality = function() plot_causality(dynamics, "g1", "g2"),
    logic = function() plot_logic(dynamics, c("g1", "g2"), "g3")
)
png(tempfile())
cat("Seconds at 100,000 cells\n")
print(
    digits = 2, sapply(plots, function(plot) seconds(function() print(plot())))
)
