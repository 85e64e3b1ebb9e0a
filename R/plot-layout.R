# Where genes and edges lie, in a picture about 1 wide. A gene also has the
# `room` that its disc may take.
hive_angles <- c(Both = 3, Regulators = 7, Targets = 11) * pi / 6

place_genes <- function(edges, layout) {
    edges <- data.frame(edges[c("regulator", "target")], weight = 1)[
        !duplicated(edges[c("regulator", "target")]),
    ]
    genes <- sort_names(edge_genes(edges))
    graph <- igraph::graph_from_data_frame(edges, vertices = data.frame(genes))
    place <- switch(layout,
        graph = place_by_distance,
        hierarchy = place_by_layer,
        arc = place_on_line,
        hive = place_on_axes
    )
    places <- with_fixed_seed(place(graph))
    data.frame(gene = genes, places, row.names = NULL)
}

# The mean of the `places` of each gene's regulators, which keeps a regulon's
# targets together.
regulators_place <- function(graph, places) {
    ends <- igraph::as_edgelist(graph, names = FALSE)
    c(tapply(places[ends[, 1]], factor(ends[, 2], seq_along(places)), mean))
}

place_on_line <- function(graph) {
    hubs <- round(hub_scores(graph), 9)
    degrees <- igraph::degree(graph, mode = "out")
    in_order <- order(-hubs, -degrees)
    in_order <- order(-hubs, -degrees, regulators_place(graph, order(in_order)))
    # Regulators get more of the line, for their discs and their names.
    widths <- ifelse(
        degrees > 0, max(1, sum(degrees == 0) / sum(degrees > 0) / 2), 1
    )
    widths <- unname(widths) / sum(widths)
    middles <- cumsum(widths[in_order]) - widths[in_order] / 2
    list(x = middles[order(in_order)], y = 0, room = 0.45 * widths)
}

# Separate parts hang from one unseen centre, which packs them around it.
place_by_distance <- function(graph) {
    n <- igraph::vcount(graph)
    graph <- igraph::simplify(igraph::graph_from_edgelist(
        igraph::as_edgelist(graph, names = FALSE), directed = FALSE
    ))
    degrees <- igraph::degree(graph)
    part <- igraph::components(graph)$membership
    by_degree <- order(-degrees)
    hubs <- by_degree[!duplicated(part[by_degree])]
    if (length(hubs) > 1) {
        graph <- igraph::add_edges(
            igraph::add_vertices(graph, 1), rbind(n + 1, hubs)
        )
    }
    # Edges between busy genes are longer, to leave room for their targets.
    ends <- igraph::as_edgelist(graph, names = FALSE)
    degrees <- c(degrees, 4)
    lengths <- 1 + log(pmin(degrees[ends[, 1]], degrees[ends[, 2]])) / 2
    # The first is the clearer, but its time grows with the square of the genes.
    places <- if (n <= 500) {
        igraph::layout_with_kk(graph, weights = lengths)
    } else {
        igraph::layout_with_fr(graph, niter = 300, weights = 1 / lengths)
    }
    places <- stats::prcomp(places[seq_len(n), ])$x
    spans <- pmax(apply(places, 2, function(at) diff(range(at))), 1e-9)
    # A flat layout is stretched, within reason, to fill the picture.
    height <- min(0.8 / spans[2], 1.8 / spans[1])
    list(x = places[, 1] / spans[1], y = places[, 2] * height, room = Inf)
}

# A regulator's layer is the length of the longest route to it, once the fewest
# edges are dropped to break loops. Pure targets lie below all regulators.
place_by_layer <- function(graph) {
    is_regulator <- igraph::degree(graph, mode = "out") > 0
    among <- igraph::induced_subgraph(graph, which(is_regulator))
    placed <- igraph::layout_with_sugiyama(among, maxiter = 10)$layout
    layer <- across <- rep(NA_real_, length(is_regulator))
    depth <- max(placed[, 2]) - placed[, 2]
    # Loops make many layers of one gene each.
    layer[is_regulator] <- floor(depth * min(1, 4 / (max(depth) + 1)))
    layer[!is_regulator] <- max(layer, na.rm = TRUE) + 1.5
    spread <- function(x) rank(x, ties.method = "first") / (length(x) + 1)
    across[is_regulator] <- stats::ave(
        placed[, 1], layer[is_regulator], FUN = spread
    )
    across[!is_regulator] <- spread(
        regulators_place(graph, across)[!is_regulator]
    )
    # A crowded layer takes several rows.
    count <- stats::ave(layer, layer, FUN = length)
    n_rows <- ceiling(sqrt(count / 6))
    row <- round(across * (count + 1)) %% n_rows / n_rows
    y <- layer + row * ifelse(is_regulator, 0.6, max(1, max(layer) / 2))
    list(x = across, y = -0.8 * ratio(y, max(y)), room = 0.45 * n_rows / count)
}

place_on_axes <- function(graph) {
    has <- function(mode) igraph::degree(graph, mode = mode) > 0
    axis <- unname(1 + (!has("in")) + 2 * (!has("out")))
    degrees <- igraph::degree(graph)
    places <- order(
        order(degrees, regulators_place(graph, order(order(degrees))))
    )
    radius <- stats::ave(as.double(places), axis, FUN = function(places) {
        0.1 + 0.5 * rank(places) / length(places)
    })
    angle <- hive_angles[axis]
    list(
        x = radius * cos(angle), y = radius * sin(angle), role = names(angle),
        room = pmax(0.24 / tabulate(axis)[axis], 0.003)
    )
}

# Points along each edge, up to its target's disc. Curves bend to their left, so
# that an edge and its reverse part.
edge_curves <- function(edges, genes, layout) {
    at <- complex(real = genes$x, imaginary = genes$y)
    target <- match(edges$target, genes$gene)
    from <- at[match(edges$regulator, genes$gene)]
    to <- at[target]
    left <- (to - from) * 1i
    bend <- switch(layout,
        arc = 0.7 * ifelse(Re(to) > Re(from), 1, -1.5),
        hive = hive_bends(from, to, left),
        0.1
    )
    control <- (from + to) / 2 + bend * left
    gap <- ratio(genes$radius[target] + 0.005, 2 * Mod(to - control))
    n_points <- if (nrow(edges) > 1000) 10 else 24
    edge <- rep(seq_len(nrow(edges)), each = n_points)
    step <- rep(seq_len(n_points), nrow(edges))
    t <- (step - 1) / (n_points - 1) * (1 - pmin(gap, 0.6))[edge]
    points <- (1 - t)^2 * from[edge] + 2 * t * (1 - t) * control[edge] +
        t^2 * to[edge]
    list2DF(c(
        lapply(edges, `[`, edge),
        list(edge = edge, step = step, x = Re(points), y = Im(points))
    ))
}

# Between axes an edge bends away from the centre. Along the upright axis it
# bends away from the labels, and further when it runs upward.
hive_bends <- function(from, to, left) {
    is_along <- abs(Arg(from) - Arg(to)) < 1e-9
    outward <- sign(Re(left * Conj(from + to)))
    ifelse(is_along, ifelse(Im(to) > Im(from), 1.3, -0.8), 0.35 * outward)
}
