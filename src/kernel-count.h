// Counts what lies in a sample's ball, for a block of x at once.
#ifndef SCRIBE_KERNEL_COUNT_H
#define SCRIBE_KERNEL_COUNT_H

#include "kernel-clump.h"

// One block, by the rows of a space.
typedef struct {
  const sample_space *space;
  const float *values;
  const ints *weights; // NULL unless uniformised
  const ints *clump_weights;
} block_view;

typedef struct {
  ints with_x;    // samples in the ball
  ints without_x; // samples, or their weight, that would be in it whatever their x
} ball_counts;

INLINE ints weight_of(const block_view *view, const int row) {
  return view->weights ? view->weights[row] : splat_int(1);
}

INLINE void count_one(ball_counts *counts, const block_view *view, const bool with_x,
                      const bool weighted, const neighbour_list loose, const int i, const floats x,
                      const floats limit) {
  if (with_x) {
    counts->with_x = add_where_below(counts->with_x, splat_int(1),
                                     distance_with_x(loose, i, view->values, x), limit);
  }
  const ints weight = weighted ? view->weights[loose.points[i]] : splat_int(1);
  counts->without_x = add_where_below(counts->without_x, weight, splat(loose.distances[i]), limit);
}

// Separate tallies let consecutive additions overlap.
INLINE ball_counts count_loose(const block_view *view, const bool with_x, const bool weighted,
                               const neighbour_list loose, const floats x, const floats limit) {
  enum { TALLIES = 4 };
  ball_counts tallies[TALLIES] = {0};
  int i = 0;
  for (; i + TALLIES <= loose.length; i += TALLIES) {
#pragma GCC unroll 4
    for (int tally = 0; tally < TALLIES; tally++) {
      count_one(&tallies[tally], view, with_x, weighted, loose, i + tally, x, limit);
    }
  }
  ball_counts counts = {0};
#pragma GCC unroll 4
  for (int tally = 0; tally < TALLIES; tally++) {
    counts.with_x += tallies[tally].with_x;
    counts.without_x += tallies[tally].without_x;
  }
  for (; i < loose.length; i++) {
    count_one(&counts, view, with_x, weighted, loose, i, x, limit);
  }
  return counts;
}

// Leaves the count with x at 0 unless it is asked for.
INLINE ball_counts count_ball(const block_view *view, const bool with_x, const neighbourhood found,
                              const floats x, const floats limit) {
  ball_counts counts;
  if (view->weights) {
    counts = count_loose(view, with_x, true, found.loose, x, limit);
  } else {
    counts = count_loose(view, with_x, false, found.loose, x, limit);
  }
  for (int i = 0; i < found.clumps.length; i++) {
    const floats distance = splat(found.clumps.distances[i]);
    const int clump = found.clumps.points[i];
    const int size = clump_size(view->space, clump);
    const ints weight = view->weights ? view->clump_weights[clump] : splat_int(size);
    counts.without_x = add_where_below(counts.without_x, weight, distance, limit);
    if (with_x && lanes_below(distance, limit)) {
      const float *const sorted = view->values + (size_t)view->space->clump_starts[clump] * LANES;
      counts.with_x =
          add_where_below(counts.with_x, count_near(sorted, size, x, limit), distance, limit);
    }
  }
  return counts;
}

#endif
