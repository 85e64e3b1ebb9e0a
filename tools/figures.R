# Draws the README's pictures, from the code of the guide to the myoblasts.
code <- tempfile()
has_data <- TRUE
knitr::purl("vignettes/drivers.Rmd", code, quiet = TRUE)
guide <- parse(code)
is_last <- vapply(guide, function(step) "rank_genes" %in% all.names(step), NA)
eval(guide[seq_len(which.max(is_last))])
figures <- list(network = plot(network), drivers = plot_drivers(drivers, 15))
for (name in names(figures)) {
    ggplot2::ggsave(
        file.path("man", "figures", paste0(name, ".png")), figures[[name]],
        width = 6.5, height = 5.8, dpi = 100
    )
}
