// t(a) %*% d, where a is banded and d holds only the deviations of another banded matrix. A tile of
// a is written out row by row, and each deviation adds a multiple of one of those rows.
#include "bands.h"
#include "entry-points.h"
#include "kernels.h"
#include "memory.h"

enum { TILE_ROWS = 1024 };

typedef struct {
  double *tile; // [row][ROW_WIDTH]
  double *sums; // [column of b][ROW_WIDTH]
  int *next_in_b;
} product_workspace;

typedef struct {
  banded_matrix a;
  banded_column *b;
  int b_width;
  product_workspace *workspaces;
  double *result;
} band_product_job;

// The columns of one tile, and how far through their bands and entries it has come.
typedef struct {
  int width;
  banded_column columns[ROW_WIDTH];
  int next[ROW_WIDTH];
  int band;
} tile_cursor;

static void write_tile(tile_cursor *at, const int *bounds, const int start, const int end,
                       double *tile) {
  double levels[ROW_WIDTH] = {0};
  for (int row = start; row < end; row++) {
    if (row == start || row == bounds[at->band + 1]) {
      at->band += row == bounds[at->band + 1];
      for (int i = 0; i < at->width; i++) {
        levels[i] = at->columns[i].levels[at->band];
      }
    }
    memcpy(tile + (size_t)(row - start) * ROW_WIDTH, levels, sizeof levels);
  }
  for (int i = 0; i < at->width; i++) {
    const banded_column *const column = &at->columns[i];
    int entry = at->next[i];
    for (; entry < column->n_listed && column->rows[entry] < end; entry++) {
      tile[(column->rows[entry] - start) * ROW_WIDTH + i] += column->deviations[entry];
    }
    at->next[i] = entry;
  }
}

static void multiply(void *data, const int task, const int thread, task_runner *runner) {
  const band_product_job *const job = data;
  const product_workspace *const work = &job->workspaces[thread];
  const int first = task * ROW_WIDTH;
  tile_cursor at = {.width = min_int(ROW_WIDTH, job->a.n_columns - first)};
  for (int i = 0; i < at.width; i++) {
    at.columns[i] = band_column(&job->a, first + i);
  }
  memset(work->sums, 0, (size_t)job->b_width * ROW_WIDTH * sizeof *work->sums);
  memset(work->next_in_b, 0, job->b_width * sizeof *work->next_in_b);
  const int n_rows = job->a.bounds[job->a.n_bands];
  for (int start = 0; start < n_rows && keep_going(runner); start += TILE_ROWS) {
    const int end = min_int(start + TILE_ROWS, n_rows);
    write_tile(&at, job->a.bounds, start, end, work->tile);
    for (int j = 0; j < job->b_width; j++) {
      const int ahead = min_int(j + 1, job->b_width - 1);
      __builtin_prefetch(job->b[ahead].rows + work->next_in_b[ahead]);
      __builtin_prefetch(job->b[ahead].deviations + work->next_in_b[ahead]);
      work->next_in_b[j] =
          kernels()->add_rows(work->tile, start, end, &job->b[j], work->next_in_b[j],
                              work->sums + (size_t)j * ROW_WIDTH);
    }
  }
  for (size_t j = 0; j < (size_t)job->b_width; j++) {
    memcpy(job->result + j * job->a.n_columns + first, work->sums + j * ROW_WIDTH,
           at.width * sizeof *job->result);
  }
}

SEXP scribe_deviation_product(SEXP a, SEXP b, SEXP threads, SEXP progress) {
  const banded_matrix right = bands_from_r(b);
  band_product_job job = {.a = bands_from_r(a),
                          .b = allocate(right.n_columns, sizeof *job.b),
                          .b_width = right.n_columns};
  for (int j = 0; j < job.b_width; j++) {
    job.b[j] = band_column(&right, j);
  }
  const int n_tasks = ceiling_ratio(job.a.n_columns, ROW_WIDTH);
  const int team = usable_threads(Rf_asInteger(threads), n_tasks);
  job.workspaces = allocate(team, sizeof *job.workspaces);
  for (int thread = 0; thread < team; thread++) {
    job.workspaces[thread] =
        (product_workspace){.tile = allocate((size_t)TILE_ROWS * ROW_WIDTH, sizeof(double)),
                            .sums = allocate((size_t)job.b_width * ROW_WIDTH, sizeof(double)),
                            .next_in_b = allocate(job.b_width, sizeof(int))};
  }
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, job.a.n_columns, job.b_width));
  job.result = REAL(result);
  run_tasks(multiply, &job, n_tasks, team, progress);
  UNPROTECT(1);
  return result;
}
