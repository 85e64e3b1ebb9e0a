# estimate_cost() beside what each method takes, on jobs of several shapes.
#   Rscript bench/estimates.R
source("bench/common.R")
source("bench/atlas-data.R")

methods <- list(
    method_consensus(), method_linear(), method_rdi(1), method_mi(),
    method_granger(), method_kernel_granger(), method_ccm(),
    method_grisli(resamples = 50), method_tigress(resamples = 100),
    method_scode()
)
set.seed(1)
sparse <- function(kind, ...) {
    do.call(as_dynamics, simulate_atlas(..., kind)$input)
}
dense <- function(genes, cells) {
    as_dynamics(random_expression(genes, cells), time = seq_len(cells))
}
jobs <- list(
    "dense 300 x 600 x 1,000" = list(dense(600, 1000), 300),
    "dense 60 x 60 x 20,000" = list(dense(60, 20000), 60),
    "dense 2,000 x 2,000 x 100" = list(dense(2000, 100), 2000),
    "sparse 100 x 500 x 10,000" = list(sparse("pseudotime", 100, 500, 1e4), 100)
)
rows <- lapply(names(jobs), function(name) {
    dynamics <- jobs[[name]][[1]]
    regulators <- rownames(dynamics)[seq_len(jobs[[name]][[2]])]
    do.call(rbind, lapply(methods, function(method) {
        job <- list(dynamics, regulators, method = method)
        estimate <- do.call(estimate_cost, job)
        # In a child, whose peak is not that of an earlier job.
        used <- callr::r(function(job) {
            source("bench/common.R")
            loadNamespace("Matrix")
            time_and_memory(do.call(infer_network, job))
        }, list(job))
        data.frame(
            job = name, method = attr(method, "name"), seconds = used[1],
            estimated = estimate$seconds, megabytes = used[2],
            allowed = estimate$gigabytes * 1000
        )
    }))
})
table <- do.call(rbind, rows)
print(table, digits = 2, row.names = FALSE)
cat("\nTime over its estimate, for jobs of a second or more:\n")
print(summary(with(table, (seconds / estimated)[seconds >= 1])), digits = 2)
