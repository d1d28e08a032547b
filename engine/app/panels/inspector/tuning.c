// The Tuning tab. A slider that is being dragged is only tried, and becomes one edit when it is let go.
#include "app/panels/state.h"

#include "app/panels/inspector/tuning_file.h"
#include "app/panels/inspector/values.h"

static void set_text(char **slot, const char *text) {
  char *copy = g_strdup(text);
  g_free(*slot);
  *slot = copy;
}

// ---- Changing values ----

void tuning_try(panels *self, const char *key, const char *value) {
  trial *tried = &self->tuning.tried;
  const bool goes_on = tried->key != nullptr;
  if (goes_on && strcmp(tried->value, value) == 0) return;
  set_text(&tried->key, key);
  set_text(&tried->value, value);
  set_text(&self->tuning.chosen, key);
  g_autofree char *cause = g_strdup_printf("%s = %s", key, value);
  ghost_show(self, cause, goes_on);
}

void tuning_end_trial(panels *self) {
  g_clear_pointer(&self->tuning.tried.key, g_free);
  g_clear_pointer(&self->tuning.tried.value, g_free);
}

static void drag_slider(void *context, const ui_touch *touch) {
  panels *self = context;
  tuning_tab *tuning = &self->tuning;
  const json_t *row = find_key(self->side.tuning, touch->subject);
  const value_range range = value_range_of(row);
  g_autofree char *value = value_at(row, range, touch->across, SDL_GetModState() & KMOD_CTRL);
  if (touch->phase != UI_RELEASE) {
    tuning_try(self, touch->subject, value);
    return;
  }
  // The value that was last shown, in case Ctrl came up before the button.
  g_autofree char *shown = g_strdup(tuning->tried.value);
  tuning_end_trial(self);
  if (shown) edit_tuning(self, touch->subject, shown);
  self->ghost.due = self->ghost.shown;
}

static void flip(void *self, const ui_touch *touch) {
  edit_tuning(self, touch->subject, touch->number ? "false" : "true");
}

static void reset(void *self, const ui_touch *touch) { edit_tuning(self, touch->subject, nullptr); }

static void begin_entry(void *context, const ui_touch *touch) {
  panels *self = context;
  g_autofree char *text = value_text(json_object_get(find_key(self->side.tuning, touch->subject), "base"));
  text_field_set(&self->tuning.entry, text, true);
  set_text(&self->tuning.entry_key, touch->subject);
  set_focus(self, &self->tuning.entry);
}

static void begin_search(void *context, const ui_touch *) {
  panels *self = context;
  self->tuning.search.selected = true;
  set_focus(self, &self->tuning.search);
}

void tuning_enter(panels *self) {
  tuning_tab *tuning = &self->tuning;
  if (self->focus == &tuning->entry) {
    g_autofree char *before = value_text(json_object_get(find_key(self->side.tuning, tuning->entry_key), "base"));
    if (strcmp(before, tuning->entry.text->str) != 0) edit_tuning(self, tuning->entry_key, tuning->entry.text->str);
  }
  set_focus(self, nullptr);
}

static void fold(void *context, const ui_touch *touch) {
  GHashTable *folded = ((panels *)context)->tuning.folded;
  if (!g_hash_table_remove(folded, touch->subject)) g_hash_table_add(folded, g_strdup(touch->subject));
}

// ---- Saving ----

// What an earlier run saved is added to if it is loaded now, since its values are part of what is being felt.
static const char *loaded_tuning_file(const panels *self) {
  const world_setup *setup = &self->game->setup;
  for (guint i = setup->mod_paths->len; i-- > 0;)
    if (tuning_file_is_untouched(setup->mod_paths->pdata[i])) return setup->mod_paths->pdata[i];
  return nullptr;
}

void tuning_save(panels *self) {
  const messenger messages = app_messenger(self->host);
  inspector_read_today(self);
  const size_t count = tuning_changes(self->side.tuning);
  if (count == 0) {
    messenger_say(messages, PRONK_MESSAGE_PRINT, "", "No tuning has been changed, so there is nothing to save.");
    return;
  }
  pronk_error error;
  const char *loaded = loaded_tuning_file(self);
  char *path = tuning_file_save(self->side.tuning, loaded ? loaded : self->tuning.saved_as, loaded != nullptr, &error);
  if (!path) {
    messenger_say(messages, PRONK_MESSAGE_WARNING, "Nothing was saved.", "%s", error.message);
    return;
  }
  g_free(self->tuning.saved_as);
  self->tuning.saved_as = path;
  messenger_say(messages, PRONK_MESSAGE_PRINT, "", "Saved %zu %s in %s. Load it with: --mod %s", count,
                count == 1 ? "value" : "values", path, path);
}

static void click_save(void *self, const ui_touch *) { tuning_save(self); }

// ---- Rows ----

static void draw_number(panels *self, const json_t *row, rect box, const char *tried, uint32_t color) {
  const char *key = report_text(row, "key");
  const value_range range = value_range_of(row);
  const double value = tried ? g_ascii_strtod(tried, nullptr) : report_number(row, "base", 0);
  const double width = range.high - range.low;
  g_autofree char *name = g_strconcat("slider ", key, nullptr);
  ui_slider(&self->surface, box, name, (value - range.low) / width,
            (report_number(row, "from_mods", 0) - range.low) / width, color,
            (ui_target){drag_slider, self, key, .drags = true});
}

static void draw_value(panels *self, const json_t *row, rect box, bool changed, const char *tried) {
  ui *surface = &self->surface;
  const char *key = report_text(row, "key");
  const json_t *base = json_object_get(row, "base");
  const uint32_t color = changed ? COLOR_CHANGED : COLOR_ACCENT;
  g_autofree char *name = g_strconcat("value ", key, nullptr);
  if (self->focus == &self->tuning.entry && strcmp(self->tuning.entry_key, key) == 0) {
    text_field_draw(&self->tuning.entry, surface, box, "", true);
    return;
  }
  if (json_is_boolean(base)) {
    const bool on = tried ? g_ascii_strcasecmp(tried, "true") == 0 : json_is_true(base);
    ui_toggle(surface, box, name, on, color, (ui_target){flip, self, key, on, false});
    return;
  }
  g_autofree char *text = tried ? g_strdup(tried) : value_brief(base);
  if (json_is_number(base)) draw_number(self, row, cut_left(&box, box.width - ui_columns(surface, 6.5)), tried, color);
  if (ui_add(surface, box, name, (ui_target){begin_entry, self, .subject = key}) || json_is_string(base))
    canvas_box(surface->on, (rect){box.x, box.y + 1, box.width + 2, box.height - 2}, ui_gap(surface), COLOR_SUNKEN);
  ui_text_right(surface, &box, text, changed ? COLOR_CHANGED : COLOR_TEXT);
}

static void draw_row(panels *self, const json_t *row, rect box) {
  ui *surface = &self->surface;
  tuning_tab *tuning = &self->tuning;
  const char *key = report_text(row, "key"), *dot = strchr(key, '.');
  const char *tried = g_strcmp0(tuning->tried.key, key) == 0 ? tuning->tried.value : nullptr;
  const bool changed = tried || value_is_changed(row);
  if (ui_hovers(surface, box) && !tuning->tried.key) set_text(&tuning->chosen, key);
  if (g_strcmp0(tuning->chosen, key) == 0)
    canvas_box(surface->on, (rect){box.x - ui_gap(surface), box.y, box.width + 2 * ui_gap(surface), box.height},
               ui_gap(surface), color_fade(COLOR_RAISED, 0.4));
  rect name = cut_left(&box, round(box.width * 0.37)), undo = cut_right(&box, ui_columns(surface, 2));
  ui_text(surface, &name, dot ? dot + 1 : key, COLOR_DIM);
  if (changed) {
    g_autofree char *label = g_strconcat("reset ", key, nullptr);
    const bool hovered = ui_add(surface, undo, label, (ui_target){reset, self, .subject = key});
    ui_text_right(surface, &undo, "×", hovered ? COLOR_TEXT : COLOR_CHANGED);
  }
  draw_value(self, row, box, changed, tried);
}

static bool matches(const json_t *row, const char *wanted) {
  return !*wanted || strcasestr(report_text(row, "key"), wanted) || strcasestr(report_text(row, "mod"), wanted);
}

static void draw_heading(panels *self, ui_list *list, const json_t *row, bool folded) {
  const char *group = report_text(row, "group");
  g_autofree char *title = g_strconcat(folded ? "▸ " : "▾ ", group, nullptr);
  const rect box = ui_list_heading(&self->surface, list, title, report_text(row, "mod"));
  ui_add(&self->surface, box, group, (ui_target){fold, self, .subject = group});
}

static void draw_some_rows(panels *self, ui_list *list, bool stock) {
  tuning_tab *tuning = &self->tuning;
  const char *wanted = tuning->search.text->str, *group = "";
  for (size_t i = 0; i < json_array_size(self->side.tuning); i++) {
    const json_t *row = json_array_get(self->side.tuning, i);
    if ((strcmp(report_text(row, "mod"), "base") == 0) != stock || !matches(row, wanted)) continue;
    const bool folded = !*wanted && g_hash_table_contains(tuning->folded, report_text(row, "group"));
    if (strcmp(group, report_text(row, "group")) != 0) draw_heading(self, list, row, folded);
    group = report_text(row, "group");
    if (g_strcmp0(tuning->chosen, report_text(row, "key")) == 0) tuning->chosen_at = list->filled;
    rect box;
    if (!folded && ui_list_row(list, self->surface.row_height, &box)) draw_row(self, row, box);
  }
}

// A modder's own keys come before the stock ones.
static void draw_rows(panels *self, ui_list *list) {
  draw_some_rows(self, list, false);
  draw_some_rows(self, list, true);
}

// Laying the rows out in a list with no room draws nothing, and finds where the chosen one is.
static void reveal_chosen(panels *self, ui_list *list, double height) {
  ui_list unseen = {.box.height = -1};
  draw_rows(self, &unseen);
  list->offset = round(clamped(self->tuning.chosen_at - height / 2, 0, greater(unseen.filled - height, 0)));
  self->tuning.reveal = false;
}

// ---- The foot, about one key ----

static char *describe_range(const json_t *row) {
  static const char *const PARTS[][2] = {{"from_mods", "mods say"}, {"min", "min"}, {"max", "max"}};
  GString *text = g_string_new(nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
    const json_t *value = json_object_get(row, PARTS[i][0]);
    g_autofree char *shown = value_brief(value);
    if (value) g_string_append_printf(text, "%s%s %s", text->len ? " · " : "", PARTS[i][1], shown);
  }
  return g_string_free(text, FALSE);
}

static char *describe_modifiers(const json_t *modified) {
  g_autofree char *value = value_brief(json_object_get(modified, "value"));
  GString *text = g_string_new(nullptr);
  g_string_printf(text, "now %s", value);
  const json_t *modifiers = json_object_get(modified, "modifiers");
  for (size_t i = 0; i < json_array_size(modifiers); i++) {
    g_autofree char *change = modifier_text(json_array_get(modifiers, i));
    g_string_append_printf(text, "%s %s by %s", i ? "," : ":", change,
                           report_text(json_array_get(modifiers, i), "owner"));
  }
  return g_string_free(text, FALSE);
}

static void draw_foot(panels *self, rect box) {
  ui *surface = &self->surface;
  const json_t *row = find_key(self->side.tuning, self->tuning.chosen);
  canvas_box(surface->on, box, ui_gap(surface), COLOR_SUNKEN);
  ui_list lines = {.box = rect_inset(box, ui_gap(surface))};
  ui_clip(surface, &lines.box);
  if (self->focus == &self->tuning.entry)
    ui_list_note(surface, &lines, 0, "Enter sets it, Esc does not.", COLOR_ACCENT);
  if (row) {
    const json_t *modified = find_key(json_object_get(self->side.actor, "tuning"), self->tuning.chosen);
    g_autofree char *range = describe_range(row), *modifiers = modified ? describe_modifiers(modified) : nullptr;
    ui_list_note(surface, &lines, 0, *report_text(row, "doc") ? report_text(row, "doc") : self->tuning.chosen,
                 COLOR_TEXT);
    if (modifiers) ui_list_note(surface, &lines, 0, modifiers, COLOR_WARNING);
    ui_list_note(surface, &lines, 0, range, COLOR_DIM);
    ui_list_place(surface, &lines, 0, report_text(row, "place"));
  } else {
    ui_list_note(surface, &lines, 0, "Drag a slider to bend your last moves, or click a value.", COLOR_FAINT);
  }
  ui_clip(surface, nullptr);
}

void tuning_draw(panels *self, ui_list *list, rect box) {
  ui *surface = &self->surface;
  const double gap = ui_gap(surface), line = canvas_line_height(surface->on);
  rect top = cut_top(&box, surface->row_height + gap / 2);
  ui_button(surface, cut_right(&top, ui_button_width(surface, "F5", "save")), "F5", "save", false,
            (ui_target){.run = click_save, .context = self});
  cut_right(&top, gap);
  ui_add(surface, top, "find", (ui_target){.run = begin_search, .context = self});
  const bool searching = self->focus == &self->tuning.search;
  text_field_draw(&self->tuning.search, surface, top, searching ? "type to find" : "find a key", searching);
  cut_top(&box, gap);
  const rect foot = cut_bottom(&box, clamped(floor(box.height / 3.5 / line), 2, 4) * line + 2 * gap);
  cut_bottom(&box, gap);

  if (self->tuning.reveal) reveal_chosen(self, list, box.height);
  ui_list_begin(surface, list, box);
  draw_rows(self, list);
  if (list->filled == 0) ui_list_note(surface, list, 0, "No key has that in its name.", COLOR_FAINT);
  ui_list_end(surface, list);
  draw_foot(self, foot);
}
