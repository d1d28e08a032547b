#include "app/panels/ui/widgets.h"

#include "support/vec3.h"

enum { MOST_NOTE_LINES = 12 };

double ui_gap(const ui *self) { return round(self->on->text_size / 3); }
double ui_columns(const ui *self, double count) { return count * canvas_character_width(self->on); }

rect cut_left(rect *from, double width) {
  const rect piece = {from->x, from->y, clamped(width, 0, greater(from->width, 0)), from->height};
  from->x += piece.width;
  from->width -= piece.width;
  return piece;
}

rect cut_right(rect *from, double width) {
  width = clamped(width, 0, greater(from->width, 0));
  from->width -= width;
  return (rect){from->x + from->width, from->y, width, from->height};
}

rect cut_top(rect *from, double height) {
  const rect piece = {from->x, from->y, from->width, clamped(height, 0, greater(from->height, 0))};
  from->y += piece.height;
  from->height -= piece.height;
  return piece;
}

rect cut_bottom(rect *from, double height) {
  height = clamped(height, 0, greater(from->height, 0));
  from->height -= height;
  return (rect){from->x, from->y + from->height, from->width, height};
}

static rect band(rect box, double height) {
  return (rect){box.x, box.y + (box.height - height) / 2, box.width, height};
}

rect ui_card(ui *self, rect box) {
  canvas_box(self->on, box, self->on->text_size / 2, COLOR_PANEL | 0xFF);
  canvas_outline(self->on, box, self->on->text_size / 2, 1, COLOR_RAISED);
  ui_add(self, box, nullptr, (ui_target){});
  return rect_inset(box, round(1.6 * ui_gap(self)));
}

void ui_text(ui *self, rect *box, const char *text, uint32_t color) {
  const double top = band(*box, canvas_line_height(self->on)).y;
  ui_describe(self, cut_left(box, canvas_text_within(self->on, box->x, top, box->width, text, color) - box->x), text);
}

void ui_text_right(ui *self, rect *box, const char *text, uint32_t color) {
  rect own = cut_right(box, canvas_text_width(self->on, text));
  ui_text(self, &own, text, color);
}

double ui_button_width(const ui *self, const char *key, const char *label) {
  const double gap = ui_gap(self);
  return canvas_text_width(self->on, label) + 2.5 * gap + (key ? canvas_text_width(self->on, key) + gap : 0);
}

void ui_button(ui *self, rect box, const char *key, const char *label, bool lit, ui_target target) {
  const bool hovered = ui_add(self, box, label, target);
  const uint32_t face = lit ? COLOR_ACCENT : COLOR_RAISED;
  canvas_box(self->on, band(box, box.height - 2), ui_gap(self), color_mix(face, COLOR_WHITE, hovered ? 0.18 : 0));
  cut_left(&box, (box.width - ui_button_width(self, key, label)) / 2 + 1.25 * ui_gap(self));
  if (key) {
    ui_text(self, &box, key, lit ? COLOR_RAISED : COLOR_WARNING);
    cut_left(&box, ui_gap(self));
  }
  ui_text(self, &box, label, lit ? COLOR_INK : COLOR_TEXT);
}

void ui_toggle(ui *self, rect box, const char *name, bool on, uint32_t color, ui_target target) {
  const bool hovered = ui_add(self, box, name, target);
  const double height = self->on->text_size;
  rect track = band(cut_right(&box, 1.9 * height), height);
  canvas_box(self->on, track, height, color_mix(on ? color : COLOR_RAISED, COLOR_WHITE, hovered ? 0.18 : 0));
  const rect knob = on ? cut_right(&track, height) : cut_left(&track, height);
  canvas_box(self->on, rect_inset(knob, 2), height, on ? COLOR_INK : COLOR_DIM);
}

void ui_slider(ui *self, rect box, const char *name, double value, double notch, uint32_t color, ui_target target) {
  const double size = round(0.8 * self->on->text_size);
  // The ends leave room for the knob, which can be taken there too.
  const rect travel = {box.x + size / 2, box.y, box.width - size, box.height}, track = band(travel, ui_gap(self));
  const bool hovered = ui_add(self, box, name, target);
  g_array_index(self->controls, ui_control, self->controls->len - 1).box = travel;
  const double at = travel.x + travel.width * clamped(value, 0, 1);
  canvas_box(self->on, track, size, COLOR_RAISED);
  canvas_box(self->on, (rect){track.x, track.y, at - track.x, track.height}, size, color);
  canvas_box(self->on, band((rect){travel.x + travel.width * clamped(notch, 0, 1) - 1, box.y, 2, box.height}, size), 1,
             COLOR_DIM);
  const rect knob = rect_inset(band((rect){at - size / 2, box.y, size, box.height}, size), hovered ? -1 : 0);
  canvas_box(self->on, rect_inset(knob, -1.5), size, COLOR_PANEL | 0xFF);
  canvas_box(self->on, knob, size, COLOR_TEXT);
}

// ---- Lists ----

void ui_list_scroll(ui_list *list, double by) {
  list->offset = round(clamped(list->offset + by, 0, greater(list->height - list->box.height, 0)));
}

void ui_list_begin(ui *self, ui_list *list, rect box) {
  list->box = box;
  list->box.width -= 2.5 * ui_gap(self);
  list->filled = 0;
  const rect seen = {box.x - ui_gap(self), box.y, box.width + 2 * ui_gap(self), box.height};
  ui_clip(self, &seen);
}

static void drag_scroll_bar(void *context, const ui_touch *touch) {
  ui_list *list = context;
  ui_list_scroll(list, touch->down * list->height - list->box.height / 2 - list->offset);
}

void ui_list_end(ui *self, ui_list *list) {
  ui_clip(self, nullptr);
  list->height = list->filled;
  ui_list_scroll(list, 0);
  const rect box = list->box;
  if (list->height <= box.height) return;
  const double gap = ui_gap(self), length = greater(box.height * box.height / list->height, 3 * gap);
  const rect bar = {box.x + box.width + gap, box.y, 3 * gap, box.height};
  const bool hovered = ui_add(self, bar, "scroll bar", (ui_target){drag_scroll_bar, list, .drags = true});
  const double top = box.y + (box.height - length) * list->offset / (list->height - box.height);
  canvas_box(self->on, (rect){bar.x + gap / 2, box.y, gap, box.height}, gap, COLOR_SUNKEN);
  canvas_box(self->on, (rect){bar.x + gap / 2, top, gap, length}, gap, hovered ? COLOR_DIM : COLOR_FAINT);
}

bool ui_list_row(ui_list *list, double height, rect *row) {
  const double top = list->filled - list->offset;
  *row = (rect){list->box.x, list->box.y + top, list->box.width, height};
  list->filled += height;
  return top + height > 0 && top < list->box.height;
}

rect ui_list_heading(ui *self, ui_list *list, const char *text, const char *aside) {
  if (list->filled > 0) list->filled += ui_gap(self);
  rect row;
  if (!ui_list_row(list, self->row_height, &row)) return row;
  rect rest = row;
  ui_text(self, &rest, text, COLOR_WARNING);
  cut_left(&rest, ui_columns(self, 1));
  ui_text_right(self, &rest, aside, COLOR_FAINT);
  cut_right(&rest, ui_columns(self, *aside ? 1 : 0));
  canvas_box(self->on, band(rest, 1), 0, COLOR_RAISED);
  return row;
}

void ui_list_pair(ui *self, ui_list *list, const char *name, const char *value, uint32_t color) {
  rect row;
  if (!ui_list_row(list, canvas_line_height(self->on) + 2, &row)) return;
  rect left = cut_left(&row, lesser(canvas_text_width(self->on, name), *value ? 0.65 * row.width : row.width));
  ui_text(self, &left, name, COLOR_TEXT);
  cut_left(&row, ui_columns(self, 1));
  ui_text_right(self, &row, value, color);
}

void ui_list_note(ui *self, ui_list *list, int indent, const char *text, uint32_t color) {
  const double margin = ui_columns(self, indent);
  rect row = {0, 0, list->box.width - margin, MOST_NOTE_LINES * canvas_line_height(self->on)};
  if (!ui_list_row(list, canvas_paragraph(self->on, row, text, 0).height, &row)) return;
  cut_left(&row, margin);
  ui_describe(self, canvas_paragraph(self->on, row, text, color), text);
}

void ui_list_place(ui *self, ui_list *list, int indent, const char *place) {
  const double room = list->box.width - ui_columns(self, indent);
  const char *tail = place, *slash;
  while (canvas_text_width(self->on, tail) + ui_columns(self, tail != place) > room && *tail &&
         (slash = strchr(tail + 1, '/')))
    tail = slash;
  g_autofree char *shown = g_strconcat(tail == place ? "" : "…", tail, nullptr);
  ui_list_note(self, list, indent, shown, COLOR_FAINT);
}
