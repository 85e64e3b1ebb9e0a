#include "density.h"

#include "kernels.h"
#include "memory.h"
#include <math.h>
#include <string.h>

// In standard deviations.
static double bandwidth(const int n) {
  return pow(0.75 * n, -0.2);
}

// n samples span at most sqrt(2n) standard deviations.
static size_t most_cells(const int n) {
  return (size_t)(2 * sqrt(2.0 * n) / bandwidth(n)) + 2 * (size_t)TAPS;
}

density_workspace density_allocate(const int n_samples, const int max_dims) {
  const size_t stride = (size_t)ceiling_ratio(n_samples, TAPS) * TAPS;
  // Room for the widest grid that outliers can cause, once its empty stretches are closed.
  const size_t grid_capacity = 64 * (size_t)n_samples + 16384;
  density_workspace workspace = {.n_samples = n_samples,
                                 .stride = stride,
                                 .positions =
                                     allocate(stride * max_int(max_dims, GRID_DIMS), sizeof(float)),
                                 .densities = allocate(stride, sizeof(float)),
                                 .cell_numbers = allocate(most_cells(n_samples), sizeof(int)),
                                 .grid_capacity = grid_capacity,
                                 .grid = allocate(grid_capacity, sizeof(float))};
  for (int dim = 0; dim < GRID_DIMS; dim++) {
    workspace.axes[dim] = (grid_axis){.first_cells = allocate(n_samples, sizeof(int)),
                                      .taps = allocate((size_t)n_samples * TAPS, sizeof(float))};
  }
  return workspace;
}

// Measures a column in bandwidths from its mean. False for a constant, which has no density.
static bool place_axis(const density_workspace *workspace, const float *column, float *positions) {
  const int n = workspace->n_samples;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < n; i++) {
    const double shifted = (double)column[i] - column[0];
    sum += shifted;
    squares += shifted * shifted;
  }
  const double variance = (squares - sum * sum / n) / n;
  const double stretch = variance > 0 ? 1 / (sqrt(variance) * bandwidth(n)) : 0;
  const double mean = column[0] + sum / n;
  for (int i = 0; i < n; i++) {
    positions[i] = (float)((column[i] - mean) * stretch);
  }
  for (size_t i = n; i < workspace->stride; i++) {
    positions[i] = INFINITY;
  }
  return variance > 0;
}

// Numbers the cells that samples reach, leaving out the stretches that none does.
static void number_cells(const density_workspace *workspace, const float *positions,
                         grid_axis *axis) {
  const int n_cells = (int)most_cells(workspace->n_samples);
  int *const numbers = workspace->cell_numbers;
  int first = n_cells;
  for (int i = 0; i < workspace->n_samples; i++) {
    axis->first_cells[i] = grid_cell(positions[i]);
    first = min_int(first, axis->first_cells[i]);
  }
  memset(numbers, 0, n_cells * sizeof *numbers);
  for (int i = 0; i < workspace->n_samples; i++) {
    numbers[axis->first_cells[i] - first] = 1;
  }
  axis->n_cells = 0;
  for (int cell = 0, reached = 0; cell < n_cells; cell++) {
    reached = numbers[cell] ? cell + TAPS : reached;
    numbers[cell] = axis->n_cells;
    axis->n_cells += cell < reached;
  }
  for (int i = 0; i < workspace->n_samples; i++) {
    axis->first_cells[i] = numbers[axis->first_cells[i] - first];
  }
}

static bool fits_grid(density_workspace *workspace, const int dims) {
  if (dims > GRID_DIMS) {
    return false;
  }
  size_t size = 1;
  for (int dim = 0; dim < GRID_DIMS; dim++) {
    float *const positions = workspace->positions + dim * workspace->stride;
    if (dim >= dims) {
      memset(positions, 0, workspace->stride * sizeof *positions);
    }
    number_cells(workspace, positions, &workspace->axes[dim]);
    size *= workspace->axes[dim].n_cells;
  }
  return size <= workspace->grid_capacity;
}

// Turns densities into weights of mean 1, of which none is above `bound`.
static void invert(float *values, const int n, const double bound) {
  for (int i = 0; i < n; i++) {
    values[i] = 1 / values[i];
  }
  // Capping the largest weights raises the others, which may then need the cap in turn.
  double cap = INFINITY;
  double stretch = 1;
  for (int n_capped = 0, previous = -1; n_capped > previous;) {
    previous = n_capped;
    double uncapped = 0;
    for (int i = 0; i < n; i++) {
      uncapped += values[i] > cap ? 0 : values[i];
    }
    stretch = (n - n_capped * bound) / uncapped;
    cap = bound / stretch;
    n_capped = 0;
    for (int i = 0; i < n; i++) {
      n_capped += values[i] > cap;
    }
  }
  for (int i = 0; i < n; i++) {
    values[i] = (float)(values[i] > cap ? bound : values[i] * stretch);
  }
}

const float *uniform_weights(density_workspace *workspace, const float *const *columns,
                             const int dims, const bool bounded, task_runner *runner) {
  int n_varying = 0;
  for (int dim = 0; dim < dims; dim++) {
    n_varying +=
        place_axis(workspace, columns[dim], workspace->positions + n_varying * workspace->stride);
  }
  if (fits_grid(workspace, n_varying)) {
    kernels()->density_on_grid(workspace);
  } else {
    kernels()->density_by_pairs(workspace, n_varying, runner);
  }
  if (!keep_going(runner)) {
    return NULL;
  }
  const int n = workspace->n_samples;
  invert(workspace->densities, n, bounded ? sqrt(n) : n);
  return workspace->densities;
}
