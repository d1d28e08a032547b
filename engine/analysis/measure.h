// Finds out how a moveset really moves, by playing it. docs/tools.md says what each figure means.
#pragma once

#include <glib.h>

#include "pronk.h"

typedef enum {
  FIGURE_JUMP_HEIGHT,
  FIGURE_TAP_HEIGHT,
  FIGURE_AIR_TIME,
  FIGURE_JUMP_DISTANCE,
  FIGURE_MAX_GAP,
  FIGURE_MAX_LEDGE,
  FIGURE_RUN_SPEED,
  FIGURE_TIME_TO_TOP_SPEED,
  FIGURE_STOPPING_DISTANCE,
  FIGURE_FALL_SPEED,
  FIGURE_COYOTE_TICKS,
  FIGURE_BUFFER_TICKS,
  FIGURES,
} figure_id;

typedef struct {
  const char *key, *title, *unit;
  bool is_whole;
} figure_name;

extern const figure_name FIGURE_NAMES[FIGURES];

/// An input file and the stage to play it on. Both are NULL when there is nothing to show.
typedef struct {
  char *input, *stage;
} demonstration;

typedef struct {
  double value;
  bool is_unbounded; ///< It was still growing when the measuring stopped, so `value` is only how far that went.
  demonstration shown;
  GArray *arc; ///< Of `pronk_vec3`: the feet, from where they left the ground; or NULL.
} figure;

enum { REACH_COLUMNS_PER_UNIT = 4 };

typedef struct {
  int dimensions;
  char *jump_action; ///< The first action that lifts a standing player, or NULL.
  figure figures[FIGURES];
  GArray *reach; ///< Of `double`: the greatest height reached in each column, going out from the take-off.
  bool has_faulted;
  demonstration fault;
} measurements;

/// `def` needs no level. Its `on_message` hears faults and warnings, on the caller's thread. Fails only if no world can
/// be made. Call measurements_clear() afterwards, whatever the result.
bool measure(const pronk_world_def *def, int dimensions, measurements *result, pronk_error *error);
void measurements_clear(measurements *result);
