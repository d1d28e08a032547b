// What the things in a level are for, learnt by putting the player on one of each kind.
#pragma once

#include "analysis/pilot.h"
#include "analysis/solve.h"

enum { MOST_PRIZES = 6 };

typedef struct {
  pronk_actor_id id;
  pronk_bounds box;
} landmark;

typedef struct {
  GArray *landmarks[SOLVE_ROLES];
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

/// From a point to the nearest of the landmarks' boxes.
double landmarks_distance(const GArray *landmarks, vec3 point);
