#include "app/panels/state.h"

#include "support/error.h"
#include "support/files.h"

// Work rests this many times as long as it took.
enum { REST_FACTOR = 3 };

bool is_ending(const panels *self) { return session_finished(self->game); }

bool pace_begin(const panels *self, pace *work) {
  work->began = g_get_monotonic_time();
  return work->began >= work->next || is_ending(self);
}

void pace_end(pace *work, gint64 least_rest) {
  const gint64 now = g_get_monotonic_time();
  work->next = now + MAX(least_rest, REST_FACTOR * (now - work->began));
}

void set_focus(panels *self, text_field *field) {
  self->focus = field ? field : self->prompt.open ? &self->prompt.line : nullptr;
  if (self->focus) devices_release_desk(&app_controls(self->host)->state);
}

static double update(void *context, double seconds) {
  panels *self = context;
  if ((self->focus != nullptr) != SDL_IsTextInputActive()) (self->focus ? SDL_StartTextInput : SDL_StopTextInput)();
  leave_today(self, nullptr);
  if (self->def.trial && is_ending(self)) {
    g_auto(GStrv) sides = g_strsplit(self->def.trial, "=", 2);
    tuning_try(self, sides[0], sides[1]);
    self->tuning.reveal = true;
  }
  const double speed = clock_update(self, seconds);
  inspector_update(self);
  timeline_update(self);
  ghost_update(self, seconds);
  framing_update(self, seconds);
  return speed;
}

static void before_save(void *context) { visit_today(context); }

// The game gets a few ticks first, so that a trail delays no save, and code that hangs is waited for only once.
static void on_save(void *context) {
  panels *self = context;
  leave_today(self, "your save");
  self->ghost.running.next = g_get_monotonic_time() + 3 * G_USEC_PER_SEC / SECOND;
}

static void write_description(panels *self) {
  const int64_t tick = pronk_world_tick(self->world), last = pronk_world_last_tick(self->world);
  g_autoptr(json_t) now = json_pack("{sI sI sO}", "tick", (json_int_t)tick, "last_tick", (json_int_t)last, "items",
                                    self->surface.description);
  if (json_equal(now, self->described)) return;
  json_decref(self->described);
  self->described = json_deep_copy(now);
  g_autofree char *text = json_dumps(now, JSON_COMPACT);
  pronk_error error;
  if (file_write(self->def.describe, text, strlen(text), &error)) return;
  messenger_say(app_messenger(self->host), PRONK_MESSAGE_WARNING, "It is no longer kept.", "%s", error.message);
  g_clear_pointer(&self->surface.description, json_decref);
}

static void draw(void *context, canvas *on, rect *spare) {
  panels *self = context;
  ui_begin(&self->surface, on);
  if (self->gizmos) gizmos_draw(self);
  ghost_draw(self);
  timeline_draw(self, spare);
  inspector_draw(self, spare);
  console_draw(self, spare);
  const double density = on->density;
  self->room = (rect){spare->x * density, spare->y * density, spare->width * density, spare->height * density};
  ghost_draw_legend(self, spare);
  if (self->surface.description) write_description(self);
}

static bool open_by_name(panels *self, const char *name) {
  bool *flag = g_ascii_strcasecmp(name, "gizmos") == 0     ? &self->gizmos
               : g_ascii_strcasecmp(name, "timeline") == 0 ? &self->timeline.pinned
               : g_ascii_strcasecmp(name, "console") == 0  ? &self->prompt.open
                                                           : nullptr;
  for (tab each = 0; each < TAB_COUNT; each++) {
    if (g_ascii_strcasecmp(name, TAB_NAMES[each]) != 0) continue;
    self->side.current = each;
    flag = &self->side.open;
  }
  if (flag) *flag = true;
  return flag != nullptr;
}

panels *panels_create(app *host, const panels_def *def, pronk_error *error) {
  panels *self = g_new(panels, 1);
  *self = (panels){.host = host,
                   .def = *def,
                   .surface = ui_open(def->describe != nullptr),
                   .left_at = -1,
                   .clock = {.following = def->watching, .goal = -1},
                   .timeline = {.span = SECOND, .ticks = past_open()}};
  inspector_open(self);
  console_open(self);
  g_auto(GStrv) names = g_strsplit(def->shown ? def->shown : "", ",", -1);
  for (char **name = names; *name; name++) {
    if (open_by_name(self, g_strstrip(*name))) continue;
    error_set(error, "--show takes gizmos, timeline, console, tuning, actor, why, mods or keys, and not '%s'", *name);
    panels_destroy(self);
    return nullptr;
  }
  app_attach(host, &(app_tools){.context = self,
                                .on_event = handle_event,
                                .update = update,
                                .step = clock_step,
                                .before_save = before_save,
                                .on_save = on_save,
                                .on_message = console_take_message,
                                .reframe = framing_apply,
                                .draw = draw,
                                .help = PANEL_HELP});
  return self;
}

// On a snapshot, so that a mistake is known before the ticks are played and not after.
static bool accepts_trial(pronk_world *world, const char *setting, pronk_error *error) {
  g_auto(GStrv) sides = g_strsplit(setting, "=", 2);
  if (g_strv_length(sides) != 2) return error_set(error, "--try takes KEY=VALUE, and not '%s'", setting);
  pronk_snapshot *before = pronk_world_snapshot(world);
  const bool accepted = pronk_world_tune(world, sides[0], sides[1], error);
  pronk_world_restore(world, before);
  pronk_snapshot_free(before);
  return accepted;
}

bool panels_start(panels *self, session *game, pronk_error *error) {
  self->game = game;
  self->world = game->world;
  pronk_world_show_queries(self->world, self->gizmos);
  set_focus(self, nullptr);
  return !self->def.trial || accepts_trial(self->world, self->def.trial, error);
}

void panels_destroy(panels *self) {
  if (!self) return;
  app_attach(self->host, &(app_tools){});
  ghost_hide(self);
  inspector_close(self);
  console_close(self);
  past_close(&self->timeline.ticks);
  level_lines_clear(&self->geometry);
  ui_close(&self->surface);
  json_decref(self->described);
  g_free(self);
}
