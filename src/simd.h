// The few operations that differ between instruction sets. Kernels are written once in these and
// in the compiler's vector arithmetic. Each gives the same bits on every instruction set.
#ifndef SCRIBE_SIMD_H
#define SCRIBE_SIMD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A fused multiply-add rounds differently, and only some processors have one.
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#else
#pragma GCC optimize("fp-contract=off")
#endif

#if defined(SIMD_AVX512)
#define LANES 16
#define KERNEL static __attribute__((target("avx512f,avx512dq,bmi,bmi2,popcnt")))
#elif defined(SIMD_AVX2)
#define LANES 8
#define KERNEL static __attribute__((target("avx2,bmi,popcnt")))
#else
#define LANES 4
#define KERNEL static
#endif

#ifdef __SSE2__
#include <immintrin.h>
#endif

#define INLINE KERNEL inline __attribute__((always_inline))

// These may point anywhere into an array of their elements.
typedef float floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef double doubles __attribute__((vector_size(4 * LANES), aligned(8), may_alias));
typedef int64_t longs __attribute__((vector_size(4 * LANES)));
enum { DOUBLE_LANES = LANES / 2 };

// A set of lanes, with lane 0 in the lowest bit.
typedef uint32_t lane_set;

INLINE floats splat(const float value) {
  return value - (floats){0};
}

INLINE ints splat_int(const int32_t value) {
  return value + (ints){0};
}

INLINE floats load(const float *values) {
  return *(const floats *)values;
}

INLINE void store(float *values, const floats vector) {
  *(floats *)values = vector;
}

INLINE ints lane_numbers(void) {
  static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return *(const ints *)numbers;
}

INLINE floats magnitude(const floats a) {
  return (floats)((ints)a & INT32_MAX);
}

// `condition` is the result of a vector comparison.
INLINE floats choose(const ints condition, const floats yes, const floats no) {
  return (floats)((condition & (ints)yes) | (~condition & (ints)no));
}

INLINE floats lesser(const floats a, const floats b) {
#if defined(SIMD_AVX512)
  return _mm512_min_ps(a, b);
#elif defined(SIMD_AVX2)
  return _mm256_min_ps(a, b);
#elif defined(__SSE2__)
  return _mm_min_ps(a, b);
#else
  return choose(a < b, a, b);
#endif
}

// One operand at least must not be negative: such floats order as integers do, and the integer
// instruction leaves the floating-point units to lesser().
INLINE floats greater(const floats a, const floats b) {
#if defined(SIMD_AVX512)
  return (floats)_mm512_max_epi32((__m512i)a, (__m512i)b);
#elif defined(SIMD_AVX2)
  return (floats)_mm256_max_epi32((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
  return _mm_max_ps(a, b);
#else
  return choose(a > b, a, b);
#endif
}

// A max-norm distance with one more coordinate, in which the points differ by `difference`.
INLINE floats extend(const floats distance, const floats difference) {
#if defined(SIMD_AVX512)
  enum { LARGER_MAGNITUDE = 0xB };
  return _mm512_range_ps(distance, difference, LARGER_MAGNITUDE);
#else
  return greater(distance, magnitude(difference));
#endif
}

INLINE lane_set lanes_below(const floats a, const floats b) {
#if defined(SIMD_AVX512)
  return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
#elif defined(SIMD_AVX2)
  return (lane_set)_mm256_movemask_ps((floats)(a < b));
#elif defined(__SSE2__)
  return (lane_set)_mm_movemask_ps((floats)(a < b));
#else
  const ints bits = (a < b) & (1 << lane_numbers());
  return (lane_set)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

INLINE bool all_equal(const floats a, const floats b) {
  return (lanes_below(a, b) | lanes_below(b, a)) == 0;
}

// total + amount in the lanes where a < b, and total elsewhere.
INLINE ints add_where_below(const ints total, const ints amount, const floats a, const floats b) {
#if defined(SIMD_AVX512)
  return (ints)_mm512_mask_add_epi32((__m512i)total, lanes_below(a, b), (__m512i)total,
                                     (__m512i)amount);
#else
  return total + (amount & (a < b));
#endif
}

INLINE float largest_lane(const floats a) {
#if defined(SIMD_AVX512)
  return _mm512_reduce_max_ps(a);
#else
  float largest = a[0];
  for (int lane = 1; lane < LANES; lane++) {
    largest = a[lane] > largest ? a[lane] : largest;
  }
  return largest;
#endif
}

INLINE float smallest_lane(const floats a) {
  return -largest_lane(-a);
}

// The sums of neighbouring lanes of a, then of b.
INLINE ints sum_pairs(const ints a, const ints b) {
#if defined(SIMD_AVX512)
  const ints even = 2 * lane_numbers();
  return (ints)_mm512_permutex2var_epi32((__m512i)a, (__m512i)even, (__m512i)b) +
         (ints)_mm512_permutex2var_epi32((__m512i)a, (__m512i)(even + 1), (__m512i)b);
#elif defined(SIMD_AVX2)
  return (ints)_mm256_permute4x64_epi64(_mm256_hadd_epi32((__m256i)a, (__m256i)b), 0xD8);
#else
  return (ints){a[0], a[2], b[0], b[2]} + (ints){a[1], a[3], b[1], b[3]};
#endif
}

// Lane i is the sum of vectors[i]. Overwrites the vectors.
INLINE ints sum_each(ints *vectors) {
#pragma GCC unroll 4
  for (size_t left = LANES / 2; left > 0; left /= 2) {
#pragma GCC unroll 8
    for (size_t i = 0; i < left; i++) {
      vectors[i] = sum_pairs(vectors[2 * i], vectors[2 * i + 1]);
    }
  }
  return vectors[0];
}

// Each lane's value in its own row of a matrix that is LANES wide.
INLINE floats from_rows(const float *matrix, const ints rows) {
  const ints offsets = rows * LANES + lane_numbers();
#if defined(SIMD_AVX512)
  return _mm512_i32gather_ps((__m512i)offsets, matrix, sizeof(float));
#elif defined(SIMD_AVX2)
  return _mm256_i32gather_ps(matrix, (__m256i)offsets, sizeof(float));
#else
  return (floats){matrix[offsets[0]], matrix[offsets[1]], matrix[offsets[2]], matrix[offsets[3]]};
#endif
}

// Packs the chosen lanes of two vectors and counts them. May write a whole vector to each array.
INLINE int pack_lanes(const lane_set chosen, const ints keys, const floats values, int *packed_keys,
                      float *packed_values) {
#if defined(SIMD_AVX512)
  *(ints *)packed_keys = (ints)_mm512_mask_compress_epi32((__m512i)keys, chosen, (__m512i)keys);
  store(packed_values, _mm512_mask_compress_ps(values, chosen, values));
  return __builtin_popcount(chosen);
#else
  if (chosen == (1U << LANES) - 1) {
    *(ints *)packed_keys = keys;
    store(packed_values, values);
    return LANES;
  }
  int count = 0;
#pragma GCC unroll 8
  for (int lane = 0; lane < LANES; lane++) {
    packed_keys[count] = keys[lane];
    packed_values[count] = values[lane];
    count += (int)(chosen >> lane & 1);
  }
  return count;
#endif
}

#endif
