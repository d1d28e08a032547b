// What the things in a level are for, learnt by putting the player on them.
#pragma once

#include "analysis/pilot.h"
#include "analysis/solve.h"

enum {
  MOST_RARE_PRIZES = 6, ///< The search tells apart every set of these that has been taken.
  MOST_PRIZES = 32,     ///< Of the rest, which are more likely coins than keys, it only tries to take all.
};

typedef struct {
  pronk_actor_id id;
  pronk_bounds box;
  pronk_actor_id witness; ///< For a switch, what it changes.
  uint64_t untouched;     ///< How that looked at the start.
} landmark;

typedef struct {
  GArray *landmarks[SOLVE_ROLES];
  guint rare_count; ///< So many prizes come first.
  pronk_bounds bounds;
  int dimensions;
  action_list actions;
} survey;

/// The world returns to its present moment.
survey survey_take(pilot *self);
void survey_clear(survey *found);

static inline const landmark *landmark_at(const GArray *landmarks, size_t index) {
  return &g_array_index(landmarks, landmark, index);
}

static inline vec3 landmark_centre(const landmark *mark) {
  return vec3_scale(vec3_add(mark->box.low, mark->box.high), 0.5);
}

/// Whether a prize is gone, or has done its work.
bool landmark_is_spent(const landmark *prize, const pronk_world *world);

/// From a point to the nearest of the landmarks' boxes.
double landmarks_distance(const GArray *landmarks, vec3 point);
