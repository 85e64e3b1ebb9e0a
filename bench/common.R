library(scribe)

# The fastest of a few runs, each long enough to time: machines are noisy.
seconds <- function(work, repeats = 3, at_least = 0.3) {
    min(replicate(repeats, {
        start <- Sys.time()
        calls <- 0
        repeat {
            suppressMessages(work())
            calls <- calls + 1
            elapsed <- as.double(Sys.time() - start, units = "secs")
            if (elapsed >= at_least) break
        }
        elapsed / calls
    }))
}

# Autocorrelated genes x cells on a log scale, with a share lost to zero.
random_expression <- function(genes, cells, zeros = 0) {
    series <- stats::filter(matrix(rnorm(cells * genes), cells), 0.5, "r")
    x <- t(abs(matrix(series, cells) + 5)) * (runif(genes * cells) >= zeros)
    rownames(x) <- paste0("g", seq_len(genes))
    x
}

describe_machine <- function() {
    cat(R.version.string, "with", scribe:::instruction_sets()[1], "\n\n")
}
