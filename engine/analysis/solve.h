// Searches for input that reaches the goal without dying, by playing. docs/tools.md tells how.
#pragma once

#include <glib.h>

#include "pronk.h"

typedef struct {
  int64_t steps, step_budget;
  size_t places;   ///< Distinct parts of the level that were reached.
  double distance; ///< The least so far, in a straight line to a goal.
} solve_progress;

/// All but `def` may be left zero.
typedef struct {
  const pronk_world_def *def; ///< Its `on_message` hears faults and warnings, once each, on the caller's thread.
  const pronk_input *played;  ///< One for each tick so far. The search starts after them.
  size_t played_count;
  int64_t steps;       ///< Ticks to try. By default about a minute's worth, fewer in a level with many entities.
  int seconds;         ///< Gives up after this long, if it is not 0, for mods that make a tick slow.
  size_t memory_bytes; ///< By default SOLVE_DEFAULT_MEGABYTES.
  bool tidies;         ///< Makes the route shorter and plainer, which takes about as long again.
  int threads;         ///< By default one for each core. The result does not depend on it.
  void (*on_progress)(void *context, const solve_progress *progress);
  void *context;
} solve_request;

enum { SOLVE_DEFAULT_MEGABYTES = 768 };

typedef enum {
  SOLVE_FOUND,         ///< `input` reaches the goal. It has been played in a fresh world.
  SOLVE_OUT_OF_STEPS,  ///< For this and the next three, `input` leads to `closest`.
  SOLVE_OUT_OF_MEMORY, ///< The memory budget is spent.
  SOLVE_OUT_OF_TIME,
  SOLVE_STALLED, ///< Nowhere new was reached for long. Never when `steps` is given.
  SOLVE_NO_GOAL,
  SOLVE_FAULT, ///< A mod fails on the last tick of `input`. With no `input`, it failed before the search began.
  SOLVE_ERROR, ///< The world could not be made; `error` says why.
} solve_outcome;

/// What touching an entity seems to do.
typedef enum {
  SOLVE_GOAL,
  SOLVE_PRIZE, ///< It vanishes, grants or opens something, so it may be worth a detour.
  SOLVE_HAZARD,
  SOLVE_OTHER,
  SOLVE_ROLES,
} solve_role;

typedef struct {
  solve_outcome outcome;
  char *input;   ///< The text of an input file that follows `played`, or NULL.
  int64_t ticks; ///< Its length.
  solve_progress progress;
  pronk_vec3 closest;          ///< Where the player's feet were at `progress.distance`.
  pronk_vec3 footing;          ///< Where the player stood nearest to a goal,
  double footing_distance;     ///< and how near that is. Infinite if the player never stood.
  GArray *path;                ///< Of `pronk_vec3`: the player's centre on each tick of `input`.
  GArray *reached;             ///< Of `pronk_vec3`: one point in each cell of the level where the player has been.
  GArray *things[SOLVE_ROLES]; ///< Of `pronk_bounds`: the entities, where they were at the start.
  pronk_error error;
} solve_result;

/// Call solve_result_clear() afterwards, whatever the outcome.
solve_result solve(const solve_request *request);
void solve_result_clear(solve_result *result);
