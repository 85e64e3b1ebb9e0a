# Minutes of work, of which a single panel takes seconds.
long_job <- function(uniform = FALSE) {
    x <- matrix(stats::rnorm(6e6), 30)
    dynamics <- scribe::as_dynamics(x, time = seq_len(ncol(x)))
    method <- scribe::method_rdi(1:9, uniform = uniform)
    function() scribe::infer_network(dynamics, method = method)
}

test_that("split runs report their share of the whole", {
    run <- list(threads = 1, progress = identity)
    parts <- split_run(split_run(run, c(1, 3))[[2]], c(2, 1))
    expect_equal(parts[[1]]$progress(0), 0.25)
    expect_equal(parts[[2]]$progress(0.5), 0.875)
})

test_that("long work shows a bar, and a jump out of it stops every thread", {
    withr::local_options(
        cli.progress_show_after = 0, cli.progress_handlers_only = "cli"
    )
    job <- long_job()
    expect_match(tryCatch(job(), message = conditionMessage), "about .* GB")
    shown <- tryCatch(
        suppressMessages(job(), "rlang_message"),
        message = conditionMessage
    )
    expect_match(shown, "Scoring edges.*ETA")
    expect_false(anyNA(rdi_scores(tracked(random_genes(3, 30)))[1, -1]))
})

test_that("Ctrl-C arrives as an interrupt, and leaves no memory behind", {
    skip_on_os("windows")
    skip_if_not(nzchar(system.file("Meta", package = "scribe")))
    session <- callr::r_session$new()
    withr::defer(session$close())
    environment(long_job) <- globalenv()
    session$run(function(make) {
        assign("job", make(uniform = TRUE), globalenv())
        NULL
    }, list(long_job))
    interrupted <- function() {
        session$call(function() {
            outcome <- tryCatch(get("job")(), interrupt = class)
            list(outcome = outcome, megabytes = gc()["Vcells", 2])
        })
        Sys.sleep(1)
        session$interrupt()
        expect_identical(session$poll_process(30000), "ready")
        session$read()$result
    }
    first <- interrupted()
    second <- interrupted()
    expect_true("interrupt" %in% first$outcome)
    expect_lt(second$megabytes - first$megabytes, 2)
})

test_that("a forked process gets the same network", {
    skip_on_os("windows")
    dynamics <- tracked(random_genes(20, 100))
    expected <- rdi_scores(dynamics)
    child <- parallel::mcparallel(rdi_scores(dynamics))
    found <- parallel::mccollect(child, wait = FALSE, timeout = 30)
    expect_identical(found[[1]], expected)
})
