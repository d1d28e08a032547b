// A world on a test track that can be rebuilt, and a record of the run that is under way. The player starts at the
// origin, on a floor, and forward is +x.
#pragma once

#include "analysis/measure.h"
#include "analysis/pilot.h"

enum { SETTLING_TICKS = 10, LONGEST_TICKS = 600 };

/// Feet this near to the height of the first floor have not left it.
static constexpr double LEVEL_TOLERANCE = 0.005;

/// The first floor ends at `edge`. A second starts at `far` and is `height` higher, unless `far` is infinite.
typedef struct {
  double edge, far, height;
} layout;

/// A floor that does not end.
extern const layout OPEN_GROUND;

/// A moment of a run.
typedef struct {
  pronk_snapshot *world;
  GArray *moves;
} bookmark;

typedef struct {
  pilot *own;
  const pronk_actor *player;
  int dimensions;
  action_list actions;
  char *stage;
  GArray *moves;         ///< Since tick 0.
  GArray *path;          ///< Of `vec3`: the feet, from the last start or return.
  pronk_snapshot *blank; ///< Tick 0, on open ground.
  bookmark start;        ///< Standing still on the present layout.
  demonstration fault;   ///< After the first, nothing more is played.
  bool has_left_out_mod;
} track;

bool track_open(track *self, const pronk_world_def *def, int dimensions, pronk_error *error);
void track_close(track *self);

/// Rebuilds the track and starts a run.
void track_build(track *self, layout shape);
bookmark track_mark(track *self);
void track_return(track *self, const bookmark *mark);
void bookmark_clear(bookmark *mark);

static inline void track_restart(track *self) { track_return(self, &self->start); }

/// Play one tick of a move, and all of it. Both give false when the run is over, by a death or a fault.
bool track_step(track *self, move step);
bool track_play(track *self, move step);

move track_forward(const track *self, int ticks);

/// Runs forward until that gets no faster. Gives the ticks that it took, which is LONGEST_TICKS if it never ended.
int track_run_up(track *self, double *top_speed);

/// Sets a figure, with the run so far as its demonstration.
void track_record(const track *self, figure *out, double value);

/// The index in `path` of the last place on the first floor before the feet rose or fell.
guint track_take_off(const track *self);

/// Gives the figure the run's path from there on.
void track_record_arc(const track *self, figure *out);

void demonstration_clear(demonstration *shown);
