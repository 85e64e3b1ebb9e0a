// Weights that make samples stand for a uniform distribution: one over a Gaussian kernel density.
#ifndef SCRIBE_DENSITY_H
#define SCRIBE_DENSITY_H

#include "threads.h"
#include <stddef.h>

// A sample reaches this many grid points along an axis.
enum { TAPS = 16, GRID_DIMS = 2 };

typedef struct {
  int n_cells;
  int *first_cells; // by sample
  float *taps;      // [sample][TAPS]
} grid_axis;

typedef struct {
  int n_samples;
  size_t stride;    // from one axis of `positions` to the next
  float *positions; // in bandwidths
  float *densities;
  grid_axis axes[GRID_DIMS];
  int *cell_numbers;
  size_t grid_capacity;
  float *grid;
} density_workspace;

// Cells are half a bandwidth wide.
static inline int grid_cell(const float position) {
  const int truncated = (int)(2 * position);
  return truncated - (2 * position < (float)truncated);
}

density_workspace density_allocate(int n_samples, int max_dims);

// Returns the weights, which have mean 1 and last until the workspace is used again. With
// `bounded`, none is above sqrt(n). Returns NULL when interrupted.
const float *uniform_weights(density_workspace *workspace, const float *const *columns, int dims,
                             bool bounded, task_runner *runner);

#endif
