// The samples of a clump differ only in x, so each lane may hold them in its own order. Kept
// sorted, a clump is searched by bisection.
#ifndef SCRIBE_KERNEL_CLUMP_H
#define SCRIBE_KERNEL_CLUMP_H

#include "simd.h"
#include "space.h"
#include <stddef.h>

INLINE floats row_of(const float *block, const int row) {
  return load(block + (size_t)row * LANES);
}

INLINE void set_row(float *block, const int row, const floats values) {
  store(block + (size_t)row * LANES, values);
}

INLINE floats distance_with_x(const neighbour_list list, const int i, const float *block,
                              const floats x) {
  return extend(splat(list.distances[i]), row_of(block, list.points[i]) - x);
}

// Batcher's merge exchange: its comparisons are fixed in advance, so it sorts all lanes at once.
KERNEL void sort_lanes(float *block, const int n) {
  for (int run = 1; run < n; run *= 2) {
    for (int gap = run; gap > 0; gap /= 2) {
      for (int start = gap & (run - 1); start + gap < n; start += 2 * gap) {
        if ((start ^ (start + gap)) >= 2 * run) {
          continue;
        }
        for (int row = start; row < start + gap && row + gap < n; row++) {
          const floats a = row_of(block, row);
          const floats b = row_of(block, row + gap);
          set_row(block, row, lesser(a, b));
          set_row(block, row + gap, -lesser(-a, -b));
        }
      }
    }
  }
}

KERNEL void sort_clumps(const sample_space *space, float *block) {
  for (int clump = 0; clump < space->clumps.n_points; clump++) {
    sort_lanes(block + (size_t)space->clump_starts[clump] * LANES, clump_size(space, clump));
  }
}

// For each lane and bound, how many of n sorted rows have row - x below the bound. The searches run
// side by side, since each waits mostly on its own loads.
INLINE void count_below(const float *sorted, const int n, const floats x, const floats *bounds,
                        const int n_bounds, ints *counts) {
  // Reading a shared row is far cheaper than one row a lane, so a coarse scan comes first.
  enum { COARSE_ROWS = 32 };
  const int step = (n + COARSE_ROWS - 1) / COARSE_ROWS;
  const ints last_start = splat_int(n - step);
#pragma GCC unroll 2
  for (int b = 0; b < n_bounds; b++) {
    counts[b] = splat_int(0);
  }
  for (int end = step; end < n; end += step) {
    const floats offsets = row_of(sorted, end - 1) - x;
#pragma GCC unroll 2
    for (int b = 0; b < n_bounds; b++) {
      counts[b] += add_where_below(splat_int(0), splat_int(step), offsets, bounds[b]);
    }
  }
#pragma GCC unroll 2
  for (int b = 0; b < n_bounds; b++) {
    counts[b] -= (counts[b] - last_start) & (counts[b] > last_start);
  }
  // The last turn, with a span of 1, settles the one row that is left.
  for (int span = step, probe = 0; span > 0; span -= probe) {
    probe = span > 1 ? span / 2 : 1;
#pragma GCC unroll 2
    for (int b = 0; b < n_bounds; b++) {
      const floats offsets = from_rows(sorted, counts[b] + (probe - 1)) - x;
      counts[b] = add_where_below(counts[b], splat_int(probe), offsets, bounds[b]);
    }
  }
}

// For each lane, how many of n sorted rows are nearer to x than `limit`.
INLINE ints count_near(const float *sorted, const int n, const floats x, const floats limit) {
  const floats just_above_lower_limit = -(floats)((ints)limit - 1);
  ints counts[2];
  count_below(sorted, n, x, (floats[]){just_above_lower_limit, limit}, 2, counts);
  return counts[1] - counts[0];
}

#endif
