// Samples indexed by some of their variables. Many samples at one spot form a clump, which a
// search meets once, so ties do not make searches quadratic. The other samples are loose.
#ifndef SCRIBE_SPACE_H
#define SCRIBE_SPACE_H

#include "tree.h"

// Rows list the loose samples in the order of their tree, then each clump's samples.
typedef struct {
  int dims;
  int n_samples;
  const float *const *columns;
  point_tree loose;  // point p is row p
  point_tree clumps; // point c is rows clump_starts[c] to clump_starts[c + 1]
  int *clump_starts;
  int *samples; // the sample in each row
  int *scratch;
} sample_space;

typedef struct {
  neighbour_list loose;
  neighbour_list clumps;
} neighbourhood;

// Searching a clump costs about as much as visiting this many loose samples.
enum { SMALLEST_CLUMP = 32 };

sample_space space_allocate(int n_samples, int max_dims);

neighbourhood neighbourhood_allocate(int n_samples);

// The space keeps `columns`, which must outlive it.
void space_build(sample_space *space, const float *const *columns, int dims);

// Writes a sample's coordinates, and returns the largest of their magnitudes.
float locate_sample(const sample_space *space, int sample, float *coordinates);

static inline int clump_size(const sample_space *space, const int clump) {
  return space->clump_starts[clump + 1] - space->clump_starts[clump];
}

static inline int most_clumps(const int n_samples) {
  return n_samples / SMALLEST_CLUMP;
}

#endif
