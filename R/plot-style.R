# What every plot shares. Colours are Okabe and Ito's, or viridis.
plot_colours <- c(
    "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"
)
sign_colours <- c(
    Repression = plot_colours[1], Activation = plot_colours[2],
    Unsigned = "grey50"
)
most_panels <- 64

plot_theme <- function(grid = TRUE) {
    ggplot2::theme_minimal() + ggplot2::theme(
        panel.grid.minor = ggplot2::element_blank(),
        panel.grid.major = if (!grid) ggplot2::element_blank(),
        panel.spacing = ggplot2::unit(1, "lines"),
        plot.background = ggplot2::element_rect(fill = "white", colour = NA),
        plot.title.position = "plot"
    )
}

series_colours <- function(series, name = NULL, ...) {
    if (length(unique(series)) > length(plot_colours)) {
        return(ggplot2::scale_colour_viridis_d(name, ...))
    }
    ggplot2::scale_colour_manual(name, values = plot_colours, ...)
}

signed_fill <- function(name, limit) {
    ggplot2::scale_fill_gradient2(
        name,
        low = sign_colours[["Repression"]], mid = "grey96",
        high = sign_colours[["Activation"]], limits = c(-limit, limit),
        na.value = "transparent"
    )
}

# Facets by the column `panel`, if there is more than one.
panels <- function(panel, ...) {
    if (length(unique(panel)) > 1) ggplot2::facet_wrap("panel", ...)
}

check_panel_count <- function(n) {
    if (n > most_panels) {
        refuse(
            "too_large",
            "The plot would have {n} panels; the limit is {most_panels}.",
            i = "Choose fewer genes, lineages or networks."
        )
    }
}

in_order_seen <- function(labels) {
    factor(labels, unique(labels))
}

edge_label <- function(regulator, target) {
    paste(regulator, "->", target)
}

# In the C locale, R does not know that flags and file names are UTF-8.
shell_text <- function(text) {
    Encoding(text)[validUTF8(text)] <- "UTF-8"
    text
}

# A table that another function of the package made.
check_result <- function(x, columns, maker, arg = deparse(substitute(x))) {
    if (!is.data.frame(x) || !all(columns %in% names(x))) {
        call <- if (endsWith(maker, ")")) maker else paste0(maker, "()")
        refuse_argument(x, arg, paste("a result of", call))
    }
    if (nrow(x) == 0) {
        refuse("argument", "{.arg {arg}} is empty: there is nothing to draw.")
    }
}

# One network, a list of them, or infer_windows()'s table, as a named list.
as_network_list <- function(network) {
    if (is_windows(network)) {
        network <- stats::setNames(
            unclass(network$network), window_labels(network)
        )
    }
    if (!is.list(network) || is.object(network) || length(network) == 0) {
        network <- list(network)
    }
    check_panel_count(length(network))
    lapply(network, check_network, "network")
    labels <- rlang::names2(network)
    labels[labels == ""] <- vapply(network[labels == ""], function(network) {
        network$method %||% shell_text(network$source)
    }, "")
    stats::setNames(network, make.unique(labels, " "))
}

upright_labels <- function() {
    ggplot2::theme(
        axis.text = ggplot2::element_text(size = 7.5),
        axis.text.x = ggplot2::element_text(
            size = 7.5, angle = 90, hjust = 1, vjust = 0.5
        )
    )
}

# Breaks for an axis of names: every one, or every second or third if they would
# be over `most`.
at_most <- function(most) {
    function(names) {
        names[(seq_along(names) - 1) %% ceiling(length(names) / most) == 0]
    }
}
