#' Read dynamics from files
#'
#' Reads expression and its timing from files, ready for [infer_network()]. Give
#' one file or folder as `path`, and a table of `cells` if the timing is kept
#' separately. What is read is passed to [as_dynamics()].
#'
#' @section What `path` may be:
#' * **`.h5ad`, `.loom` or Cell Ranger's `.h5`**; see [scribe_containers]. These
#'   need the rhdf5 package.
#' * **`.rds`**, holding anything that [as_dynamics()] takes.
#' * **A table** of genes x cells or cells x genes, with names in its first row
#'   and column. It may hold metadata or annotation, and its own pseudotime or
#'   time. A long table of live imaging, as in [as_dynamics()], is read too.
#' * **SCODE's tables**, which hold only numbers. Genes are named from a
#'   `tf.txt` in the same folder, and the second column of the table of times is
#'   the pseudotime.
#' * **Matrix Market**: `matrix.mtx`, beside `features.tsv` or `genes.tsv`, and
#'   `barcodes.tsv`. Each may be compressed, and have a sample's name before or
#'   after its own, as on GEO.
#' * **A folder** with one of those. As in the layouts of BEELINE, TENET and
#'   STARsolo, the start of a file's name says what it holds: `expression`,
#'   `pseudotime` (or `trajectory`), `time`, `velocity`, `unspliced`, `cells`
#'   (or `metadata`) or `cell_select`.
#'
#' @section Tables:
#' Tables may be compressed with gzip, bzip2 or xz, and separated by commas,
#' semicolons, tabs or spaces, with decimal points or commas. A title above the
#' header and empty rows are skipped. Text must be UTF-8. A number such as
#' `1,234` is refused unless other numbers show whether its comma marks decimals
#' or thousands. A table is read as a dense matrix, so keep large data as
#' `.h5ad` or Matrix Market.
#'
#' An Excel workbook of one sheet is read as its CSV would be, which needs the
#' readxl package. Gene symbols that a spreadsheet turned into dates are
#' reported.
#'
#' [scribe_names] says how cells and genes are matched. A table with no names,
#' such as TENET's, must have a row for each cell, in order.
#'
#' @param path A string: a file or folder.
#' @param cells A string: the file of a table with a row for each cell. The
#'   timing is found among its columns as [scribe_containers] describes.
#' @param pseudotime,time,velocity A string: a file that holds the values, or
#'   the name of a column (for `velocity`, a layer). Or the values themselves,
#'   as for [as_dynamics()]. A file of pseudotime has a column for each lineage,
#'   and a file of time may have a column `run`.
#' @param unspliced A string: a file or layer of unspliced counts. Or the counts
#'   themselves, or `FALSE`, as for [as_dynamics()].
#' @param select A string: a file with 1 for each cell to keep and 0 for the
#'   others.
#' @param genes_in `"rows"` or `"columns"`: where a table has its genes. By
#'   default this is worked out from the names, or from the number of cells in
#'   the other files.
#' @param ... Passed to [as_dynamics()], such as `run`, `assay` or `lineage`.
#'   `covariates` and `branches` may also be files with a row for each cell.
#' @return A [scribe_dynamics] object.
#' @examples
#' folder <- tempfile()
#' dir.create(folder)
#' x <- as.matrix(simulate_neurogenesis(runs = 1)$dynamics)
#' colnames(x) <- paste0("cell", 1:100)
#' write.csv(x, file.path(folder, "ExpressionData.csv"))
#' write.csv(
#'     data.frame(PseudoTime = 1:100, row.names = colnames(x)),
#'     file.path(folder, "PseudoTime.csv")
#' )
#' read_dynamics(folder)
#' @export
read_dynamics <- function(path, cells = NULL, pseudotime = NULL, time = NULL,
                          velocity = NULL, select = NULL, genes_in = NULL,
                          unspliced = NULL, ...) {
    arguments <- read_arguments(
        path, cells, pseudotime, time, velocity, select, genes_in, unspliced,
        ...
    )
    do.call(as_dynamics, arguments, quote = TRUE)
}

# The arguments for as_dynamics(), its container first. A table's `columns`,
# like any that those arguments name, are about cells and are not genes.
read_arguments <- function(path, cells = NULL, pseudotime = NULL, time = NULL,
                           velocity = NULL, select = NULL, genes_in = NULL,
                           unspliced = NULL, ..., columns = NULL) {
    if (!is.null(genes_in)) {
        check_choice(genes_in, c("rows", "columns"))
    }
    timing <- list(pseudotime = pseudotime, time = time, velocity = velocity)
    timing <- Filter(Negate(is.null), timing)
    is_file <- vapply(timing, names_a_file, logical(1))
    given <- c(list(cells = cells, select = select), timing[is_file])
    if (names_a_file(unspliced)) {
        given$unspliced <- unspliced
        unspliced <- "unspliced"
    }
    others <- list(...)
    for (name in intersect(c("covariates", "branches"), names(others))) {
        if (names_a_file(others[[name]])) {
            others[[name]] <- read_cell_table(others[[name]])
        }
    }
    named <- c(column_arguments(c(timing[!is_file], others)), columns)
    files <- data_files(
        check_path(path), given, length(timing) == 0 || length(named) > 0
    )
    tables <- lapply(
        files[intersect(cell_roles, names(files))], read_cell_table
    )
    hints <- list(
        genes_in = genes_in, tables = tables, columns = named,
        reference = files$reference, timing = timing_hint(timing)
    )
    x <- read_expression(files$expression, hints)
    if (inherits(x, "scribe_container")) {
        x$label <- basename(files$expression)
        x <- join_cell_tables(x, tables)
        layers <- files[intersect(c("velocity", "unspliced"), names(files))]
        x$files <- lapply(layers, layer_reader, x)
        timing <- c(timing[!is_file], file_timing(x, names(timing)[is_file]))
    } else if (length(tables) > 0 || any(is_file)) {
        refuse(
            "argument", "{.file {path}} holds its own timing.",
            i = "Give no other files with it."
        )
    }
    others$unspliced <- unspliced
    c(list(x), timing, others)
}

# A time for each cell tells as much about the cells as a table of them does.
timing_hint <- function(timing) {
    values <- c(timing[names(timing) != "velocity"], list(NULL))[[1]]
    if (is.numeric(values) || (!isS4(values) && is.data.frame(values))) {
        list(cells_hint(row_labels(values, NULL), NROW(values)))
    }
}

cells_hint <- function(names, n) {
    data.frame(cell = names %||% seq_len(n), index = seq_len(n))
}

# What stands for the files of some `kinds`, now that the container has them.
file_timing <- function(container, kinds) {
    if (identical(kinds, "time") && !"time" %in% names(container$cells)) {
        kinds <- "pseudotime"
    }
    list(
        pseudotime = container$lineages, time = "time", velocity = "velocity"
    )[kinds]
}

cell_roles <- c("cells", "pseudotime", "time", "select")

names_a_file <- function(value) {
    rlang::is_string(value) && (utils::file_test("-f", value) ||
        grepl("\\.(csv|tsv|txt|xlsx|mtx)(\\.gz)?$", value, ignore.case = TRUE))
}

# A container, or else what as_dynamics() reads without one.
read_expression <- function(path, hints) {
    type <- file_type(path)
    if (type %in% c("h5ad", "loom", "h5", "hdf5")) {
        return(hdf5_container(path))
    }
    if (type == "mtx" || has_pattern(path, "\\.mtx\\.txt(\\.gz)?$")) {
        return(market_container(path))
    }
    if (type == "rds") {
        # GEO compresses again what R has compressed.
        file <- if (has_pattern(path, "rds$")) path else plain_file(path)
        x <- with_file("read", path, suppressWarnings(readRDS(file)))
        return(saved_expression(x, hints$genes_in))
    }
    table <- read_table(path, known = c("gene", "time", "value"))
    if (is_imaging_table(table)) {
        return(with_typed_columns(table))
    }
    file_container(table, path, hints)
}

saved_expression <- function(x, genes_in) {
    if (!isS4(x) && (inherits(x, "scribe_dynamics") || is_imaging_table(x))) {
        return(x)
    }
    if (!identical(genes_in, "columns")) {
        return(as_container(x))
    }
    if (!isS4(x) && is.data.frame(x)) {
        return(frame_container(x, "columns"))
    }
    as_container(Matrix::t(x))
}

with_typed_columns <- function(table) {
    for (name in names(table)[tolower(names(table)) %in% c("time", "value")]) {
        table[[name]] <- as_numbers(table[[name]], name)
    }
    table
}
