#ifndef SCRIBE_KERNELS_ALL_H
#define SCRIBE_KERNELS_ALL_H

#include "kernel-density.h"
#include "kernel-lasso.h"
#include "kernel-panel.h"
#include "kernel-product.h"
#include "kernel-search.h"

#define KERNEL_SET(name)                                                                           \
  {                                                                                                \
    name, search_space, density_on_grid, density_by_pairs, score_panel, multiply_tile, add_rows,   \
        follow_path                                                                                \
  }

#endif
