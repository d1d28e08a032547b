#include "app/app_private.h"

#include <inttypes.h>

#include "host/messages.h"
#include "level/level.h"
#include "support/cpu_time.h"
#include "support/vec3.h"

// After a hitch, time beyond this many ticks is dropped, so that the game does not race to catch up.
static constexpr double MOST_OWED = 6;

// The longest sleep, in microseconds. It bounds how late a save is noticed.
enum { NAP = 4000 };

app *app_create(const app_def *def) {
  app *self = g_new0(app, 1);
  self->def = *def;
  self->messages = notices_create();
  return self;
}

void app_destroy(app *self) {
  notices_destroy(self->messages);
  g_free(self);
}

void app_show(void *self, const pronk_message *message) {
  const app_tools *tools = &((app *)self)->tools;
  if (!tools->on_message || !tools->on_message(tools->context, message)) notices_add(((app *)self)->messages, message);
}

static void print_and_show(void *self, const pronk_message *message) {
  print_message(nullptr, message);
  app_show(self, message);
}

messenger app_messenger(app *self) { return (messenger){print_and_show, self}; }
void app_attach(app *self, const app_tools *tools) { self->tools = *tools; }
session *app_session(const app *self) { return self->game; }
controls *app_controls(app *self) { return &self->input; }
void app_fade_labels(app *self, double amount) { self->labels_faded = amount; }
void app_quit(app *self) { self->quitting = true; }

static void read_reports(app *self) {
  pronk_world *world = self->game->world;
  self->revision = pronk_world_revision(world);
  self->stuck = false;
  g_autoptr(json_t) actions = report_read(world, "actions"), mods = report_read(world, "mods");
  controls_set_actions(&self->input, actions);
  notices_set_mods(self->messages, mods);
  scene_refresh(self->stage);
}

static void notice_edits(app *self) {
  if (self->revision != pronk_world_revision(self->game->world)) read_reports(self);
}

bool app_tick(app *self) {
  session *game = self->game;
  pronk_input input = app_read_input(self);
  const bool by_tool = self->tools.step && self->tools.step(self->tools.context);
  const bool ran = by_tool || session_step(game, &input);
  notice_edits(self);
  self->stuck = !ran;
  if (!ran) return false;
  if (game->input && !by_tool) {
    input = input_file_at(game->input, pronk_world_tick(game->world));
    scene_steer(self->stage, (camera_angles){input.yaw, input.pitch});
  }
  scene_follow_tick(self->stage);
  return true;
}

void app_steer_camera(app *self, double yaw, double pitch) { scene_steer(self->stage, (camera_angles){yaw, pitch}); }

void app_draw_ghost(const app *self, const pronk_moment *moment, double stride, uint32_t tint, double opacity) {
  scene_draw_ghost(self->stage, self->picture, moment, stride, tint, opacity);
}

// Gives how long it is until the next tick, in microseconds.
static gint64 run_due_ticks(app *self, double seconds) {
  const double speed = self->tools.update ? self->tools.update(self->tools.context, seconds) : 1;
  notice_edits(self);
  self->paused = self->stuck || !(speed > 0);
  if (self->paused) {
    self->owed = 1;
    devices_forget_taps(&self->input.state);
    return NAP;
  }
  const double rate = speed * PRONK_TICKS_PER_SECOND;
  self->owed = lesser(self->owed + seconds * rate, MOST_OWED * greater(speed, 1));
  while (self->owed >= 1 && !session_finished(self->game) && app_tick(self)) self->owed--;
  return (gint64)clamped(ceil((1 - self->owed) / rate * G_USEC_PER_SEC), 0, NAP);
}

static void draw_overlay(app *self, canvas *on) {
  const double text_size = on->text_size;
  rect spare = {0, 0, on->width, on->height};
  if (self->tools.draw) self->tools.draw(self->tools.context, on, &spare);
  canvas_clip(on, nullptr);
  on->text_size = text_size;
  scene_draw_meters(self->stage, on, spare);
  spare = rect_inset(spare, text_size * 2 / 3);
  const bool mouse_look = on->picture->view.dimensions == 3 && !self->game->input;
  spare.height -= help_draw_strip(on, spare, &self->input, mouse_look, self->tools.help);
  notices_draw(self->messages, on, spare, self->stuck);
  if (self->helping) help_draw_card(on, &self->input, self->tools.help);
}

static void draw(app *self, bool last) {
  const double began = thread_seconds();
  self->cost.most_draw_calls = MAX(self->cost.most_draw_calls, painter_draw_calls(self->screen.painter));
  scene_resize(self->stage, self->metrics.width, self->metrics.height);
  scene_catch_up(self->stage, self->paused);
  const double blend = last ? 1 : lesser(self->owed, 1);
  view from = scene_view(self->stage, blend);
  if (self->tools.reframe) self->tools.reframe(self->tools.context, &from);
  scene_draw(self->stage, self->picture, &from);
  canvas on = canvas_begin(self->picture, self->screen.face, self->metrics.density);
  scene_draw_labels(self->stage, &on, 1 - self->labels_faded);
  draw_overlay(self, &on);
  painter_submit(self->screen.painter, self->picture, last);
  // The first also makes the font's pages, which belongs to starting up.
  if (self->cost.frames++ == 1) self->cost.nanoseconds = 0;
  self->cost.nanoseconds += llround((thread_seconds() - began) * 1e9);
}

static bool play(app *self, pronk_error *error) {
  painter *drawing = self->screen.painter;
  gint64 before = g_get_monotonic_time(), next_frame = before;
  while (!self->quitting && !session_finished(self->game)) {
    const gint64 now = g_get_monotonic_time();
    const double seconds = (double)(now - before) / G_USEC_PER_SEC;
    before = now;
    app_handle_events(self);
    app_look(self, seconds);
    if (self->saves && reloader_poll(self->saves, now)) {
      self->stuck = false;
      if (self->tools.on_save) self->tools.on_save(self->tools.context);
    }
    notices_age(self->messages, seconds);
    const gint64 wake = now + run_due_ticks(self, seconds);
    if (now >= next_frame && painter_wait(drawing, 0)) {
      if (!painter_check(drawing, error)) return false;
      draw(self, false);
      next_frame = now + window_frame_interval(&self->screen);
    }
    if (painter_wait(drawing, wake)) g_usleep((gulong)CLAMP(MIN(wake, next_frame) - g_get_monotonic_time(), 0, NAP));
  }
  return true;
}

static bool finish(app *self, pronk_error *error) {
  painter *drawing = self->screen.painter;
  painter_wait(drawing, G_MAXINT64);
  if (self->def.screenshot) {
    // Tools catch up with the last tick.
    if (self->tools.update) self->tools.update(self->tools.context, 0);
    draw(self, true);
    painter_wait(drawing, G_MAXINT64);
  }
  if (self->def.stats)
    print_line("frames %" PRId64 "\nframe_cpu_ns %" PRId64 "\ndraw_calls %d", self->cost.frames,
               self->cost.nanoseconds / MAX(self->cost.frames - 1, 1),
               MAX(self->cost.most_draw_calls, painter_draw_calls(drawing)));
  return painter_check(drawing, error) && (!self->def.screenshot || painter_save(drawing, self->def.screenshot, error));
}

static void prepare_for_save(void *context) {
  app *self = context;
  notices_dismiss(self->messages);
  if (self->tools.before_save) self->tools.before_save(self->tools.context);
}

static void open_parts(app *self) {
  const messenger messages = app_messenger(self);
  g_autofree char *bindings_path = g_build_filename(g_get_user_config_dir(), "pronk", "bindings.txt", nullptr);
  controls_open(&self->input, bindings_path, messages);
  self->metrics = window_measure(&self->screen);
  self->picture = frame_create();
  self->stage = scene_create(self->game->world, self->screen.audible, messages);
  scene_resize(self->stage, self->metrics.width, self->metrics.height);
  read_reports(self);
  scene_catch_up(self->stage, true);
  if (!self->game->input) scene_find_room(self->stage);
}

bool app_run(app *self, session *game) {
  self->game = game;
  // Before the window, which is slow to open, so that a save in the meantime is not missed.
  self->saves = reloader_open(
      &(reloader_def){game->world, &game->setup, self->def.level_start, app_messenger(self), prepare_for_save});
  g_autofree char *level = g_filename_display_basename(pronk_world_level(game->world)->name);
  g_autofree char *title = g_strdup_printf("%s – Pronk", level);
  pronk_error error;
  bool succeeded = window_open(&self->screen, title, self->def.width, self->def.height, &error);
  if (succeeded) {
    open_parts(self);
    succeeded = play(self, &error) && finish(self, &error);
  }
  if (!succeeded) report_bad_input(&error);

  g_clear_pointer(&self->saves, reloader_close);
  g_clear_pointer(&self->stage, scene_destroy);
  controls_close(&self->input);
  window_close(&self->screen);
  g_clear_pointer(&self->picture, frame_destroy);
  return succeeded;
}
