#ifndef SCRIBE_DROPOUTS_H
#define SCRIBE_DROPOUTS_H

#include <stddef.h>

static inline size_t dropout_scratch(const int n_bands) {
  return 3 * ((size_t)n_bands + 1);
}

// `values` are from 0 to 1, in bands. `around` holds the first band of each one's window, counted
// from 1, and then the last.
void fill_dropouts(double *values, const int *bounds, int n_bands, const int *around,
                   double *scratch);

#endif
