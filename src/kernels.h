// Each kernel-*.h is compiled once for each instruction set, by the kernels-*.c files. The best
// set that the processor has is chosen when the package loads.
#ifndef SCRIBE_KERNELS_H
#define SCRIBE_KERNELS_H

#include "bands.h"
#include "lasso.h"
#include "panel.h"
#include "product.h"

// GCC on Windows does not align the stack for wide vectors (GCC bug 54412).
#if defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#define HAS_X86_KERNELS 1
#endif

typedef struct {
  const char *name;
  float (*search_space)(const sample_space *space, const float *centre, float inner, float outer,
                        neighbourhood *found);
  void (*density_on_grid)(const density_workspace *workspace);
  void (*density_by_pairs)(const density_workspace *workspace, int dims, task_runner *runner);
  bool (*score_panel)(cmi_panel *panel, task_runner *runner);
  void (*multiply_tile)(const product_tile *tile, task_runner *runner);
  int (*add_rows)(const double *tile, int start, int end, const banded_column *column, int first,
                  double *sums);
  void (*follow_path)(lasso_path *path, int excluded, task_runner *runner);
} kernel_set;

extern const kernel_set avx512_kernels, avx2_kernels, portable_kernels;

void kernels_init(void);

const kernel_set *kernels(void);

#endif
