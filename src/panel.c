// Cuts R's requests for I(x; y | z) into panels, and runs them.
#include "panel.h"

#include "entry-points.h"
#include "kernels.h"
#include "memory.h"
#include "variables.h"
#include <Rmath.h>

// Bounds a panel's values, and so each thread's memory, when samples are many.
enum { MOST_PANEL_VALUES = 1 << 21 };

typedef struct {
  const int *x;
  int width;
  const int *given; // y, then z
  int dims;
  R_xlen_t first_result;
} panel_task;

typedef struct {
  cmi_panel panel;
  const float **joint_columns;
  float *condition_columns; // z by joint row
  const int *indexed;       // the `given` that the spaces hold
} panel_workspace;

typedef struct {
  variable_table table;
  panel_task *tasks;
  panel_workspace *workspaces;
  double *estimates;
  int *signs;
} panel_job;

// Rounded to a binary fraction, so that sums are exact and do not depend on the order of samples.
static const double *digamma_table(const int n) {
  double *const table = allocate((size_t)n + 1, sizeof *table);
  double value = digamma(1);
  table[0] = 0;
  for (int count = 1; count <= n; count++) {
    table[count] = (double)(int64_t)(value * 0x1p30) * 0x1p-30;
    value += 1.0 / count;
  }
  return table;
}

static panel_workspace workspace_allocate(const estimator_settings settings, const int n,
                                          const int width, const int dims, const double *psi) {
  const size_t panel_values = (size_t)n * width;
  panel_workspace workspace = {
      .panel = {.settings = settings,
                .n_samples = n,
                .psi = psi,
                .joint = space_allocate(n, dims),
                .condition = space_allocate(n, dims - 1),
                .residuals = allocate(n, sizeof(float)),
                .coordinates = allocate(dims, sizeof(float)),
                .found = neighbourhood_allocate(n),
                .values = allocate(panel_values, sizeof(float)),
                .limits = allocate(panel_values, sizeof(float)),
                .condition_values = allocate((size_t)n * WIDEST_VECTOR, sizeof(float)),
                .line_values = allocate(((size_t)n + FANOUT) * WIDEST_VECTOR, sizeof(float)),
                .lane_values = allocate(n, sizeof(float)),
                .density_columns = allocate(dims, sizeof(float *))},
      .joint_columns = allocate(dims, sizeof(float *)),
      .condition_columns = allocate((size_t)n * (dims - 1), sizeof(float))};
  cmi_panel *const panel = &workspace.panel;
  panel->density_columns[0] = panel->lane_values;
  for (int dim = 1; dim < dims; dim++) {
    panel->density_columns[dim] = workspace.condition_columns + (size_t)(dim - 1) * n;
  }
  if (settings.uniform) {
    panel->weights = allocate(panel_values, sizeof(int32_t));
    panel->clump_weights = allocate((size_t)most_clumps(n) * width, sizeof(int32_t));
    panel->condition_weights =
        allocate(((size_t)n + most_clumps(n)) * WIDEST_VECTOR, sizeof(int32_t));
    panel->line_weights = allocate(((size_t)n + FANOUT) * WIDEST_VECTOR, sizeof(int32_t));
    panel->density = density_allocate(n, dims);
  }
  return workspace;
}

static void regress_out(const float *y, const float *z, const sample_space *joint,
                        float *residuals) {
  const int n = joint->n_samples;
  double mean_y = 0;
  double mean_z = 0;
  double products = 0;
  double squares = 0;
  for (int i = 0; i < n; i++) {
    mean_y += y[i];
    mean_z += z[i];
    products += (double)y[i] * z[i];
    squares += (double)z[i] * z[i];
  }
  mean_y /= n;
  mean_z /= n;
  squares -= n * mean_z * mean_z;
  const double slope = squares > 0 ? (products - n * mean_y * mean_z) / squares : 0;
  for (int row = 0; row < n; row++) {
    const int i = joint->samples[row];
    residuals[row] = (float)(y[i] - mean_y - slope * (z[i] - mean_z));
  }
}

static void index_given(panel_workspace *workspace, const variable_table *table,
                        const panel_task *task) {
  cmi_panel *const panel = &workspace->panel;
  const float **const columns = workspace->joint_columns;
  for (int dim = 0; dim < task->dims; dim++) {
    columns[dim] = variable(table, task->given[dim] - 1);
  }
  space_build(&panel->joint, columns, task->dims);
  float *by_row = workspace->condition_columns;
  for (int dim = 1; dim < task->dims; dim++) {
    for (int row = 0; row < panel->n_samples; row++) {
      *by_row++ = columns[dim][panel->joint.samples[row]];
    }
  }
  space_build(&panel->condition, panel->density_columns + 1, task->dims - 1);
  regress_out(columns[0], columns[1], &panel->joint, panel->residuals);
  workspace->indexed = task->given;
}

// A constant carries no information, so its estimates keep their initial 0.
static void run_panel(void *data, const int index, const int thread, task_runner *runner) {
  const panel_job *const job = data;
  const panel_task *const task = &job->tasks[index];
  panel_workspace *const workspace = &job->workspaces[thread];
  cmi_panel *const panel = &workspace->panel;
  R_xlen_t results[WIDEST_PANEL];
  int width = 0;
  for (int i = 0; i < task->width; i++) {
    if (!is_constant(&job->table, task->x[i] - 1)) {
      results[width] = task->first_result + i;
      panel->x[width++] = variable(&job->table, task->x[i] - 1);
    }
  }
  if (width == 0 || is_constant(&job->table, task->given[0] - 1)) {
    return;
  }
  if (workspace->indexed != task->given) {
    index_given(workspace, &job->table, task);
  }
  panel->width = width;
  if (kernels()->score_panel(panel, runner)) {
    for (int i = 0; i < width; i++) {
      job->estimates[results[i]] = panel->estimates[i];
      job->signs[results[i]] = panel->signs[i];
    }
  }
}

// Wide panels share the most work; narrower ones bound memory and keep every thread busy.
static int panel_width(SEXP x, const int n_samples, const int threads) {
  int widest = 1;
  for (int request = 0; request < Rf_length(x); request++) {
    widest = max_int(widest, Rf_length(VECTOR_ELT(x, request)));
  }
  const int most_vectors =
      max_int(1, min_int(WIDEST_PANEL, MOST_PANEL_VALUES / n_samples) / WIDEST_VECTOR);
  const int vectors = ceiling_ratio(widest, WIDEST_VECTOR);
  const int pieces =
      max_int(ceiling_ratio(vectors, most_vectors), ceiling_ratio(4 * (threads - 1), Rf_length(x)));
  return ceiling_ratio(vectors, pieces) * WIDEST_VECTOR;
}

// Request r is for each variable in x[[r]], with y and z the variables in given[[r]].
// Returns the estimates and signs of all requests, end to end.
SEXP scribe_cmi_panels(SEXP sources, SEXP x, SEXP given, SEXP settings, SEXP threads,
                       SEXP progress) {
  const estimator_settings estimator = estimator_from_r(settings);
  const int most_threads = usable_threads(Rf_asInteger(threads), INT_MAX);
  panel_job job = {.table = read_variables(sources, estimator.scale, most_threads)};
  const int n = job.table.n_samples;
  const int width = panel_width(x, n, most_threads);

  int n_tasks = 0;
  for (int request = 0; request < Rf_length(x); request++) {
    n_tasks += ceiling_ratio(Rf_length(VECTOR_ELT(x, request)), width);
  }
  job.tasks = allocate(n_tasks, sizeof *job.tasks);
  R_xlen_t n_results = 0;
  int dims = 2;
  for (int request = 0, task = 0; request < Rf_length(x); request++) {
    SEXP request_x = VECTOR_ELT(x, request);
    SEXP request_given = VECTOR_ELT(given, request);
    dims = max_int(dims, Rf_length(request_given));
    for (int first = 0; first < Rf_length(request_x); first += width) {
      job.tasks[task++] = (panel_task){.x = INTEGER_RO(request_x) + first,
                                       .width = min_int(width, Rf_length(request_x) - first),
                                       .given = INTEGER_RO(request_given),
                                       .dims = Rf_length(request_given),
                                       .first_result = n_results + first};
    }
    n_results += Rf_length(request_x);
  }

  const int team = usable_threads(most_threads, n_tasks);
  const double *const psi = digamma_table(n);
  job.workspaces = allocate(team, sizeof *job.workspaces);
  for (int thread = 0; thread < team; thread++) {
    job.workspaces[thread] = workspace_allocate(estimator, n, width, dims, psi);
  }
  SEXP result = PROTECT(allocate_scores(n_results, &job.estimates, &job.signs));
  run_tasks(run_panel, &job, n_tasks, team, progress);
  UNPROTECT(1);
  return result;
}
