#' Each regulator's confident targets
#'
#' `regulons()` cuts a network where its evidence ends, and gives each
#' regulator's targets with their signs. Printing states the cut.
#' `write_regulons()` writes them as gene sets or as a table.
#'
#' @section The cut:
#' Only a regulator that passes the tests of [rank_genes()], with its links and
#' its programme counting equally, has a regulon. So genes that merely share a
#' trend have none; raise `fdr` to see weaker ones. The column `basis` says why
#' each target is in a regulon:
#'
#' * `"link"`: the pair passes its own test, at the false discovery rate `fdr`
#'   over all regulons.
#' * `"programme"`: the target is among the 100 whose trends are most like the
#'   regulator's, and that set passes as a whole, without the links. This is how
#'   sparse snapshots give regulons. It vouches for the set, **not for each gene
#'   in it**, and factors of one lineage will have much the same set.
#' * `"trend"`: only for velocity or unspliced counts with no time, where trends
#'   cannot be taken out. The target has no link, and is significantly
#'   correlated with this, one of its best regulators. That is co-expression,
#'   and the regulator need not have passed. Add a pseudotime for a real test.
#'
#' The network must also hold the edge, with that sign, and with at least half
#' the score of the regulator's best edge or of the target's. That drops most
#' edges that are significant only by way of another gene.
#'
#' @section What cannot be concluded:
#' These genes go with the regulator; it need not bind them. For regulons that
#' rest on binding too, infer the network with a [prior][scribe_prior] and
#' `only_prior = TRUE`.
#'
#' @section Other tools:
#' decoupleR takes the table as it is, as in `decoupleR::run_ulm(x, regulons)`.
#' A `.gmt` file, for GSEA, fgsea or AUCell, has a set of each regulator's
#' activated targets, named as in `Gata1(+)`, and one of its repressed targets,
#' `Gata1(-)`.
#'
#' @inheritParams predict_knockout
#' @param fdr A number from 0 to 1: the false discovery rate of the tests.
#' @param regulons A result of `regulons()`, or some of its rows.
#' @param path A string: a file that ends in `.gmt`, `.tsv` or `.csv`.
#' @return A data frame with a row for each `regulator` and `target`: the `sign`
#'   (1 or -1), the `weight` (the network's score), the `basis`, and the
#'   `p_value` of the link or of the whole programme. `source` and `mor` repeat
#'   the regulator and the signed weight, under decoupleR's names.
#'
#'   `write_regulons()` returns `path`, invisibly.
#' @seealso [regulon_activity()], [plot_regulons()]
#' @examples
#' set.seed(1)
#' dynamics <- simulate_neurogenesis()$dynamics
#' targets <- regulons(infer_network(dynamics), dynamics)
#' targets
#' path <- write_regulons(targets, tempfile(fileext = ".gmt"))
#' readLines(path, 3)
#' @export
regulons <- function(network, data, fdr = 0.05,
                     threads = getOption("scribe.threads", 2)) {
    run <- new_run(threads, "Finding regulons")
    fdr <- check_number(fdr, 0, 1)
    check_unselected(network)
    find_regulons(network, analysis_job(network, data, threads), fdr, run)
}

find_regulons <- function(network, job, fdr, run) {
    runs <- split_run(run, c(10, 1))
    test <- test_regulators(job, 0.5, runs[[1]])
    passed <- which(test$q_value <= fdr)
    # Benjamini and Bogomolov's rate, within each regulator that was chosen.
    rate <- fdr * length(passed) / length(job$regulators)
    links <- passing_links(test$links, passed, rate)
    members <- rbind(
        links, passing_programmes(test, links, passed, fdr, job, runs[[2]])
    )
    members <- with_leading_scores(
        rbind(members, trend_members(test, links, fdr)), network
    )
    table <- data.frame(
        regulator = job$regulators[members$row],
        target = job$targets[members$column],
        members[c("sign", "weight", "basis", "p_value")]
    )
    table$source <- table$regulator
    table$mor <- table$sign * table$weight
    strength <- stats::ave(table$weight^2, table$regulator, FUN = sum)
    in_order <- order(
        -signif(strength, 10), name_ranks(job$regulators)[members$row],
        -table$weight, name_ranks(table$target)
    )
    new_table(table[in_order, ], regulon_notes(table, job, fdr))
}

regulon_members <- function(row, column, sign, basis, p_value) {
    data.frame(row, column, sign, basis = rep(basis, length(row)), p_value)
}

passing_links <- function(links, rows, rate, basis = "link") {
    columns <- lapply(rows, function(row) {
        which(stats::p.adjust(unname(links$p_value[row, ]), "BH") <= rate)
    })
    at <- cbind(rep(rows, lengths(columns)), as.integer(unlist(columns)))
    regulon_members(at[, 1], at[, 2], links$sign[at], basis, links$p_value[at])
}

# A programme must pass without the targets that passed alone.
passing_programmes <- function(test, links, rows, rate, job, run) {
    pairs <- function(edges) {
        pair_index(edges$row, edges$column, length(job$regulators))
    }
    rest <- test$programmes
    rest <- rest[rest$row %in% rows & !pairs(rest) %in% pairs(links), ]
    p_values <- test_programmes(rest, test$design, job, test$links$excess, run)
    rest <- rest[p_values[rest$row] <= rate, ]
    regulon_members(
        rest$row, rest$column, as.integer(sign(rest$weight)), "programme",
        p_values[rest$row]
    )
}

# With no time, a target that has no link may still go with some regulator.
trend_members <- function(test, links, rate) {
    if (!is.null(test$alike)) {
        members <- passing_links(test$alike, test$with_trend, rate, "trend")
        members[!members$column %in% links$column, ]
    }
}

# The members that the network also backs, with its score as their `weight`.
with_leading_scores <- function(members, network) {
    shape <- network_dim(network)
    at <- find_pairs(network, pair_index(members$row, members$column, shape[1]))
    members$weight <- network$score[at]
    edges <- network_entries(network, which(network$score > 0))
    ascending <- order(edges$score)
    best <- function(side, n) {
        # Of several values for one place, the last stands.
        replace(numeric(n), edges[[side]][ascending], edges$score[ascending])[
            members[[side]]
        ]
    }
    of_regulator <- ifelse(members$basis == "trend", Inf, best("row", shape[1]))
    least <- pmin(of_regulator, best("column", shape[2])) / 2
    is_backed <- members$weight > 0 & members$weight >= least &
        network$sign[at] * members$sign >= 0
    members[which(is_backed), ]
}

regulon_notes <- function(table, job, fdr) {
    n_unlinked <- sum(table$basis != "link")
    c(
        sprintf(
            "%s of %s have a regulon, with %s in all.",
            length(unique(table$regulator)),
            count_of(length(job$regulators), "regulator"),
            count_of(nrow(table), "target")
        ),
        paste0(
            "The cut: a false discovery rate of ", fdr,
            if (nrow(table) > 0) {
                sprintf(" (here p <= %.2g)", max(table$p_value))
            },
            ", and half the best score of the regulator or of the target."
        ),
        if (n_unlinked > 0) {
            paste(
                "Of the targets,", format(n_unlinked, big.mark = ","),
                "rest on a shared programme or trend, not on a link of their
                own; see the column `basis`."
            )
        },
        data_caveats(job$dynamics)
    )
}

#' @rdname regulons
#' @export
write_regulons <- function(regulons, path) {
    if (!is.data.frame(regulons) ||
        !all(c("regulator", "target", "sign") %in% names(regulons))) {
        refuse_argument(regulons, "regulons", "a result of regulons()")
    }
    check_writable(path)
    check_file_ending(path, c(".gmt", table_endings), "regulons")
    check_plain_names(c(regulons$regulator, regulons$target), "regulons")
    if (file_ending(path) != ".gmt") {
        return(write_table(as.data.frame(regulons), path))
    }
    is_repressed <- regulons$sign < 0
    sets <- paste0(
        regulons$regulator, ifelse(is_repressed, "(-)", "(+)"),
        recycle0 = TRUE
    )
    is_first <- !duplicated(sets)
    lines <- paste(
        as_text(sets[is_first]),
        ifelse(is_repressed[is_first], "repressed", "activated"),
        tapply(
            as_text(regulons$target), in_order_seen(sets), paste,
            collapse = "\t"
        ),
        sep = "\t"
    )
    write_atomically(path, function(draft) {
        with_connection(file(draft, "wb"), function(out) {
            writeLines(lines, out, useBytes = TRUE)
        })
    })
}
