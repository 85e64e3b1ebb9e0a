splicing_rules <- list(
    # In multiples of the rate of decay. At rest 1 / (1 + rate) of a gene's RNA
    # is unspliced, which is a fifth to a quarter in droplet data.
    rate = 3.5,
    # Standard deviations on the log scale, between genes and between cells.
    rate_spread = 0.25, depth_spread = 0.3,
    depth = 5
)

# A model whose states are the spliced RNA s of each gene, then its unspliced u:
#   du/dt = production(s) - rate u,   ds/dt = rate u - s.
# Noise is in transcription, so it reaches s only through u.
with_splicing <- function(model) {
    n_genes <- length(model$genes)
    spliced <- seq_len(n_genes)
    rate <- splicing_rules$rate *
        stats::rlnorm(n_genes, sdlog = splicing_rules$rate_spread)
    # Splicing is too fast for Euler steps, so u relaxes exactly within each.
    relaxation <- -expm1(-rate * model$interval) / model$interval
    new_model(
        rep(model$genes, 2), model$truth,
        start = function(runs) {
            s <- first_states(model, runs)
            cbind(s, times_columns(s, 1 / rate))
        },
        rates = function(x) {
            s <- x[, spliced, drop = FALSE]
            u <- x[, -spliced, drop = FALSE]
            total_change <- model$rates(s)
            at_rest <- times_columns(total_change + s, 1 / rate)
            u_change <- times_columns(at_rest - u, relaxation)
            cbind(total_change - u_change, u_change)
        },
        interval = model$interval,
        noise = rep(c(0, model$noise), each = n_genes), held = model$held
    )
}
