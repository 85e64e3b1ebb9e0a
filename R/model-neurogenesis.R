#' @rdname scribe_models
#' @export
model_neurogenesis <- function() {
    edges <- neurogenesis_edges()
    genes <- edge_genes(edges)
    new_model(
        genes, edges,
        start = function(runs) rep(2 * (genes == "Pax6"), each = runs),
        rates = function(x) {
            neurogenesis_production(as.data.frame(x))[, genes, drop = FALSE] - x
        }
    )
}

#' @rdname scribe_models
#' @export
model_linear <- function() {
    edges <- neurogenesis_edges()
    edges$sign <- 1L
    genes <- edge_genes(edges)
    weights <- stats::runif(nrow(edges), 0.75, 1.25)
    effects <- as.matrix(edge_matrix(edges, genes, weights))
    effects <- effects / (1.01 * max(Mod(eigen(effects)$values)))
    new_model(
        genes, edges,
        start = function(runs) stats::runif(runs * length(genes), 0.5, 2),
        rates = function(x) x %*% effects - x,
        interval = 1, runs = 5, noise = 0.01
    )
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
