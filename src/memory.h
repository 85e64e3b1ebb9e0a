#ifndef SCRIBE_MEMORY_H
#define SCRIBE_MEMORY_H

#include <R_ext/Memory.h>
#include <Rinternals.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

// Aligned memory that R reclaims when the .Call ends, by an error or an interrupt too.
// Only the main thread may allocate, and not inside a task.
static inline void *allocate(const size_t count, const size_t size) {
#ifdef SCRIBE_EXACT_ALLOCATIONS
  // For sanitizers, which cannot see an overflow into padding or within R's pools. It leaks.
  void *exact = NULL;
  return posix_memalign(&exact, CACHE_LINE, count * size) == 0 ? exact : NULL;
#else
  char *const block = R_alloc(count * size + CACHE_LINE, 1);
  return block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE) % CACHE_LINE;
#endif
}

// An R list of `score` and `sign`, all 0, with pointers to their values.
static inline SEXP allocate_scores(const R_xlen_t n, double **scores, int **signs) {
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"score", "sign", ""}));
  *scores =
      memset(REAL(SET_VECTOR_ELT(result, 0, Rf_allocVector(REALSXP, n))), 0, n * sizeof **scores);
  *signs =
      memset(INTEGER(SET_VECTOR_ELT(result, 1, Rf_allocVector(INTSXP, n))), 0, n * sizeof **signs);
  UNPROTECT(1);
  return result;
}

static inline int ceiling_ratio(const int count, const int unit) {
  return (count + unit - 1) / unit;
}

static inline int min_int(const int a, const int b) {
  return a < b ? a : b;
}

static inline int max_int(const int a, const int b) {
  return a > b ? a : b;
}

#endif
