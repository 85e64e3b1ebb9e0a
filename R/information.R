max_neighbours <- 1000 # MAX_K in src/estimator.h
max_samples <- 5e7

#' Estimate entropy and (conditional) mutual information
#'
#' Measure how much variables tell about each other, whatever the shape of their
#' relation. `mi()` is the mutual information: what `x` tells about `y`. `cmi()`
#' is the conditional mutual information: what `x` tells about `y` beyond what
#' `z` already does. `entropy()` measures the uncertainty in `x`.
#'
#' All are estimated from nearest neighbours. Variables may have any number of
#' dimensions, and be continuous, counts, or a mixture such as expression with
#' many zeros.
#'
#' @details
#' The distance between two samples is their largest difference in any one
#' variable (the max-norm). A sample's *radius* is the distance to its `k`-th
#' nearest neighbour in (x, y, z). Let \eqn{n_{xz}} count the samples within
#' that radius when only x and z are compared, and likewise for the other
#' subscripts. With \eqn{\psi} the digamma function,
#' \deqn{I(x; y | z) = \mathrm{mean}[\psi(n_{xyz}) - \psi(n_{xz}) -
#'   \psi(n_{yz}) + \psi(n_z)].}{I(x; y | z) = mean[psi(n_xyz) - psi(n_xz) -
#'   psi(n_yz) + psi(n_z)].}
#' `ball` says which samples are counted. With `"open"` they are the sample
#' itself and those strictly closer than the radius, or its duplicates when the
#' radius is 0. With `"closed"` they are the other samples up to and including
#' the radius. No noise is added, and a negative estimate is not raised to 0. A
#' constant `x` or `y` gives 0.
#'
#' Distances are computed in single precision. Those that agree to about six
#' digits of the centred values count as equal, so that equal distances between
#' counts are still equal after scaling.
#'
#' `entropy()` is the differential entropy of `x` in its own units. A value
#' that occurs more than `k` times is taken as a point mass, so that discrete
#' data give their Shannon entropy.
#'
#' @section Uniformised estimates:
#' `uniform = TRUE` asks what `x` would tell about `y` if all its values were
#' equally common. Each sample is weighted by one over the density of (x, z)
#' around it, and \eqn{n_{yz}} and \eqn{n_z} become sums of weights. The density
#' comes from a Gaussian kernel with a bandwidth of \eqn{(3n/4)^{-1/5}} standard
#' deviations, for \eqn{n} samples. The uniformised entropy is the log of the
#' volume that `x` covers.
#'
#' Weights have mean 1. With `ball = "open"` no weight may pass \eqn{\sqrt n};
#' without that cap, one outlier can take half of all the weight. Uniformised
#' estimates are noisier, and can sit a few hundredths above 0 on independent
#' skewed data.
#'
#' Memory grows in proportion to the number of samples. So does the time to
#' compute the weights when (x, z) has one or two dimensions; with more, it
#' grows with the square of that number.
#'
#' @param x,y,z Numeric vectors, or matrices or data frames with samples in
#'   rows; at most 50 million samples. `z` may be `NULL`.
#' @param k A whole number from 1 to 1000: the number of neighbours. More give
#'   less noise and more bias.
#' @param uniform `TRUE` or `FALSE`: whether to weight samples as if they were
#'   spread evenly.
#' @param scale `TRUE` or `FALSE`: whether to standardise each variable.
#'   Without it, estimates depend on units.
#' @param ball A string. `"open"` counts only neighbours strictly closer than
#'   the `k`-th, and is unbiased on independent data. `"closed"` also counts
#'   those at the same distance. With `scale = FALSE`, that is the published
#'   Scribe estimator, whose bias depends on sparsity.
#' @return One number, in nats.
#' @references Kraskov, Stoegbauer and Grassberger (2004). Estimating mutual
#'   information. *Physical Review E* 69, 066138.
#' @examples
#' z <- rnorm(1000)
#' x <- z + rnorm(1000)
#' y <- z + rnorm(1000)
#' mi(x, y) # x and y share information,
#' cmi(x, y, z) # but only through z
#' entropy(z) # close to log(2 * pi * exp(1)) / 2
#' mi(x, y, uniform = TRUE)
#' @export
cmi <- function(x, y, z, k = 5, uniform = FALSE, scale = TRUE, ball = "open") {
    settings <- estimator_settings(k, uniform, scale, ball)
    x <- as_samples(x, "x")
    check_sample_count(nrow(x), settings$k, "{.arg x} has")
    y <- as_samples(y, "y", nrow(x))
    # Conditioning on a constant is conditioning on nothing.
    z <- as_samples(z %||% numeric(nrow(x)), "z", nrow(x))
    .Call(C_cmi, lapply(list(x, z, y), whole_source), settings)
}

#' @rdname cmi
#' @export
mi <- function(x, y, k = 5, uniform = FALSE, scale = TRUE, ball = "open") {
    cmi(x, y, NULL, k = k, uniform = uniform, scale = scale, ball = ball)
}

#' @rdname cmi
#' @export
entropy <- function(x, k = 5, uniform = FALSE, scale = TRUE, ball = "open") {
    settings <- estimator_settings(k, uniform, scale, ball)
    x <- as_samples(x, "x")
    check_sample_count(nrow(x), settings$k, "{.arg x} has")
    .Call(C_entropy, list(whole_source(x)), settings)
}

# C reads these by position.
estimator_settings <- function(k, uniform, scale, ball) {
    list(
        k = check_whole(k, 1, max_neighbours),
        uniform = check_flag(uniform),
        scale = check_flag(scale),
        ball = check_choice(ball, c("open", "closed"))
    )
}

as_samples <- function(x, arg, n = NROW(x)) {
    values <- if (is.data.frame(x) || inherits(x, "Matrix")) as.matrix(x) else x
    is_usable <- is.numeric(values) || is.logical(values)
    if (!is_usable || length(dim(values)) > 2 || NCOL(values) == 0) {
        refuse_argument(x, arg, "a numeric vector, matrix or data frame")
    }
    if (NROW(values) != n) {
        refuse(
            "mismatch",
            "{.arg {arg}} has {NROW(values)} sample{?s}, but {.arg x} has {n}.",
            i = "Give the same samples in each, one to a row."
        )
    }
    check_finite(values, arg, "Remove those samples from every variable.")
    matrix(as.double(values), n, NCOL(values))
}

whole_source <- function(values) {
    list(values, seq_len(ncol(values)), seq_len(nrow(values)))
}

# `subject` is a template that the count completes.
check_sample_count <- function(n, k, subject, advice = "Lower {.arg k}.") {
    if (n <= k) {
        refuse(
            "too_few",
            paste(subject, "{n} sample{?s}; {.arg k} = {k} needs {k + 1}."),
            i = advice
        )
    }
    if (n > max_samples) {
        refuse(
            "too_large",
            paste(subject, "{n} samples; the limit is 50 million."),
            i = "Use a subset."
        )
    }
}
