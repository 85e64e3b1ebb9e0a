// A k-d tree for max-norm searches, stored sixteen children to a node so that a vector
// instruction tests many at once.
#ifndef SCRIBE_TREE_H
#define SCRIBE_TREE_H

enum { FANOUT = 16, MAX_TREE_LEVELS = 8 };

typedef struct {
  int dims;
  int n_points;
  int n_levels;
  // Boxes as [node][dimension][child]; an absent child lies at infinity.
  // At level 0 the children are the points, and `upper` is `lower`.
  float *lower[MAX_TREE_LEVELS];
  float *upper[MAX_TREE_LEVELS];
} point_tree;

// What a search found. A search may write up to FANOUT entries past the end.
typedef struct {
  int length;
  int *points;
  float *distances;
} neighbour_list;

point_tree tree_allocate(int capacity, int max_dims);

neighbour_list neighbour_list_allocate(int capacity);

// Indexes the given samples of `columns`, and reorders them so that point p is samples[p].
void tree_build(point_tree *tree, const float *const *columns, int dims, int *samples, int n);

#endif
