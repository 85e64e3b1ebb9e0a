#' GRISLI and TIGRESS
#'
#' Both methods look for the few regulators that best explain each target.
#' GRISLI explains the target's velocity, under the model `dx/dt = A x`, where
#' `x` is expression and most effects in `A` are 0. TIGRESS explains the
#' target's expression in the same cell, and so makes no use of time. Give
#' either to [infer_network()].
#'
#' Both use the lasso, a regression that lets regulators enter one at a time,
#' and ask how early and how reliably each enters. The cells are split into
#' random halves `resamples / 2` times. In each half, every regulator is
#' multiplied by its own random number from `alpha` to 1. Each target's exact
#' lasso path is then followed, with no intercept, until `steps` regulators have
#' entered or the path ends.
#'
#' Let `F(l)` be the share of fits in which a regulator is among the first `l`
#' to enter. The `"area"` score is the mean of `F(1)` to `F(steps)`, and the
#' `"original"` score is `F(steps)`. The sign is the one that a regulator mostly
#' enters with.
#'
#' GRISLI uses measured velocity where the data have it, and otherwise
#' [estimate_velocity()]. As published, it does not scale genes, so their units
#' matter, and a target competes with the other regulators to explain its own
#' velocity. TIGRESS standardises all genes. A constant gene never enters. After
#' [set.seed()], both methods give the same result on any number of threads and
#' in any order of genes and cells.
#'
#' @param steps A whole number up to 10,000: how many regulators may enter (the
#'   paper's L). GRISLI's accuracy levels off by 20 in [scribe_benchmarks]. With
#'   known edges, [tune_grisli()] can choose it.
#' @param resamples A whole number of fits, rounded up to be even.
#' @param alpha A number from 0 to 1. Lower values let weaker regulators be
#'   tried more often; 1 turns that off.
#' @param score `"area"`, `"original"`, or a numeric vector with the weight of
#'   entering at each step. A score is then the regulator's mean weight over the
#'   fits, divided by the largest weight.
#' @return A method for [infer_network()].
#' @inherit estimate_velocity references
#' @references Haury et al. (2012). TIGRESS: trustful inference of gene
#'   regulation using stability selection. *BMC Systems Biology* 6, 145.
#' @examples
#' set.seed(1)
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' infer_network(dynamics, method = method_grisli())
#' infer_network(dynamics, method = method_tigress(score = c(3, 2, 1)))
#' @export
method_grisli <- function(steps = if (is.numeric(score)) length(score) else 20,
                          resamples = 1500, alpha = 0.3, score = "area") {
    settings <- selection_settings(steps, resamples, alpha, score)
    new_method(c("grisli", "selection"), settings)
}

#' @export
prepare_dynamics.scribe_method_grisli <- function(method, dynamics, regulators,
                                                  run) {
    dynamics <- NextMethod()
    if (is.null(dynamics$velocity)) {
        dynamics <- without_covariates(dynamics)
        dynamics$velocity <- t(kernel_velocity(dynamics, run))
        cells <- dynamics$in_order
        dynamics$in_order <- cells[!is.na(dynamics$velocity[cells, 1])]
    }
    dynamics$expression <- dynamics$expression[, regulators, drop = FALSE]
    dynamics
}

#' @export
method_cost.scribe_method_grisli <- function(method, size) {
    if (size$kind == "velocity") {
        return(NextMethod())
    }
    pairs <- size$samples^2 / size$lineages
    add_costs(NextMethod(), new_cost(
        shared = pairs * (2e-8 + 2 * product_seconds * size$genes),
        memory = velocity_bytes(size$cells, size$genes)
    ))
}

#' @export
selection_problem.scribe_method_grisli <- function(method, dynamics) {
    cells <- dynamics$in_order
    # A common unit changes no path, and keeps squares from overflowing. A power
    # of two changes no digit either.
    in_range <- function(values, genes) {
        values <- adjusted_genes(dynamics, values, genes, cells)
        values * 2^-round(log2(max(abs(range(values)), 1e-300)))
    }
    list(
        predictors = function(genes) in_range(dynamics$expression, genes),
        responses = function(genes) in_range(dynamics$velocity, genes),
        may_select_itself = TRUE
    )
}
