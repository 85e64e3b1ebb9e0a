# Draws edges between genes. Genes are discs in the units of the layout, so that
# an edge's head meets its target at any size of picture.
role_colours <- c(Regulator = "#F0C929", Target = "grey60")

draw_graph <- function(table, influence, layout) {
    n_panels <- nlevels(table$panel)
    genes <- sized_genes(place_genes(table, layout), influence)
    curves <- edge_curves(table, genes, layout)
    # Many edges are drawn finer, or they would hide each other.
    fineness <- min(1, (60 / (nrow(table) / n_panels))^0.3) / n_panels^0.15
    ggplot2::ggplot(table, ggplot2::aes(.data$x, .data$y)) +
        hive_axes(genes, layout) + edge_layers(curves, fineness) +
        ggplot2::geom_polygon(
            ggplot2::aes(group = .data$gene, fill = .data$kind),
            gene_discs(genes)
        ) +
        ggplot2::scale_fill_manual(
            NULL, values = role_colours, guide = "none"
        ) +
        gene_labels(genes, table, layout, n_panels) +
        ggplot2::coord_fixed(clip = "off") + plot_theme(grid = FALSE) +
        ggplot2::theme(
            axis.text = ggplot2::element_blank(), legend.position = "bottom"
        ) +
        ggplot2::labs(x = NULL, y = NULL)
}

# Adds each gene's `kind` and `radius`, and puts the most influential first.
sized_genes <- function(genes, influence) {
    genes <- genes[order(match(genes$gene, names(influence))), ]
    share <- unname(ratio(influence, max(influence))[genes$gene])
    genes$kind <- ifelse(is.na(share), "Target", "Regulator")
    genes$radius <- min(1, (50 / nrow(genes))^0.35) *
        ifelse(is.na(share), 0.007, 0.008 + 0.032 * share)
    genes$radius <- pmin(genes$radius, genes$room)
    genes
}

gene_discs <- function(genes) {
    n_corners <- ifelse(genes$kind == "Regulator", 32, 12)
    discs <- genes[rep(seq_len(nrow(genes)), n_corners), ]
    angle <- 2 * pi * sequence(n_corners) / rep(n_corners, n_corners)
    discs$x <- discs$x + discs$radius * cos(angle)
    discs$y <- discs$y + discs$radius * sin(angle)
    discs
}

edge_layers <- function(curves, fineness) {
    is_tested <- !is.null(curves$change)
    curves$effect <- names(sign_colours)[match(curves$sign, c(-1, 1, 0))]
    colours <- sign_colours
    if (is_tested) {
        curves$effect <- replace(
            curves$change, is.na(curves$change), "Not shown to differ"
        )
        colours <- c(change_colours, `Not shown to differ` = "grey68")
        curves$score[!is.na(curves$change)] <- max(curves$score)
    }
    style <- ggplot2::aes(
        group = .data$edge, colour = .data$effect, linewidth = .data$score
    )
    dashes <- if (!is.null(curves[["known"]])) {
        ggplot2::aes(linetype = ifelse(.data$known, "Known", "Not known"))
    }
    tips <- curves[curves$step >= max(curves$step) - 1, ]
    heads <- Map(function(is_shown, angle, size) {
        head <- ggplot2::arrow(
            angle, ggplot2::unit(size * fineness, "mm"), type = "closed"
        )
        ggplot2::geom_path(
            style, tips[is_shown, ], arrow = head, show.legend = FALSE
        )
    }, list(tips$sign >= 0, tips$sign < 0), c(22, 90), c(1.9, 1.3))
    list(
        ggplot2::geom_path(
            do.call(ggplot2::aes, c(style, dashes)), curves, alpha = 0.75
        ),
        heads[c(any(tips$sign >= 0), any(tips$sign < 0))],
        ggplot2::scale_colour_manual(NULL, values = colours),
        ggplot2::scale_linewidth(
            range = c(0.25, 0.9) * fineness, guide = "none"
        ),
        if (!is.null(dashes)) {
            ggplot2::scale_linetype_manual(
                NULL, values = c(Known = "solid", "Not known" = "22")
            )
        }
    )
}

# All genes if there is room. Otherwise the leading regulators, the genes of
# changed edges, and then each leader's best targets in turn.
labelled_genes <- function(genes, table, room) {
    if (nrow(genes) <= room) {
        return(genes)
    }
    leaders <- utils::head(genes$gene[genes$kind == "Regulator"], room / 2.5)
    best <- table[order(-table$score), c("regulator", "target")]
    is_target <- best$target %in% genes$gene[genes$kind == "Target"]
    best <- best[best$regulator %in% leaders & is_target, ]
    best <- best[!duplicated(best$target), ]
    turns <- data.table::rowidv(best$regulator)
    wanted <- c(
        leaders, edge_genes(table[!is.na(table$change), ]),
        best$target[order(turns, match(best$regulator, leaders))]
    )
    # In a crowd, a target's name would not show which disc is meant.
    n <- if (nrow(genes) > 10 * room) length(leaders) else 0.7 * room
    genes[genes$gene %in% utils::head(unique(wanted), n), ]
}

gene_labels <- function(genes, table, layout, n_panels) {
    room <- c(graph = 60, hierarchy = 44, arc = 44, hive = 26)[[layout]] /
        n_panels^0.7
    named <- labelled_genes(genes, table, room)
    is_regulator <- named$kind == "Regulator"
    # A name lies on a large disc, and beside a small one.
    is_large <- named$radius >= 0.6 * max(named$radius) & is_regulator
    named$clearance <- ifelse(
        is_large & named$radius > 0.015, 0, 300 * named$radius
    )
    placing <- switch(layout,
        arc = list(
            angle = 90, direction = "x", nudge_y = -0.04, vjust = 0.5, hjust = 1
        ),
        hive = list(
            nudge_x = ifelse(is_regulator, 0, -0.12),
            nudge_y = ifelse(is_regulator, 0, -0.08)
        ),
        outward_nudges(named, genes, table)
    )
    list(
        rlang::inject(ggrepel::geom_text_repel(
            ggplot2::aes(label = .data$gene, point.size = .data$clearance),
            named,
            size = rep(ifelse(is_large, 3.4, 2.6) / n_panels^0.1, n_panels),
            fontface = rep(ifelse(is_regulator, "bold", "plain"), n_panels),
            bg.color = "white", bg.r = 0.15, box.padding = 0.15,
            segment.colour = "grey55", segment.size = 0.2,
            min.segment.length = 0.4, max.overlaps = Inf,
            max.time = 1 / n_panels,
            seed = 1, !!!placing
        )),
        ggplot2::expand_limits(
            x = range(genes$x) + c(-0.06, 0.06),
            y = range(genes$y) + c(if (layout == "arc") -0.25 else -0.04, 0.04)
        )
    )
}

# A target's name starts on the side away from its regulators, clear of edges.
outward_nudges <- function(named, genes, table) {
    at <- complex(real = genes$x, imaginary = genes$y)
    place <- function(names) at[match(names, genes$gene)]
    arriving <- split(
        place(table$target) - place(table$regulator),
        factor(table$target, named$gene)
    )
    away <- exp(1i * Arg(vapply(arriving, sum, 0i))) * (named$kind == "Target")
    list(nudge_x = 0.04 * unname(Re(away)), nudge_y = 0.025 * unname(Im(away)))
}

hive_axes <- function(genes, layout) {
    if (layout != "hive") {
        return(NULL)
    }
    ends <- data.frame(
        x = 0.66 * cos(hive_angles), y = 0.66 * sin(hive_angles),
        role = names(hive_angles), vjust = c(-0.6, 1.8, 1.8)
    )[names(hive_angles) %in% genes$role, ]
    list(
        ggplot2::geom_segment(
            data = ends, xend = 0, yend = 0, colour = "grey80"
        ),
        ggplot2::geom_text(
            ggplot2::aes(label = .data$role, vjust = .data$vjust),
            data = ends, size = 3, fontface = "italic", colour = "grey40"
        ),
        ggplot2::expand_limits(x = c(-0.3, 0.3), y = 0)
    )
}
