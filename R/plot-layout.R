# Where genes and edges lie. Genes keep to a grid or an axis, which is what
# keeps their labels apart.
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
    data.frame(gene = genes, place(graph), row.names = NULL)
}

place_on_line <- function(graph) {
    hubs <- round(hub_scores(graph), 9)
    list(x = order(order(-hubs, -igraph::degree(graph, mode = "out"))), y = 0)
}

# Genes take grid points in turn, then swap for as long as that shortens edges.
place_by_distance <- function(graph) {
    n <- igraph::vcount(graph)
    columns <- ceiling(sqrt(n))
    points <- expand.grid(
        x = seq_len(columns), y = seq_len(ceiling(1.4 * n / columns))
    )
    # Staggered rows keep edges from running through genes.
    points$x <- points$x + points$y %% 2 / 2
    apart <- as.matrix(stats::dist(points))^2
    joined <- matrix(0, nrow(points), nrow(points))
    ends <- igraph::as_edgelist(graph, names = FALSE)
    joined[rbind(ends, ends[, 2:1])] <- 1
    visit <- igraph::dfs(graph, 1, mode = "all")$order
    at <- c(order(as.integer(visit)), seq_len(nrow(points))[-seq_len(n)])
    for (swap in seq_len(10 * n)) {
        cost <- joined %*% apart[at, at]
        change <- cost + t(cost) - outer(diag(cost), diag(cost), "+") +
            2 * joined * apart[at, at]
        if (min(change) > -1e-9) {
            break
        }
        pair <- c(arrayInd(which.min(change), dim(change)))
        at[pair] <- at[rev(pair)]
    }
    as.list(points[at[seq_len(n)], ])
}

place_by_layer <- function(graph) {
    layout <- igraph::layout_with_sugiyama(graph)$layout
    layer <- -layout[, 2]
    place <- stats::ave(layout[, 1], layer, FUN = function(x) order(order(x)))
    # A crowded layer takes several rows.
    rows <- ceiling(stats::ave(place, layer, FUN = length) / 7)
    row <- layer + (place - 1) %% rows / rows
    across <- stats::ave(
        place, row, FUN = function(x) rank(x) / (length(x) + 1)
    )
    y <- -match(row, sort(unique(row)))
    list(x = 8 * across + y %% 2 / 4, y = y)
}

place_on_axes <- function(graph) {
    has <- function(mode) igraph::degree(graph, mode = mode) > 0
    axis <- unname(1 + (!has("in")) + 2 * (!has("out")))
    radius <- stats::ave(igraph::degree(graph), axis, FUN = function(degrees) {
        0.15 + 0.85 * order(order(degrees)) / length(degrees)
    })
    angle <- hive_angles[axis]
    list(
        x = radius * cos(angle), y = radius * sin(angle), role = names(angle),
        hjust = c(0, 1, 0)[axis], angle = c(0, -60, 60)[axis]
    )
}

# Points along each edge. Curves bend to their left, so that an edge and its
# reverse part.
edge_curves <- function(edges, places, layout) {
    at <- complex(real = places$x, imaginary = places$y)
    from <- at[match(edges$regulator, places$gene)]
    to <- at[match(edges$target, places$gene)]
    left <- (to - from) * 1i
    bend <- switch(layout,
        arc = 0.7,
        hive = hive_bends(from, to, left),
        0.15
    )
    control <- (from + to) / 2 + bend * left
    n_points <- 30
    edge <- rep(seq_len(nrow(edges)), each = n_points)
    step <- rep(seq_len(n_points), nrow(edges))
    t <- (step - 1) / (n_points - 1)
    points <- (1 - t)^2 * from[edge] + 2 * t * (1 - t) * control[edge] +
        t^2 * to[edge]
    data.frame(edges[edge, ], edge, step, x = Re(points), y = Im(points))
}

# Between axes an edge bends away from the centre. Along the upright axis it
# bends away from the labels, and further when it runs upward.
hive_bends <- function(from, to, left) {
    is_along <- abs(Arg(from) - Arg(to)) < 1e-9
    outward <- sign(Re(left * Conj(from + to)))
    ifelse(is_along, ifelse(Im(to) > Im(from), 1.3, -0.8), 0.35 * outward)
}
