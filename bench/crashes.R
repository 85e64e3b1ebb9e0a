# Kills runs and fills their disk, and counts how often nothing was lost.
# Run from the package's folder: Rscript bench/crashes.R
source("bench/common.R")
options(scribe.block_size = 4, scribe.threads = 1)
set.seed(1)
dynamics <- as_dynamics(random_expression(80, 1000), time = 1:1000)
methods <- list(method_consensus(), method_grisli(resamples = 100))
infer <- function(method, folder = NULL, seed = 1) {
    if (!is.null(seed)) set.seed(seed)
    suppressMessages(
        infer_network(dynamics, method = method, checkpoint = folder)
    )
}
serial <- lapply(methods, infer)
# Drawn now, since every run sets the seed: finished blocks, then seconds.
moments <- cbind(sample(0:16, 20, TRUE), runif(20, 0, 0.05))
blocks <- function(folder) list.files(folder, "^block-", full.names = TRUE)
# A block that was scored again would have the same bytes, but a later time.
stamps <- function(files) list(tools::md5sum(files), file.mtime(files))

crash <- function(trial, victim) {
    kind <- trial %% 2 + 1
    dir.create(folder <- tempfile())
    writeLines("older", out <- file.path(folder, "network.tsv"))
    older <- stamps(out)
    # Only what is started from here on has this mark, and can be killed.
    mark <- ps::ps_mark_tree()
    on.exit(c(ps::ps_kill_tree(mark), Sys.unsetenv(mark)))
    main <- callr::r_bg(function(data, method, folder, out, victim) {
        options(scribe.block_size = 4, scribe.threads = 1)
        workers <- switch(victim,
            socket = BiocParallel::SnowParam(2),
            fork = BiocParallel::MulticoreParam(2)
        )
        set.seed(1)
        tryCatch(scribe::write_network(scribe::infer_network(
            data, method = method, checkpoint = folder, BPPARAM = workers
        ), out), error = identity)
    }, list(dynamics, methods[[kind]], folder, out, victim), stdout = NULL)
    # Until a worker has written a block, it may not have connected.
    n_blocks <- max(moments[trial, 1], victim != "main")
    while (main$is_alive() && length(blocks(folder)) < n_blocks) Sys.sleep(0.01)
    Sys.sleep(moments[trial, 2])
    files <- blocks(folder)
    before <- stamps(files)
    chosen <- Filter(function(process) {
        (ps::ps_pid(process) == main$get_pid()) == (victim == "main")
    }, ps::ps_find_tree(mark))
    if (length(chosen) > 0) ps::ps_kill(rev(chosen)[[1]])
    stopped <- !main$wait(20000)$is_alive() && if (victim == "main") {
        main$get_exit_status() == -9
    } else {
        inherits(main$get_result(), "scribe_error_worker")
    }
    ps::ps_kill_tree(mark)
    is_kept <- identical(before, stamps(files))
    c(stopped = stopped, resume(kind, folder, is_kept, older, out))
}

resume <- function(kind, folder, is_kept, older, out) {
    files <- blocks(folder)
    before <- stamps(files)
    # The checkpoint must supply the random numbers, if it has any.
    network <- infer(methods[[kind]], folder, if (length(files) == 0) 1)
    c(
        kept = is_kept && identical(before, stamps(files)),
        older = identical(older, stamps(out)),
        same = identical(network, serial[[kind]]), blocks = length(files)
    )
}

# The disk holds a `share` of what is needed, or at 1, all but the last page.
full_disk <- function(share, kind, name = "a.tsv", format = NULL) {
    write <- function(folder) {
        if (is.null(format)) return(infer(methods[[kind]], folder))
        write_network(serial[[kind]], file.path(folder, name), format)
    }
    dir.create(disk <- tempfile())
    write(disk)
    pages <- sum(ceiling(file.size(list.files(disk, full.names = TRUE)) / 4096))
    mount <- function(size) {
        stopifnot(system2("mount", c("-t tmpfs -o", size, "tmpfs", disk)) == 0)
    }
    mount(paste0("size=", 4 * max(1, round(share * pages)), "k"))
    # Lazily, since igraph keeps its file open when a write fails.
    on.exit(system2("umount", c("-l", disk)))
    writeLines("older", out <- file.path(disk, name))
    older <- stamps(out)
    stopped <- isTRUE(tryCatch(write(disk), scribe_error_file = \(error) TRUE))
    is_tidy <- length(list.files(disk, "\\.part$", all.files = TRUE)) == 0
    mount("remount,size=16m")
    c(stopped = stopped, resume(kind, disk, is_tidy, older, out))
}

trials <- lapply(c(main = "main", socket = "socket", fork = "fork"), \(victim) {
    sapply(1:20, crash, victim)
})
if (Sys.info()[["effective_user"]] == "root" && ps::ps_os_type()[["LINUX"]]) {
    trials$full_checkpoint <- mapply(full_disk, rep(0:4 / 4, each = 2), 1:2)
    endings <- c("tsv.gz", "csv", "tsv", "rds", "graphml", rep("txt", 4))
    trials$full_output <- mapply(
        full_disk, rep(0:3 / 3, each = 9), 1:2, paste0("a.", endings),
        c("edges", "edges", scribe:::network_formats)
    )
} else {
    message("Skipping full disks: mounting one needs root on Linux.")
}
# All but `blocks`, the number that were reused, should equal `trials`.
print(t(sapply(trials, function(x) c(trials = ncol(x), rowSums(x)))))
