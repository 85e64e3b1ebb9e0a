#ifndef SCRIBE_HASH_H
#define SCRIBE_HASH_H

#include <stdint.h>

// Folds a value into a hash, with the constants of SplitMix64 (Steele et al. 2014).
static inline uint64_t hash_combine(const uint64_t hash, const uint64_t value) {
  uint64_t bits = hash + (value + 1) * UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

#endif
