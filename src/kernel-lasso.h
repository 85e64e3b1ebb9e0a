// Least angle regression with the lasso's drops (Efron et al. 2004). A regulator joins or leaves
// the model by a sweep of the Gram matrix, which is a rank-one change. Only the swept column is
// ever formed, so a step is one matrix-vector product and needs no triangular solve.
#ifndef SCRIBE_KERNEL_LASSO_H
#define SCRIBE_KERNEL_LASSO_H

#include "lasso.h"
#include "simd.h"
#include "threads.h"
#include <math.h>
#include <string.h>

// A regulator with less than this share of its own is a combination of those in the model.
static const double COLLINEAR = 1e-10;
// The path ends when a step would leave less than this share of lambda.
static const double PATH_END = 1e-8;

INLINE doubles *vector_at(double *values, const size_t i) {
  return (doubles *)(values + i);
}

// Writes a regulator's column of the swept matrix as the next pivot, and returns it.
KERNEL double *swept_column(const lasso_path *path, const int regulator) {
  const size_t stride = path->stride;
  const size_t n = path->n_pivots;
  double *const column = path->pivots + n * stride;
  double *const factors = path->factors;
  for (size_t t = 0; t < n; t++) {
    factors[t] = path->pivots[t * stride + regulator] * path->reciprocals[t];
  }
  memcpy(column, path->gram + regulator * stride, stride * sizeof *column);
  size_t t = 0;
  for (; t + 4 <= n; t += 4) {
    double *const pivots = path->pivots + t * stride;
    const double by[] = {factors[t], factors[t + 1], factors[t + 2], factors[t + 3]};
    for (size_t i = 0; i < stride; i += DOUBLE_LANES) {
      *vector_at(column, i) -=
          (*vector_at(pivots, i) * by[0] + *vector_at(pivots + stride, i) * by[1]) +
          (*vector_at(pivots + 2 * stride, i) * by[2] + *vector_at(pivots + 3 * stride, i) * by[3]);
    }
  }
  for (; t < n; t++) {
    const double by = factors[t];
    for (size_t i = 0; i < stride; i += DOUBLE_LANES) {
      *vector_at(column, i) -= *vector_at(path->pivots + t * stride, i) * by;
    }
  }
  return column;
}

// Sweeps a regulator in with `sign`, or out with 0. False if it is collinear with the model.
KERNEL bool sweep(lasso_path *path, const int regulator, const int sign) {
  double *const pivot = swept_column(path, regulator);
  // The rank-one form of a sweep leaves the pivot's own diagonal entry too large by 2.
  const double diagonal = pivot[regulator] - (sign == 0 ? 2 : 0);
  if (sign != 0 && diagonal < COLLINEAR) {
    return false;
  }
  pivot[regulator] = diagonal + (sign == 0 ? 1 : -1);
  path->reciprocals[path->n_pivots++] = 1 / diagonal;

  const double penalty = path->penalties[regulator];
  path->slopes[regulator] += sign * penalty;
  const double by = path->slopes[regulator] / diagonal;
  for (size_t i = 0; i < path->stride; i += DOUBLE_LANES) {
    *vector_at(path->slopes, i) -= *vector_at(pivot, i) * by;
  }
  path->slopes[regulator] -= path->signs[regulator] * penalty;
  path->signs[regulator] = sign;
  return true;
}

// Drops pile up pivots; sweeping in only the present model clears them.
KERNEL void sweep_afresh(lasso_path *path) {
  path->n_pivots = 0;
  memset(path->slopes, 0, path->stride * sizeof *path->slopes);
  for (int regulator = 0; regulator < path->n_regulators; regulator++) {
    const int sign = path->signs[regulator];
    path->signs[regulator] = 0;
    if (sign != 0 && !sweep(path, regulator, sign)) {
      path->upper[regulator] = path->lower[regulator] = -INFINITY;
    }
  }
}

INLINE doubles where(const longs condition, const doubles yes, const doubles no) {
  return (doubles)((condition & (longs)yes) | (~condition & (longs)no));
}

// How far lambda falls before a value meets a bound.
INLINE doubles distance_to(const doubles bound, const doubles value, const doubles slope,
                           const double lambda) {
  const doubles zero = {0};
  const doubles gap = bound * lambda - value;
  const doubles closing = bound + slope;
  return where(closing > zero, where(gap > zero, gap, zero) / closing, zero + INFINITY);
}

// The first regulator to meet a bound, with how far off that is.
KERNEL int next_event(const lasso_path *path, const double lambda, double *distance) {
  doubles least = (doubles){0} + INFINITY;
  for (size_t i = 0; i < path->stride; i += DOUBLE_LANES) {
    const doubles value = *vector_at(path->values, i);
    const doubles slope = *vector_at(path->slopes, i);
    const doubles up = distance_to(*vector_at(path->upper, i), value, slope, lambda);
    const doubles down = distance_to(*vector_at(path->lower, i), -value, -slope, lambda);
    const doubles nearer = where(up < down, up, down);
    *vector_at(path->distances, i) = nearer;
    least = where(nearer < least, nearer, least);
  }
  double nearest = INFINITY;
  for (int lane = 0; lane < DOUBLE_LANES; lane++) {
    nearest = least[lane] < nearest ? least[lane] : nearest;
  }
  *distance = nearest;
  int regulator = 0;
  while (regulator + 1 < path->n_regulators && path->distances[regulator] != nearest) {
    regulator++;
  }
  return regulator;
}

// Returns the first lambda.
KERNEL double start_path(lasso_path *path, const int excluded) {
  double lambda = 0;
  for (size_t i = 0; i < path->stride; i++) {
    const bool is_candidate = path->penalties[i] > 0 && (int)i != excluded;
    path->upper[i] = path->lower[i] = is_candidate ? path->penalties[i] : -INFINITY;
    path->slopes[i] = 0;
    path->signs[i] = path->has_entered[i] = 0;
    if (is_candidate && fabs(path->values[i]) > lambda * path->penalties[i]) {
      lambda = fabs(path->values[i]) / path->penalties[i];
    }
  }
  path->n_pivots = path->n_entries = 0;
  return lambda;
}

KERNEL void enter(lasso_path *path, const int regulator) {
  const int sign = path->values[regulator] > 0 ? 1 : -1;
  path->upper[regulator] = path->lower[regulator] = -INFINITY;
  if (!sweep(path, regulator, sign)) {
    return;
  }
  path->values[regulator] = 0;
  (sign > 0 ? path->lower : path->upper)[regulator] = 0;
  if (!path->has_entered[regulator]) {
    path->has_entered[regulator] = 1;
    path->entry_signs[path->n_entries] = sign;
    path->entries[path->n_entries++] = regulator;
  }
}

KERNEL void leave(lasso_path *path, const int regulator, const double lambda) {
  const double penalty = path->penalties[regulator];
  path->values[regulator] = path->signs[regulator] * penalty * lambda;
  path->upper[regulator] = path->lower[regulator] = penalty;
  sweep(path, regulator, 0);
}

// Starts from the correlations with the response in `values`, and lists first entries.
KERNEL void follow_path(lasso_path *path, const int excluded, task_runner *runner) {
  double lambda = start_path(path, excluded);
  const double least_lambda = lambda * PATH_END * PATH_END;
  // Exact ties could make regulators enter and leave for ever.
  const int most_events = 16 * path->most_entries + path->n_regulators;
  for (int event = 1; event <= most_events && path->n_entries < path->most_entries; event++) {
    if (lambda <= least_lambda || (event % 64 == 0 && !keep_going(runner))) {
      return;
    }
    if (path->n_pivots == path->most_pivots) {
      sweep_afresh(path);
    }
    double distance = 0;
    const int regulator = next_event(path, lambda, &distance);
    if (!(distance < lambda * (1 - PATH_END))) {
      return;
    }
    lambda -= distance;
    for (size_t i = 0; i < path->stride; i += DOUBLE_LANES) {
      *vector_at(path->values, i) += *vector_at(path->slopes, i) * distance;
    }
    if (path->signs[regulator] == 0) {
      enter(path, regulator);
    } else {
      leave(path, regulator, lambda);
    }
  }
}

#endif
