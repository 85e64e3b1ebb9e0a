# The test of each regulator: its `links` and `programmes`, and the `p_value`
# that it is tied to no target. Where there are programmes, those have half of
# the error rate, and links have `link_share`.
#
# The rows `with_trend` at least share a trend with some target. With no time,
# that shows as links in the same cell, which are `alike`.
test_regulators <- function(job, link_share, run) {
    runs <- split_run(run, c(1, 8, 2, 1))
    job$dynamics <- with_departures(job$dynamics, runs[[1]])
    design <- departure_design(job$dynamics, runs[[1]])
    links <- test_links(design, job, runs[[2]])
    programmes <- choose_programmes(design, job, runs[[3]])
    p_value <- simes_rows(links$p_value)
    if (!is_directed(design)) {
        together <-
            test_programmes(programmes, design, job, links$excess, runs[[4]])
        p_value <- pmin(p_value / link_share, together / 0.5, 1)
    }
    with_trend <- unique(programmes$row)
    alike <- NULL
    if (!is_timed(job$dynamics)) {
        alike <- test_links(design[names(design) != "response"], job, runs[[4]])
        with_trend <- which(are_clear_trends(simes_rows(alike$p_value)))
    }
    list(
        design = design, links = links, programmes = programmes, alike = alike,
        with_trend = with_trend,
        p_value = p_value, q_value = weighted_q_values(p_value, programmes)
    )
}

# A regulator that changes much is the likelier driver, so half of the error
# rate is shared out by trend, which is independent of the p-values.
weighted_q_values <- function(p_values, programmes) {
    trends <- replace(0 * p_values, programmes$row, programmes$trend)
    weights <- if (any(trends > 0)) (1 + trends / mean(trends)) / 2 else 1
    pmax(stats::p.adjust(pmin(p_values / weights, 1), "BH"), p_values)
}
