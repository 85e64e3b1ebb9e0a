#include "tree.h"

#include "hash.h"
#include "memory.h"
#include <math.h>

point_tree tree_allocate(const int capacity, const int max_dims) {
  point_tree tree = {0};
  int nodes = capacity;
  for (int level = 0; level == 0 || nodes > 1; level++) {
    nodes = ceiling_ratio(nodes, FANOUT);
    const size_t length = (size_t)nodes * max_dims * FANOUT;
    tree.lower[level] = allocate(length, sizeof(float));
    tree.upper[level] = level == 0 ? tree.lower[0] : allocate(length, sizeof(float));
  }
  return tree;
}

neighbour_list neighbour_list_allocate(const int capacity) {
  return (neighbour_list){.points = allocate((size_t)capacity + FANOUT, sizeof(int)),
                          .distances = allocate((size_t)capacity + FANOUT, sizeof(float))};
}

static const float *widest_column(const float *const *columns, const int dims, const int *samples,
                                  const int n) {
  const float *widest = columns[0];
  float greatest_width = 0;
  for (int dim = 0; dims > 1 && dim < dims; dim++) {
    float least = INFINITY;
    float most = -INFINITY;
    for (int i = 0; i < n; i++) {
      const float value = columns[dim][samples[i]];
      least = value < least ? value : least;
      most = value > most ? value : most;
    }
    if (most - least > greatest_width) {
      greatest_width = most - least;
      widest = columns[dim];
    }
  }
  return widest;
}

// Moves the samples whose key is below `bound` to the front, without branching, and counts them.
static int partition(const float *keys, int *samples, const int n, const float bound) {
  int n_below = 0;
  for (int i = 0; i < n; i++) {
    const int sample = samples[i];
    samples[i] = samples[n_below];
    samples[n_below] = sample;
    n_below += keys[sample] < bound;
  }
  return n_below;
}

// Moves the `wanted` samples with the smallest keys to the front.
static void select_smallest(const float *keys, int *samples, int n, int wanted) {
  while (wanted > 0 && wanted < n) {
    const float pivot = keys[samples[hash_combine(n, wanted) % n]];
    int n_below = partition(keys, samples, n, pivot);
    if (n_below == 0) {
      n_below = partition(keys, samples, n, nextafterf(pivot, INFINITY));
      if (n_below >= wanted) {
        return;
      }
    }
    if (n_below > wanted) {
      n = n_below;
    } else {
      samples += n_below;
      n -= n_below;
      wanted -= n_below;
    }
  }
}

// Cuts at powers of two, so that every node's points are one subtree.
static void arrange(const float *const *columns, const int dims, int *samples, const int n) {
  if (n <= FANOUT) {
    return;
  }
  int left = FANOUT;
  while (left < n - left) {
    left *= 2;
  }
  select_smallest(widest_column(columns, dims, samples, n), samples, n, left);
  arrange(columns, dims, samples, left);
  arrange(columns, dims, samples + left, n - left);
}

static size_t child_slot(const int child, const int dim, const int dims) {
  return ((size_t)(child / FANOUT) * dims + dim) * FANOUT + child % FANOUT;
}

// Fills a level with the boxes of the nodes of the level below, which holds `n_below` children.
static void enclose(const point_tree *tree, const int level, const int n_below) {
  const int n_children = ceiling_ratio(n_below, FANOUT);
  for (int child = 0; child < ceiling_ratio(n_children, FANOUT) * FANOUT; child++) {
    const int end = min_int(n_below, (child + 1) * FANOUT);
    for (int dim = 0; dim < tree->dims; dim++) {
      float least = INFINITY;
      float most = child < n_children ? -INFINITY : INFINITY;
      for (int below = child * FANOUT; below < end; below++) {
        const size_t slot = child_slot(below, dim, tree->dims);
        least = tree->lower[level - 1][slot] < least ? tree->lower[level - 1][slot] : least;
        most = tree->upper[level - 1][slot] > most ? tree->upper[level - 1][slot] : most;
      }
      tree->lower[level][child_slot(child, dim, tree->dims)] = least;
      tree->upper[level][child_slot(child, dim, tree->dims)] = most;
    }
  }
}

void tree_build(point_tree *tree, const float *const *columns, const int dims, int *samples,
                const int n) {
  arrange(columns, dims, samples, n);
  tree->dims = dims;
  tree->n_points = n;
  tree->n_levels = 1;
  for (int point = 0; point < ceiling_ratio(n, FANOUT) * FANOUT; point++) {
    for (int dim = 0; dim < dims; dim++) {
      tree->lower[0][child_slot(point, dim, dims)] =
          point < n ? columns[dim][samples[point]] : INFINITY;
    }
  }
  for (int n_below = n; n_below > FANOUT; n_below = ceiling_ratio(n_below, FANOUT)) {
    enclose(tree, tree->n_levels++, n_below);
  }
}
