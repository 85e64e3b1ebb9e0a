test_that("the listed edges are those of the equations", {
    truth <- neurogenesis_edges()
    genes <- union(truth$regulator, truth$target)
    state <- setNames(as.list(rep(1.5, 12)), genes)
    effects <- t(vapply(genes, function(gene) {
        raised <- neurogenesis_production(replace(state, gene, 2))
        sign(raised - neurogenesis_production(state))[, genes]
    }, numeric(12)))
    expect_equal(effects[cbind(truth$regulator, truth$target)], truth$sign)
    expect_identical(sum(effects != 0), 18L)
})

test_that("cells reach all three fates, repeatably", {
    simulate <- function() withr::with_seed(1, simulate_neurogenesis(runs = 60))
    dynamics <- simulate()$dynamics
    ends <- as.matrix(dynamics)[, vapply(dynamics$paths, tail, 1L, n = 1)]
    fates <- apply(ends[c("Brn2", "Aldh1L", "Myt1L"), ], 2, which.max)
    expect_setequal(fates, 1:3)
    expect_identical(simulate()$dynamics, dynamics)
})

test_that("every model's rates move as its true edges say", {
    withr::local_seed(1)
    motifs <- c(names(motif_signs), "and", "or")
    models <- c(
        list(model_linear(), model_scale_free(15)), lapply(motifs, model_motif)
    )
    for (model in models) {
        n <- length(model$genes)
        rest <- matrix(2, n, n, dimnames = list(model$genes, model$genes))
        effects <- rest
        effects[] <- sign(model$rates(rest + diag(n) / 10) - model$rates(rest))
        diag(effects) <- 0
        expect_equal(effects[as.matrix(model$truth[1:2])], model$truth$sign)
        expect_identical(sum(effects != 0), nrow(model$truth))
    }
})

test_that("gates give their truth tables", {
    inputs <- cbind(X = c(0, 0, 9, 9), Y = c(0, 9, 0, 9), Z = 0)
    output <- function(gate) round(model_motif(gate)$rates(inputs)[, 3] / 4)
    expect_equal(output("and"), c(0, 0, 0, 1))
    expect_equal(output("or"), c(0, 1, 1, 1))
    expect_equal(output("xor"), c(0, 1, 1, 0))
})

test_that("the linear model is just stable", {
    model <- withr::with_seed(2, model_linear())
    effects <- model$rates(diag(12)) + diag(12)
    expect_equal(max(Mod(eigen(effects)$values)), 1 / 1.01)
})

test_that("a user's graph keeps its genes and signs", {
    graph <- igraph::make_graph(c("a", "b", "b", "c", "c", "c"), isolates = "d")
    igraph::E(graph)$sign <- c("+", "-", "+")
    model <- model_hill(graph)
    expect_identical(model$genes, c("a", "b", "c", "d"))
    expect_identical(model$truth$sign, c(1L, -1L))
    expect_output(print(model), "4 genes, 2 edges")
    expect_identical(model_hill(igraph::make_graph(c(2, 1)))$truth$target, "1")
    expect_refusal(model_hill(igraph::make_ring(3)), "argument", "directed")
    expect_refusal(model_hill(data.frame("a", "a")), "too_few", "no edge")
    expect_refusal(model_motif("nand"), "argument", "`motif`")
})
