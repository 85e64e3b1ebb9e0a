case <- branched_counts(4, 20)
case$x <- round(sqrt(case$x), 5)
read_pair <- function(expression = case$x, cells = case$lineages) {
    read_dynamics(
        local_files(expression.csv = expression, pseudotime.csv = cells)
    )
}
expect_clean <- function(dynamics, cells = case$lineages) {
    clean <- as_dynamics(case$x, cells)
    expect_equal(unname(as.matrix(dynamics)), unname(as.matrix(clean)))
    expect_identical(tolower(rownames(dynamics)), rownames(clean))
    expect_equal(unname(dynamics$times), unname(clean$times))
}

for (name in names(savings)) {
    test_that(paste("files give the clean result when saved as", name), {
        saved <- function(table, ...) savings[[name]](csv_lines(table, ...))
        expect_clean(read_pair(expression = saved(case$x)))
        expect_clean(read_pair(expression = saved(t(case$x))))
        expect_clean(read_pair(cells = saved(case$lineages)))
        one <- cbind(PseudoTime = case$time)
        expect_clean(read_pair(cells = saved(one)), one)
        bare <- savings[[name]](as.character(case$time))
        expect_clean(read_pair(cells = bare), one)

        genes <- local_table(savings[[name]](c("TF", "g3", "g1", "absent")))
        expect_identical(
            suppressMessages(read_genes(genes, c("g1", "g2", "g3", "Tf"))),
            c("g3", "g1")
        )
        edges <- data.frame(
            Gene2 = c("G2", "G3"), Gene1 = c("G1", "G2"), Type = c("+", "-")
        )
        expect_identical(
            read_truth(local_table(saved(edges, row.names = FALSE))),
            data.frame(
                regulator = edges$Gene1, target = edges$Gene2, sign = c(1L, -1L)
            )
        )
    })
}

test_that("a mark that may separate thousands is refused", {
    row <- function(...) c("gene;c1;c2;c3", "g1;1;2;3", paste0("g2;", ...))
    value <- function(...) read_table(local_table(row(...)))[2, 2]
    expect_refusal(value("1,234;5;12,000"), "file", "1,234.*thousands")
    expect_refusal(value("1.234;5;6"), "file", "1.234.*thousands")
    expect_identical(value("1,234;0,5;6"), 1.234)
    expect_identical(value("1.234;0.125;6"), 1.234)
})

test_that("damage is an error that says where", {
    lines <- csv_lines(case$x)
    edit <- function(at, from, to) replace(lines, at, sub(from, to, lines[at]))
    for (at in 2:5) {
        row <- paste0("g", at - 1)
        expect_refusal(read_pair(edit(at, ",[^,]*$", "")), "file", row)
        expect_refusal(read_pair(edit(at, "$", ",1")), "file", row)
        expect_refusal(read_pair(edit(at, ",[^,]*", ",1.2x")), "values", "1.2x")
        expect_refusal(read_pair(edit(at, ",[^,]*", ",")), "values", row)
    }
    times <- csv_lines(cbind(PseudoTime = case$time))
    expect_refusal(
        read_pair(cells = paste0(times, c("", "x", rep("", 19)))), "values", "x"
    )
    expect_refusal(read_pair(c(lines, "Exported today")), "file", "Exported")
    expect_refusal(read_pair(lines[-1]), "file", "no header")
    expect_refusal(read_pair(character()), "file", "empty")
    expect_refusal(read_pair(c(lines, "\xe9")), "file", "UTF-8")
    folder <- local_files(x.csv.gz = lines)
    path <- file.path(folder, "x.csv.gz")
    writeBin(readBin(path, "raw", file.size(path) - 50), path)
    expect_refusal(read_dynamics(path), "file", "x.csv.gz")
})

test_that("names that look like values stay names", {
    rownames(case$x) <- c("NA", "nan", "007", "TRUE")
    expect_identical(rownames(read_pair(case$x)), rownames(case$x))
})

test_that("symbols that became dates are reported", {
    for (date in c("2-Sep", "Mar-01", "2024-09-02", "01.03.2024", "44256")) {
        rownames(case$x)[2] <- date
        expect_warning(read_pair(case$x), date, class = "scribe_warning_dates")
        expect_warning(
            read_truth(
                local_table(c("g1,g2", "g2,g3", paste0("g1,", date)))
            ), date
        )
        expect_warning(
            suppressMessages(read_genes(local_table(c("g1", date)), "g1")), date
        )
    }
    rownames(case$x)[1:2] <- "1-Mar"
    expect_refusal(read_pair(case$x), "genes", "spreadsheet")
    expect_false(any(are_dates(c("Sept2", "MARCH1", "Oct-4", "mar-1", "7SK"))))
})

test_that("a list of genes may be a row, or one column of a table", {
    read <- function(...) {
        suppressMessages(read_genes(local_table(c(...)), c("g1", "g2", "g3")))
    }
    expect_identical(read("g1, g3"), c("g1", "g3"))
    expect_identical(
        read("ID,Symbol", "E1,g2", "E2,G1", "E3,g2"), c("g2", "g1")
    )
    expect_refusal(read("g1,g2", "g2,g3"), "genes", "several columns")
    expect_refusal(read("Sox2"), "genes", "none")
})

test_that("a reference without a header may mark its non-edges", {
    edges <- read_truth(local_table(c("G1\tG2\t1", "G2\tG1\t0", "G2\tG3\t1")))
    expect_identical(edges$target, c("G2", "G3"))
    expect_identical(edges$sign, c(0, 0))
    expect_identical(
        read_truth(local_table(c("a b", "b c")))$target, c("b", "c")
    )
})

test_that("row numbers, other columns and totals are not taken for data", {
    named <- data.frame(cell = colnames(case$x), pt = unname(case$time))
    one <- cbind(case$time)
    expect_clean(read_pair(cells = named), one)
    expect_clean(read_pair(cells = unname(one)), one)
    genes <- data.frame(gene = rownames(case$x), case$x, row.names = NULL)
    expect_clean(read_pair(genes))
    expect_clean(read_pair(cells = `colnames<-`(case$lineages, c("a", "b"))))
    expect_refusal(
        read_pair(cells = cbind(named, cluster = 1)), "file", "cluster"
    )
    expect_refusal(read_pair(rbind(case$x, Total = 1)), "file", "TOTAL")
    expect_named(
        read_table(local_table(c(",dpt", "c1,#DIV/0!", "c2,1"))), c("", "dpt")
    )
})

test_that("a lineage may be blank in the last rows", {
    lineages <- case$lineages[order(is.na(case$lineages[, 1])), ]
    lineages[1, 2] <- lineages[11:20, 1] <- NA
    lineages[1, 1] <- lineages[11:20, 2] <- 1
    expect_clean(read_pair(cells = csv_lines(lineages, na = "")), lineages)
})

test_that("references in other layouts keep their direction", {
    for (lines in list(
        c("Gene,TF", "b,a", "c,b"), c(",TF,Gene", "1,a,b", "2,b,c"),
        c("a activates b", "b inhibits c"), c("a,11,b,12", "b,12,c,13"),
        c("a\tb\tActivation\t11;12", "b\tc\tUnknown\t13")
    )) {
        expect_identical(
            read_truth(local_table(lines))[1:2],
            data.frame(regulator = c("a", "b"), target = c("b", "c"))
        )
    }
    expect_refusal(read_truth(local_table(case$x)), "file", "two columns")
})

test_that("names keep their letters in any locale", {
    rownames(case$x)[1] <- "\u03b2-cat"
    lines <- sub(
        "^g1", "\u03b2-cat", csv_lines(`rownames<-`(case$x, paste0("g", 1:4)))
    )
    withr::local_locale(c(LC_CTYPE = "C"))
    expect_identical(rownames(read_pair(lines)), rownames(case$x))
})
