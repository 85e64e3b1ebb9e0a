#include "kernels.h"

#include "entry-points.h"

static const kernel_set *supported[3];
static int n_supported;
static const kernel_set *chosen;

void kernels_init(void) {
  n_supported = 0;
#ifdef HAS_X86_KERNELS
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) {
    supported[n_supported++] = &avx512_kernels;
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")) {
    supported[n_supported++] = &avx2_kernels;
  }
#endif
  supported[n_supported++] = &portable_kernels;
  chosen = supported[0];
}

const kernel_set *kernels(void) {
  return chosen;
}

SEXP scribe_instruction_sets(void) {
  SEXP names = PROTECT(Rf_allocVector(STRSXP, n_supported));
  for (int i = 0; i < n_supported; i++) {
    SET_STRING_ELT(names, i, Rf_mkChar(supported[i]->name));
  }
  UNPROTECT(1);
  return names;
}

SEXP scribe_use_instruction_set(SEXP name) {
  for (int i = 0; i < n_supported; i++) {
    if (strcmp(CHAR(Rf_asChar(name)), supported[i]->name) == 0) {
      chosen = supported[i];
    }
  }
  return Rf_mkString(chosen->name);
}
