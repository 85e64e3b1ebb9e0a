# How RDI's time and memory grow with cells, and how soon it can be stopped.
# Reads memory from /proc, so it runs on Linux only.
source("bench/common.R")
use_machine()
set.seed(1)

kinds <- list(
    dense = function(cells) random_expression(32, cells),
    zeros_70 = function(cells) random_expression(32, cells, 0.7),
    zeros_95 = function(cells) random_expression(32, cells, 0.95),
    counts = function(cells) matrix(rpois(32 * cells, 1), 32)
)
sizes <- c(12500, 50000, 200000)
milliseconds <- sapply(kinds, function(kind) {
    sapply(sizes, function(cells) {
        dynamics <- as_dynamics(kind(cells), time = seq_len(cells))
        target <- rownames(dynamics)[1]
        seconds(function() {
            infer_network(dynamics, NULL, target, method_rdi(1), threads = 1)
        }, repeats = 1) * 1e3 / 31
    })
})
cat("Milliseconds per estimate\n")
print(data.frame(cells = sizes, milliseconds), digits = 3, row.names = FALSE)

dynamics <- as_dynamics(random_expression(200, 50000), time = 1:50000)
urdi <- function(...) {
    method <- method_rdi(uniform = TRUE)
    suppressMessages(infer_network(dynamics, ..., method = method))
}
cat(sprintf(
    "\nuRDI, 200 regulators x 50,000 cells: %.0f MB above the session\n",
    time_and_memory(urdi(targets = c("g1", "g2")))[2]
))

system(sprintf("(sleep 3; kill -INT %d)", Sys.getpid()), wait = FALSE)
timing <- system.time(tryCatch(urdi(), interrupt = identity), gcFirst = FALSE)
waited <- timing[["elapsed"]] - 3
cat(sprintf("It stops %.2f s after Ctrl-C\n", waited))
