#' @rdname method_grisli
#' @export
method_tigress <- function(steps = if (is.numeric(score)) length(score) else 5,
                           resamples = 1000, alpha = 0.3, score = "area") {
    settings <- selection_settings(steps, resamples, alpha, score)
    new_method(c("tigress", "selection"), settings)
}

#' @export
selection_problem.scribe_method_tigress <- function(method, dynamics) {
    values <- function(genes) standard_genes(dynamics, genes, dynamics$in_order)
    list(predictors = values, responses = values, may_select_itself = FALSE)
}
