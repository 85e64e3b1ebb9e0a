// Counts the loose samples in a ball when the space is a line, as RDI's condition is. A ball is
// then a run of the tree's leaves. Here a vector holds neighbours and not regulators, so that each
// regulator reads no more than its own run, and only the two end leaves need a test of distance.
#ifndef SCRIBE_KERNEL_LINE_H
#define SCRIBE_KERNEL_LINE_H

#include "kernel-count.h"
#include "memory.h"

typedef struct {
  const point_tree *tree;
  int n_leaves;
  int centre_leaf;  // the first that does not end before the last centre
  float *values;    // [lane][row], in whole leaves
  int32_t *weights; // likewise, or NULL
} line_view;

// On a shorter line the runs are too short to repay a loop each.
INLINE bool is_line(const sample_space *space) {
  return space->dims == 1 && space->loose.n_points >= 40 * LANES;
}

// `values` and `weights` are room for the block, a lane at a time.
KERNEL line_view view_as_line(const block_view *block, float *values, int32_t *weights) {
  const point_tree *const tree = &block->space->loose;
  const int n_leaves = ceiling_ratio(tree->n_points, FANOUT);
  const size_t length = (size_t)n_leaves * FANOUT;
  for (size_t row = 0; row < length; row++) {
    const size_t source = row < (size_t)tree->n_points ? row : 0;
    for (int lane = 0; lane < LANES; lane++) {
      values[lane * length + row] = block->values[source * LANES + lane];
    }
    for (int lane = 0; block->weights && lane < LANES; lane++) {
      weights[lane * length + row] = block->weights[source][lane];
    }
  }
  return (line_view){tree, n_leaves, 0, values, block->weights ? weights : NULL};
}

typedef struct {
  ints first;
  ints last;
} leaf_run;

INLINE leaf_run find_leaves(line_view *line, const float centre, const floats limit) {
  const float *const lower = line->tree->lower[1];
  const float *const upper = line->tree->upper[1];
  int middle = line->centre_leaf;
  while (middle + 1 < line->n_leaves && upper[middle] < centre) {
    middle++;
  }
  while (middle > 0 && upper[middle - 1] >= centre) {
    middle--;
  }
  line->centre_leaf = middle;
  const float reach = largest_lane(limit);
  leaf_run run = {splat_int(middle), splat_int(middle)};
  for (int leaf = middle - 1; leaf >= 0 && centre - upper[leaf] < reach; leaf--) {
    run.first = add_where_below(run.first, splat_int(-1), splat(centre - upper[leaf]), limit);
  }
  for (int leaf = middle + 1; leaf < line->n_leaves && lower[leaf] - centre < reach; leaf++) {
    run.last = add_where_below(run.last, splat_int(1), splat(lower[leaf] - centre), limit);
  }
  return run;
}

// One regulator's ball, in every lane.
typedef struct {
  const float *positions;
  const float *values;
  const int32_t *weights;
  floats centre;
  floats x;
  floats limit;
} line_ball;

INLINE void count_end_leaf(ball_counts *tally, const line_ball *ball, const bool weighted,
                           const int leaf) {
  for (int row = leaf * FANOUT; row < (leaf + 1) * FANOUT; row += LANES) {
    const floats distances = magnitude(load(ball->positions + row) - ball->centre);
    const ints weights = weighted ? *(const ints *)(ball->weights + row) : splat_int(1);
    tally->without_x = add_where_below(tally->without_x, weights, distances, ball->limit);
    tally->with_x =
        add_where_below(tally->with_x, splat_int(1),
                        extend(distances, load(ball->values + row) - ball->x), ball->limit);
  }
}

// Unweighted, the count without x is the length of the run, which the caller adds.
INLINE void count_inner_rows(ball_counts *tally, const line_ball *ball, const bool weighted,
                             const int start, const int end) {
  for (ptrdiff_t row = start; row < end; row += LANES) {
    tally->with_x += add_where_below(splat_int(0), splat_int(1),
                                     magnitude(load(ball->values + row) - ball->x), ball->limit);
    if (weighted) {
      tally->without_x += *(const ints *)(ball->weights + row);
    }
  }
}

INLINE ball_counts count_lanes(line_view *line, const bool weighted, const int n_lanes,
                               const float centre, const floats x, const floats limit) {
  const leaf_run run = find_leaves(line, centre, limit);
  ints with_x[LANES];
  ints without_x[LANES];
  for (int lane = 0; lane < LANES; lane++) {
    ball_counts tally = {0};
    if (lane < n_lanes) {
      const size_t start = (size_t)lane * line->n_leaves * FANOUT;
      const line_ball ball = {
          line->tree->lower[0], line->values + start, weighted ? line->weights + start : NULL,
          splat(centre),        splat(x[lane]),       splat(limit[lane])};
      count_end_leaf(&tally, &ball, weighted, run.first[lane]);
      if (run.last[lane] > run.first[lane]) {
        count_end_leaf(&tally, &ball, weighted, run.last[lane]);
        count_inner_rows(&tally, &ball, weighted, (run.first[lane] + 1) * FANOUT,
                         run.last[lane] * FANOUT);
      }
    }
    with_x[lane] = tally.with_x;
    without_x[lane] = tally.without_x;
  }
  ball_counts counts = {sum_each(with_x), sum_each(without_x)};
  if (!weighted) {
    counts.without_x += (run.last - run.first - 1) * FANOUT & (run.last > run.first);
  }
  return counts;
}

// Lanes from `n_lanes` on are not counted.
INLINE ball_counts count_on_line(line_view *line, const int n_lanes, const float centre,
                                 const floats x, const floats limit) {
  return line->weights ? count_lanes(line, true, n_lanes, centre, x, limit)
                       : count_lanes(line, false, n_lanes, centre, x, limit);
}

#endif
