#' Simulate neural differentiation
#'
#' The model of the Scribe paper, in which twelve genes steer a progenitor to
#' become a neuron, an astrocyte or an oligodendrocyte. Each run starts with
#' Pax6 alone and takes Euler steps of 0.1, with Gaussian noise added at each.
#' It follows [set.seed()].
#'
#' @param runs A whole number: how many cells to follow.
#' @param steps A whole number: how many times each is measured.
#' @param noise A number: the standard deviation of the noise at each step.
#' @return A list of `dynamics`, as from [as_dynamics()], and `truth`, a data
#'   frame with the `regulator`, `target` and `sign` of the 18 true edges.
#' @examples
#' set.seed(1)
#' simulation <- simulate_neurogenesis()
#' simulation$dynamics
#' head(simulation$truth)
#' @export
simulate_neurogenesis <- function(runs = 20, steps = 100, noise = 0.1) {
    runs <- check_whole(runs, 1)
    steps <- check_whole(steps, 2)
    noise <- check_number(noise, 0, 10)
    truth <- neurogenesis_edges()
    genes <- union(truth$regulator, truth$target)
    state <- matrix(0, runs, length(genes), dimnames = list(NULL, genes))
    state[, "Pax6"] <- 2
    history <- vector("list", steps)
    for (step in seq_len(steps)) {
        history[[step]] <- state
        production <- neurogenesis_production(as.data.frame(state))
        change <- 0.1 * (production[, genes, drop = FALSE] - state)
        shocks <- stats::rnorm(length(state), sd = noise)
        state <- pmax(state + change + shocks, 0)
    }
    dynamics <- as_dynamics(
        t(do.call(rbind, history)),
        time = rep(0.1 * (seq_len(steps) - 1), each = runs),
        run = rep(seq_len(runs), steps),
        transform = "none"
    )
    list(dynamics = dynamics, truth = truth)
}

# The paper prints 2.2 for the rates that are 6 here, but only 6, which its code
# uses, gives all three fates. Its feedback on Pax6 is switched off.
neurogenesis_production <- function(x) {
    hill <- function(on, off = 0) on / (1 + on + off)
    glial <- (x$Hes5 / 4)^4
    cbind(
        Pax6 = 2.2,
        Mash1 = 4 * hill(x$Pax6^4, x$Hes5^4),
        Hes5 = 4 * hill(x$Pax6^4, x$Mash1^4),
        Brn2 = 4 * hill(x$Mash1^4),
        Zic1 = 4 * hill(x$Mash1^4),
        Tuj1 = 6 * hill(x$Brn2^4 + x$Zic1^4 + x$Myt1L^4),
        Scl = 6 * hill(glial, x$Olig2^4),
        Olig2 = 6 * hill(glial, x$Scl^4),
        Stat3 = 4 * hill(glial * x$Scl^4),
        Myt1L = 4 * hill(x$Olig2^4),
        Aldh1L = 6 * hill(x$Stat3^4),
        Sox8 = 4 * hill((x$Olig2 / 8)^4)
    )
}

neurogenesis_edges <- function() {
    signs <- list(
        Pax6 = c(Mash1 = 1, Hes5 = 1),
        Mash1 = c(Hes5 = -1, Brn2 = 1, Zic1 = 1),
        Hes5 = c(Mash1 = -1, Scl = 1, Olig2 = 1, Stat3 = 1),
        Brn2 = c(Tuj1 = 1),
        Zic1 = c(Tuj1 = 1),
        Scl = c(Olig2 = -1, Stat3 = 1),
        Olig2 = c(Scl = -1, Myt1L = 1, Sox8 = 1),
        Stat3 = c(Aldh1L = 1),
        Myt1L = c(Tuj1 = 1)
    )
    data.frame(
        regulator = rep(names(signs), lengths(signs)),
        target = names(unlist(unname(signs))),
        sign = as.integer(unlist(signs))
    )
}
