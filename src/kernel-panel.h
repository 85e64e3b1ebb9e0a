// The estimate is the mean of [psi(n_xyz) - psi(n_yz)] - [psi(n_xz) - psi(n_z)]. A pass over the
// joint space finds each sample's ball and the first bracket; a pass over the condition space
// counts the same balls for the second.
#ifndef SCRIBE_KERNEL_PANEL_H
#define SCRIBE_KERNEL_PANEL_H

#include "kernel-line.h"
#include "kernel-radius.h"
#include "memory.h"
#include "simd-math.h"

// What all weights of a lane add up to.
static const double TOTAL_WEIGHT = 2e9;

INLINE size_t block_start(const cmi_panel *panel, const int block) {
  return (size_t)block * panel->n_samples * LANES;
}

INLINE int lanes_in(const cmi_panel *panel, const int block) {
  return min_int(LANES, panel->width - block * LANES);
}

INLINE ints *clump_weights_of(const cmi_panel *panel, const int block) {
  return (ints *)panel->clump_weights + (ptrdiff_t)block * most_clumps(panel->n_samples);
}

INLINE block_view joint_view(const cmi_panel *panel, const int block) {
  block_view view = {&panel->joint, panel->values + block_start(panel, block), NULL, NULL};
  if (panel->settings.uniform) {
    view.weights = (const ints *)(panel->weights + block_start(panel, block));
    view.clump_weights = clump_weights_of(panel, block);
  }
  return view;
}

// Adds side * w * [psi(with_x) - psi(without_x)] to a block's estimates. The counts include the
// sample itself, of weight w, which a closed ball leaves out.
INLINE void add_bracket(cmi_panel *panel, const int block, ball_counts counts, const ints weight,
                        const double side) {
  double *const estimates = panel->estimates + (ptrdiff_t)block * LANES;
  const double *const psi = panel->psi;
  const int n_lanes = lanes_in(panel, block);
  if (panel->settings.closed) {
    counts.with_x -= 1;
    counts.without_x -= weight;
  }
  if (panel->settings.uniform) {
    const float unit = (float)(panel->n_samples / TOTAL_WEIGHT);
    const floats shares = to_floats(weight) * unit;
    const floats weighted = digamma_of(greater(to_floats(counts.without_x), splat(1)) * unit);
    for (int lane = 0; lane < n_lanes; lane++) {
      estimates[lane] += side * shares[lane] * (psi[counts.with_x[lane]] - weighted[lane]);
    }
  } else {
    for (int lane = 0; lane < n_lanes; lane++) {
      estimates[lane] += side * (psi[counts.with_x[lane]] - psi[counts.without_x[lane]]);
    }
  }
}

KERNEL void load_block(cmi_panel *panel, const int block) {
  float *const values = panel->values + block_start(panel, block);
  const int first = block * LANES;
  const int n_lanes = lanes_in(panel, block);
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
  for (int lane = 0; lane < lanes_in(panel, block); lane++) {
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
  weigh_clumps(&panel->joint, (const ints *)weights, clump_weights_of(panel, block));
  return true;
}

// Finds and keeps a row's ball in one block, and counts what it holds in the joint space.
INLINE ball_counts measure_ball(const cmi_panel *panel, const block_view *view, float *limits,
                                ring_set *rings, const int row) {
  const ball found = find_ball(panel->settings.k, rings, view->values, row);
  set_row(limits, row, found.limit);
  neighbourhood candidates = *rings->found;
  candidates.loose.length = found.last_ring.n_loose;
  candidates.clumps.length = found.last_ring.n_clumps;
  const floats x = row_of(view->values, row);
  // The rings leave out a loose sample itself, but not its clump.
  const bool is_loose = rings->clump == LOOSE;
  ball_counts counts;
  if (found.is_counted) {
    counts = count_ball(view, false, candidates, x, found.limit);
    counts.with_x = found.n_inside + 1;
  } else {
    counts = count_ball(view, true, candidates, x, found.limit);
    counts.with_x += (int32_t)is_loose;
  }
  if (is_loose) {
    counts.without_x += weight_of(view, row);
  }
  return counts;
}

KERNEL bool pass_over_joint(cmi_panel *panel, const int n_blocks, task_runner *runner) {
  const sample_space *const space = &panel->joint;
  ring_set rings = {.space = space,
                    .closed = panel->settings.closed,
                    .centre = panel->coordinates,
                    .clump = LOOSE,
                    .found = &panel->found};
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
      const float guess = 0.8F * largest_lane(row_of(limits, row));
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

INLINE ball_counts count_in_condition(cmi_panel *panel, const block_view *view, line_view *line,
                                      const int n_lanes, const floats x, const floats limit) {
  neighbourhood *const found = &panel->found;
  found->loose.length = found->clumps.length = 0;
  if (!is_line(view->space)) {
    search_space(view->space, panel->coordinates, 0, largest_lane(limit), found);
    return count_ball(view, true, *found, x, limit);
  }
  ball_counts counts = count_on_line(line, n_lanes, panel->coordinates[0], x, limit);
  if (view->space->clumps.n_points > 0) {
    ring_search search = {panel->coordinates, splat(0), splat(largest_lane(limit)), splat(0)};
    search_tree(&view->space->clumps, 1, &search, &found->clumps);
    const ball_counts in_clumps = count_ball(view, true, *found, x, limit);
    counts.with_x += in_clumps.with_x;
    counts.without_x += in_clumps.without_x;
  }
  return counts;
}

KERNEL bool pass_over_condition(cmi_panel *panel, const int block, const int n_blocks,
                                task_runner *runner) {
  const sample_space *const space = &panel->condition;
  const block_view joint = joint_view(panel, block);
  const block_view view = condition_view(panel, &joint);
  line_view line = {0};
  if (is_line(space)) {
    line = view_as_line(&view, panel->line_values, panel->line_weights);
  }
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
      counts = count_in_condition(panel, &view, &line, lanes_in(panel, block), x, limit);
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
