#' List the transcription factors of a species
#'
#' Gives gene symbols to use as the `regulators` of [infer_network()]. Those
#' that your data lack are skipped there. To use a list of your own, see
#' [read_genes()].
#'
#' @section What is listed:
#' The human list comes from the Gene Ontology, and has two parts:
#' * DNA-binding transcription factors, such as GATA1 and MYOD1;
#' * cofactors: coactivators, corepressors, inhibitors, and regulators of
#'   transcription that act on chromatin, such as LMO2, ID1, HOPX and EZH2.
#'
#' Enzymes of metabolism, chaperones, proteins that coat mRNA and others with
#' another main job are left out, even if they have been reported to regulate
#' transcription. They are abundant, and would fill the top of a network. That
#' removes ENO1 and NPM1, but also HMGB2, MECP2, TRIM28 and YBX1; add any that
#' you want with `c()`.
#'
#' Symbols are those of 2022. Some former ones are listed too, such as ARNTL
#' beside BMAL1, and T beside TBXT.
#'
#' @section Species:
#' Human, mouse, rat, macaque, chimpanzee, pig, cow, dog, chicken, frog
#' (*Xenopus tropicalis*), zebrafish, fly, worm and yeast.
#'
#' Each species' list has the orthologues of the human genes, and for
#' vertebrates also the genes of the same name. So factors with no clear human
#' orthologue are missing, such as mouse Rhox5 and zebrafish sox32. Fly and worm
#' lack many, and yeast most: for those three, a message suggests a list from
#' the species' own database.
#'
#' @param species A string: a common name from those below, a Latin name, or a
#'   short form such as `"Mm"` or `"mmusculus"`, in any letter case.
#' @param cofactors `TRUE` or `FALSE`: whether to list cofactors too.
#' @return A character vector of symbols, in alphabetical order.
#' @source Selected from the annotations of the Gene Ontology Consortium
#'   (release 2022-07-01, <https://geneontology.org>), which are under the
#'   licence CC BY 4.0 (<https://creativecommons.org/licenses/by/4.0/>), as
#'   given by Marc Carlson's org.Hs.eg.db. Orthologues are from the HGNC
#'   Comparison of Orthology Predictions, as given by Igor Dolgalev's babelgene.
#'   Former symbols are from the annotation in Cole Trapnell's HSMMSingleCell.
#'   The versions are in
#'   `system.file("extdata", "factors", "SOURCES", package = "scribe")`.
#' @examples
#' factors <- transcription_factors("mouse")
#' c("Gata1", "Hopx", "Actb") %in% factors
#' length(transcription_factors("Homo sapiens", cofactors = FALSE))
#' @export
transcription_factors <- function(species, cofactors = TRUE) {
    species <- check_species(if (!missing(species)) species)
    check_flag(cofactors)
    if (species %in% distant_species) {
        cli::cli_inform(c(
            "The {species} list has only the factors with a human orthologue,
            so it lacks many.",
            i = "For a full list, give {.fn read_genes} one from the species'
            own database."
        ))
    }
    lines <- readLines(system.file(
        "extdata", "factors", paste0(species, ".txt"),
        package = "scribe", mustWork = TRUE
    ))
    heading <- match(cofactor_heading, lines)
    sort_names(if (cofactors) lines[-heading] else lines[seq_len(heading - 1)])
}

# Mouse comes before macaque, so that "Mm" is the mouse.
factor_species <- c(
    human = "Homo sapiens", mouse = "Mus musculus", rat = "Rattus norvegicus",
    macaque = "Macaca mulatta", chimpanzee = "Pan troglodytes",
    pig = "Sus scrofa", cow = "Bos taurus", dog = "Canis lupus familiaris",
    chicken = "Gallus gallus", frog = "Xenopus tropicalis",
    zebrafish = "Danio rerio", fly = "Drosophila melanogaster",
    worm = "Caenorhabditis elegans", yeast = "Saccharomyces cerevisiae"
)

distant_species <- c("fly", "worm", "yeast")

# In a species' file, this line parts the cofactors from the factors above it.
cofactor_heading <- "# Cofactors"

# The common name of the species that a string stands for, or NA.
match_species <- function(name) {
    common <- names(factor_species)
    genus <- sub(" .*", "", factor_species)
    epithet <- sub(".* ", "", factor_species)
    initial <- substr(genus, 1, 1)
    spellings <- c(
        common, factor_species, genus, paste(genus, epithet),
        paste(initial, epithet), paste(initial, substr(epithet, 1, 1))
    )
    plain <- function(names) gsub("[ ._-]", "", fold_names(names))
    rep_len(common, length(spellings))[match(plain(name), plain(spellings))]
}

check_species <- function(species) {
    is_text <- rlang::is_string(species) && validEnc(species)
    found <- if (is_text) match_species(species) else NA
    if (is.na(found)) {
        refuse_argument(
            species, "species", "the name of a species that scribe lists",
            i = "Those are {names(factor_species)}.",
            i = "For another, read your own list with {.fn read_genes}."
        )
    }
    found
}
