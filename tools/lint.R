# Lints all R code, and checks that the help pages follow from their comments.
source("tools/setup.R")
install_missing(c("lintr", "roxygen2"))

# Tests and benchmarks use these, so the linter must know them.
library(testthat)
invisible(source_test_helpers("tests/testthat", globalenv()))
source("bench/common.R")
source("bench/atlas-data.R")
source("bench/analysis-data.R")

lints <- c(
    lintr::lint_package(),
    lintr::lint_dir("bench"), lintr::lint_dir("tools")
)
invisible(lapply(lints, print))

generated <- function() {
    tools::md5sum(c("NAMESPACE", list.files("man", "Rd$", full.names = TRUE)))
}
before <- generated()
roxygen2::roxygenise(load_code = "installed")
is_stale <- !identical(generated(), before)
if (is_stale) {
    message("The help pages were out of date; commit the new ones.")
}
quit(status = length(lints) > 0 || is_stale)
