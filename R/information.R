max_neighbours <- 1000 # MAX_K in src/estimator.h
max_samples <- 5e7

#' Estimate entropy and (conditional) mutual information
#'
#' Nearest-neighbour estimates for variables of any dimension, whether
#' continuous, counts, or a mixture such as expression with many zeros.
#'
#' @details
#' Each sample has a ball whose radius is the max-norm distance to its `k`-th
#' nearest neighbour in (x, y, z). With \eqn{n} counting the samples in that
#' ball in each subspace, and \eqn{\psi} the digamma function,
#' \deqn{I(x; y | z) = \mathrm{mean}[\psi(n_{xyz}) - \psi(n_{xz}) -
#'   \psi(n_{yz}) + \psi(n_z)].}{I(x; y | z) = mean[psi(n_xyz) - psi(n_xz) -
#'   psi(n_yz) + psi(n_z)].}
#' An open ball counts the sample and those strictly nearer than the radius,
#' or its duplicates when the radius is 0. A closed ball counts the other
#' samples up to and including the radius. No noise is added, and a negative
#' estimate is not clipped. A constant `x` or `y` gives 0.
#'
#' Distances are taken in single precision, and those that agree to about six
#' digits of the centred values are ties, so counts still tie after scaling.
#'
#' `entropy()` is the differential entropy of `x` in its own units. A value
#' that occurs more than `k` times is taken as a point mass, so that discrete
#' data give their Shannon entropy.
#'
#' @section Uniformised estimates:
#' With `uniform = TRUE` each sample is weighted by one over a Gaussian kernel
#' density of (x, z), with a bandwidth of \eqn{(3n/4)^{-1/5}} standard
#' deviations, and \eqn{n_{yz}} and \eqn{n_z} become sums of weights. This asks
#' what `x` would tell about `y` if all its states were equally common. The
#' uniformised entropy is the log of the volume that `x` covers.
#'
#' Weights have mean 1. With open balls none may pass \eqn{\sqrt n}; otherwise
#' one outlier can take half of all the weight. Uniformised estimates are
#' noisier, and can sit a few hundredths above 0 on independent skewed data.
#' Memory is linear in samples. So is the time for the weights when (x, z) has
#' one or two dimensions; with more it is quadratic.
#'
#' @param x,y,z Numeric vectors, or matrices or data frames with samples in
#'   rows; at most 50 million samples. `z` may be `NULL`.
#' @param k A whole number from 1 to 1000: the number of neighbours. More give
#'   less noise and more bias.
#' @param uniform `TRUE` or `FALSE`: whether to weight samples as if they were
#'   spread evenly.
#' @param scale `TRUE` or `FALSE`: whether to standardise each variable.
#'   Without it, estimates depend on units.
#' @param ball A string. `"open"` is unbiased on independent data. `"closed"`,
#'   with `scale = FALSE`, is the published Scribe estimator, whose bias
#'   depends on sparsity.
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
