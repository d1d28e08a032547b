#include "analysis/measure.h"

#include <string.h>

#include "analysis/crew.h"
#include "analysis/measure/drills.h"
#include "analysis/measure/records.h"
#include "analysis/stage.h"

const figure_name FIGURE_NAMES[FIGURES] = {
    [FIGURE_JUMP_HEIGHT] = {"jump_height", "Jump height", "units", false},
    [FIGURE_TAP_HEIGHT] = {"tap_height", "Tapped jump height", "units", false},
    [FIGURE_AIR_TIME] = {"air_time", "Air time", "seconds", false},
    [FIGURE_JUMP_DISTANCE] = {"jump_distance", "Running jump", "units", false},
    [FIGURE_MAX_GAP] = {"max_gap", "Widest gap", "units", false},
    [FIGURE_MAX_LEDGE] = {"max_ledge", "Highest ledge", "units", false},
    [FIGURE_RUN_SPEED] = {"run_speed", "Run speed", "units a second", false},
    [FIGURE_TIME_TO_TOP_SPEED] = {"time_to_top_speed", "Time to top speed", "seconds", false},
    [FIGURE_STOPPING_DISTANCE] = {"stopping_distance", "Stopping distance", "units", false},
    [FIGURE_FALL_SPEED] = {"fall_speed", "Fall speed", "units a second", false},
    [FIGURE_COYOTE_TICKS] = {"coyote_ticks", "Coyote window", "ticks", true},
    [FIGURE_BUFFER_TICKS] = {"buffer_ticks", "Buffer window", "ticks", true},
};

/// Each job has a world of its own, and figures of its own to fill in.
typedef enum { JOB_GAP, JOB_LEDGE, JOB_DRILLS, JOBS } job_id;

typedef struct {
  pronk_world_def def;
  measurements *result;
  GArray *reaches[JOBS];
  demonstration faults[JOBS];
} meet;

static GArray *new_reach() { return g_array_new(FALSE, TRUE, sizeof(double)); }

static void run_job(void *context, int, int job) {
  meet *self = context;
  const figure_id record = job == JOB_GAP ? FIGURE_MAX_GAP : FIGURE_MAX_LEDGE;
  pronk_error error;
  track on;
  // The same world has been made before, so a failure means that memory has run out.
  if (!track_open(&on, &self->def, self->result->dimensions, &error)) g_error("%s", error.message);
  if (job == JOB_DRILLS)
    run_drills(&on, self->result);
  else
    set_record(&on, record, &self->result->figures[record], self->reaches[job]);
  self->faults[job] = on.fault;
  on.fault = (demonstration){};
  track_close(&on);
}

// Plays it again aloud, so that the host hears the message.
static void show_fault(const pronk_world_def *def, const measurements *result) {
  g_autoptr(pronk_level) level = stage_read(result->fault.stage, result->dimensions, nullptr);
  pronk_world_def own = *def;
  own.level = level;
  g_autoptr(pilot) fresh = pilot_create(&own, false, nullptr);
  if (fresh) pilot_replay(fresh, result->fault.input, TICK_FAULT, nullptr);
}

static void hold_meet(const pronk_world_def *def, measurements *result) {
  meet self = {.def = *def, .result = result};
  self.def.on_message = nullptr;
  for (int job = 0; job < JOBS; job++) self.reaches[job] = new_reach();
  crew *team = crew_create(JOBS);
  crew_run(team, JOBS, run_job, &self);
  crew_destroy(team);
  for (int job = JOBS - 1; job >= 0; job--) {
    for (guint column = 0; column < self.reaches[job]->len; column++)
      reach_raise(result->reach, column, g_array_index(self.reaches[job], double, column));
    g_array_unref(self.reaches[job]);
    if (result->fault.input)
      demonstration_clear(&self.faults[job]);
    else
      result->fault = self.faults[job];
  }
  result->has_faulted = result->fault.input != nullptr;
  if (result->has_faulted) show_fault(def, result);
}

bool measure(const pronk_world_def *def, int dimensions, measurements *result, pronk_error *error) {
  *result = (measurements){.dimensions = dimensions, .reach = new_reach()};
  track first;
  const bool opened = track_open(&first, def, dimensions, error);
  result->has_faulted = opened && first.has_left_out_mod;
  track_close(&first);
  if (opened && !result->has_faulted) hold_meet(def, result);
  return opened;
}

void measurements_clear(measurements *result) {
  for (figure *each = result->figures; each < result->figures + FIGURES; each++) {
    demonstration_clear(&each->shown);
    g_clear_pointer(&each->arc, g_array_unref);
  }
  demonstration_clear(&result->fault);
  g_clear_pointer(&result->jump_action, g_free);
  g_clear_pointer(&result->reach, g_array_unref);
}
