#include "kernels.h"

#ifdef HAS_X86_KERNELS
#define SIMD_AVX2
#include "kernels-all.h"

const kernel_set avx2_kernels = KERNEL_SET("avx2");
#endif
