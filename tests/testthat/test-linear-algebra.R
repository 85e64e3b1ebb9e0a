test_that("cross_product() equals crossprod() on every instruction set", {
    withr::local_seed(1)
    for (shape in list(c(1, 1, 1), c(7, 5, 2), c(1031, 101, 200), c(3, 0, 2))) {
        a <- matrix(rnorm(shape[1] * shape[2]), shape[1])
        b <- matrix(rnorm(shape[1] * shape[3]), shape[1])
        on_each_instruction_set(function() {
            expect_equal(cross_product(a, b, quiet_run), crossprod(a, b))
            expect_equal(cross_product(b, b, quiet_run), crossprod(b))
        })
    }
})

test_that("invert() equals solve()", {
    withr::local_seed(2)
    for (size in c(1, 65, 301)) {
        matrix <- crossprod(matrix(rnorm(40 * size), 40)) + diag(size)
        expect_equal(invert(matrix, quiet_run), solve(matrix))
    }
})

test_that("the additive basis equals its twin", {
    withr::local_seed(3)
    for (draw in c(draws, numeric, function(n) c(1, numeric(n - 1)))) {
        values <- as.double(draw(450))
        expect_equal(
            additive_basis(matrix(values), 5L, quiet_run), twin_basis(values, 5)
        )
    }
})
