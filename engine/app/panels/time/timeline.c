// The bar along the bottom: the time controls, ten seconds of events, states and input, and the whole of the past.
#include "app/panels/state.h"

#include <inttypes.h>

#include "app/controls/source_names.h"

enum { SHORTEST = 3 * SECOND, LONGEST = 10 * SECOND, LABEL_BYTES = 96, LANES = 4 };

static bool is_shown(const panels *self) {
  return self->timeline.pinned || clock_is_stopped(self) || self->clock.following || clock_speed(self) != 1;
}

void timeline_update(panels *self) {
  timeline_bar *bar = &self->timeline;
  if (!is_shown(self)) return;
  const int64_t tick = pronk_world_tick(self->world), first = pronk_world_first_tick(self->world);
  const int64_t last = pronk_world_last_tick(self->world);
  bar->span = CLAMP(last - first, SHORTEST, LONGEST);
  if (!bar->scrubbing) bar->left = CLAMP(bar->left, tick - bar->span * 7 / 8, tick - bar->span / 8);
  bar->left = CLAMP(bar->left, first, MAX(last - bar->span, first));
  if (!pace_begin(self, &bar->reading)) return;
  while (past_read(&bar->ticks, self->world, bar->left, bar->left + bar->span) && is_ending(self)) continue;
  pace_end(&bar->reading, 0);
}

// ---- Lanes ----

typedef void lane_reader(const panels *self, const pronk_moment *moment, char *label);

static void read_state(const panels *, const pronk_moment *moment, char *label) {
  g_strlcpy(label, moment->state, LABEL_BYTES);
}

static void read_stick(const panels *, const pronk_moment *moment, char *label) {
  static const char *const ARROWS[] = {"←", "↙", "↓", "↘", "→", "↗", "↑", "↖", "←"};
  const pronk_input *input = &moment->input;
  if (input->move_x != 0 || input->move_y != 0)
    g_strlcpy(label, ARROWS[lround(atan2(input->move_y, input->move_x) / G_PI_4) + 4], LABEL_BYTES);
}

static void read_buttons(const panels *self, const pronk_moment *moment, char *label) {
  for (size_t word = 0; word < G_N_ELEMENTS(moment->input.held.bits); word++) {
    for (uint64_t bits = moment->input.held.bits[word] | moment->input.tapped.bits[word]; bits; bits &= bits - 1) {
      const char *name = pronk_world_action_name(self->world, (int)word * 64 + __builtin_ctzll(bits));
      if (*label) g_strlcat(label, "+", LABEL_BYTES);
      g_strlcat(label, name ? name : "?", LABEL_BYTES);
    }
  }
}

static void read_events(const panels *, const pronk_moment *moment, char *label) {
  g_strlcpy(label, moment->events, LABEL_BYTES);
}

// A name has the same colour wherever it comes.
static uint32_t color_of(const char *label) {
  static const uint32_t COLORS[] = {0x8FD3F4FF, 0xFFB38AFF, 0xC7B3FFFF, 0x9BE37AFF, 0xFFD75EFF, 0x6FE3DAFF,
                                    0xFF9EC4FF, 0xB8C4E8FF, 0xE6C79CFF, 0xD5E88AFF, 0xE9A8F0FF};
  return COLORS[g_str_hash(label) % G_N_ELEMENTS(COLORS)];
}

static double x_of(const panels *self, rect lanes, int64_t tick) {
  return lanes.x + lanes.width * (double)(tick - self->timeline.left) / (double)self->timeline.span;
}

static void label_at(const panels *self, lane_reader *read, int64_t tick, char *label) {
  const pronk_moment *moment = past_at(&self->timeline.ticks, tick);
  *label = '\0';
  if (moment) read(self, moment, label);
}

// The name goes inside the run if it fits, and otherwise after it, in the gap before the next.
static void draw_run(ui *surface, rect run, double gap_end, const char *label) {
  const double width = canvas_text_width(surface->on, label), padding = 3;
  const double bar = greater(run.width - 1, 3);
  canvas_box(surface->on, (rect){run.x, run.y, bar, run.height}, 3, color_of(label));
  const bool inside = width + 2 * padding <= run.width;
  rect words = {run.x + padding + (inside ? 0 : bar), run.y, width, run.height};
  if (inside || words.x + width <= gap_end) ui_text(surface, &words, label, inside ? COLOR_INK : color_of(label));
}

static void draw_lane(panels *self, rect lane, lane_reader *read) {
  canvas_box(self->surface.on, lane, 3, COLOR_SUNKEN);
  const int64_t left = self->timeline.left, right = left + self->timeline.span;
  char running[LABEL_BYTES] = "", label[LABEL_BYTES];
  for (int64_t tick = left + 1, began = left, ended = left; tick <= right + 1; tick++) {
    label_at(self, read, tick, label);
    if (tick <= right && !*label) continue;
    if (tick > right || ended != tick - 1 || strcmp(label, running) != 0) {
      const double x = x_of(self, lane, began);
      if (*running)
        draw_run(&self->surface, (rect){x, lane.y, x_of(self, lane, ended) - x, lane.height},
                 x_of(self, lane, tick - 1), running);
      g_strlcpy(running, label, sizeof running);
      began = tick - 1;
    }
    ended = tick;
  }
}

static void scrub(void *context, const ui_touch *touch) {
  panels *self = context;
  self->timeline.scrubbing = touch->phase != UI_RELEASE;
  clock_go_to(self, self->timeline.left + llround(clamped(touch->across, 0, 1) * (double)self->timeline.span));
}

static void draw_playhead(panels *self, rect lanes) {
  canvas *on = self->surface.on;
  const double x = x_of(self, lanes, pronk_world_tick(self->world)), size = 2 * ui_gap(&self->surface);
  if (x < lanes.x || x > lanes.x + lanes.width) return;
  if (!self->clock.following)
    canvas_box(on, (rect){x, lanes.y, lanes.x + lanes.width - x, lanes.height}, 0, color_fade(COLOR_PANEL, 0.4));
  canvas_box(on, (rect){x - 2, lanes.y - 2, 4, lanes.height + 2}, 2, COLOR_INK);
  canvas_box(on, (rect){x - 1, lanes.y - 2, 2, lanes.height + 2}, 1, COLOR_WHITE);
  canvas_box(on, (rect){x - size / 2, lanes.y - size * 0.6, size, size * 0.7}, size / 4, COLOR_WHITE);
}

// A short run has no room for its name, so the one under the pointer is named over the lanes.
static void draw_pointed_name(panels *self, rect lane, lane_reader *read, double bottom) {
  ui *surface = &self->surface;
  if (!ui_hovers(surface, lane) || self->timeline.scrubbing) return;
  const double ticks_in_a_point = (double)self->timeline.span / lane.width;
  const int64_t pointed = self->timeline.left + (int64_t)ceil((surface->x - lane.x) * ticks_in_a_point);
  char label[LABEL_BYTES] = "";
  int64_t tick = pointed;
  // Outward from there, as far as the narrowest run is wide.
  for (int step = 0; !*label && step <= 2 * ceil(3 * ticks_in_a_point); step++)
    label_at(self, read, tick = pointed + (step % 2 ? -(step + 1) / 2 : step / 2), label);
  if (!*label) return;
  g_autofree char *text = g_strdup_printf("%s, tick %" PRId64, label, tick);
  const double gap = ui_gap(surface), width = canvas_text_width(surface->on, text) + 2 * gap;
  const double height = canvas_line_height(surface->on) + gap;
  rect card = {greater(lesser(surface->x - width / 2, lane.x + lane.width - width), 0), bottom - height, width, height};
  canvas_box(surface->on, card, gap, COLOR_TEXT);
  cut_left(&card, gap);
  ui_text(surface, &card, text, COLOR_INK);
}

static void draw_lanes(panels *self, rect box) {
  static const struct {
    const char *name;
    lane_reader *read;
  } KINDS[LANES] = {{"events", read_events}, {"state", read_state}, {"move", read_stick}, {"buttons", read_buttons}};
  ui *surface = &self->surface;
  const double pitch = box.height / LANES;
  rect names = cut_left(&box, ui_columns(surface, 8));
  for (int i = 0; i < LANES; i++) {
    rect name = cut_top(&names, pitch);
    name.height -= 2;
    ui_text(surface, &name, KINDS[i].name, COLOR_FAINT);
    draw_lane(self, (rect){box.x, name.y, box.width, name.height}, KINDS[i].read);
  }
  ui_add(surface, box, "timeline", (ui_target){scrub, self, .drags = true});
  draw_playhead(self, box);
  for (int i = 0; i < LANES; i++)
    draw_pointed_name(self, (rect){box.x, box.y + i * pitch, box.width, pitch}, KINDS[i].read, box.y - 2);
}

// ---- The whole of the past ----

static void scrub_history(void *context, const ui_touch *touch) {
  panels *self = context;
  const int64_t first = pronk_world_first_tick(self->world), last = pronk_world_last_tick(self->world);
  clock_go_to(self, first + llround(clamped(touch->across, 0, 1) * (double)(last - first)));
}

static void draw_history(panels *self, rect box) {
  const int64_t first = pronk_world_first_tick(self->world), last = pronk_world_last_tick(self->world);
  rect name = cut_left(&box, ui_columns(&self->surface, 8));
  ui_text(&self->surface, &name, "all", COLOR_FAINT);
  const double at = last > first ? (double)(pronk_world_tick(self->world) - first) / (double)(last - first) : 1;
  ui_slider(&self->surface, box, "history", at, at, COLOR_ACCENT, (ui_target){scrub_history, self, .drags = true});
}

// ---- Buttons ----

static void (*const COMMANDS[])(panels *self) = {clock_toggle_pause, clock_step_back,        clock_step_forward,
                                                 clock_cycle_speed,  clock_toggle_following, save_recording};

static void run_command(void *self, const ui_touch *touch) { COMMANDS[touch->number](self); }
static void hold_rewind(void *self, const ui_touch *touch) { clock_hold_rewind(self, touch->phase != UI_RELEASE); }

static void draw_button(ui *surface, rect *row, int source, const char *label, bool lit, ui_target target) {
  g_autofree char *key = source_label(source);
  const double width = ui_button_width(surface, key, label);
  if (width > row->width) return;
  ui_button(surface, cut_left(row, width), key, label, lit, target);
  cut_left(row, ui_gap(surface));
}

static void draw_controls(panels *self, rect row) {
  ui *surface = &self->surface;
  const time_controls *clock = &self->clock;
  const int64_t tick = pronk_world_tick(self->world), behind = pronk_world_last_tick(self->world) - tick;
  g_autofree char *speed = g_strdup_printf("%g×", clock_speed(self));
  g_autofree char *place = g_strdup_printf(" tick %" PRId64, tick);
  g_autofree char *ago = behind ? g_strdup_printf("−%.2f s", (double)behind / SECOND) : g_strdup("now");
  ui_text_right(surface, &row, place, COLOR_TEXT);

  const bool stopped = clock_is_stopped(self);
  ui_target command = {.run = run_command, .context = self};
  draw_button(surface, &row, SDL_SCANCODE_P, stopped ? "play" : "pause", stopped, command);
  draw_button(surface, &row, SDL_SCANCODE_R, "rewind", clock->rewinding, (ui_target){hold_rewind, self, .drags = true});
  const struct {
    const char *label;
    int source;
    bool lit;
  } others[] = {{"back", SDL_SCANCODE_COMMA, false},
                {"on", SDL_SCANCODE_PERIOD, false},
                {speed, SDL_SCANCODE_M, clock_speed(self) != 1},
                {clock->following ? "take over"
                 : behind         ? "replay"
                                  : nullptr,
                 SDL_SCANCODE_RETURN, false},
                {"save", SDL_SCANCODE_F6, false}};
  for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
    command.number++;
    if (others[i].label) draw_button(surface, &row, others[i].source, others[i].label, others[i].lit, command);
  }
  const char *remark = clock->waiting && !clock->paused && !clock->following ? "move to play on from here  " : "";
  if (canvas_text_width(surface->on, ago) <= row.width) ui_text_right(surface, &row, ago, COLOR_DIM);
  if (canvas_text_width(surface->on, remark) <= row.width) ui_text_right(surface, &row, remark, COLOR_FAINT);
}

void timeline_draw(panels *self, rect *spare) {
  self->timeline.box = (rect){};
  if (!is_shown(self)) return;
  ui *surface = &self->surface;
  canvas *on = surface->on;
  const double gap = ui_gap(surface), usual_size = on->text_size, small_size = greater(usual_size - 3, 9);
  const double lane = small_size + gap + 1;
  const rect box = cut_bottom(spare, surface->row_height + (LANES + 1) * lane + 2 * round(1.6 * gap) + 1.5 * gap);
  self->timeline.box = box;
  // Flush with the window, so that no sliver shows of what lies under a level.
  canvas_box(on, box, 0, COLOR_PANEL | 0xFF);
  canvas_box(on, (rect){box.x, box.y, box.width, 1}, 0, COLOR_RAISED);
  ui_add(surface, box, nullptr, (ui_target){});
  rect inside = rect_inset(box, round(1.6 * gap));
  cut_left(&inside, gap);
  cut_right(&inside, gap);
  draw_controls(self, cut_top(&inside, surface->row_height));
  on->text_size = small_size;
  draw_history(self, cut_bottom(&inside, lane));
  draw_lanes(self, cut_bottom(&inside, LANES * lane));
  on->text_size = usual_size;
}
