// The Mods tab.
#include "app/panels/state.h"

static const json_t *find_loaded(const json_t *mods, const char *source) {
  for (size_t i = 0; i < json_array_size(mods); i++)
    if (strcmp(report_text(json_array_get(mods, i), "source"), source) == 0) return json_array_get(mods, i);
  return nullptr;
}

static void switch_mod(void *context, const ui_touch *touch) {
  panels *self = context;
  const bool enabled = !touch->number;
  g_autofree char *cause = g_strconcat(enabled ? "with " : "without ", touch->subject, nullptr);
  visit_today(self);
  // The world gives only the line that failed, which is in another mod.
  if (!pronk_world_enable_mod(self->world, touch->subject, enabled) && !enabled)
    messenger_say(app_messenger(self->host), PRONK_MESSAGE_WARNING, "Switch that one off first.",
                  "%s stays on, since another mod needs it", touch->subject);
  leave_today(self, cause);
}

static void draw_names(ui *surface, ui_list *list, const char *before, const json_t *names, uint32_t color) {
  g_autoptr(GString) text = g_string_new(before);
  for (size_t i = 0; i < json_array_size(names); i++) {
    const char *name = json_string_value(json_array_get(names, i));
    g_string_append_printf(text, "%s%s", i ? ", " : " ", name ? name : "?");
  }
  if (json_array_size(names)) ui_list_note(surface, list, 1, text->str, color);
}

static void draw_mod(panels *self, ui_list *list, const char *source) {
  ui *surface = &self->surface;
  const json_t *mod = find_loaded(self->side.mods, source);
  rect row;
  if (ui_list_row(list, surface->row_height, &row)) {
    g_autofree char *name = g_strconcat("mod ", source, nullptr);
    ui_toggle(surface, row, name, mod != nullptr, COLOR_ACCENT,
              (ui_target){switch_mod, self, source, mod != nullptr, false});
    cut_right(&row, ui_columns(surface, 4));
    ui_text(surface, &row, source, mod ? COLOR_TEXT : COLOR_FAINT);
    cut_left(&row, ui_columns(surface, 1));
    ui_text(surface, &row, mod ? report_text(mod, "version") : "off", COLOR_FAINT);
  }
  draw_names(surface, list, "needs", json_object_get(mod, "depends"), COLOR_FAINT);
  draw_names(surface, list, "suspended until saved:", json_object_get(mod, "suspended"), COLOR_BAD);
}

void mods_draw(panels *self, ui_list *list, rect box) {
  const GPtrArray *names = self->side.mod_names;
  ui_list_begin(&self->surface, list, box);
  ui_list_heading(&self->surface, list, "mods", "in load order");
  for (guint i = 0; i < names->len; i++) draw_mod(self, list, names->pdata[i]);
  list->filled += ui_gap(&self->surface);
  if (names->len < 2) ui_list_note(&self->surface, list, 0, "Start with --mod PATH to add one.", COLOR_FAINT);
  ui_list_end(&self->surface, list);
}
