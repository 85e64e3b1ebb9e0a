// I(x; y | z) for a panel of many x that share one y and z, as a target's regulators do.
// Each x has a vector lane, so one neighbour search in (y, z) serves them all.
#ifndef SCRIBE_PANEL_H
#define SCRIBE_PANEL_H

#include "density.h"
#include "estimator.h"
#include "space.h"
#include <stdint.h>

enum { WIDEST_VECTOR = 16, WIDEST_PANEL = 256 };

// A block is as many x as a vector has lanes. Its values are stored as [row][lane].
typedef struct {
  estimator_settings settings;
  int n_samples;
  const double *psi; // digamma of each count up to n_samples

  int width;
  const float *x[WIDEST_PANEL];
  double estimates[WIDEST_PANEL];
  int signs[WIDEST_PANEL]; // of the correlation of x with y, given the first z

  sample_space joint;     // (y, z)
  sample_space condition; // z; its samples are the rows of `joint`
  float *residuals;       // of y on the first z, by joint row
  float *coordinates;
  neighbourhood found;
  float *values;           // every block, by joint row
  float *limits;           // likewise: a sample's ball holds what is nearer than this
  float *condition_values; // one block, by condition row
  float *line_values;      // the same, a lane at a time

  // Only when uniformised. Weights are integers, so that their sums do not depend on order.
  int32_t *weights;
  int32_t *clump_weights;
  int32_t *condition_weights;
  int32_t *line_weights;
  float *lane_values;
  const float **density_columns; // `lane_values`, then z by joint row
  density_workspace density;
} cmi_panel;

#endif
