# Installs the packages that are missing, then scribe from this folder.

needed_packages <- function(fields) {
    entries <- stats::na.omit(c(read.dcf("DESCRIPTION", fields)))
    trimws(sub("\\(.*", "", unlist(strsplit(entries, ","))))
}

missing_packages <- function(packages) {
    Filter(function(name) !nzchar(system.file(package = name)), packages)
}

run <- function(command, ...) {
    if (system2(command, c(...)) != 0) {
        stop(paste(command, ...), " failed.", call. = FALSE)
    }
}

# Debian's packages come built, which saves many minutes of compiling.
can_use_apt <- function() {
    R.home() == "/usr/lib/R" && nzchar(Sys.which("apt-get")) &&
        Sys.info()[["effective_user"]] == "root"
}

install_with_apt <- function(packages) {
    Sys.setenv(DEBIAN_FRONTEND = "noninteractive")
    run("apt-get", "update -qq")
    names <- paste0(c("r-cran-", "r-bioc-"), rep(tolower(packages), each = 2))
    offered <- system2("apt-cache", "pkgnames r-", stdout = TRUE)
    known <- intersect(names, offered)
    run("apt-get", "install -y -qq --no-install-recommends r-base-dev", known)
}

use_writable_library <- function() {
    if (file.access(.libPaths()[1], 2) != 0) {
        personal <- strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)
        dir.create(personal[[1]][1], showWarnings = FALSE, recursive = TRUE)
        .libPaths(c(personal[[1]][1], .libPaths()))
    }
}

# Tests skip without a suggested package, so those need not all be had.
install_missing <- function(packages, required = packages) {
    use_writable_library()
    if (length(missing_packages(packages)) > 0 && can_use_apt()) {
        install_with_apt(missing_packages(packages))
    }
    if (length(missing_packages(packages)) > 0) {
        if ("@CRAN@" %in% getOption("repos")) {
            utils::chooseCRANmirror(ind = 1, local.only = TRUE)
        }
        # CRAN, and Bioconductor's software and data.
        utils::setRepositories(ind = 1:4)
        utils::install.packages(missing_packages(packages), Ncpus = 2)
    }
    if (length(missing_packages(required)) > 0) {
        stop("Could not install ", toString(missing_packages(required)))
    }
}

install_scribe <- function(fields = "Imports") {
    install_missing(needed_packages(fields), needed_packages("Imports"))
    message("Building scribe...")
    log <- suppressWarnings(system2(
        file.path(R.home("bin"), "R"),
        c("CMD INSTALL --preclean --clean -l", shQuote(.libPaths()[1]), "."),
        stdout = TRUE, stderr = TRUE
    ))
    if (!is.null(attr(log, "status"))) {
        writeLines(log, stderr())
        stop("scribe did not build; the cause is above.", call. = FALSE)
    }
}
