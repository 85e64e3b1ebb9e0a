// Gaussian kernel densities at the samples, up to a constant factor.
#ifndef SCRIBE_KERNEL_DENSITY_H
#define SCRIBE_KERNEL_DENSITY_H

#include "density.h"
#include "simd-math.h"
#include <string.h>

enum { TAP_VECTORS = TAPS / LANES };

// Adds in one order whatever the vector width, so that every processor rounds alike.
INLINE float sum_taps(const floats *vectors) {
  typedef float quad __attribute__((vector_size(16)));
  quad quads[TAPS / 4];
  memcpy(quads, vectors, sizeof quads);
  const quad sums = (quads[0] + quads[1]) + (quads[2] + quads[3]);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

KERNEL void fill_taps(const float *positions, const int n, float *taps) {
  for (size_t i = 0; i < (size_t)n; i++) {
    const int first_cell = grid_cell(positions[i]) + 1 - TAPS / 2;
    for (int tap = 0; tap < TAPS; tap += LANES) {
      const floats offsets = 0.5F * to_floats(lane_numbers() + (first_cell + tap)) - positions[i];
      store(taps + i * TAPS + tap, decay(offsets * offsets));
    }
  }
}

// exp(-(a - b)^2 / 2) is proportional to the sum of exp(-(a - g)^2) exp(-(b - g)^2) over a fine
// grid of g, to single precision. So spreading every sample on the grid and reading each back
// with the same taps gives the densities in linear time.
KERNEL void density_on_grid(const density_workspace *workspace) {
  const size_t n = workspace->n_samples;
  const grid_axis across = workspace->axes[0];
  const grid_axis down = workspace->axes[1];
  const size_t width = across.n_cells;
  float *const grid = workspace->grid;
  fill_taps(workspace->positions, workspace->n_samples, across.taps);
  fill_taps(workspace->positions + workspace->stride, workspace->n_samples, down.taps);
  memset(grid, 0, width * down.n_cells * sizeof *grid);

  for (size_t i = 0; i < n; i++) {
    float *const corner = grid + down.first_cells[i] * width + across.first_cells[i];
    for (int tap = 0; tap < TAPS; tap += LANES) {
      const floats taps = load(across.taps + i * TAPS + tap);
#pragma GCC unroll 16
      for (size_t row = 0; row < TAPS; row++) {
        float *const cells = corner + row * width + tap;
        store(cells, load(cells) + taps * down.taps[i * TAPS + row]);
      }
    }
  }
  for (size_t i = 0; i < n; i++) {
    const float *const corner = grid + down.first_cells[i] * width + across.first_cells[i];
    floats sums[TAP_VECTORS];
    for (int tap = 0; tap < TAPS; tap += LANES) {
      floats sum = splat(0);
#pragma GCC unroll 16
      for (size_t row = 0; row < TAPS; row++) {
        sum += load(corner + row * width + tap) * down.taps[i * TAPS + row];
      }
      sums[tap / LANES] = sum * load(across.taps + i * TAPS + tap);
    }
    workspace->densities[i] = sum_taps(sums);
  }
}

// In more dimensions a grid costs more than visiting each pair of samples once.
KERNEL void density_by_pairs(const density_workspace *workspace, const int dims,
                             task_runner *runner) {
  const size_t stride = workspace->stride;
  float *const densities = workspace->densities;
  memset(densities, 0, stride * sizeof *densities);
  for (size_t i = 0; i < (size_t)workspace->n_samples; i++) {
    const size_t own_group = i - i % TAPS;
    if (i == own_group && !keep_going(runner)) {
      return;
    }
    floats sums[TAP_VECTORS] = {0};
    for (size_t j = own_group; j < stride; j += LANES) {
      floats squares = splat(0);
      for (int dim = 0; dim < dims; dim++) {
        const float *const positions = workspace->positions + dim * stride;
        const floats offsets = load(positions + j) - positions[i];
        squares += offsets * offsets;
      }
      const floats kernel = decay(0.5F * squares);
      sums[j / LANES % TAP_VECTORS] += kernel;
      if (j >= own_group + TAPS) {
        store(densities + j, load(densities + j) + kernel);
      }
    }
    densities[i] += sum_taps(sums);
  }
}

#endif
