// The settings and constants of the nearest-neighbour estimator; see ?cmi for its definition.
#ifndef SCRIBE_ESTIMATOR_H
#define SCRIBE_ESTIMATOR_H

#include <Rinternals.h>
#include <stdbool.h>
#include <string.h>

enum { MAX_K = 1000 };

typedef struct {
  int k;
  bool uniform;
  bool scale;
  bool closed;
} estimator_settings;

// Distances that are equal in exact arithmetic differ by less than this once coordinates are
// rounded to floats, so within it they count as equal. Takes numbers or vectors.
#define TIE_SLACK(radius, largest_coordinate)                                                      \
  (((radius) + (largest_coordinate)) * 0x1.1p-22F + LEAST_SLACK)
static const float LEAST_SLACK = 1e-30F;

// Unpacks the list that R's estimator_settings() makes.
static inline estimator_settings estimator_from_r(SEXP settings) {
  return (estimator_settings){.k = Rf_asInteger(VECTOR_ELT(settings, 0)),
                              .uniform = Rf_asLogical(VECTOR_ELT(settings, 1)),
                              .scale = Rf_asLogical(VECTOR_ELT(settings, 2)),
                              .closed =
                                  strcmp(CHAR(Rf_asChar(VECTOR_ELT(settings, 3))), "closed") == 0};
}

#endif
