// What the panels share.
#pragma once

#include "app/panels/gizmos/level_lines.h"
#include "app/panels/panels.h"
#include "app/panels/time/past.h"
#include "app/panels/ui/text_field.h"
#include "app/panels/ui/widgets.h"
#include "support/vec3.h"

enum { SECOND = PRONK_TICKS_PER_SECOND };

/// Keeps work that runs ticks again to a share of the real time, however large the world is.
typedef struct {
  gint64 began, next;
} pace;

typedef struct {
  bool paused;
  bool waiting;   ///< After a rewind or a scrub, until the player moves.
  bool following; ///< Ticks come from the journal, and not from the player.
  int slowness;   ///< An index among the speeds.
  bool rewinding;
  double rewound_for, rewind_owed; ///< In seconds, and in ticks.
  int64_t goal;                    ///< A tick to go to, or -1.
} time_controls;

typedef struct {
  bool pinned, scrubbing;
  int64_t left, span; ///< The tick at its left edge, and how many it shows.
  rect box;
  past ticks;
  pace reading;
} timeline_bar;

typedef struct {
  pronk_moment *moments;
  size_t count;
} trail;

typedef struct {
  bool shown, differs;
  bool due, placed; ///< It needs running again; its ticks are chosen.
  int64_t from, to;
  trail played, edited;
  char *cause;
  int faults; ///< The world's count when it was asked for.
  double age; ///< Seconds of moving on since.
  pace running;
  pronk_bounds bounds, framed; ///< Of both paths; and what the view holds, on its way there.
  double framing;              ///< From 0 for the game's own view to 1.
} ghost_trail;

/// How far the picture has slid, in pixels, to keep the player out from under the panels.
typedef struct {
  vec3 now, wanted;
} sidestep;

typedef enum { TAB_TUNING, TAB_ACTOR, TAB_WHY, TAB_MODS, TAB_KEYS, TAB_COUNT } tab;

typedef struct {
  char *key, *value; ///< Shown and trailed but not yet in force; or NULL.
} trial;

typedef struct {
  trial tried;
  char *chosen;     ///< The key that the foot describes.
  double chosen_at; ///< How far down the list it is.
  bool reveal;      ///< Scroll to it.
  text_field search, entry;
  char *entry_key;
  GHashTable *folded;
  char *saved_as;
} tuning_tab;

typedef struct {
  bool open;
  tab current;
  ui_list lists[TAB_COUNT];
  json_t *tuning, *mods; ///< Today's, even while the past is shown.
  uint64_t revision;
  bool stale;
  GPtrArray *mod_names; ///< All that there have been.
  json_t *actor, *answers;
  int64_t actor_tick, answered_tick; ///< -1 when they must be read again.
  pace reading, answering;
  char *rebinding; ///< The row that waits for a press, or NULL.
} inspector;

typedef struct {
  bool open;
  text_field line;
  GPtrArray *history;
  guint recalled; ///< An index in the history, or its length for the line being written.
  char *draft;
  GArray *log;
  guint scrolled; ///< How many of the newest entries are out of view.
  rect box;
} console;

struct panels {
  app *host;
  panels_def def;
  session *game;
  pronk_world *world;
  ui surface;
  text_field *focus; ///< What is being typed in, or NULL.
  rect room;         ///< What the panels left of the last frame, in pixels.
  json_t *described;

  int64_t left_at;        ///< The tick to go back to after an edit, or -1.
  uint64_t left_revision; ///< Of today, before that edit.

  time_controls clock;
  timeline_bar timeline;
  ghost_trail ghost;
  sidestep aside;
  inspector side;
  tuning_tab tuning;
  console prompt;
  bool gizmos;
  level_lines geometry;
};

// ---- panels.c ----

/// The last frame is about to be drawn, so nothing can wait.
bool is_ending(const panels *self);

bool pace_begin(const panels *self, pace *work);
void pace_end(pace *work, gint64 least_rest);

/// Sends typing to a field, or with NULL gives the keyboard back to the game.
void set_focus(panels *self, text_field *field);

// ---- shortcuts.c ----

extern const help_line PANEL_HELP[];

bool handle_event(void *context, const SDL_Event *event);

// ---- edits.c: edits are made at the end of the journal, so that one made while the past is shown loses nothing ----

void visit_today(panels *self);

/// Goes back to where visit_today() began. If something was changed, and there is a `cause`, its trail is shown.
void leave_today(panels *self, const char *cause);

/// NULL takes the setting back. Says why and returns false if it is refused.
bool edit_tuning(panels *self, const char *key, const char *value);

void save_recording(panels *self);

// ---- time/clock.c ----

double clock_update(panels *self, double seconds);
bool clock_step(void *context);
double clock_speed(const panels *self);
bool clock_is_stopped(const panels *self);
bool is_in_past(const panels *self);

/// Whether a direction or an action is being held.
bool is_playing(const panels *self);

void clock_toggle_pause(panels *self);
void clock_step_back(panels *self);
void clock_step_forward(panels *self);
void clock_cycle_speed(panels *self);
void clock_toggle_following(panels *self);
void clock_hold_rewind(panels *self, bool held);
void clock_go_to(panels *self, int64_t tick);

// ---- time/timeline.c ----

void timeline_update(panels *self);
void timeline_draw(panels *self, rect *spare);

// ---- time/ghost.c, ghost_picture.c and framing.c ----

/// Asks for the trail of today's edits and the trial. With `again`, over the same ticks as the last time.
void ghost_show(panels *self, const char *cause, bool again);
void ghost_hide(panels *self);
void ghost_update(panels *self, double seconds);
void ghost_follow_tick(panels *self);
double ghost_opacity(const ghost_trail *ghost);

void ghost_draw(panels *self);
void ghost_draw_legend(panels *self, rect *spare);

void framing_update(panels *self, double seconds);
void framing_apply(void *context, view *from);

// ---- inspector/ ----

extern const char *const TAB_NAMES[TAB_COUNT];

void inspector_open(panels *self);
void inspector_close(panels *self);

/// Shows a tab, or hides the inspector if it is showing that one.
void inspector_toggle(panels *self, tab which);
void inspector_update(panels *self);
void inspector_read_today(panels *self);
void inspector_draw(panels *self, rect *spare);

/// A tuning key's row in a "tuning" report, or in the `tuning` of an actor's; or NULL.
const json_t *find_key(const json_t *rows, const char *key);

void tuning_draw(panels *self, ui_list *list, rect box);
void tuning_try(panels *self, const char *key, const char *value);
void tuning_end_trial(panels *self);
void tuning_enter(panels *self);
void tuning_save(panels *self);

void actor_draw(panels *self, ui_list *list, rect box);
void answers_draw(panels *self, ui_list *list, rect box);
void mods_draw(panels *self, ui_list *list, rect box);
void keys_draw(panels *self, ui_list *list, rect box);

/// Returns whether the event went to a row that was waiting for a press.
bool keys_capture(panels *self, const SDL_Event *event);

// ---- console.c ----

void console_open(panels *self);
void console_close(panels *self);
void console_toggle(panels *self);
bool console_handle_key(panels *self, SDL_Keysym key);
void console_scroll(panels *self, int entries);
bool console_take_message(void *context, const pronk_message *message);
void console_draw(panels *self, rect *spare);

// ---- gizmos/gizmos.c ----

void gizmos_toggle(panels *self);
void gizmos_draw(panels *self);
