// The one place that starts threads, reports progress and answers interrupts.
#ifndef SCRIBE_THREADS_H
#define SCRIBE_THREADS_H

#include <Rinternals.h>
#include <stdbool.h>

typedef struct task_runner task_runner;

// A task must not call R. It may use the workspace of its `thread` and write its own results.
typedef void task_function(void *job, int task, int thread, task_runner *runner);

void threads_init(void);

// How many threads run_tasks() should get, and so how many workspaces to allocate.
int usable_threads(int requested, int n_tasks);

// Runs every task, calling the R function `progress` (or none, if NULL) with the share done.
// An interrupt or an error there stops all threads, and is raised once they have stopped.
void run_tasks(task_function *function, void *job, int n_tasks, int threads, SEXP progress);

// Long tasks call this every few milliseconds or sooner, and return when it is false.
bool keep_going(task_runner *runner);

// As keep_going(), for a task that knows the share of its work that is behind it.
bool keep_going_at(task_runner *runner, double share_done);

#endif
