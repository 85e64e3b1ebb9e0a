// A hash of the values in nested lists. Checkpoints store it, so unlike a hash of R's serialisation
// it must not depend on the version of R, or on how R happens to hold a vector.
#include "entry-points.h"
#include "hash.h"
#include <R_ext/Utils.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static uint64_t add_number(const uint64_t hash, const double value) {
  uint64_t bits = UINT64_MAX;
  if (!isnan(value)) {
    memcpy(&bits, &value, sizeof bits);
  }
  return hash_combine(hash, bits);
}

static uint64_t add_text(uint64_t hash, const char *text) {
  for (; *text != '\0'; text++) {
    hash = hash_combine(hash, (unsigned char)*text);
  }
  return hash_combine(hash, 0);
}

// NOLINTNEXTLINE(misc-no-recursion)
static uint64_t add_object(uint64_t hash, SEXP object) {
  R_CheckStack();
  R_CheckUserInterrupt();
  const R_xlen_t n = Rf_xlength(object);
  hash = hash_combine(hash, n);
  if (TYPEOF(object) == REALSXP) {
    const double *const values = REAL_RO(object);
    for (R_xlen_t i = 0; i < n; i++) {
      hash = add_number(hash, values[i]);
    }
  } else if (TYPEOF(object) == INTSXP || TYPEOF(object) == LGLSXP) {
    const int *const values = INTEGER_RO(object);
    for (R_xlen_t i = 0; i < n; i++) {
      hash = add_number(hash, values[i]);
    }
  } else if (TYPEOF(object) == STRSXP) {
    for (R_xlen_t i = 0; i < n; i++) {
      hash = add_text(hash, Rf_translateCharUTF8(STRING_ELT(object, i)));
    }
  } else if (TYPEOF(object) == VECSXP) {
    for (R_xlen_t i = 0; i < n; i++) {
      hash = add_object(hash, VECTOR_ELT(object, i));
    }
  }
  return hash;
}

SEXP scribe_fingerprint(SEXP object) {
  const uint64_t hash = add_object(0, object);
  char digits[17];
  (void)snprintf(digits, sizeof digits, "%08x%08x", (unsigned)(hash >> 32), (unsigned)hash);
  return Rf_mkString(digits);
}
