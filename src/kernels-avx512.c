#include "kernels.h"

#ifdef HAS_X86_KERNELS
#define SIMD_AVX512
#include "kernels-all.h"

const kernel_set avx512_kernels = KERNEL_SET("avx512");
#endif
