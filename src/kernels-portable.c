#include "kernels.h"

#include "kernels-all.h"

const kernel_set portable_kernels = KERNEL_SET("portable");
