// The estimate is the mean of [psi(n_xyz) - psi(n_yz)] - [psi(n_xz) - psi(n_z)]. A pass over the
// joint space finds each sample's ball and the first bracket; a pass over the condition space
// counts the same balls for the second.
#ifndef SCRIBE_KERNEL_PANEL_H
#define SCRIBE_KERNEL_PANEL_H

#include "kernel-radius.h"
#include "memory.h"
#include "simd-math.h"

// What all weights of a lane add up to.
static const double TOTAL_WEIGHT = 2e9;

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

INLINE size_t block_start(const cmi_panel *panel, const int block) {
  return (size_t)block * panel->n_samples * LANES;
}

INLINE block_view joint_view(const cmi_panel *panel, const int block) {
  block_view view = {&panel->joint, panel->values + block_start(panel, block), NULL, NULL};
  if (panel->settings.uniform) {
    view.weights = (const ints *)(panel->weights + block_start(panel, block));
    view.clump_weights = (const ints *)panel->clump_weights + block * most_clumps(panel->n_samples);
  }
  return view;
}

INLINE ints weight_of(const block_view *view, const int row) {
  return view->weights ? view->weights[row] : splat_int(1);
}

INLINE void count_loose(ball_counts *counts, const block_view *view, const bool weighted,
                        const neighbour_list loose, const floats x, const floats limit) {
#pragma GCC unroll 4
  for (int i = 0; i < loose.length; i++) {
    const int row = loose.points[i];
    const floats distance = splat(loose.distances[i]);
    const floats gaps = magnitude(row_of(view->values, row) - x);
    counts->with_x = add_where_below(counts->with_x, splat_int(1), greater(gaps, distance), limit);
    counts->without_x = add_where_below(
        counts->without_x, weighted ? view->weights[row] : splat_int(1), distance, limit);
  }
}

INLINE ball_counts count_ball(const block_view *view, const neighbourhood found, const floats x,
                              const floats limit) {
  ball_counts counts = {splat_int(0), splat_int(0)};
  if (view->weights) {
    count_loose(&counts, view, true, found.loose, x, limit);
  } else {
    count_loose(&counts, view, false, found.loose, x, limit);
  }
  for (int i = 0; i < found.clumps.length; i++) {
    const floats distance = splat(found.clumps.distances[i]);
    if (lanes_below(distance, limit)) {
      const int clump = found.clumps.points[i];
      const int size = clump_size(view->space, clump);
      const float *const sorted = view->values + (size_t)view->space->clump_starts[clump] * LANES;
      const ints weight = view->weights ? view->clump_weights[clump] : splat_int(size);
      counts.with_x =
          add_where_below(counts.with_x, count_near(sorted, size, x, limit), distance, limit);
      counts.without_x = add_where_below(counts.without_x, weight, distance, limit);
    }
  }
  return counts;
}

// Adds side * w * [psi(with_x) - psi(without_x)] to a block's estimates. The counts include the
// sample itself, of weight w, which a closed ball leaves out.
INLINE void add_bracket(cmi_panel *panel, const int block, ball_counts counts, const ints weight,
                        const double side) {
  double *const estimates = panel->estimates + (ptrdiff_t)block * LANES;
  const double *const psi = panel->psi;
  if (panel->settings.closed) {
    counts.with_x -= 1;
    counts.without_x -= weight;
  }
  if (panel->settings.uniform) {
    const float unit = (float)(panel->n_samples / TOTAL_WEIGHT);
    const floats shares = to_floats(weight) * unit;
    const floats weighted = digamma_of(greater(to_floats(counts.without_x), splat(1)) * unit);
    for (int lane = 0; lane < LANES; lane++) {
      estimates[lane] += side * shares[lane] * (psi[counts.with_x[lane]] - weighted[lane]);
    }
  } else {
    for (int lane = 0; lane < LANES; lane++) {
      estimates[lane] += side * (psi[counts.with_x[lane]] - psi[counts.without_x[lane]]);
    }
  }
}

KERNEL void load_block(cmi_panel *panel, const int block) {
  float *const values = panel->values + block_start(panel, block);
  const int first = block * LANES;
  const int n_lanes = min_int(LANES, panel->width - first);
  const float *const *const x = panel->x + first;
  // Spare lanes hold a constant, whose balls are the smallest possible.
  for (int row = 0; row < panel->n_samples; row++) {
    const int sample = panel->joint.samples[row];
    set_row(values, row, splat(0));
    for (int lane = 0; lane < n_lanes; lane++) {
      values[(size_t)row * LANES + lane] = x[lane][sample];
    }
  }
  floats covariance = splat(0);
  floats extent = splat(0);
  for (int row = 0; row < panel->n_samples; row++) {
    const floats products = row_of(values, row) * panel->residuals[row];
    covariance += products;
    extent += magnitude(products);
  }
  const floats rounding = 1e-5F * extent;
  *(ints *)(panel->signs + first) = (covariance < -rounding) - (covariance > rounding);
  sort_clumps(&panel->joint, values);
}

KERNEL void weigh_clumps(const sample_space *space, const ints *weights, ints *clump_weights) {
  for (int clump = 0; clump < space->clumps.n_points; clump++) {
    clump_weights[clump] = splat_int(0);
    for (int row = space->clump_starts[clump]; row < space->clump_starts[clump + 1]; row++) {
      clump_weights[clump] += weights[row];
    }
  }
}

KERNEL bool weigh_block(cmi_panel *panel, const int block, task_runner *runner) {
  const size_t n = panel->n_samples;
  const float *const values = panel->values + block_start(panel, block);
  int32_t *const weights = panel->weights + block_start(panel, block);
  memset(weights, 0, n * LANES * sizeof *weights);
  for (int lane = 0; lane < min_int(LANES, panel->width - block * LANES); lane++) {
    for (size_t row = 0; row < n; row++) {
      panel->lane_values[row] = values[row * LANES + lane];
    }
    const float *const exact = uniform_weights(&panel->density, panel->density_columns,
                                               panel->joint.dims, !panel->settings.closed, runner);
    if (exact == NULL) {
      return false;
    }
    // Rounding the running total keeps the errors of many equal weights from adding up.
    const double stretch = TOTAL_WEIGHT / (double)n;
    double total = 0;
    for (size_t row = 0; row < n; row++) {
      const int32_t before = (int32_t)total;
      total += exact[row] * stretch;
      weights[row * LANES + lane] = (int32_t)total - before;
    }
  }
  weigh_clumps(&panel->joint, (const ints *)weights,
               (ints *)panel->clump_weights + block * most_clumps(panel->n_samples));
  return true;
}

// Finds and keeps a row's ball in one block, and counts what it holds in the joint space.
INLINE ball_counts measure_ball(const cmi_panel *panel, const block_view *view, float *limits,
                                ring_set *rings, const int row) {
  const ball found = find_ball(panel->settings.k, rings, view->values, row);
  floats limit = found.radius + found.slack;
  if (!panel->settings.closed) {
    limit = greater(found.radius - found.slack, found.slack);
  }
  set_row(limits, row, limit);
  neighbourhood candidates = *rings->found;
  candidates.loose.length = found.last_ring.n_loose;
  candidates.clumps.length = found.last_ring.n_clumps;
  ball_counts counts = count_ball(view, candidates, row_of(view->values, row), limit);
  if (rings->clump == LOOSE) {
    counts.with_x += 1;
    counts.without_x += weight_of(view, row);
  }
  return counts;
}

KERNEL bool pass_over_joint(cmi_panel *panel, const int n_blocks, task_runner *runner) {
  const sample_space *const space = &panel->joint;
  ring_set rings = {
      .space = space, .centre = panel->coordinates, .clump = LOOSE, .found = &panel->found};
  ball_counts counts[WIDEST_PANEL / LANES];
  float first_radius = LEAST_SLACK;
  for (int row = 0; row < panel->n_samples; row++) {
    if (row % 16 == 0 && !keep_going_at(runner, 0.5 * row / panel->n_samples)) {
      return false;
    }
    const bool starts_clump = row == space->clump_starts[rings.clump + 1];
    rings.clump += starts_clump;
    const bool has_moved = starts_clump || rings.clump == LOOSE;
    if (has_moved) {
      rings.largest_coordinate = locate_sample(space, space->samples[row], panel->coordinates);
      centre_rings(&rings, row, starts_clump ? LEAST_SLACK : first_radius);
    }
    first_radius = INFINITY;
    for (int block = 0; block < n_blocks; block++) {
      const block_view view = joint_view(panel, block);
      float *const limits = panel->limits + block_start(panel, block);
      if (has_moved || !all_equal(row_of(view.values, row), row_of(view.values, row - 1))) {
        counts[block] = measure_ball(panel, &view, limits, &rings, row);
      } else {
        set_row(limits, row, row_of(limits, row - 1));
      }
      add_bracket(panel, block, counts[block], weight_of(&view, row), 1);
      // The next row lies close by, and will need about as wide a first ring.
      const float guess = 0.9F * largest_lane(row_of(limits, row));
      first_radius = guess < first_radius ? guess : first_radius;
    }
  }
  return true;
}

KERNEL block_view condition_view(const cmi_panel *panel, const block_view *joint) {
  const sample_space *const space = &panel->condition;
  block_view view = {space, panel->condition_values, NULL, NULL};
  for (int row = 0; row < panel->n_samples; row++) {
    set_row(panel->condition_values, row, row_of(joint->values, space->samples[row]));
  }
  sort_clumps(space, panel->condition_values);
  if (joint->weights) {
    ints *const weights = (ints *)panel->condition_weights;
    for (int row = 0; row < panel->n_samples; row++) {
      weights[row] = joint->weights[space->samples[row]];
    }
    weigh_clumps(space, weights, weights + panel->n_samples);
    view.weights = weights;
    view.clump_weights = weights + panel->n_samples;
  }
  return view;
}

KERNEL bool pass_over_condition(cmi_panel *panel, const int block, const int n_blocks,
                                task_runner *runner) {
  const sample_space *const space = &panel->condition;
  const block_view joint = joint_view(panel, block);
  const block_view view = condition_view(panel, &joint);
  const float *const limits = panel->limits + block_start(panel, block);
  ball_counts counts = {splat_int(0), splat_int(0)};
  for (int row = 0, next_clump = 0; row < panel->n_samples; row++) {
    if (row % 64 == 0 &&
        !keep_going_at(runner, 0.5 + 0.5 * (block + (double)row / panel->n_samples) / n_blocks)) {
      return false;
    }
    const bool starts_clump = row == space->clump_starts[next_clump];
    next_clump += starts_clump;
    const int joint_row = space->samples[row];
    const floats x = row_of(joint.values, joint_row);
    const floats limit = row_of(limits, joint_row);
    if (starts_clump || next_clump == 0 ||
        !all_equal(x, row_of(joint.values, space->samples[row - 1])) ||
        !all_equal(limit, row_of(limits, space->samples[row - 1]))) {
      locate_sample(space, joint_row, panel->coordinates);
      panel->found.loose.length = panel->found.clumps.length = 0;
      search_space(space, panel->coordinates, 0, largest_lane(limit), &panel->found);
      counts = count_ball(&view, panel->found, x, limit);
    }
    add_bracket(panel, block, counts, weight_of(&joint, joint_row), -1);
  }
  return true;
}

KERNEL bool score_panel(cmi_panel *panel, task_runner *runner) {
  const int n_blocks = ceiling_ratio(panel->width, LANES);
  memset(panel->estimates, 0, sizeof panel->estimates);
  for (int block = 0; block < n_blocks; block++) {
    load_block(panel, block);
    if (!keep_going(runner) || (panel->settings.uniform && !weigh_block(panel, block, runner))) {
      return false;
    }
  }
  if (!pass_over_joint(panel, n_blocks, runner)) {
    return false;
  }
  for (int block = 0; block < n_blocks; block++) {
    if (!pass_over_condition(panel, block, n_blocks, runner)) {
      return false;
    }
  }
  for (int i = 0; i < panel->width; i++) {
    panel->estimates[i] /= panel->n_samples;
  }
  return true;
}

#endif
