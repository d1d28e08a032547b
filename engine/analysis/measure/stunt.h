// One try at going far or high: run forward, and press buttons at set times.
#pragma once

#include "analysis/measure/track.h"

enum { MOST_PRESSES = 24, HELD_THROUGHOUT = 2 * LONGEST_TICKS };

/// Where the stick, or in 3D the camera, points while a press is held.
typedef enum { AIM_AHEAD, AIM_RISING, AIM_UP, AIM_DIPPING, AIMS } press_aim;

typedef struct {
  int start, hold; ///< In ticks, from the end of the run-up.
  int action;
  press_aim aim;
} press;

typedef struct {
  press presses[MOST_PRESSES];
  int count;
  int echo; ///< Unless this is 0, the last press comes again and again, this many ticks apart.
} stunt;

typedef struct {
  layout shape; ///< On open ground a stunt is judged by its height, and off an edge by its length.
  double score; ///< The ledge or the gap that it seems to clear.
  double wall;  ///< Where that ledge would begin.
  int ticks;
  bool is_cut_short; ///< It went so far, or for so long, that its buttons were let go.
  bool has_arrived;  ///< It stands on the second floor, and has touched no wall.
} performance;

/// Plays from the track's present, which must be built as `shape`.
performance stunt_perform(track *self, const stunt *plan, layout shape);
