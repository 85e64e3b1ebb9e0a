#' Accuracy and speed
#'
#' Every measured figure, with the script in the source's `bench` folder that
#' gives it. Times are from two cores of an AMD EPYC with AVX-512, under R 4.2.
#' `DATA` is the folder of public data that `CONTRIBUTING.md` describes and
#' credits.
#'
#' @section Accuracy of the default:
#' `Rscript bench/accuracy.R DATA` gives the mean average precision of directed
#' edges, beside that of the best other tool on each suite.
#'
#' | suite | chance | best peer | default | ratio | linear | additive |
#' |---|---|---|---|---|---|---|
#' | pseudotime | 0.251 | SINGE 0.515 | 0.797 | 1.55 | 0.797 | 0.785 |
#' | dropout | 0.344 | PIDC 0.508 | 0.599 | 1.18 | 0.605 | 0.572 |
#' | velocity | 0.189 | Scribe 0.691 | 0.862 | 1.25 | 0.845 | 0.836 |
#' | neurogenesis | 0.136 | Scribe 0.492 | 0.854 | 1.74 | 0.479 | 0.859 |
#' | dream4-10 | 0.172 | Scribe 0.495 | 0.587 | 1.19 | 0.493 | 0.556 |
#' | dream4-100 | 0.022 | dynGENIE3 0.145 | 0.254 | 1.75 | 0.188 | 0.197 |
#' | real | 0.281 | Scribe 0.294 | 0.288 | 0.98 | 0.288 | 0.287 |
#'
#' **On the experimental references (`real`), every method is near chance**, and
#' the differences mean little. The other suites are simulations. The default's
#' constants were chosen with all of these suites in view, so expect somewhat
#' less elsewhere.
#'
#' Among the true edges that the default ranks early, the sign is right for 94%
#' on the pseudotime suite and 95% on velocity.
#'
#' @section The default at atlas size:
#' `Rscript bench/atlas.R` times [as_dynamics()] and [infer_network()] on sparse
#' counts from a known network, a tenth of them not zero. Memory is the peak of
#' the whole process, with the user's own copy of the counts, which in the last
#' two rows is 2.7 GB.
#'
#' | data | regulators | targets | cells | seconds | GB | average precision |
#' |---|---|---|---|---|---|---|
#' | pseudotime | 500 | 500 | 10,000 | 7 | 1.0 | 0.44 |
#' | pseudotime | 500 | 5,000 | 10,000 | 12 | 1.0 | 0.41 |
#' | velocity | 500 | 5,000 | 10,000 | 14 | 1.0 | 0.32 |
#' | tracked | 500 | 5,000 | 10,000 | 32 | 0.9 | 0.47 |
#' | pseudotime | 500 | 5,000 | 100,000 | 40 | 3.2 | 0.91 |
#' | velocity | 500 | 5,000 | 100,000 | 43 | 4.8 | 0.86 |
#' | tracked | 500 | 5,000 | 100,000 | 86 | 2.6 | 0.90 |
#' | pseudotime | 1,500 | 20,000 | 100,000 | 178 | 7.9 | 0.91 |
#' | tracked | 1,500 | 20,000 | 100,000 | 274 | 7.1 | 0.92 |
#'
#' Ten times the cells, or the targets, cost at most 3.8 times the time.
#' OpenBLAS in place of R's reference BLAS changes little, because the large
#' products are scribe's own. These jobs took 0.4 to 1.4 times what
#' [estimate_cost()] said;
#' `bench/estimates.R` checks it for the other methods.
#'
#' `Rscript bench/screening.R` gives average precision with screening, as a
#' share of that without.
#'
#' | simulation | tracked | velocity |
#' |---|---|---|
#' | sparse counts, 100 x 400 genes, 10,000 cells | 1.03 | 1.00 |
#' | Hill network, 300 genes, 2,000 cells | 1.00 | 1.00 |
#' | the same as counts | 0.96 | 0.98 |
#'
#' `Rscript bench/crashes.R` kills the main process, a socket worker and a fork
#' worker at 20 random moments each, and fills the disk 46 times. No finished
#' block or older file is lost, and every resumed network is the serial one.
#'
#' @section Which measurements support causal inference:
#' `Rscript bench/experiment.R` repeats the Scribe paper's experiment on
#' [model_neurogenesis()]. This is the mean AUROC at 2,000 samples, over four
#' levels of noise and five replicates; standard errors are 0.03 at most. The
#' script also gives each level of noise, and fewer samples.
#'
#' | method | real time | velocity | live imaging | pseudotime |
#' |---|---|---|---|---|
#' | default | 0.945 | 0.920 | 0.578 | 0.777 |
#' | RDI | 0.705 | 0.722 | 0.619 | 0.554 |
#' | cRDI | 0.787 | 0.727 | 0.651 | 0.526 |
#' | uRDI | 0.715 | 0.691 | 0.592 | 0.548 |
#' | ucRDI | 0.769 | 0.652 | 0.557 | 0.445 |
#' | Granger | 0.691 | 0.700 | 0.529 | 0.448 |
#' | CCM | 0.696 | | 0.548 | 0.703 |
#' | GRISLI | 0.675 | 0.722 | 0.501 | 0.589 |
#' | cRDI, published estimator | 0.764 | 0.760 | 0.632 | 0.556 |
#' | cRDI, as the paper reports | 0.859 | 0.837 | | |
#'
#' The paper's conclusion holds: measurements that couple a cell's present to
#' its own future do best. Its figures are not reached with the rates of its
#' code, which this model uses.
#'
#' Its claim that uniformising helps when steady states are oversampled holds
#' only at low noise. In runs of 400 steps, uRDI gains 0.04 over RDI at a noise
#' of 0.01, and loses 0.03 at 0.1; ucRDI gains nothing over cRDI.
#'
#' @section Significance:
#' `Rscript bench/significance.R` gives the share of p-values from
#' [test_edges()] that are under 0.05, among 20 unconnected genes in 1,000
#' cells. The test is conservative on sparse genes.
#'
#' | genes | tracked | velocity | pseudotime | five capture times |
#' |---|---|---|---|---|
#' | autocorrelated | 0.056 | 0.042 | 0.016 | 0.048 |
#' | sparse | 0.001 | 0.001 | 0.000 | 0.000 |
#' | sharing a trend | 0.031 | 0.041 | 0.028 | 0.008 |
#' | counts sharing a trend | 0.023 | 0.023 | 0.028 | 0.010 |
#'
#' It also calls edges at q < 0.05 on known networks. Power is the share of true
#' edges called, and the achieved FDR the share of calls that are not true
#' direct edges.
#'
#' | simulation | power | achieved FDR |
#' |---|---|---|
#' | random network, tracked | 0.78 | 0.07 |
#' | random network, velocity | 0.62 | 0.06 |
#' | random network, one run read as pseudotime | 0.74 | 0.01 |
#' | neurogenesis, tracked | 0.62 | 0.26 |
#'
#' Where effects are far from linear, as in neurogenesis, indirect edges get
#' through. Where each cell is from another run, as in real pseudotime, expect
#' far less power, and an edge as often reversed as not.
#'
#' @section Speed of RDI:
#' `Rscript bench/rdi.R` times [infer_network()] with 200 regulators on one
#' thread, per estimate, as a multiple of the speed of
#' `knnmi::cond_mutual_inf()`. Its arguments `avx2` and `portable` force the
#' other instruction sets.
#'
#' | cells | zeros | AVX-512 | AVX2 | portable | 12 genes | `conditions = 1` |
#' |---|---|---|---|---|---|---|
#' | 500 | 0 | 219 | 140 | 90 | 100 | 345 |
#' | 2,000 | 0 | 284 | 186 | 110 | 160 | 433 |
#' | 10,000 | 0 | 361 | 248 | 129 | 246 | 534 |
#' | 500 | 70% | 654 | 389 | 212 | 266 | 874 |
#' | 2,000 | 70% | 1,534 | 934 | 581 | 780 | 2,105 |
#' | 10,000 | 70% | 4,628 | 3,116 | 1,830 | 2,677 | 5,909 |
#'
#' The last two columns use AVX-512. With a condition, both sides make the plain
#' estimate and the conditioned one. uRDI costs 1.9 to 3.8 times RDI. Two
#' threads are 1.8 to 2.0 times as fast.
#'
#' `Rscript bench/scaling.R`: from 12,500 to 200,000 cells, time grows as cells
#' to the power 1.5 on dense data, 1.4 at 70% zeros and 1.1 on low counts. uRDI
#' of 200 regulators in 50,000 cells takes 96 MB. Ctrl-C stops it in 0.1 s.
#'
#' `Rscript bench/real-data.R DATA`: `method_rdi()` takes 0.2 s on monocle's
#' lung data (218 genes, 185 cells), and 7 s on mouse stem cells (188 regulators
#' x 3,281 genes, 459 cells).
#'
#' @section Speed of the rest:
#' `Rscript bench/baselines.R` times all pairs of 100 genes in 2,000 cells, on
#' one thread.
#'
#' | method | seconds | peer | times as fast |
#' |---|---|---|---|
#' | Granger | 0.05 | `lmtest::grangertest()` | 2,600 |
#' | MI, k = 5 | 0.49 | `parmigene::knnmi.all()` | 10.2 |
#' | MI, k = 3 | 0.45 | `parmigene::knnmi.all()` | 9.3 |
#' | CCM | 0.15 | `rEDM::CCM()` | 580 |
#' | kernel Granger, polynomial | 0.10 | | |
#' | kernel Granger, Gaussian | 0.73 | | |
#'
#' `Rscript bench/exports.R` times every function and command. On 50 genes in
#' 500 cells each takes under a second, and the command line starts in 0.2 s. On
#' 200 regulators x 3,000 genes in 8,000 cells, the slowest are [test_edges()]
#' without resamples (31 s), GRISLI on 20 targets (16 s), CCM (12 s), kernel
#' Granger (11 s), whatever estimates velocity (10 s), and `scribe simulate`
#' (10 s).
#'
#' `Rscript bench/pictures.R`: [sparsify()] takes about 2 s for 10,000 edges of
#' 1,000 regulators x 10,000 targets. A plot of a pair takes 0.2 s at 100,000
#' cells.
#'
#' @section GRISLI:
#' `Rscript bench/grisli.R DATA` gives the mean AUROC of five runs on the
#' paper's two sets. The paper's code weights entry at step `l` by
#' `l (L + 1 - l)`, which is not the area that it describes, and ranks tied
#' scores by position. scribe does neither unless asked.
#'
#' | data | method | as defined | as the paper's code | paper |
#' |---|---|---|---|---|
#' | murine, 70 steps | GRISLI, area | 0.528 | 0.568 | 0.571 |
#' | | GRISLI, original | 0.542 | | 0.546 |
#' | | TIGRESS | 0.502 | | 0.509 |
#' | | SCODE | 0.552 | | 0.528 |
#' | human, 1 step | GRISLI | 0.539 | 0.575 | 0.573 |
#' | | TIGRESS | 0.523 | 0.539 | 0.539 |
#' | | SCODE | 0.554 | | 0.550 |
#'
#' The murine run takes 1.8 s, and a path on one thread is 249 times as fast as
#' `lars` given the Gram matrix. [estimate_velocity()] takes 13 s and 381 MB for
#' 20,000 cells x 500 genes.
#'
#' `Rscript bench/grisli-steps.R DATA` gives the evidence for the default
#' `steps`: average precision as a share of each suite's best, over the suites.
#'
#' | steps | 1 | 2 | 3 | 5 | 10 | 20 | 40 | 70 |
#' |---|---|---|---|---|---|---|---|---|
#' | share | 0.84 | 0.90 | 0.92 | 0.96 | 0.98 | 0.99 | 0.99 | 0.99 |
#'
#' @name scribe_benchmarks
NULL
