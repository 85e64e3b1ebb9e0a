// Finds, for a block of x at once, the distance from a sample to its k-th neighbour in (x, y, z).
// No neighbour there is nearer than it is in (y, z), so candidates are taken in widening rings of
// (y, z) distance, which are found when first needed and then serve every block.
#ifndef SCRIBE_KERNEL_RADIUS_H
#define SCRIBE_KERNEL_RADIUS_H

#include "kernel-clump.h"
#include "kernel-search.h"
#include "panel.h"

enum { MAX_RINGS = 128, LOOSE = -1 };

typedef struct {
  int n_loose;  // in this ring and those inside it
  int n_clumps; // likewise
  float beyond; // nothing outside is nearer than this
} ring;

typedef struct {
  const sample_space *space;
  bool closed;
  const float *centre;
  float largest_coordinate;
  int clump; // the centre's own, or LOOSE
  neighbourhood *found;
  int n_rings;
  ring rings[MAX_RINGS];
} ring_set;

KERNEL void add_ring(ring_set *set, const float radius) {
  const float inner = set->n_rings == 0 ? 0 : set->rings[set->n_rings - 1].beyond;
  const float beyond = search_space(set->space, set->centre, inner, radius, set->found);
  set->rings[set->n_rings++] = (ring){set->found->loose.length, set->found->clumps.length, beyond};
}

// Starts again around a row, which is left out of its own rings unless it lies in a clump.
KERNEL void centre_rings(ring_set *set, const int row, const float radius) {
  neighbour_list *const loose = &set->found->loose;
  loose->length = set->found->clumps.length = set->n_rings = 0;
  add_ring(set, radius);
  if (set->clump == LOOSE) {
    int own = 0;
    while (loose->points[own] != row) {
      own++;
    }
    set->rings[0].n_loose = --loose->length;
    loose->points[own] = loose->points[loose->length];
    loose->distances[own] = loose->distances[loose->length];
  }
}

// Each ring should add about two thirds to the samples found, and need not pass `enough`.
KERNEL void widen_rings(ring_set *set, const float enough) {
  const ring last = set->rings[set->n_rings - 1];
  const float growth = 1 + (0.6F + 24 / (float)(last.n_loose + 8)) / (float)set->space->dims;
  const float radius = last.beyond * growth < enough ? last.beyond * growth : enough;
  add_ring(set, set->n_rings == MAX_RINGS - 1 ? INFINITY : radius);
}

// Keeps the k smallest distances in order, without branching.
INLINE void keep_nearest(floats *nearest, const int k, const floats distances) {
#pragma GCC unroll 20
  for (int rank = k - 1; rank > 0; rank--) {
    nearest[rank] = lesser(nearest[rank], greater(nearest[rank - 1], distances));
  }
  nearest[0] = lesser(nearest[0], distances);
}

INLINE void put_in_order(floats *first, floats *second) {
  const floats smaller = lesser(*first, *second);
  *second = greater(*first, *second);
  *first = smaller;
}

// As keep_nearest() four times for k = 5, in two thirds of the steps: the sorted newcomers,
// reversed, meet the keepers, and a bitonic merge restores the order.
INLINE void keep_five_of_nine(floats *nearest, floats *four) {
  put_in_order(&four[0], &four[1]);
  put_in_order(&four[2], &four[3]);
  put_in_order(&four[0], &four[2]);
  put_in_order(&four[1], &four[3]);
  put_in_order(&four[1], &four[2]);
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) {
    nearest[4 - i] = lesser(nearest[4 - i], four[i]);
  }
  put_in_order(&nearest[0], &nearest[4]);
  put_in_order(&nearest[1], &nearest[3]);
  put_in_order(&nearest[2], &nearest[4]);
  put_in_order(&nearest[1], &nearest[2]);
  put_in_order(&nearest[3], &nearest[4]);
}

INLINE void meet_loose(floats *nearest, const int k, const float *block, const floats x,
                       const neighbour_list loose, const int start, const int end) {
  int i = start;
  for (; k == 5 && i + 4 <= end; i += 4) {
    floats four[] = {distance_with_x(loose, i, block, x), distance_with_x(loose, i + 1, block, x),
                     distance_with_x(loose, i + 2, block, x),
                     distance_with_x(loose, i + 3, block, x)};
    keep_five_of_nine(nearest, four);
  }
  for (; i < end; i++) {
    keep_nearest(nearest, k, distance_with_x(loose, i, block, x));
  }
}

INLINE void meet_own_clump(floats *nearest, const int k, const ring_set *set, const float *block,
                           const int row) {
  const int *const bounds = set->space->clump_starts + set->clump;
  const floats x = row_of(block, row);
  for (int other = row - k < bounds[0] ? bounds[0] : row - k; other <= row + k && other < bounds[1];
       other++) {
    if (other != row) {
      keep_nearest(nearest, k, magnitude(row_of(block, other) - x));
    }
  }
}

INLINE void meet_clump(floats *nearest, const int k, const float *sorted, const int n,
                       const floats x, const floats distance) {
  ints position;
  count_below(sorted, n, x, (floats[]){splat(0)}, 1, &position);
  for (int offset = -k; offset < k; offset++) {
    const ints rows = position + offset;
    const ints exists = (rows >= 0) & (rows < n);
    const floats distances = extend(distance, from_rows(sorted, rows & exists) - x);
    keep_nearest(nearest, k, choose(exists, distances, splat(INFINITY)));
  }
}

typedef struct {
  floats limit;  // the ball holds what is nearer than this
  ints n_inside; // other samples in it, if `is_counted`
  bool is_counted;
  ring last_ring; // holds all that is in it
} ball;

// An open ball with room in it holds only some of the k nearest, so it is counted at once.
INLINE ball close_ball(const floats *nearest, const int slots, const floats radius,
                       const floats slack, const bool closed, const ring last_ring) {
  if (closed) {
    return (ball){.limit = radius + slack, .last_ring = last_ring};
  }
  ball open = {.limit = greater(radius - slack, slack), .last_ring = last_ring};
  open.is_counted = !lanes_below(radius, open.limit);
#pragma GCC unroll 20
  for (int rank = 0; rank < slots - 1; rank++) {
    open.n_inside = add_where_below(open.n_inside, splat_int(1), nearest[rank], open.limit);
  }
  return open;
}

// Without a variable index, which would move the distances to memory.
INLINE floats kth_of(const floats *nearest, const int slots, const int k) {
  floats kth = nearest[slots - 1];
#pragma GCC unroll 4
  for (int rank = slots - 2; slots <= 5 && rank >= 0; rank--) {
    kth = choose(splat_int(rank == k - 1 ? -1 : 0), nearest[rank], kth);
  }
  return kth;
}

// Keeps `slots` >= k distances. A constant number of them stays in registers.
INLINE ball find_ball_in(floats *nearest, const int slots, const int k, ring_set *set,
                         const float *block, const int row) {
  const neighbour_list loose = set->found->loose;
  const neighbour_list clumps = set->found->clumps;
  const floats x = row_of(block, row);
  const floats largest_coordinate = greater(magnitude(x), splat(set->largest_coordinate));
#pragma GCC unroll 20
  for (int rank = 0; rank < slots; rank++) {
    nearest[rank] = splat(INFINITY);
  }
  if (set->clump != LOOSE) {
    meet_own_clump(nearest, slots, set, block, row);
  }
  ring inside = {0};
  for (int index = 0;; index++) {
    const ring current = set->rings[index];
    meet_loose(nearest, slots, block, x, loose, inside.n_loose, current.n_loose);
    for (int i = inside.n_clumps; i < current.n_clumps; i++) {
      const int clump = clumps.points[i];
      const floats distance = splat(clumps.distances[i]);
      if (clump != set->clump && lanes_below(distance, nearest[slots - 1])) {
        meet_clump(nearest, slots, block + (size_t)set->space->clump_starts[clump] * LANES,
                   clump_size(set->space, clump), x, distance);
      }
    }
    const floats radius = kth_of(nearest, slots, k);
    const floats slack = TIE_SLACK(radius, largest_coordinate);
    if (!lanes_below(splat(current.beyond), radius + slack)) {
      return close_ball(nearest, slots, radius, slack, set->closed, current);
    }
    if (index + 1 == set->n_rings) {
      widen_rings(set, largest_lane(radius + slack));
    }
    inside = current;
  }
}

KERNEL ball find_ball_for_any_k(const int k, ring_set *set, const float *block, const int row) {
  floats nearest[MAX_K];
  return find_ball_in(nearest, k, k, set, block, row);
}

// Small k, and that of method_consensus(), have code of their own.
INLINE ball find_ball(const int k, ring_set *set, const float *block, const int row) {
  floats nearest[20];
  if (k <= 3) {
    return find_ball_in(nearest, 3, k, set, block, row);
  }
  if (k <= 5) {
    return find_ball_in(nearest, 5, k, set, block, row);
  }
  if (k == 20) {
    return find_ball_in(nearest, 20, 20, set, block, row);
  }
  return find_ball_for_any_k(k, set, block, row);
}

#endif
