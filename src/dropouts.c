// A zero is a dropout where the gene's detected values nearby stand well clear of its detection
// limit, and then takes their mean. Among low counts, where zeros are real, it stays.
#include "dropouts.h"

#include <math.h>

typedef struct {
  double count;
  double sum;
  double squares;
} detected;

// The mean and variance of the detected values in a band's window.
static double window_mean(const detected *totals, const int *around, const int n_bands,
                          const int band, double *variance) {
  const detected *const before = &totals[around[band] - 1];
  const detected *const last = &totals[around[n_bands + band]];
  const double count = fmax(last->count - before->count, 1);
  const double mean = (last->sum - before->sum) / count;
  *variance = (last->squares - before->squares) / count - mean * mean;
  return mean;
}

void fill_dropouts(double *values, const int *bounds, const int n_bands, const int *around,
                   double *scratch) {
  detected *const totals = (detected *)scratch;
  detected total = totals[0] = (detected){0};
  double faintest = 1;
  for (int band = 0; band < n_bands; band++) {
    for (int i = bounds[band]; i < bounds[band + 1]; i++) {
      if (values[i] > 0) {
        total = (detected){total.count + 1, total.sum + values[i],
                           total.squares + values[i] * values[i]};
        faintest = values[i] < faintest ? values[i] : faintest;
      }
    }
    totals[band + 1] = total;
  }
  double variance = 0;
  double pooled = 0;
  for (int band = 0; band < n_bands; band++) {
    window_mean(totals, around, n_bands, band, &variance);
    pooled += variance * (totals[band + 1].count - totals[band].count);
  }
  const double spread = sqrt(fmax(pooled / fmax(total.count, 1), 1e-8));
  for (int band = 0; band < n_bands; band++) {
    const double mean = window_mean(totals, around, n_bands, band, &variance);
    const double belief = fmin((mean - 2 * faintest) / spread - 1, 1);
    for (int i = bounds[band]; i < bounds[band + 1] && belief > 0; i++) {
      values[i] = values[i] > 0 ? values[i] : belief * mean;
    }
  }
}
