// Chooses each regulator's number of edges, to minimise their total cost with at least a budget of
// edges in all. Dynamic programming is exact; a Lagrangian bound first rules out most choices.
#include "entry-points.h"
#include "memory.h"
#include <R_ext/Utils.h>
#include <math.h>
#include <stdbool.h>

// The most entries in the table of choices.
static const double MOST_STATES = 1e9;

typedef struct {
  int n_choices; // 0 edges and up; an impossible number costs infinity
  int n_regulators;
  const double *costs; // [regulator][edges]
  int budget;
} degree_problem;

static double cost_of(const degree_problem *problem, const int regulator, const int edges) {
  return problem->costs[(size_t)regulator * problem->n_choices + edges];
}

// Each regulator's own best choice when every edge earns `reward`. Returns the total of edges.
static double choose_alone(const degree_problem *problem, const double reward, int *degrees) {
  R_CheckUserInterrupt();
  double total = 0;
  for (int regulator = 0; regulator < problem->n_regulators; regulator++) {
    double least = INFINITY;
    for (int edges = 0; edges < problem->n_choices; edges++) {
      const double cost = cost_of(problem, regulator, edges) - reward * edges;
      if (cost < least) {
        least = cost;
        degrees[regulator] = edges;
      }
    }
    total += degrees[regulator];
  }
  return total;
}

// About the least reward that meets the budget. Costs are scaled to be about 1 an edge.
static double find_reward(const degree_problem *problem, int *degrees) {
  double low = 0;
  double high = 1;
  while (choose_alone(problem, high, degrees) < problem->budget) {
    high *= 2;
  }
  for (int step = 0; step < 40; step++) {
    const double middle = (low + high) / 2;
    *(choose_alone(problem, middle, degrees) < problem->budget ? &low : &high) = middle;
  }
  return high;
}

// How far a good solution lies above the Lagrangian bound: `degrees`, less its surplus edges.
static double find_gap(const degree_problem *problem, const int *degrees, const double reward) {
  int *const trimmed = allocate(problem->n_regulators, sizeof *trimmed);
  int64_t surplus = -problem->budget;
  for (int regulator = 0; regulator < problem->n_regulators; regulator++) {
    trimmed[regulator] = degrees[regulator];
    surplus += degrees[regulator];
  }
  double gap = reward * (double)surplus;
  for (; surplus > 0; surplus--) {
    double most_saved = 0;
    int best = -1;
    for (int regulator = 0; regulator < problem->n_regulators; regulator++) {
      const int edges = trimmed[regulator];
      const double saved =
          edges > 0 ? cost_of(problem, regulator, edges) - cost_of(problem, regulator, edges - 1)
                    : 0;
      if (saved > most_saved) {
        most_saved = saved;
        best = regulator;
      }
    }
    if (best < 0) {
      break;
    }
    trimmed[best]--;
    gap -= most_saved;
  }
  return fmax(gap, 0) + 1e-9 * (1 + reward) * problem->budget;
}

// A choice whose regret passes the gap is in no optimum.
static bool is_possible(const degree_problem *problem, const int regulator, const int edges,
                        const int alone, const double reward, const double gap) {
  return cost_of(problem, regulator, edges) - cost_of(problem, regulator, alone) -
             reward * (edges - alone) <=
         gap;
}

// State s of the table is "at least s edges beyond each regulator's fewest".
static bool solve(const degree_problem *problem, int *degrees) {
  const double reward = find_reward(problem, degrees);
  choose_alone(problem, reward, degrees);
  const double gap = find_gap(problem, degrees, reward);
  int *const fewest = allocate(problem->n_regulators, sizeof *fewest);
  int needed = problem->budget;
  for (int regulator = 0; regulator < problem->n_regulators; regulator++) {
    fewest[regulator] = 0;
    while (!is_possible(problem, regulator, fewest[regulator], degrees[regulator], reward, gap)) {
      fewest[regulator]++;
    }
    needed = max_int(0, needed - fewest[regulator]);
  }
  const size_t n_states = (size_t)needed + 1;
  if ((double)n_states * problem->n_regulators > MOST_STATES) {
    return false;
  }
  int *const choices = allocate(n_states * problem->n_regulators, sizeof *choices);
  double *const before = allocate(2 * n_states, sizeof *before);
  double *const after = before + n_states;
  for (int state = 0; state <= needed; state++) {
    after[state] = state == 0 ? 0 : INFINITY;
  }
  for (int regulator = 0; regulator < problem->n_regulators; regulator++) {
    for (int state = 0; state <= needed; state++) {
      before[state] = after[state];
      after[state] = INFINITY;
    }
    // Of the choices that meet the budget alone, only a cheaper one is worth trying.
    double cheapest_whole = INFINITY;
    for (int edges = fewest[regulator]; edges < problem->n_choices; edges++) {
      const double cost = cost_of(problem, regulator, edges);
      const int extra = edges - fewest[regulator];
      if (cost >= cheapest_whole ||
          !is_possible(problem, regulator, edges, degrees[regulator], reward, gap)) {
        continue;
      }
      R_CheckUserInterrupt();
      cheapest_whole = extra >= needed ? cost : cheapest_whole;
      for (int state = 0; state <= needed; state++) {
        const double total = before[max_int(0, state - extra)] + cost;
        if (total < after[state]) {
          after[state] = total;
          choices[regulator * n_states + state] = edges;
        }
      }
    }
  }
  for (int regulator = problem->n_regulators - 1; regulator >= 0; regulator--) {
    degrees[regulator] = choices[regulator * n_states + needed];
    needed = max_int(0, needed - (degrees[regulator] - fewest[regulator]));
  }
  return true;
}

// Returns NULL when the table would be too large.
SEXP scribe_best_degrees(SEXP costs, SEXP budget) {
  const degree_problem problem = {Rf_nrows(costs), Rf_ncols(costs), REAL_RO(costs),
                                  Rf_asInteger(budget)};
  SEXP degrees = PROTECT(Rf_allocVector(INTSXP, problem.n_regulators));
  const bool is_solved = choose_alone(&problem, 0, INTEGER(degrees)) >= problem.budget ||
                         solve(&problem, INTEGER(degrees));
  UNPROTECT(1);
  return is_solved ? degrees : R_NilValue;
}
