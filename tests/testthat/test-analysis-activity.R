edges <- data.frame(
    source = rep(c("a", "b"), c(3, 2)), target = paste0("g", c(1:3, 3:4)),
    mor = c(1, -2, 0.5, 1, 1)
)

test_that("activity is its twin's, on dense and sparse values", {
    for (draw in draws) {
        withr::local_seed(1)
        x <- random_genes(6, 80, draw)
        dose <- rnorm(80)
        for (values in list(x, as_sparse(x))) {
            data <- as_dynamics(
                values, pseudotime = rep(1, 80), transform = "none"
            )
            expect_close(
                regulon_activity(edges, data), twin_activity(x, edges), 1e-10
            )
            data <- as_dynamics(data, covariates = data.frame(dose))
            expect_message(found <- regulon_activity(edges, data), "dose")
            expect_close(found, twin_activity(x, edges, dose), 1e-10)
        }
        expect_identical(dimnames(found), list(c("a", "b"), colnames(x)))
    }
})

test_that("genes are described as R would, and a constant does not vary", {
    withr::local_seed(2)
    x <- rbind(random_genes(2, 30, draws$sparse) * c(1, -1), 0.1, 0, 1e9 + 1:30)
    rownames(x) <- five
    expected <- rbind(
        rowMeans(x), apply(x, 1, stats::sd) * sqrt(29 / 30), apply(x, 1, range)
    )
    for (values in list(x, as_sparse(x))) {
        data <- as_dynamics(values, pseudotime = 1:30, transform = "none")
        found <- describe_genes(data, five, quiet_run)
        expect_equal(unname(found), unname(expected))
        expect_identical(unname(found["sd", 3:4]), c(0, 0))
    }
})

test_that("activity follows a sparse factor better than its counts do", {
    withr::local_seed(3)
    counts <- driven_counts(1000, level = -1.2)
    data <- driven_dynamics(counts)
    expect_gt(mean(counts$x[1:4, ] == 0), 0.65)
    activity <- regulon_activity(infer_network(data, five), data)
    follows <- function(values) {
        diag(stats::cor(t(values[five[1:4], ]), t(counts$factors[1:4, ])))
    }
    expect_gt(min(follows(activity)), 0.75)
    expect_lt(max(follows(as.matrix(data))), 0.55)
})

test_that("any table of edges serves, and its strangers are left out", {
    withr::local_seed(4)
    x <- random_genes(4, 40)
    data <- as_dynamics(x, pseudotime = 1:40)
    plain <- data.frame(tf = "g1", gene = c("g2", "g2", "absent", "g1", NA))
    expect_message(found <- regulon_activity(plain, data), "lack 1 of")
    one <- data.frame(source = "g1", target = "g2", mor = 1)
    expect_close(found, twin_activity(x, one), 1e-10)
    expect_equal(regulon_activity(list(`g1(-)` = "g2"), data), -found)
    expect_refusal(regulon_activity(plain[3, ], data), "genes", "same kind")
})

activity <- rbind(A_1 = c(c3 = 1, c1 = 2), B = 3:4)
stored <- `colnames<-`(
    cbind(activity[, 2], NA, activity[, 1]), paste0("c", 1:3)
)

test_that("activity is stored in a SingleCellExperiment by name", {
    skip_if_not_installed("SingleCellExperiment")
    object <- SingleCellExperiment::SingleCellExperiment(
        list(counts = random_genes(2, 3))
    )
    object <- add_activity(object, activity)
    expect_identical(
        SummarizedExperiment::assay(SingleCellExperiment::altExp(object)),
        stored
    )
    expect_refusal(add_activity(object, activity), "argument", "already holds")
    expect_refusal(add_activity(stored, activity), "argument", "Seurat")
})

test_that("activity is stored in a Seurat object, and drawn on its embedding", {
    skip_if_not_installed("SeuratObject")
    object <- SeuratObject::CreateSeuratObject(
        as_sparse(random_genes(2, 3, seq_len))
    )
    places <- matrix(1:6, 3, dimnames = list(colnames(object), c("U_1", "U_2")))
    object[["umap"]] <- SeuratObject::CreateDimReducObject(
        places, key = "U_", assay = "RNA"
    )
    expect_warning(object <- add_activity(object, activity), "underscores")
    values <- as.matrix(SeuratObject::GetAssayData(object[["regulons"]]))
    expect_identical(unname(values), unname(stored))
    expect_identical(SeuratObject::DefaultAssay(object), "RNA")
    drawn <- plot_activity(activity, object, "B", "UMAP")$data
    expect_equal(drawn[c("x", "value")], data.frame(x = c(3, 1), value = 3:4))
})
