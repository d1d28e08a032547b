// The Keys tab: rebinding. Rows go by name, since a save may add or remove actions at any time.
#include "app/panels/state.h"

#include "app/controls/source_names.h"

enum { TO_DEFAULTS = -1 };

static int index_of(const source_list *sources, int source) {
  for (int i = 0; i < sources->count; i++)
    if (sources->items[i] == source) return i;
  return -1;
}

// Adds the source to the row or takes it away.
static void change(panels *self, const char *name, int source, bool wanted) {
  controls *input = app_controls(self->host);
  for (size_t row = 0; row < bindings_count(input->table); row++) {
    const binding *old = bindings_row(input->table, row);
    if (strcmp(old->name, name) != 0) continue;
    source_list sources = {};
    for (int i = 0; i < old->sources.count; i++)
      if (wanted || old->sources.items[i] != source) source_list_add(&sources, old->sources.items[i]);
    if (wanted) source_list_add(&sources, source);
    controls_rebind(input, row, source == TO_DEFAULTS ? nullptr : &sources);
    return;
  }
}

static void take_away(void *self, const ui_touch *touch) { change(self, touch->subject, touch->number, false); }

static void await_press(void *context, const ui_touch *touch) {
  panels *self = context;
  g_free(self->side.rebinding);
  self->side.rebinding = g_strdup(touch->subject);
}

bool keys_capture(panels *self, const SDL_Event *event) {
  const int source = self->side.rebinding ? controls_pressed_source(event) : -1;
  if (source < 0) return false;
  g_autofree char *name = g_steal_pointer(&self->side.rebinding);
  if (source != SDL_SCANCODE_ESCAPE) change(self, name, source, true);
  return true;
}

// Caps run on from row to row, under the first.
static rect next_cap(ui *surface, ui_list *list, rect *row, const char *label, double indent) {
  const double width = ui_button_width(surface, nullptr, label);
  if (width > row->width) {
    ui_list_row(list, surface->row_height, row);
    cut_left(row, indent);
  }
  const rect cap = cut_left(row, width);
  cut_left(row, ui_gap(surface) / 2 + 1);
  return cap;
}

static void draw_small_button(ui *surface, rect box, const char *label, const char *name, ui_target target) {
  g_autofree char *full_name = g_strconcat(label, " ", name, nullptr);
  const bool hovered = ui_add(surface, box, full_name, target);
  canvas_outline(surface->on, (rect){box.x, box.y + 1, box.width, box.height - 2}, ui_gap(surface), 1,
                 hovered ? COLOR_ACCENT : COLOR_RAISED);
  cut_left(&box, 1.25 * ui_gap(surface));
  ui_text(surface, &box, label, COLOR_ACCENT);
}

static void draw_binding(panels *self, ui_list *list, const binding *one) {
  ui *surface = &self->surface;
  const double indent = ui_columns(surface, 11);
  rect row;
  ui_list_row(list, surface->row_height, &row);
  rect name = cut_left(&row, greater(indent, canvas_text_width(surface->on, one->name) + ui_columns(surface, 1)));
  ui_text(surface, &name, one->name, COLOR_TEXT);
  bool is_default = one->sources.count == one->defaults.count;
  for (int i = 0; i < one->sources.count; i++) {
    const int source = one->sources.items[i];
    g_autofree char *label = source_label(source);
    const rect cap = next_cap(surface, list, &row, label, indent);
    ui_button(surface, cap, nullptr, label, false, (ui_target){take_away, self, one->name, source, false});
    if (bindings_users(app_controls(self->host)->table, source) > 1)
      canvas_outline(surface->on, cap, ui_gap(surface), 1, COLOR_WARNING);
    if (ui_hovers(surface, cap))
      canvas_box(surface->on, (rect){cap.x + 2, cap.y + cap.height / 2 - 1, cap.width - 4, 2}, 1, COLOR_BAD);
    is_default &= index_of(&one->defaults, source) >= 0;
  }
  if (g_strcmp0(self->side.rebinding, one->name) == 0)
    ui_button(surface, next_cap(surface, list, &row, "press one…", indent), nullptr, "press one…", true, (ui_target){});
  else if (one->sources.count < BINDING_MAX_SOURCES)
    draw_small_button(surface, next_cap(surface, list, &row, "+", indent), "+", one->name,
                      (ui_target){await_press, self, .subject = one->name});
  if (!is_default)
    draw_small_button(surface, next_cap(surface, list, &row, "reset", indent), "reset", one->name,
                      (ui_target){take_away, self, one->name, TO_DEFAULTS, false});
  list->filled += ui_gap(surface);
}

static void draw_bindings(panels *self, ui_list *list, const char *title, size_t first, size_t end) {
  ui_list_heading(&self->surface, list, title, "");
  for (size_t row = first; row < end; row++)
    draw_binding(self, list, bindings_row(app_controls(self->host)->table, row));
}

void keys_draw(panels *self, ui_list *list, rect box) {
  ui *surface = &self->surface;
  const controls *input = app_controls(self->host);
  rect foot = cut_bottom(&box, surface->row_height);
  if (self->side.rebinding)
    ui_text(surface, &foot, "Key, mouse or pad. Esc cancels.", COLOR_ACCENT);
  else
    ui_text(surface, &foot, "Click + to add, a key to remove.", COLOR_FAINT);
  ui_list_begin(surface, list, box);
  draw_bindings(self, list, "actions", BINDING_FIRST_ACTION, bindings_count(input->table));
  draw_bindings(self, list, "moving", BINDING_LEFT, BINDING_LOOK_LEFT);
  draw_bindings(self, list, "looking, in 3D", BINDING_LOOK_LEFT, BINDING_FIRST_ACTION);
  g_autofree char *where = g_strconcat("Kept in ", input->path, nullptr);
  ui_list_note(surface, list, 0, where, COLOR_FAINT);
  ui_list_end(surface, list);
}
