// What R calls. R has validated every argument; indices count from 1.
#ifndef SCRIBE_ENTRY_POINTS_H
#define SCRIBE_ENTRY_POINTS_H

#include <Rinternals.h>

SEXP scribe_clr(SEXP scores);
SEXP scribe_cmi(SEXP sources, SEXP settings);
SEXP scribe_cmi_panels(SEXP sources, SEXP x, SEXP given, SEXP settings, SEXP threads,
                       SEXP progress);
SEXP scribe_entropy(SEXP sources, SEXP settings);
SEXP scribe_instruction_sets(void);
SEXP scribe_tie_keys(SEXP expression, SEXP time_ranks);
SEXP scribe_use_instruction_set(SEXP name);

#endif
