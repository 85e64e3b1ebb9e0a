#include "space.h"

#include "hash.h"
#include "memory.h"
#include <math.h>
#include <stdbool.h>
#include <string.h>

static size_t hash_slots(const int n_samples) {
  size_t slots = 2;
  while (slots < 2 * (size_t)n_samples) {
    slots *= 2;
  }
  return slots;
}

sample_space space_allocate(const int n_samples, const int max_dims) {
  return (sample_space){.n_samples = n_samples,
                        .loose = tree_allocate(n_samples, max_dims),
                        .clumps = tree_allocate(most_clumps(n_samples), max_dims),
                        .clump_starts = allocate(most_clumps(n_samples) + 1, sizeof(int)),
                        .samples = allocate(n_samples, sizeof(int)),
                        .scratch =
                            allocate(2 * (size_t)n_samples + hash_slots(n_samples), sizeof(int))};
}

neighbourhood neighbourhood_allocate(const int n_samples) {
  return (neighbourhood){.loose = neighbour_list_allocate(n_samples),
                         .clumps = neighbour_list_allocate(most_clumps(n_samples))};
}

static uint64_t hash_sample(const sample_space *space, const int sample) {
  uint64_t hash = 0;
  for (int dim = 0; dim < space->dims; dim++) {
    uint32_t bits = 0;
    memcpy(&bits, &space->columns[dim][sample], sizeof bits);
    hash = hash_combine(hash, bits);
  }
  return hash;
}

static bool coincide(const sample_space *space, const int a, const int b) {
  for (int dim = 0; dim < space->dims; dim++) {
    if (space->columns[dim][a] != space->columns[dim][b]) {
      return false;
    }
  }
  return true;
}

// A sample's leader is the first sample at its spot, and holds the count of samples there.
static void find_leaders(const sample_space *space, int *leaders, int *counts, int *slots) {
  const size_t n_slots = hash_slots(space->n_samples);
  memset(slots, -1, n_slots * sizeof *slots);
  memset(counts, 0, space->n_samples * sizeof *counts);
  for (int sample = 0; sample < space->n_samples; sample++) {
    size_t slot = hash_sample(space, sample) & (n_slots - 1);
    while (slots[slot] >= 0 && !coincide(space, slots[slot], sample)) {
      slot = (slot + 1) & (n_slots - 1);
    }
    if (slots[slot] < 0) {
      slots[slot] = sample;
    }
    leaders[sample] = slots[slot];
    counts[slots[slot]]++;
  }
}

void space_build(sample_space *space, const float *const *columns, const int dims) {
  const int n = space->n_samples;
  space->columns = columns;
  space->dims = dims;
  int *const leaders = space->scratch;
  int *const counts = leaders + n;
  find_leaders(space, leaders, counts, counts + n);

  int *const clump_leaders = counts + n;
  int n_loose = 0;
  int n_clumps = 0;
  for (int sample = 0; sample < n; sample++) {
    if (counts[leaders[sample]] < SMALLEST_CLUMP) {
      space->samples[n_loose++] = sample;
    } else if (leaders[sample] == sample) {
      clump_leaders[n_clumps++] = sample;
    }
  }
  tree_build(&space->loose, columns, dims, space->samples, n_loose);
  tree_build(&space->clumps, columns, dims, clump_leaders, n_clumps);

  int *const next_rows = clump_leaders + n;
  space->clump_starts[0] = n_loose;
  for (int clump = 0; clump < n_clumps; clump++) {
    next_rows[clump_leaders[clump]] = space->clump_starts[clump];
    space->clump_starts[clump + 1] = space->clump_starts[clump] + counts[clump_leaders[clump]];
  }
  for (int sample = 0; sample < n; sample++) {
    if (counts[leaders[sample]] >= SMALLEST_CLUMP) {
      space->samples[next_rows[leaders[sample]]++] = sample;
    }
  }
}

float locate_sample(const sample_space *space, const int sample, float *coordinates) {
  float largest = 0;
  for (int dim = 0; dim < space->dims; dim++) {
    coordinates[dim] = space->columns[dim][sample];
    largest = fabsf(coordinates[dim]) > largest ? fabsf(coordinates[dim]) : largest;
  }
  return largest;
}
