#' Granger causality, linear or with a kernel
#'
#' Granger's test asks whether a regulator's past improves the prediction of a
#' target from the target's own past. Give either method to [infer_network()].
#'
#' `method_granger()` fits a linear model of the target on its own last `order`
#' values, or *lags*. An edge's score is the F statistic for adding the
#' regulator's lags to that model. A score of about 1 means no evidence. With
#' velocity, the target's velocity is modelled on the present values.
#'
#' `method_kernel_granger()` also finds effects that are not straight lines. It
#' makes the same test on *features* computed from the standardised lags. For a
#' polynomial kernel, the features are all products of up to `degree` lags. For
#' a Gaussian kernel, they are those products times a Gaussian bell curve, which
#' is the kernel's series expansion up to `degree`.
#'
#' An edge's sign is that of the effect of the regulator's strongest lag,
#' allowing for the target's own lags.
#'
#' @param order A whole number up to 100: how many lags. Velocity has only one.
#' @param kernel `"polynomial"` or `"gaussian"`.
#' @param degree A whole number up to 8: the most lags in one product. Together,
#'   `degree` and `order` may give at most 500 features.
#' @param width A number: the Gaussian kernel's width, in standard deviations.
#' @return A method for [infer_network()].
#' @references Marinazzo, Pellicoro and Stramaglia (2008). Kernel method for
#'   nonlinear Granger causality. *Physical Review Letters* 100, 144103.
#' @examples
#' dynamics <- simulate_neurogenesis(runs = 5)$dynamics
#' infer_network(dynamics, method = method_granger())
#' infer_network(dynamics, method = method_kernel_granger(kernel = "gaussian"))
#' @export
method_granger <- function(order = 1) {
    settings <- list(order = check_whole(order, 1, 100))
    new_method("granger", settings, is_pairwise = TRUE)
}

#' @rdname method_granger
#' @export
method_kernel_granger <- function(order = 1, kernel = "polynomial",
                                  degree = if (kernel == "gaussian") 4 else 2,
                                  width = 2) {
    settings <- list(
        order = check_whole(order, 1, 100),
        kernel = check_choice(kernel, c("polynomial", "gaussian")),
        degree = check_whole(degree, 1, 8),
        width = check_number(width, 0.1, 100)
    )
    n_features <- choose(2 * order + degree, degree)
    if (n_features > 500) {
        refuse(
            "too_large",
            "{.arg order} and {.arg degree} give {n_features} features; the
            limit is 500.",
            i = "Lower one of them."
        )
    }
    new_method(c("kernel_granger", "granger"), settings, is_pairwise = TRUE)
}

#' @export
fit_settings.scribe_method_granger <- function(method, dynamics, regulators,
                                               targets, run) {
    if (!is_timed(dynamics) && method$order > 1) {
        refuse(
            "argument",
            "{.arg order} is {method$order}, but velocity has no past.",
            i = "Leave {.arg order} at 1."
        )
    }
    terms <- granger_terms(method)
    needed <- nrow(terms$powers) + nrow(terms$added) + 3
    check_enough_samples(transitions(dynamics, method$order)$n, needed)
    attr(method, "derived") <- list(delays = seq_len(method$order))
    method
}

# A gene's features are 1, then a product of its lags for each row of `powers`.
# Each row of `added` pairs a feature of the regulator with one of the target.
granger_terms <- function(method) {
    degree <- method[["degree"]] %||% 1L
    powers <- matrix(0L, 1, method$order)
    for (step in seq_len(degree)) {
        raised <- lapply(seq_len(method$order), function(lag) {
            powers + (col(powers) == lag)
        })
        powers <- unique(do.call(rbind, c(list(powers), raised)))
    }
    is_gaussian <- identical(method[["kernel"]], "gaussian")
    # With no bell, the product of no lags is the 1 that is there already.
    powers <- powers[is_gaussian | rowSums(powers) > 0, , drop = FALSE]
    degrees <- c(0, rowSums(powers))
    added <- which(outer(degrees, degrees, "+") <= degree, arr.ind = TRUE)
    added <- added[added[, 1] > 1 & added[, 2] > is_gaussian, , drop = FALSE]
    is_linear <- degrees[added[, 1]] == 1 & degrees[added[, 2]] == 0
    list(
        powers = powers, added = added[order(!is_linear), , drop = FALSE],
        width = if (is_gaussian) method$width else Inf
    )
}

# As samples x features x genes.
granger_features <- function(dynamics, genes, steps, terms) {
    lags <- lagged_genes(dynamics, genes, steps, seq_len(ncol(terms$powers)))
    bell <- 1
    if (is.finite(terms$width)) {
        bell <- exp(-Reduce(`+`, lapply(lags, `^`, 2)) / (2 * terms$width^2))
    }
    features <- array(1, c(steps$n, nrow(terms$powers) + 1, length(genes)))
    for (row in seq_len(nrow(terms$powers))) {
        factors <- rep(lags, terms$powers[row, ])
        features[, row + 1, ] <- Reduce(`*`, factors, bell)
    }
    features
}

#' @export
method_cost.scribe_method_granger <- function(method, size) {
    terms <- granger_terms(method)
    n_features <- nrow(terms$powers) + 1
    n_added <- nrow(terms$added)
    each <- 1e-9 + product_seconds * (n_added + n_features)
    values <- size$samples * (n_features + method$order + 2)
    new_cost(
        shared = 1e-8 * values * size$regulators,
        target = 6e-8 * values +
            size$regulators * n_added * (1e-7 + size$samples * each),
        memory = 12 * values * size$regulators, target_memory = 12 * values
    )
}

#' @export
block_scorer.scribe_method_granger <- function(method, dynamics, regulators,
                                               run) {
    terms <- granger_terms(method)
    steps <- transitions(dynamics, method$order)
    features <- granger_features(dynamics, regulators, steps, terms)
    function(targets, run, allowed = NULL) {
        responses <- standard_outcomes(dynamics, targets, steps)
        found <- .Call(
            C_granger, features,
            granger_features(dynamics, targets, steps, terms), responses,
            terms$added, method$order, allowed, run$threads, run$progress
        )
        c(found, delay = NA_integer_)
    }
}
