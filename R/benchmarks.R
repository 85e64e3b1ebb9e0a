#' Accuracy and speed
#'
#' Every measured figure, with the script in the source's `bench` folder that
#' gives it; the tables are written by those scripts. Times are from two cores
#' of an AMD EPYC with AVX-512, under R 4.2. `DATA` is the folder of public data
#' that `CONTRIBUTING.md` describes and credits.
#'
#' @section Accuracy of the default:
#' `Rscript bench/accuracy.R DATA` gives the average precision of directed
#' edges. For `experimental`, `umi` and `spliced` it is a multiple of chance, as
#' a geometric mean over cases; elsewhere it is the mean. *Correlation* is the
#' size of Pearson's, on the values that scribe uses. *Forest* is a random
#' forest as in GENIE3, or dynGENIE3 on time series. The ratio is the default
#' over the best other tool.
#'
#' ```{r, child = "bench/results/accuracy.md"}
#' ```
#'
#' The first two suites are experiments, and the rest simulations. **The
#' default's constants were chosen with every suite but `real` in view**, and
#' with scribe's own simulators, so expect somewhat less elsewhere.
#'
#' `experimental` is judged by perturbations, curated edges and STRING. The
#' default is ahead of correlation on four of its seven experiments, and behind
#' on three. Each takes under 2 s. `real` is judged by binding in the same cell
#' type, and there all methods are within about 10% of chance.
#'
#' ```{r, child = "bench/results/experiments.md"}
#' ```
#'
#' The script also scores [method_linear()] and [method_additive()]. Among the
#' true edges that the default ranks early, the sign is right for 96% on the
#' pseudotime suite and 88% on velocity.
#'
#' @section Unspliced counts:
#' `Rscript bench/unspliced.R DATA` gives average precision as a multiple of
#' chance. No experiment with both layers and a reference was at hand, so **the
#' gain is measured on simulations only**. The second row is a check on harm: a
#' random fifth of four experiments' counts stands in, and holds nothing new.
#'
#' ```{r, child = "bench/results/unspliced.md"}
#' ```
#'
#' Beside a pseudotime, unspliced counts take 1.4 times as long.
#' `Rscript bench/splicing.R 50000`: their velocity takes 10 s and 1.6 GB for
#' 50,000 cells x 2,000 genes. The tests compare it with scVelo's.
#'
#' @section Priors:
#' `Rscript bench/prior.R DATA` gives the precision with each prior, as a
#' multiple of that with none. The first row's prior is binding in the same cell
#' type, judged by perturbations. The second's is one reference, judged by the
#' others. In simulations it is the truth. *Shuffled* keeps each gene's number
#' of edges. The constants were chosen on these suites.
#'
#' ```{r, child = "bench/results/priors.md"}
#' ```
#'
#' **On experiments, nearly all of the gain comes from which genes have many
#' edges in the prior**, and little from which pairs it joins. With binding, the
#' default is 1.1 times as precise as correlation within the prior.
#'
#' A prior of two million edges takes 1.4 times as long. Allowing only 5% of the
#' pairs makes RDI 7 times as fast, mutual information and Granger's test 4
#' times, and cross mapping 2 times. The default gains only from genes that are
#' dropped.
#'
#' @section Confounders that are not declared:
#' `Rscript bench/confounders.R DATA` tries to absorb them, by giving as
#' `covariates` the leading principal components of the variation within stages.
#' That repairs a simulation in which six donors shift every gene. In
#' experiments it also removes real programmes, so the default does not do it.
#' **Declare your batches and donors.**
#'
#' ```{r, child = "bench/results/confounders.md"}
#' ```
#'
#' @section The default at atlas size:
#' `Rscript bench/atlas.R` times [as_dynamics()] and [infer_network()] on sparse
#' counts from a known network, a tenth of them not zero. Memory is the peak of
#' the whole process, with the user's own copy of the counts, which in the last
#' row is 2.7 GB.
#'
#' ```{r, child = "bench/results/atlas.md"}
#' ```
#'
#' Ten times the cells cost 6 times the time. The large products are scribe's
#' own, so R's BLAS matters little. These jobs took 0.4 to 2.4 times what
#' [estimate_cost()] said; `bench/estimates.R` checks it for the other methods.
#'
#' In this simulation, trends are shared by chance and only fluctuations show
#' the edges. The evidence from all cells, which helps on experiments, here
#' limits the precision that more cells can give on pseudotime.
#'
#' `Rscript bench/screening.R` gives average precision with screening, as a
#' share of that without.
#'
#' ```{r, child = "bench/results/screening.md"}
#' ```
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
#' ```{r, child = "bench/results/measurements.md"}
#' ```
#'
#' The paper's conclusion holds: measurements that couple a cell's present to
#' its own future do best. Its figures for cRDI, 0.859 in real time and 0.837 on
#' velocity, are not reached with the rates of its code, which this model uses.
#' Cross mapping (CCM) cannot use velocity.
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
#' ```{r, child = "bench/results/edge-nulls.md"}
#' ```
#'
#' It also calls edges at q < 0.05 on known networks. Power is the share of true
#' edges called, and the achieved FDR the share of calls that are not true
#' direct edges.
#'
#' ```{r, child = "bench/results/edge-power.md"}
#' ```
#'
#' Where each cell is from another run, as in real pseudotime, expect far less
#' power, and an edge as often reversed as not.
#'
#' @section Drivers:
#' `Rscript bench/drivers.R DATA` runs [rank_genes()] on unconnected genes, each
#' with a trend of its own. All but velocity are counts of unequal depth. A
#' calibrated test would give 5% in the first column, so this one is cautious.
#'
#' ```{r, child = "bench/results/driver-nulls.md"}
#' ```
#'
#' It also adds a shuffled copy of every regulator to two experiments.
#'
#' ```{r, child = "bench/results/drivers.md"}
#' ```
#'
#' The known driver that is missed is GFI1B, which ranks high but shows nothing
#' beyond its trend. The test was designed with these two experiments in view.
#' In a simulation, 99% of the intervals from 1,000 cells hold the rank that
#' 40,000 give.
#'
#' @section Regulons and activity:
#' `Rscript bench/activity.R DATA` takes factors whose counts are mostly zeros.
#' In experiments, those are well-measured factors with most of their counts
#' taken away, and the counts taken stand for the true level. The table has the
#' share of zeros, the share of factors that get a regulon, and the share of
#' their targets that are true. Then comes the correlation with the true level:
#' of the factor's own counts, of decoupleR's `run_ulm()` on the same regulons,
#' and of [regulon_activity()].
#'
#' ```{r, child = "bench/results/activity.md"}
#' ```
#'
#' **A sparse factor gets no regulon from few cells, or if it varies only with
#' time.** Activity takes under 10 s for 500 regulons in 100,000 cells, and is
#' over 200 times as fast as `run_ulm()` of decoupleR 2.4.
#'
#' @section Differences:
#' `Rscript bench/differences.R DATA` splits each experiment at random three
#' times, and counts the edges that [compare_networks()] finds at q < 0.05. One
#' group may also be smaller, shallower, or lower in some genes.
#'
#' ```{r, child = "bench/results/splits.md"}
#' ```
#'
#' It then rewires 30 edges from 20 factors to 150 targets, and calls them at
#' q < 0.1. Donors have 400 cells each, and effects of their own. The last rows
#' reverse 8 of 77 edges of [model_scale_free()]. There a rewired edge moves the
#' genes below it to another part of their curves, whose slopes then differ too.
#' Going down those lists, 74% and 79% of the rewired edges come before the
#' achieved FDR passes 0.1.
#'
#' ```{r, child = "bench/results/rewiring.md"}
#' ```
#'
#' @section Knock-outs:
#' `Rscript bench/knockouts.R DATA` silences six regulators in each of 16 random
#' networks, and correlates the predicted mean changes of the other genes with
#' the true ones. This is the median, and in brackets the mean. *Slope* is each
#' gene's slope on the regulator, and *three steps* is ridge regression followed
#' three times, as in CellOracle. The constants were chosen on other networks.
#'
#' ```{r, child = "bench/results/knockouts.md"}
#' ```
#'
#' On noisy snapshots no method is good, and imaging predicts next to nothing.
#' The standard errors are 1.1 to 1.2 times the spread of repeated experiments.
#'
#' On real knock-downs, the signs are about as right as correlation's. These
#' data were in view when the constants were chosen.
#'
#' ```{r, child = "bench/results/knockdowns.md"}
#' ```
#'
#' @section Speed of RDI:
#' `Rscript bench/rdi.R` times [infer_network()] with 200 regulators on one
#' thread, per estimate, as a multiple of the speed of
#' `knnmi::cond_mutual_inf()`, with each set of processor instructions.
#'
#' ```{r, child = "bench/results/rdi.md"}
#' ```
#'
#' The last two columns use AVX-512. With a condition, both sides make the plain
#' estimate and the conditioned one. uRDI costs 1.9 to 3.7 times RDI. Two
#' threads are up to 1.9 times as fast.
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
#' ```{r, child = "bench/results/baselines.md"}
#' ```
#'
#' `Rscript bench/exports.R` times every function and command, on a small and a
#' large input. On 200 regulators x 3,000 genes in 8,000 cells, [test_edges()]
#' without resamples takes 31 s, GRISLI on 20 targets 16 s, CCM 12 s, kernel
#' Granger 11 s, [estimate_velocity()] 10 s, and `scribe simulate` 10 s.
#'
#' `Rscript bench/tables.R`: a table of 20 million values or 2 million edges is
#' parsed in 1.0 to 1.5 times the time of `data.table::fread()`. One with empty
#' rows is first cleaned, which takes longer.
#'
#' `Rscript bench/pictures.R`: [sparsify()] takes about 2 s for 10,000 edges of
#' 1,000 regulators x 10,000 targets. Every plot of 1,500 regulators x 20,000
#' targets, or of 100,000 cells, is drawn in under 5 s. The report of such a
#' network has 3.6 MB, and Chromium starts and shows it in 0.9 s.
#'
#' @section GRISLI:
#' `Rscript bench/grisli.R DATA` gives the mean AUROC of five runs on the
#' paper's two sets. The paper's code weights entry at step `l` by
#' `l (L + 1 - l)`, which is not the area that it describes, and ranks tied
#' scores by position. scribe does neither unless asked. The murine set takes 70
#' steps, and the human set one.
#'
#' ```{r, child = "bench/results/grisli.md"}
#' ```
#'
#' The murine run takes 1.8 s, and a path on one thread is 249 times as fast as
#' `lars` given the Gram matrix. [estimate_velocity()] takes 13 s and 381 MB for
#' 20,000 cells x 500 genes.
#'
#' `Rscript bench/grisli-steps.R DATA` gives the evidence for the default
#' `steps`: average precision as a share of each suite's best, over the suites.
#'
#' ```{r, child = "bench/results/grisli-steps.md"}
#' ```
#'
#' @name scribe_benchmarks
NULL
