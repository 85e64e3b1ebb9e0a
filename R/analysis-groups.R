# What compare_networks() compares. A contrast has the dynamics of two `sides`,
# the reference first, and their `labels`.

is_windows <- function(x) {
    is.data.frame(x) && is.list(x[["network"]])
}

# The second of two groups against the first, or else each against the rest.
group_contrasts <- function(dynamics, groups) {
    sizes <- table(groups)
    if (length(sizes) < 2 || min(sizes) < fewest_to_test) {
        refuse(
            "too_few",
            "{.arg groups} must have two or more groups, each of at least
            {fewest_to_test} cells.",
            i = "It has {count_of(length(sizes), 'group')}.",
            i = if (any(sizes < fewest_to_test)) {
                "Label the cells of {.val {some(names(which(sizes <
                fewest_to_test)))}} NA, to leave them out."
            }
        )
    }
    is_pair <- length(sizes) == 2
    lapply(if (is_pair) levels(groups)[2] else levels(groups), function(label) {
        members <- list(which(groups != label), which(groups == label))
        list(
            sides = lapply(members, only_cells, dynamics = dynamics),
            labels = c(if (is_pair) levels(groups)[1] else "the rest", label)
        )
    })
}

# The lineage of each cell that is on only one.
lineage_labels <- function(dynamics) {
    if (dynamics$kind != "pseudotime" || length(dynamics$paths) < 2) {
        refuse(
            "argument", "{.arg data} does not have two lineages to compare.",
            i = "Give {.arg groups} a label for each cell. A column of that name
            can be called {.val Lineage}."
        )
    }
    cells <- unlist(dynamics$paths, use.names = FALSE)
    labels <- rep(names(dynamics$paths), lengths(dynamics$paths))
    labels <- labels[match(seq_len(ncol(dynamics)), cells)]
    labels[cells[duplicated(cells)]] <- NA
    factor(labels, intersect(names(dynamics$paths), labels))
}

# Each window against the rest of its lineage, given the dynamics that each has
# `seen`. Those with too few cells on either side are left out.
window_contrasts <- function(dynamics, seen, labels) {
    contrasts <- Map(function(window, label) {
        # Runs have been cut at their gaps, and share one clock anyway.
        if (!is_tracked(dynamics)) {
            dynamics$paths <- window$paths
            dynamics$times <- window$times
        }
        cells <- unlist(window$paths, use.names = FALSE)
        inside <- is_sampled(window, cells)
        members <- list(cells[!inside], cells[inside])
        list(
            sides = lapply(members, only_cells, dynamics = dynamics),
            labels = c("the rest", label)
        )
    }, unname(seen), labels)
    contrasts <- Filter(function(contrast) {
        min(vapply(contrast$sides, n_sampled, 0)) >= fewest_to_test
    }, contrasts)
    if (length(contrasts) == 0) {
        refuse(
            "too_few",
            "No window has {fewest_to_test} cells both in it and outside it."
        )
    }
    contrasts
}

window_labels <- function(windows) {
    spans <- paste(signif(windows$start, 3), "to", signif(windows$end, 3))
    lineages <- if (any(windows$lineage != "all")) {
        paste0(windows$lineage, ": ")
    }
    make.unique(paste0(lineages, spans), " ")
}

most_replicates <- 12

# Cuts the sides of a contrast into replicates. Gives a table of each one's
# `side` and `donor`, and a list of its `cells`. Donors that are too small, or
# too many, are pooled; one that is on both sides is pooled alike on both.
side_replicates <- function(sides, donors) {
    cells <- lapply(sides, cells_in_order)
    if (is.null(donors)) {
        return(data.frame(side = c(1, 2), donor = c(1, 2), cells = I(cells)))
    }
    counts <- cbind(table(donors[cells[[1]]]), table(donors[cells[[2]]]))
    pool <- rep(NA_character_, nrow(counts))
    for (on in list(1, 2, c(1, 2))) {
        is_alike <- colSums(t(counts > 0) == c(1, 2) %in% on) == 2
        dealt <- pool_donors(counts[is_alike, on, drop = FALSE])
        pool[is_alike] <- ifelse(is.na(dealt), NA, paste(sum(on), dealt))
    }
    do.call(rbind, lapply(c(1, 2), function(side) {
        parts <- split(cells[[side]], pool[donors[cells[[side]]]])
        if (length(parts) == 0) {
            refuse(
                "too_few",
                "A group has under {fewest_to_test} cells with a known donor.",
                i = "Label them, or set {.code donors = FALSE}."
            )
        }
        data.frame(side, donor = names(parts), cells = I(unname(parts)))
    }))
}

# Deals the rows of donors x sides `counts` into as many pools as are each large
# enough on each side. NA if even one pool is too small.
pool_donors <- function(counts) {
    least <- do.call(pmin, split_columns(counts, "side"))
    places <- order(order(-least, name_ranks(rownames(counts))))
    for (n in rev(seq_len(min(nrow(counts), most_replicates)))) {
        pool <- c(seq_len(n), rev(seq_len(n)))[(places - 1) %% (2 * n) + 1]
        if (all(rowsum(counts, pool) >= fewest_to_test)) {
            return(pool)
        }
    }
    rep(NA, nrow(counts))
}
