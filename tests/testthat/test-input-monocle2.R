# The slots of a CellDataSet, with ten cells in each state. State 1 splits into
# 2 and 3, and 3 into 4 and 5. As happens near real branch points, state 2
# hangs from the first cell of its sibling.
cell_data_set <- function(family = "negbinomial.size", edit_cells = identity) {
    names <- paste0("cell", 1:50)
    parents <- replace(0:49, c(11, 21, 31, 41), c(21, 10, 30, 30))
    tree <- igraph::graph_from_edgelist(
        cbind(names[parents], names[-1]),
        directed = FALSE
    )
    cells <- data.frame(
        Pseudotime = c(igraph::distances(tree, "cell1", names)),
        State = factor(rep(1:5, each = 10)), Size_Factor = 1:50 / 25,
        row.names = names
    )
    values <- matrix(1:200 / 7, 4, dimnames = list(paste0("ID", 1:4), names))
    genes <- data.frame(gene_short_name = factor(c("Sox2", "Rp", "Rp", NA)))
    ordering <- list(pr_graph_cell_proj_tree = tree, root_cell = "cell1")
    asS4(structure(
        list(),
        assayData = list2env(list(exprs = values)),
        phenoData = structure(list(), data = edit_cells(cells)),
        featureData = structure(list(), data = genes),
        expressionFamily = structure(list(), vfamily = family),
        dim_reduce_type = "DDRTree",
        auxOrderingData = list2env(list(DDRTree = ordering)),
        class = structure("CellDataSet", package = "not.installed")
    ))
}

test_that("lineages are the paths of states from root to leaf", {
    expect_identical(
        as_dynamics(cell_data_set())$paths,
        list(
            state2 = 1:20, state4 = c(1:10, 21:40),
            state5 = c(1:10, 21:30, 41:50)
        )
    )
    for (state in list(1, NULL)) {
        unbranched <- cell_data_set(edit_cells = function(cells) {
            cells$State <- state
            cells
        })
        expect_identical(unname(lengths(as_dynamics(unbranched)$paths)), 50L)
    }
})

test_that("genes take their symbols, with IDs where those are not unique", {
    expect_identical(
        rownames(rdi_scores(cell_data_set())),
        c("Sox2", "Rp_ID2", "Rp_ID3", "ID4")
    )
})

test_that("raw values are divided by size factors and logged", {
    values <- function(...) unname(as.matrix(as_dynamics(...)))
    raw <- matrix(1:200 / 7, 4)
    logged <- log1p(t(t(raw) / (1:50 / 25)))
    expect_equal(values(cell_data_set()), logged)
    expect_equal(values(cell_data_set("tobit")), logged)
    expect_equal(values(cell_data_set("uninormal")), raw)
    expect_equal(values(cell_data_set(), transform = "none"), raw)
})

test_that("a data set that is not ordered is refused", {
    unordered <- cell_data_set(edit_cells = function(cells) cells[-1])
    expect_refusal(as_dynamics(unordered), "argument", "orderCells")
    treeless <- cell_data_set()
    rm("DDRTree", envir = attr(treeless, "auxOrderingData"))
    expect_refusal(as_dynamics(treeless), "argument", "no tree")
})

test_that("monocle's lung data have two lineages", {
    path <- public_data("files", "lung_monocle2.rds")
    network <- infer_network(
        suppressWarnings(readRDS(path)),
        method = method_rdi()
    )
    expect_identical(network$data$paths, c(state2 = 133L, state3 = 123L))
    expect_true("Sftpc" %in% rownames(network$score))
})

# Three arms, each with ten genes that rise along it.
forked_counts <- function() {
    withr::local_seed(1)
    is_on <- outer(rep(1:3, each = 10), rep(1:3, 50), "==")
    means <- exp(1 + 3 * t(t(is_on) * runif(150)))
    random_genes(30, 150, function(n) rpois(n, means) + 0)
}

test_that("a data set that monocle itself ordered is read with its branches", {
    skip_on_cran()
    skip_if_not_installed("monocle")
    skip_if_not_installed("callr")
    # In another process, since monocle attaches many packages.
    ordered <- suppressWarnings(callr::r(function(x) {
        suppressPackageStartupMessages(library(monocle))
        # monocle 2.26 compares a matrix's two classes with one.
        project <- deparse(utils::getFromNamespace("project2MST", "monocle"))
        project <- sub(
            "class(projection) != \"matrix\"", "!is.matrix(projection)",
            project, fixed = TRUE
        )
        project <- eval(str2expression(project), asNamespace("monocle"))
        utils::assignInNamespace("project2MST", project, "monocle")
        about <- function(names) {
            Biobase::AnnotatedDataFrame(
                data.frame(gene_short_name = names, row.names = names)
            )
        }
        cds <- monocle::newCellDataSet(
            x, about(colnames(x)), about(rownames(x))
        )
        cds$Size_Factor <- 1
        monocle::orderCells(monocle::reduceDimension(cds, norm_method = "log"))
    }, list(as_sparse(forked_counts()))))
    dynamics <- as_dynamics(ordered)
    cells <- attr(attr(ordered, "phenoData"), "data")
    expect_gte(length(dynamics$paths), 2)
    expect_setequal(unlist(dynamics$paths), seq_len(150))
    expect_equal(dynamics$times[[1]], cells$Pseudotime[dynamics$paths[[1]]])
    expect_equal(as.matrix(dynamics), log1p(forked_counts()))
})
