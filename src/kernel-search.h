// Finds the samples within a range of distances from a point.
#ifndef SCRIBE_KERNEL_SEARCH_H
#define SCRIBE_KERNEL_SEARCH_H

#include "simd.h"
#include "space.h"
#include <math.h>
#include <stddef.h>

typedef struct {
  const float *centre;
  floats inner;
  floats outer;
  floats beyond; // no point that was too far away is nearer than the least of these
} ring_search;

INLINE void note_beyond(ring_search *search, const floats distances) {
  search->beyond =
      lesser(search->beyond, choose(distances < search->outer, splat(INFINITY), distances));
}

INLINE void search_leaf(const point_tree *tree, const int leaf, const int dims, ring_search *search,
                        neighbour_list *found) {
  const float *const points = tree->lower[0] + (size_t)leaf * dims * FANOUT;
  for (int first = 0; first < FANOUT; first += LANES) {
    floats distances = magnitude(load(points + first) - search->centre[0]);
    for (ptrdiff_t dim = 1; dim < dims; dim++) {
      distances = extend(distances, load(points + dim * FANOUT + first) - search->centre[dim]);
    }
    note_beyond(search, distances);
    const lane_set chosen =
        lanes_below(distances, search->outer) & ~lanes_below(distances, search->inner);
    found->length += pack_lanes(chosen, lane_numbers() + (leaf * FANOUT + first), distances,
                                found->points + found->length, found->distances + found->length);
  }
}

// The children of a node whose boxes meet the ring.
INLINE lane_set children_in_ring(const point_tree *tree, const int level, const int node,
                                 const int dims, ring_search *search) {
  lane_set children = 0;
  for (int first = 0; first < FANOUT; first += LANES) {
    floats nearest = splat(0);
    floats farthest = splat(0);
    for (int dim = 0; dim < dims; dim++) {
      const size_t slot = ((size_t)node * dims + dim) * FANOUT + first;
      const floats to_lower = load(tree->lower[level] + slot) - search->centre[dim];
      const floats from_upper = search->centre[dim] - load(tree->upper[level] + slot);
      nearest = greater(greater(nearest, to_lower), from_upper);
      farthest = greater(farthest, -lesser(to_lower, from_upper));
    }
    note_beyond(search, nearest);
    children |= (lanes_below(nearest, search->outer) & ~lanes_below(farthest, search->inner))
                << first;
  }
  return children;
}

INLINE void search_tree(const point_tree *tree, const int dims, ring_search *search,
                        neighbour_list *result) {
  neighbour_list found = *result;
  const int top = tree->n_levels - 1;
  if (top == 0) {
    search_leaf(tree, 0, dims, search, result);
    return;
  }
  lane_set unvisited[MAX_TREE_LEVELS];
  int level = top;
  int node = 0;
  unvisited[level] = children_in_ring(tree, level, node, dims, search);
  while (level <= top) {
    if (level > 1 && unvisited[level] != 0) {
      node = node * FANOUT + __builtin_ctz(unvisited[level]);
      unvisited[level] &= unvisited[level] - 1;
      level--;
      unvisited[level] = children_in_ring(tree, level, node, dims, search);
      continue;
    }
    for (lane_set leaves = unvisited[level]; leaves != 0; leaves &= leaves - 1) {
      search_leaf(tree, node * FANOUT + __builtin_ctz(leaves), dims, search, &found);
    }
    level++;
    node /= FANOUT;
  }
  result->length = found.length;
}

// Appends the loose samples and clumps at inner <= distance < outer. Returns a distance, at least
// `outer`, that nothing farther out is nearer than.
KERNEL float search_space(const sample_space *space, const float *centre, const float inner,
                          const float outer, neighbourhood *found) {
  ring_search search = {centre, splat(inner), splat(outer), splat(INFINITY)};
  if (space->clumps.n_points > 0) {
    search_tree(&space->clumps, space->dims, &search, &found->clumps);
  }
  if (space->loose.n_points > 0) {
    // RDI's two spaces get loops of a known length.
    if (space->dims == 1) {
      search_tree(&space->loose, 1, &search, &found->loose);
    } else if (space->dims == 2) {
      search_tree(&space->loose, 2, &search, &found->loose);
    } else {
      search_tree(&space->loose, space->dims, &search, &found->loose);
    }
  }
  return smallest_lane(search.beyond);
}

#endif
