// Special functions on vectors, good to a few units of single precision.
#ifndef SCRIBE_SIMD_MATH_H
#define SCRIBE_SIMD_MATH_H

#include "simd.h"

static const float LOG_2 = 0.69314718F;

INLINE floats to_floats(const ints a) {
  return __builtin_convertvector(a, floats);
}

// exp(-a) for a >= 0. It levels off near 1e-17, so that products of two are never subnormal.
INLINE floats decay(const floats a) {
  const floats bounded = lesser(a, splat(39));
  const ints halvings = __builtin_convertvector(bounded * (1 / LOG_2) + 0.5F, ints);
  const floats r = to_floats(halvings) * LOG_2 - bounded;
  const floats square = r * r;
  const floats tail = (1 / 24.F + r * (1 / 120.F)) + square * (1 / 720.F);
  const floats series = (1 + r) + square * ((0.5F + r * (1 / 6.F)) + square * tail);
  return (floats)((ints)series - (halvings << 23));
}

// With a = 2^e m and m near 1, log(a) = e log(2) + 2 atanh((m - 1) / (m + 1)).
INLINE floats logarithm(const floats a) {
  const ints exponent = ((ints)a - (ints)splat(0.70710678F)) >> 23;
  const floats mantissa = (floats)((ints)a - exponent * (1 << 23));
  const floats t = (mantissa - 1) / (mantissa + 1);
  const floats s = t * t;
  return to_floats(exponent) * LOG_2 + 2 * t * (1 + s * (1 / 3.F + s * (0.2F + s * (1 / 7.F))));
}

// For a > 0: four steps of psi(a) = psi(a + 1) - 1 / a, then the asymptotic series.
INLINE floats digamma_of(const floats a) {
  const floats steps = (2 * a + 3) * (1 / (a * (a + 3)) + 1 / ((a + 1) * (a + 2)));
  const floats r = 1 / (a + 4);
  const floats s = r * r;
  return logarithm(a + 4) - (0.5F * r + s * (1 / 12.F - s * (1 / 120.F - s * (1 / 252.F)))) - steps;
}

#endif
