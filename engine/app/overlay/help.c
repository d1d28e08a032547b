#include "app/overlay/help.h"

#include "app/controls/source_names.h"
#include "support/vec3.h"

static const help_line OWN_KEYS[] = {
    {"F1", "this list"}, {"Esc", "clear errors"}, {"Alt+Enter", "full screen"}, {"Ctrl+Q", "quit"}, {0}};

typedef struct {
  char *keys; ///< With a line break between alternatives.
  const char *does;
} hint;

static void clear_hint(void *data) { g_free(((hint *)data)->keys); }

static GArray *new_hints() {
  GArray *hints = g_array_new(FALSE, FALSE, sizeof(hint));
  g_array_set_clear_func(hints, clear_hint);
  return hints;
}

// Takes over `keys`. There is no hint for what has none.
static void add_hint(GArray *hints, char *keys, const char *does) {
  if (keys && *keys)
    g_array_append_vals(hints, &(hint){keys, does}, 1);
  else
    g_free(keys);
}

// "Left Shift" is just "Shift" when the right one does the same. Gives NULL for that right one.
static char *label_among(const source_list *sources, int source) {
  const int twins = SDL_SCANCODE_RCTRL - SDL_SCANCODE_LCTRL;
  const bool modifier = source >= SDL_SCANCODE_LCTRL && source <= SDL_SCANCODE_RGUI,
             right = source >= SDL_SCANCODE_RCTRL;
  for (int i = 0; modifier && i < sources->count; i++)
    if (sources->items[i] == source + (right ? -twins : twins))
      return right ? nullptr : g_strdup(SDL_GetScancodeName(source) + strlen("Left "));
  return source_label(source);
}

static char *first_label(const controls *input, size_t row) {
  const source_list *sources = &bindings_row(input->table, row)->sources;
  for (int i = 0; i < sources->count; i++) {
    char *label = (sources->items[i] >= SOURCE_PAD_BUTTONS) == input->pad_last ? label_among(sources, sources->items[i])
                                                                               : nullptr;
    if (label) return label;
  }
  return nullptr;
}

// Four directions as one hint: their letters run together, or the name of the stick that they share.
static char *directions_label(const controls *input, binding_direction left) {
  static const int ORDER[] = {BINDING_UP, BINDING_LEFT, BINDING_DOWN, BINDING_RIGHT};
  GString *joined = g_string_new(nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
    g_autofree char *label = first_label(input, (size_t)left + (size_t)ORDER[i]);
    if (!label) continue;
    char *last_word = strrchr(label, ' ');
    if (input->pad_last && last_word) *last_word = '\0';
    if (strcmp(joined->str, label) != 0)
      g_string_append_printf(joined, "%s%s", joined->len && g_utf8_strlen(label, -1) > 1 ? " " : "", label);
  }
  return g_string_free(joined, FALSE);
}

static double cap_padding(const canvas *on) { return round(on->text_size / 3); }

// Key caps in a row. Gives the x at which they end; with `visible` false it only measures.
static double draw_caps(canvas *on, double x, double y, double right, const char *keys, bool visible) {
  g_auto(GStrv) labels = g_strsplit(keys, "\n", -1);
  const double padding = cap_padding(on);
  for (char **label = labels; *label; label++) {
    const double width = canvas_text_width(on, *label) + 2 * padding;
    if (x + width > right) break;
    if (visible) {
      canvas_box(on, (rect){x, y - 1, width, canvas_line_height(on) + 2}, padding, COLOR_RAISED);
      canvas_text(on, x + padding, y, *label, COLOR_TEXT);
    }
    x += width + padding;
  }
  return x;
}

static double hint_width(canvas *on, const hint *one) {
  return draw_caps(on, 0, 0, INFINITY, one->keys, false) + canvas_text_width(on, one->does) + on->text_size;
}

static char *all_labels(const source_list *sources) {
  GString *joined = g_string_new(nullptr);
  for (int i = 0; i < sources->count; i++) {
    g_autofree char *label = label_among(sources, sources->items[i]);
    if (label) g_string_append_printf(joined, "%s%s", joined->len ? "\n" : "", label);
  }
  return g_string_free(joined, FALSE);
}

// A tool's key that the game has taken needs Ctrl, and such a button is lost to the tool.
static void add_line(GArray *hints, const controls *input, const help_line *line) {
  g_auto(GStrv) names = g_strsplit(line->keys, " ", -1);
  GString *joined = g_string_new(nullptr);
  for (char **name = names; *name; name++) {
    source_list named = {};
    const bool is_source = SDL_SOURCE_WORDS.parse(*name, &named);
    const bool taken = is_source && bindings_users(input->table, named.items[0]) > 0;
    if (taken && named.items[0] >= SOURCE_MOUSE_BUTTONS) continue;
    g_autofree char *label = is_source ? all_labels(&named) : g_strdup(*name);
    g_string_append_printf(joined, "%s%s%s", joined->len ? "\n" : "", taken ? "Ctrl+" : "", label);
  }
  add_hint(hints, g_string_free(joined, FALSE), line->does);
}

double help_draw_strip(canvas *on, rect area, const controls *input, bool mouse_look, const help_line *also) {
  g_autoptr(GArray) hints = new_hints();
  add_hint(hints, directions_label(input, BINDING_LEFT), "move");
  if (mouse_look && input->pad_last)
    add_hint(hints, directions_label(input, BINDING_LOOK_LEFT), "look");
  else if (mouse_look && SDL_GetRelativeMouseMode())
    add_hint(hints, g_strdup("Esc"), "free the mouse");
  else if (mouse_look)
    add_hint(hints, g_strdup("Click"), "look around");
  for (size_t row = BINDING_FIRST_ACTION; row < bindings_count(input->table); row++)
    if (!(mouse_look && !SDL_GetRelativeMouseMode() && !input->pad_last &&
          bindings_row(input->table, row)->sources.items[0] == SOURCE_MOUSE_BUTTONS))
      add_hint(hints, first_label(input, row), bindings_row(input->table, row)->name);
  if (also) add_line(hints, input, also);
  add_hint(hints, g_strdup("F1"), "help");

  // What does not fit on one line is left to the card, from the end; the last hint says where that is.
  const double padding = cap_padding(on), height = canvas_line_height(on) + 2 * padding + 2;
  double width = padding;
  for (guint i = 0; i < hints->len; i++) width += hint_width(on, &g_array_index(hints, hint, i));
  while (width > area.width && hints->len > 1) {
    const guint dropped = hints->len - (also && hints->len > 2 ? 3 : 2);
    width -= hint_width(on, &g_array_index(hints, hint, dropped));
    g_array_remove_index(hints, dropped);
  }
  const double top = area.y + area.height - height, y = top + padding + 1;
  canvas_panel(on, (rect){area.x, top, width - padding, height}, 0.85);
  double x = area.x + padding;
  for (guint i = 0; i < hints->len; i++) {
    const hint *one = &g_array_index(hints, hint, i);
    x = canvas_text(on, draw_caps(on, x, y, INFINITY, one->keys, true), y, one->does, COLOR_DIM) + on->text_size;
  }
  return height + padding;
}

static void add_lines(GArray *hints, const controls *input, const help_line *lines) {
  for (; lines && lines->keys; lines++) add_line(hints, input, lines);
}

static double row_height(const canvas *on) { return canvas_line_height(on) + round(on->text_size / 2.5); }

// Lays hints down one column after another, `rows` to each but the first, and gives the width of them all.
static double draw_columns(canvas *on, rect area, const GArray *hints, guint first_rows, guint rows, bool visible) {
  double x = area.x;
  for (guint first = 0, count; first < hints->len; first += count) {
    const hint *column = &g_array_index(hints, hint, first);
    count = MIN(first ? rows : first_rows, hints->len - first);
    double names = 0, end = x;
    for (guint i = 0; i < count; i++) names = greater(names, canvas_text_width(on, column[i].does) + on->text_size);
    for (guint i = 0; i < count; i++) {
      const double y = area.y + i * row_height(on), right = area.x + area.width;
      if (visible) canvas_text_within(on, x, y, right - x, column[i].does, COLOR_DIM);
      end = greater(end, draw_caps(on, x + names, y, right + 1, column[i].keys, visible));
    }
    x = end + 2 * on->text_size;
  }
  return x - 2 * on->text_size - area.x;
}

void help_draw_card(canvas *on, const controls *input, const help_line *more) {
  g_autoptr(GArray) hints = new_hints();
  for (size_t row = 0; row < bindings_count(input->table); row++)
    if (on->picture->view.dimensions == 3 || row < BINDING_LOOK_LEFT || row >= BINDING_FIRST_ACTION)
      add_hint(hints, all_labels(&bindings_row(input->table, row)->sources), bindings_row(input->table, row)->name);
  add_lines(hints, input, OWN_KEYS);
  const guint for_playing = hints->len;
  add_lines(hints, input, more);

  // The tools get a column of their own if there is room. Failing that, the text shrinks until all fits.
  const double usual_size = on->text_size;
  rect inside;
  guint first_rows, rows;
  for (int size = (int)usual_size;; size--) {
    on->text_size = size;
    const rect room = rect_inset((rect){0, 0, on->width, on->height}, 1.5 * on->text_size);
    rows = (guint)clamped(room.height / row_height(on), 1, hints->len);
    const guint longer = MAX(for_playing, hints->len - for_playing);
    first_rows = longer <= rows ? for_playing : rows;
    rows = MIN(rows, longer);
    const double width = draw_columns(on, (rect){0, 0, INFINITY, 0}, hints, first_rows, rows, false),
                 height = rows * row_height(on);
    inside =
        (rect){greater((on->width - width) / 2, room.x), (on->height - height) / 2, lesser(width, room.width), height};
    if (width <= room.width || size <= 8) break;
  }
  canvas_box(on, (rect){0, 0, on->width, on->height}, 0, color_fade(COLOR_PANEL, 0.45));
  canvas_box(on, rect_inset(inside, -on->text_size), on->text_size / 2, COLOR_PANEL | 0xFF);
  inside.y += on->text_size / 5;
  draw_columns(on, inside, hints, first_rows, rows, true);
  on->text_size = usual_size;
}
