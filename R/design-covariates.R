# A covariate's effect is measured among cells of the same stage, where it
# cannot be mistaken for time. Between stages, it is taken out only as far as
# the covariate also varies within them. So donors that were sampled throughout
# lose their whole effect, and one batch for each day leaves the trend alone.
#
# For samples x columns `values`, this gives an orthonormal `basis` of their
# variation within stages, and a matrix `between`, such that a gene y becomes
#   y - (basis + between[stage, ]) t(basis) y.
# `shares` says how much of each column's variance is within stages.
# With `weights`, y is multiplied by their root. NULL if nothing is taken out.
covariate_model <- function(values, stage, run,
                            weights = rep(1, length(stage))) {
    if (is.null(values)) {
        return(NULL)
    }
    totals <- c(rowsum(weights, stage))
    means <- stage_means(values, stage, weights)
    within <- (values - means[stage, , drop = FALSE]) * sqrt(weights)
    between <- (totals > 0) *
        sweep(means, 2, colSums(means * totals) / sum(totals))
    inner <- cross_product(within, within, run)
    whole <- eigen(inner + crossprod(between * sqrt(totals)), symmetric = TRUE)
    # Columns are standardised, so less than this is rounding.
    varies <- whole$values > 1e-9 * sum(totals)
    if (!any(varies)) {
        return(NULL)
    }
    axes <- times_columns(
        whole$vectors[, varies, drop = FALSE], 1 / sqrt(whole$values[varies])
    )
    shares <- eigen(crossprod(axes, inner %*% axes), symmetric = TRUE)
    is_apart <- shares$values > constants$least_apart_from_time
    if (!any(is_apart)) {
        return(NULL)
    }
    axes <- axes %*% shares$vectors[, is_apart, drop = FALSE]
    roots <- sqrt(shares$values[is_apart])
    list(
        basis = cross_product(t(within), times_columns(axes, 1 / roots), run),
        between = between %*% times_columns(axes, roots), shares = roots^2
    )
}

# What designs take out of the genes in some cells, or NULL.
design_covariates <- function(dynamics, cells) {
    values <- cbind(dynamics$covariates$effect, dynamics$depth)
    if (!is.null(values)) standardise(values)[cells, , drop = FALSE]
}

has_covariates <- function(dynamics) {
    !is.null(dynamics$covariates$basis)
}

# What covariates add to some genes of `values`, the expression or the velocity.
covariate_effects <- function(dynamics, values, genes, cells) {
    model <- dynamics$covariates
    slopes <- as.matrix(t(model$basis) %*% values[, genes, drop = FALSE])
    unname(model$effect[cells, , drop = FALSE] %*% slopes)
}

# Some genes in some cells as a dense matrix, less the covariates.
adjusted_genes <- function(dynamics, values, genes, cells = TRUE) {
    dense <- dense_genes(values, genes, cells)
    if (!has_covariates(dynamics)) {
        return(dense)
    }
    effects <- covariate_effects(dynamics, values, genes, cells)
    # Rounding must not make a constant gene vary.
    dense - times_columns(effects, is_varying(dense))
}

# Subtracting a donor's mean would turn a gene's zeros into a label of the
# donor, which nearest neighbours would then find in every gene. So they are
# instead told the covariates' effect on the target, in tenths of its spread.
# Gives that as a source for C, or NULL.
covariate_strata <- function(dynamics, values, genes, cells) {
    if (has_covariates(dynamics)) {
        spreads <- apply(dense_genes(values, genes, cells), 2, stats::sd)
        effects <- covariate_effects(dynamics, values, genes, cells)
        whole_source(round(times_columns(effects, ratio(10, spreads))))
    }
}

# For methods that read all genes at once.
without_covariates <- function(dynamics) {
    if (!has_covariates(dynamics)) {
        return(dynamics)
    }
    check_memory(
        32 * prod(dim(dynamics)),
        "With covariates this method needs dense values: keep fewer genes, or
        set {.code covariates = FALSE}."
    )
    dynamics$expression <- `dimnames<-`(
        adjusted_genes(dynamics, dynamics$expression, TRUE),
        dimnames(dynamics$expression)
    )
    dynamics$covariates <- NULL
    dynamics
}
