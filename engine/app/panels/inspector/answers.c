// The Why tab: what became of the last presses, where tuning values come from, and where the time goes.
#include "app/panels/state.h"

#include "app/panels/inspector/values.h"

static void draw_transition(ui *surface, ui_list *list, const json_t *transition) {
  const char *reason = report_text(transition, "reason");
  const bool fired = strcmp(reason, "fired") == 0;
  list->filled += ui_gap(surface);
  ui_list_pair(surface, list, report_text(transition, "name"), reason, fired ? COLOR_GOOD : COLOR_BAD);
  if (!fired) ui_list_note(surface, list, 1, report_text(transition, "detail"), COLOR_DIM);
  ui_list_place(surface, list, 1, report_text(transition, "place"));
}

static void draw_press(ui *surface, ui_list *list, const json_t *press) {
  const char *outcome = report_text(press, "outcome");
  const json_t *transitions = json_object_get(press, "transitions");
  const double tick = report_number(press, "tick", 0), delay = report_number(press, "used_at", tick) - tick;
  g_autofree char *title = g_strconcat(report_text(press, "action"), " pressed", nullptr);
  g_autofree char *when = g_strdup_printf("tick %.0f", tick);
  ui_list_heading(surface, list, title, when);
  if (strcmp(outcome, "used") == 0) {
    g_autofree char *later = g_strdup_printf(", %.0f %s later", delay, delay == 1 ? "tick" : "ticks");
    g_autofree char *text = g_strdup_printf("Used by %s%s.", report_text(press, "used_by"), delay > 0 ? later : "");
    ui_list_note(surface, list, 0, text, COLOR_GOOD);
  } else if (json_array_size(transitions) == 0) {
    ui_list_note(surface, list, 0, "No transition wants it.", COLOR_DIM);
  } else if (strcmp(outcome, "waiting") == 0) {
    ui_list_note(surface, list, 0, "Still waiting in the buffer.", COLOR_ACCENT);
  } else {
    ui_list_note(surface, list, 0, "Its buffer ran out before anything could use it.", COLOR_BAD);
  }
  for (size_t i = 0; i < json_array_size(transitions); i++)
    draw_transition(surface, list, json_array_get(transitions, i));
}

static void draw_modified(ui *surface, ui_list *list, const json_t *modified) {
  g_autofree char *base = value_brief(json_object_get(modified, "base"));
  g_autofree char *value = value_brief(json_object_get(modified, "value"));
  ui_list_pair(surface, list, report_text(modified, "key"), value, COLOR_ACCENT);
  ui_list_pair(surface, list, " base", base, COLOR_DIM);
  const json_t *modifiers = json_object_get(modified, "modifiers");
  for (size_t i = 0; i < json_array_size(modifiers); i++) {
    const json_t *modifier = json_array_get(modifiers, i);
    g_autofree char *owner = g_strconcat(" ", report_text(modifier, "owner"), nullptr),
                    *change = modifier_text(modifier);
    ui_list_pair(surface, list, owner, change, COLOR_DIM);
    ui_list_place(surface, list, 2, report_text(modifier, "place"));
  }
}

static void draw_time(ui *surface, ui_list *list, const json_t *answers) {
  const json_t *mods = json_object_get(answers, "time");
  g_autofree char *when = g_strdup_printf("tick %.0f", report_number(answers, "tick", 0));
  if (json_array_size(mods)) ui_list_heading(surface, list, "time used", when);
  double total = 1e-9;
  for (size_t i = 0; i < json_array_size(mods); i++) total += report_number(json_array_get(mods, i), "microseconds", 0);
  for (size_t i = 0; i < json_array_size(mods); i++) {
    const double used = report_number(json_array_get(mods, i), "microseconds", 0);
    g_autofree char *text = g_strdup_printf("%.1f µs", used);
    ui_list_pair(surface, list, report_text(json_array_get(mods, i), "mod"), text, COLOR_DIM);
    rect bar;
    if (!ui_list_row(list, 2 * ui_gap(surface), &bar)) continue;
    bar.height = ui_gap(surface);
    canvas_box(surface->on, bar, bar.height, COLOR_RAISED);
    bar.width *= used / total;
    canvas_box(surface->on, bar, bar.height, COLOR_ACCENT);
  }
}

void answers_draw(panels *self, ui_list *list, rect box) {
  ui *surface = &self->surface;
  const json_t *presses = json_object_get(self->side.answers, "presses");
  const json_t *modified = json_object_get(self->side.actor, "tuning");
  ui_list_begin(surface, list, box);
  if (json_array_size(presses) == 0)
    ui_list_note(surface, list, 0, "Press a button, and this will say what wanted it and what came of it.",
                 COLOR_FAINT);
  for (size_t i = json_array_size(presses); i-- > 0;) draw_press(surface, list, json_array_get(presses, i));
  if (json_array_size(modified)) ui_list_heading(surface, list, "modified tuning", "");
  for (size_t i = 0; i < json_array_size(modified); i++) draw_modified(surface, list, json_array_get(modified, i));
  draw_time(surface, list, self->side.answers);
  ui_list_end(surface, list);
}
