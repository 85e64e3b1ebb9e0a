# Which edges a picture of networks shows; ?plot_network states the rules.
picture_rules <- list(
    most_edges = 5000, small_network = 30,
    n_leaders = 8, n_targets = 6, n_changes = 20
)

# The `networks` by panel; their `edges`, with a `change` if they were tested;
# each regulator's `influence`, largest first; and a `subtitle` and `caption`.
network_picture <- function(network, differences, layout, limit) {
    networks <- as_network_list(network)
    sources <- networks
    changes <- NULL
    if (is_windows(network)) {
        changes <- window_changes(networks)
    }
    if (!is.null(differences)) {
        networks <- group_networks(networks, differences)
        changes <- differences[differences$q_value < 0.05, ]
    }
    # Tested panels differ only in their marks.
    if (!is.null(changes)) {
        sources <- list(mean_network(sources))
    }
    crowding <- if (length(networks) > 1) 0.6 else 1
    chosen <- lapply(sources, chosen_edges, layout, limit, crowding)
    pairs <- unique(do.call(rbind, c(
        lapply(unname(chosen), function(choice) choice$edges[c(1, 2)]),
        list(utils::head(changes[c(1, 2)], picture_rules$n_changes))
    )))
    edges <- panel_edges(
        rep_len(sources, length(networks)), names(networks), pairs
    )
    if (nrow(edges) == 0) {
        refuse("too_few", "{.arg network} has no edge.", i = "Cut it less.")
    }
    if (!is.null(changes)) {
        edges$change <- edge_changes(edges, changes)
    }
    list(
        networks = networks, edges = edges,
        influence = drawn_influence(chosen, edges),
        subtitle = unlist(lapply(unname(chosen), `[[`, "subtitle"))[1],
        caption = if (length(networks) > 1 || !is.null(changes)) {
            panel_caption(changes)
        }
    )
}

panel_caption <- function(changes) {
    if (is.null(changes)) {
        return("Differences between panels were not tested.")
    }
    paste(count_of(nrow(changes), "difference"), "at q < 0.05")
}

# What infer_windows() found, or NULL if it made no test.
window_changes <- function(networks) {
    changes <- do.call(rbind, unname(Map(function(network, label) {
        found <- network[["changes"]]
        if (!is.null(found)) {
            replace(found, "group", list(rep(label, nrow(found))))
        }
    }, networks, names(networks))))
    if (!is.null(changes)) changes[order(changes$p_value), ]
}

group_networks <- function(networks, differences) {
    check_result(differences, difference_columns, "compare_networks")
    groups <- unique(
        attr(differences, "regulators")$group %||% differences$group
    )
    if (length(networks) == 1) {
        check_panel_count(length(groups))
        networks <- rep(networks, length(groups))
        names(networks) <- sort_names(groups)
    }
    if (!any(groups %in% names(networks))) {
        refuse(
            "mismatch", "{.arg network} is not named by the groups compared.",
            i = "Those are {.val {some(groups)}}."
        )
    }
    networks
}

# The first network, with the mean scores and prevailing signs of all.
mean_network <- function(networks) {
    network <- networks[[1]]
    if (length(networks) == 1) {
        return(network)
    }
    genes <- lapply(networks, network_dimnames)
    if (any(vapply(networks, is_compact, NA)) || length(unique(genes)) > 1) {
        refuse(
            "mismatch", "These networks do not have the same genes and edges.",
            i = "Give one network, inferred from all the cells."
        )
    }
    total <- function(read) Reduce(`+`, lapply(networks, read))
    scores <- function(other) replace(other$score, is.na(other$score), 0)
    is_held <- total(function(other) !is.na(other$score)) > 0
    network$score <- replace(total(scores) / length(networks), !is_held, NA)
    network$sign <- sign(total(function(other) {
        replace(other$sign, is.na(other$sign), 0L) * pmax(scores(other), 0)
    }))
    network
}

# One network's `edges`, the `leading` edges that its regulators are judged by,
# and a `subtitle` unless it is whole. `crowding` is under 1 in small panels.
chosen_edges <- function(network, layout, limit, crowding) {
    n_edges <- sum(!is.na(network$score))
    n_genes <- length(network_genes(network))
    is_small <- n_genes <= picture_rules$small_network
    is_cut <- n_edges < count_pairs(network_dimnames(network))
    if (n_edges <= picture_rules$most_edges &&
        (is_cut || (is_small && layout == "heatmap"))) {
        limit <- limit %||% Inf
    } else if (is_small) {
        limit <- limit %||% ceiling(1.5 * n_genes)
    }
    if (!is.null(limit)) {
        edges <- edge_table(network, limit)
        return(list(
            edges = edges, leading = edges,
            subtitle = if (nrow(edges) < n_edges) {
                paste(
                    "The best", format(nrow(edges), big.mark = ","), "of",
                    count_of(n_edges, "edge")
                )
            }
        ))
    }
    leading <- leading_edges(network)
    edges <- leader_edges(leading, crowding)
    n_leaders <- length(unique(edges$regulator))
    if (layout == "heatmap") {
        edges <- edge_table(keep_genes(network, edges[c(1, 2)]))
    }
    list(
        edges = edges, leading = leading,
        subtitle = paste0(
            "The ", count_of(n_leaders, "leading regulator"),
            " and their best targets, from ", count_of(n_edges, "edge")
        )
    )
}

outgoing_scores <- function(edges) {
    totals <- rowsum(pmax(edges$score, 0), edges$regulator, reorder = FALSE)
    stats::setNames(c(totals), rownames(totals))[
        order(-totals, name_ranks(rownames(totals)))
    ]
}

leader_edges <- function(leading, crowding) {
    n_leaders <- round(picture_rules$n_leaders * crowding)
    leaders <- utils::head(names(outgoing_scores(leading)), n_leaders)
    edges <- leading[leading$regulator %in% leaders, ]
    is_among <- edges$target %in% leaders
    place <- data.table::rowidv(ifelse(is_among, "", edges$regulator))
    most <- ifelse(is_among, n_leaders, picture_rules$n_targets * crowding)
    edges[place <= round(most), ]
}

drawn_influence <- function(chosen, edges) {
    leading <- do.call(rbind, lapply(unname(chosen), function(choice) {
        choice$leading[c("regulator", "score")]
    }))
    regulators <- unique(edges$regulator)
    outgoing_scores(rbind(
        leading[leading$regulator %in% regulators, ],
        data.frame(regulator = regulators, score = 0)
    ))
}

# Each panel's values for those of some `pairs` that its network holds.
panel_edges <- function(networks, labels, pairs) {
    edges <- do.call(rbind, unname(Map(function(network, label) {
        genes <- network_dimnames(network)
        at <- find_pairs(network, pair_index(
            match(pairs$regulator, genes[[1]]), match(pairs$target, genes[[2]]),
            length(genes[[1]])
        ))
        data.frame(
            pairs, score = network$score[at], sign = network$sign[at],
            panel = factor(rep(label, nrow(pairs)), labels)
        )
    }, networks, labels)))
    without_row_names(edges[!is.na(edges$score), ])
}

change_colours <- c(
    `Stronger here` = "#CC79A7", `Weaker here` = "#009E73",
    `Reversed here` = "#E69F00"
)

# How each edge differs in its panel, or NA.
edge_changes <- function(edges, changes) {
    keys <- function(table, panel) {
        paste(table$regulator, table$target, table[[panel]], sep = "\n")
    }
    sizes <- abs(changes[c("reference", "correlation")])
    is_reversed <- changes$reference * changes$correlation < 0 &
        pmin(sizes[[1]], sizes[[2]]) > pmax(sizes[[1]], sizes[[2]]) / 3
    kinds <- ifelse(is_reversed, 3, ifelse(sizes[[2]] > sizes[[1]], 1, 2))
    names(change_colours)[
        as.integer(kinds)[match(keys(edges, "panel"), keys(changes, "group"))]
    ]
}
