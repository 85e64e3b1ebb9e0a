#include "threads.h"

#include "entry-points.h"
#include "memory.h"
#include <R_ext/Utils.h>
#include <limits.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>
#ifdef _OPENMP
#include <omp.h>
#endif

static const double SECONDS_BETWEEN_POLLS = 0.1;
enum { TICKS_PER_TASK = 1024 };

typedef struct {
  int n_tasks;
  atomic_int next_task;
  atomic_int tasks_ended;
  atomic_llong ticks;
  atomic_bool stopped;
  SEXP progress;
  SEXP pending_jump;
  double next_poll;
} task_pool;

struct task_runner {
  task_pool *pool;
  bool is_main;
  int ticks;
};

static pid_t loading_process;

void threads_init(void) {
  loading_process = getpid();
}

#ifdef _OPENMP
static int thread_limit(void) {
  return min_int(omp_get_num_procs(), omp_get_thread_limit());
}

static int this_thread(void) {
  return omp_get_thread_num();
}

static double seconds_now(void) {
  return omp_get_wtime();
}
#else
static int thread_limit(void) {
  return 1;
}

static int this_thread(void) {
  return 0;
}

static double seconds_now(void) {
  return (double)clock() / CLOCKS_PER_SEC;
}
#endif

int usable_threads(const int requested, const int n_tasks) {
  // GNU OpenMP hangs in a forked child whose parent has used it.
  const int limit = getpid() == loading_process ? thread_limit() : 1;
  return max_int(1, min_int(min_int(requested, n_tasks), limit));
}

SEXP scribe_usable_threads(SEXP threads) {
  return Rf_ScalarInteger(usable_threads(Rf_asInteger(threads), INT_MAX));
}

static SEXP poll_r(void *data) {
  task_pool *const pool = data;
  R_CheckUserInterrupt();
  if (pool->progress != R_NilValue) {
    const double share = (double)atomic_load(&pool->ticks) / TICKS_PER_TASK / pool->n_tasks;
    SEXP argument = PROTECT(Rf_ScalarReal(share));
    SEXP call = PROTECT(Rf_lang2(pool->progress, argument));
    Rf_eval(call, R_BaseEnv);
    UNPROTECT(2);
  }
  return R_NilValue;
}

static void hold_jump(void *landing, const Rboolean is_jumping) {
  if (is_jumping) {
    longjmp(*(jmp_buf *)landing, 1);
  }
}

// R must not jump out of a parallel region, so its jump is held until the region ends.
static void poll_without_jumping(task_pool *pool) {
  jmp_buf landing;
  if (setjmp(landing)) {
    atomic_store(&pool->stopped, true);
    return;
  }
  R_UnwindProtect(poll_r, pool, hold_jump, landing, pool->pending_jump);
}

bool keep_going(task_runner *runner) {
  task_pool *const pool = runner->pool;
  if (runner->is_main && !atomic_load(&pool->stopped) && seconds_now() >= pool->next_poll) {
    poll_without_jumping(pool);
    pool->next_poll = seconds_now() + SECONDS_BETWEEN_POLLS;
  }
  return !atomic_load(&pool->stopped);
}

bool keep_going_at(task_runner *runner, const double share_done) {
  const int ticks = (int)(share_done * TICKS_PER_TASK);
  if (ticks > runner->ticks) {
    atomic_fetch_add(&runner->pool->ticks, ticks - runner->ticks);
    runner->ticks = ticks;
  }
  return keep_going(runner);
}

static void take_tasks(task_pool *pool, task_function *function, void *job) {
  const int thread = this_thread();
  task_runner runner = {.pool = pool, .is_main = thread == 0};
  for (int task = atomic_fetch_add(&pool->next_task, 1); task < pool->n_tasks;
       task = atomic_fetch_add(&pool->next_task, 1)) {
    runner.ticks = 0;
    function(job, task, thread, &runner);
    atomic_fetch_add(&pool->tasks_ended, 1);
    if (!keep_going_at(&runner, 1)) {
      return;
    }
  }
#ifdef _OPENMP
  // Only the main thread hears an interrupt, so it listens until the others are done.
  while (runner.is_main && atomic_load(&pool->tasks_ended) < pool->n_tasks && keep_going(&runner)) {
    nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
  }
#endif
}

void run_tasks(task_function *function, void *job, const int n_tasks, const int threads,
               SEXP progress) {
  R_CheckUserInterrupt();
  task_pool pool = {.n_tasks = n_tasks,
                    .progress = progress,
                    .pending_jump = PROTECT(R_MakeUnwindCont()),
                    .next_poll = seconds_now() + SECONDS_BETWEEN_POLLS};
#ifdef _OPENMP
#pragma omp parallel num_threads(threads)
#else
  (void)threads;
#endif
  take_tasks(&pool, function, job);
  if (atomic_load(&pool.stopped)) {
    R_ContinueUnwind(pool.pending_jump);
  }
  UNPROTECT(1);
}
