// The card at the right, its tabs, and the reports that they show.
#include "app/panels/state.h"

const char *const TAB_NAMES[TAB_COUNT] = {"Tuning", "Actor", "Why", "Mods", "Keys"};

// The least time between two reports, in microseconds. Faster than this, text cannot be read anyway.
enum { ACTOR_REST = 50 * 1000, ANSWERS_REST = 200 * 1000 };

// How long after the last input a press may still be waiting to be used.
enum { ANSWER_TICKS = 2 * SECOND };

void inspector_open(panels *self) {
  self->side = (inspector){.stale = true, .mod_names = g_ptr_array_new_with_free_func(g_free)};
  self->tuning = (tuning_tab){.search = text_field_open(),
                              .entry = text_field_open(),
                              .folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)};
}

void inspector_close(panels *self) {
  inspector *side = &self->side;
  json_decref(side->tuning);
  json_decref(side->mods);
  json_decref(side->actor);
  json_decref(side->answers);
  g_ptr_array_unref(side->mod_names);
  g_free(side->rebinding);
  tuning_tab *tuning = &self->tuning;
  tuning_end_trial(self);
  text_field_close(&tuning->search);
  text_field_close(&tuning->entry);
  g_hash_table_unref(tuning->folded);
  g_free(tuning->chosen);
  g_free(tuning->entry_key);
  g_free(tuning->saved_as);
}

void inspector_toggle(panels *self, tab which) {
  inspector *side = &self->side;
  side->open = !side->open || side->current != which;
  side->current = which;
  side->stale = true;
  set_focus(self, nullptr);
  if (side->open) app_free_pointer(self->host);
}

const json_t *find_key(const json_t *rows, const char *key) {
  for (size_t i = 0; key && i < json_array_size(rows); i++)
    if (strcmp(report_text(json_array_get(rows, i), "key"), key) == 0) return json_array_get(rows, i);
  return nullptr;
}

static void replace(json_t **report, json_t *fresh) {
  json_decref(*report);
  *report = fresh;
}

static void note_mod(GPtrArray *names, const char *name) {
  if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, nullptr)) g_ptr_array_add(names, g_strdup(name));
}

void inspector_read_today(panels *self) {
  inspector *side = &self->side;
  visit_today(self);
  replace(&side->tuning, report_read(self->world, "tuning"));
  replace(&side->mods, report_read(self->world, "mods"));
  leave_today(self, nullptr);
  for (size_t i = 0; i < json_array_size(side->mods); i++)
    note_mod(side->mod_names, report_text(json_array_get(side->mods, i), "source"));
  // One that did not load is listed too, as off.
  const GPtrArray *given = self->game->setup.mods;
  for (guint i = 0; i < given->len; i++) note_mod(side->mod_names, pronk_mod_name(given->pdata[i]));
}

static void read_answers(panels *self) {
  inspector *side = &self->side;
  if (!pace_begin(self, &side->answering)) return;
  const int64_t now = pronk_world_tick(self->world), last_input = pronk_world_last_input(self->world, now);
  // Explaining costs as much as all the ticks since the press, so an idle game is not followed.
  const int64_t tick = MIN(now, MAX(last_input, pronk_world_first_tick(self->world)) + ANSWER_TICKS);
  if (tick != side->answered_tick) {
    char *text = pronk_world_explain(self->world, tick, nullptr);
    replace(&side->answers, text ? json_loads(text, JSON_ALLOW_NUL, nullptr) : nullptr);
    pronk_free(text);
    side->answered_tick = tick;
  }
  pace_end(&side->answering, clock_is_stopped(self) ? 0 : ANSWERS_REST);
}

void inspector_update(panels *self) {
  inspector *side = &self->side;
  if (!side->open || side->current == TAB_KEYS) return;
  const bool lists_today = side->current == TAB_TUNING || side->current == TAB_MODS;
  if (side->stale || (!is_in_past(self) && side->revision != pronk_world_revision(self->world))) {
    if (lists_today) inspector_read_today(self);
    side->stale = false;
    side->revision = pronk_world_revision(self->world);
    side->actor_tick = side->answered_tick = -1;
  }
  if (side->current == TAB_WHY) read_answers(self);
  const int64_t tick = pronk_world_tick(self->world);
  if (side->current == TAB_MODS || tick == side->actor_tick || !pace_begin(self, &side->reading)) return;
  replace(&side->actor, report_read(self->world, "actor"));
  side->actor_tick = tick;
  pace_end(&side->reading, ACTOR_REST);
}

static void choose_tab(void *context, const ui_touch *touch) {
  panels *self = context;
  if ((int)self->side.current != touch->number) inspector_toggle(self, (tab)touch->number);
}

static void draw_tabs(panels *self, rect row) {
  ui *surface = &self->surface;
  double unused = row.width + ui_gap(surface);
  for (tab each = 0; each < TAB_COUNT; each++)
    unused -= ui_button_width(surface, nullptr, TAB_NAMES[each]) + ui_gap(surface);
  for (tab each = 0; each < TAB_COUNT; each++) {
    const rect box = cut_left(&row, ui_button_width(surface, nullptr, TAB_NAMES[each]) + unused / TAB_COUNT);
    ui_button(surface, box, nullptr, TAB_NAMES[each], each == self->side.current,
              (ui_target){choose_tab, self, .number = (int)each});
    cut_left(&row, ui_gap(surface));
  }
}

void inspector_draw(panels *self, rect *spare) {
  static void (*const DRAW[TAB_COUNT])(panels *, ui_list *, rect) = {tuning_draw, actor_draw, answers_draw, mods_draw,
                                                                     keys_draw};
  inspector *side = &self->side;
  if (!side->open) return;
  ui *surface = &self->surface;
  const double gap = ui_gap(surface);
  rect box = cut_right(spare, ui_columns(surface, clamped(0.45 * spare->width / ui_columns(surface, 1), 36, 46)));
  cut_right(&box, 2 * gap);
  cut_top(&box, 2 * gap);
  cut_bottom(&box, 2 * gap);
  rect inside = ui_card(surface, box);
  draw_tabs(self, cut_top(&inside, surface->row_height + gap / 2));
  cut_top(&inside, gap);
  DRAW[side->current](self, &side->lists[side->current], inside);
}
