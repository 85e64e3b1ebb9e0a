library(testthat)
library(scribe)

test_check("scribe")
