#include "app/overlay/notices.h"

#include "support/vec3.h"

enum { KINDS = PRONK_MESSAGE_FAULT + 1, MOST_CHARACTERS = 600, WIDEST = 96, TRACEBACK_LINES = 4 };

static constexpr double FADE_SECONDS = 0.5;

static const struct {
  guint most; ///< Each kind has its own room, so that a flood of prints hides no fault.
  double seconds;
  uint32_t color;
  int lines;
} STYLES[KINDS] = {
    [PRONK_MESSAGE_PRINT] = {6, 6, COLOR_DIM, 3},
    [PRONK_MESSAGE_RELOAD] = {2, 3, COLOR_GOOD, 2},
    [PRONK_MESSAGE_WARNING] = {3, 12, COLOR_WARNING, 4},
    [PRONK_MESSAGE_FAULT] = {3, INFINITY, COLOR_BAD, 6},
};

typedef struct {
  char *text, *source_line, *traceback, *outcome;
  int repeats;
  double age;
} notice;

struct notices {
  GArray *of_kind[KINDS]; ///< Oldest first.
  GString *suspended;
};

static void clear_notice(void *data) {
  notice *old = data;
  g_free(old->text);
  g_free(old->source_line);
  g_free(old->traceback);
  g_free(old->outcome);
}

notices *notices_create() {
  notices *self = g_new(notices, 1);
  for (int kind = 0; kind < KINDS; kind++) {
    self->of_kind[kind] = g_array_new(FALSE, FALSE, sizeof(notice));
    g_array_set_clear_func(self->of_kind[kind], clear_notice);
  }
  self->suspended = g_string_new(nullptr);
  return self;
}

void notices_destroy(notices *self) {
  for (int kind = 0; kind < KINDS; kind++) g_array_unref(self->of_kind[kind]);
  g_string_free(self->suspended, TRUE);
  g_free(self);
}

static char *excerpt(const char *text) { return g_strstrip(g_strndup(text, strnlen(text, MOST_CHARACTERS))); }

void notices_add(notices *self, const pronk_message *message) {
  GArray *list = self->of_kind[message->kind];
  notice added = {excerpt(message->text),
                  excerpt(message->source_line),
                  excerpt(message->traceback),
                  excerpt(message->outcome),
                  1,
                  0};
  if (list->len > 0 && strcmp(g_array_index(list, notice, list->len - 1).text, added.text) == 0) {
    added.repeats += MIN(g_array_index(list, notice, list->len - 1).repeats, INT_MAX - 1);
    g_array_remove_index(list, list->len - 1);
  }
  // A save that then failed should not still be shown as a success.
  if (message->kind == PRONK_MESSAGE_FAULT) g_array_set_size(self->of_kind[PRONK_MESSAGE_RELOAD], 0);
  if (list->len == STYLES[message->kind].most) g_array_remove_index(list, 0);
  g_array_append_val(list, added);
}

void notices_dismiss(notices *self) {
  g_array_set_size(self->of_kind[PRONK_MESSAGE_FAULT], 0);
  g_array_set_size(self->of_kind[PRONK_MESSAGE_WARNING], 0);
}

void notices_set_mods(notices *self, const json_t *mods) {
  g_string_truncate(self->suspended, 0);
  size_t mod_index, index;
  const json_t *mod, *owner;
  json_array_foreach(mods, mod_index, mod) {
    json_array_foreach(json_object_get(mod, "suspended"), index, owner) {
      if (json_is_string(owner))
        g_string_append_printf(self->suspended, "%s%s",
                               self->suspended->len ? ", " : "Off until saved: ", json_string_value(owner));
    }
  }
}

void notices_age(notices *self, double seconds) {
  for (int kind = 0; kind < KINDS; kind++) {
    GArray *list = self->of_kind[kind];
    for (guint i = 0; i < list->len; i++) g_array_index(list, notice, i).age += seconds;
    while (list->len > 0 && g_array_index(list, notice, 0).age > STYLES[kind].seconds) g_array_remove_index(list, 0);
  }
}

typedef struct {
  const char *text;
  uint32_t color;
  int lines;
  bool code;
} passage;

// Stacks the passages in `box`, as far as they fit, and gives the size taken. An `opacity` of 0 only measures.
static rect lay_out(canvas *on, rect box, const passage *passages, size_t count, double opacity) {
  const double line = canvas_line_height(on), gap = on->text_size / 4;
  rect taken = {box.x, box.y, 0, 0};
  for (const passage *each = passages; each < passages + count; each++) {
    const double padding = each->code ? gap : 0, top = taken.height + (each > passages ? gap : 0) + padding;
    const rect room = {box.x + 2 * padding, box.y + top, box.width - 4 * padding,
                       lesser(each->lines * line, box.height - top - padding)};
    const rect size = canvas_paragraph(on, room, each->text, 0);
    if (size.height == 0) continue;
    if (opacity > 0 && each->code)
      canvas_box(on, (rect){box.x, room.y - padding, size.width + 4 * padding, size.height + 2 * padding}, gap,
                 color_fade(COLOR_RAISED, opacity));
    if (opacity > 0) canvas_paragraph(on, room, each->text, color_fade(each->color, opacity));
    taken.width = greater(taken.width, size.width + 4 * padding);
    taken.height = top + size.height + padding;
  }
  return taken;
}

// Takes its room from the top of `area`.
static void draw_card(canvas *on, rect *area, const passage *passages, size_t count, uint32_t color, double opacity) {
  const double padding = on->text_size / 2.5, bar = on->text_size / 4, indent = bar + 2 * padding;
  const rect inside = {area->x + indent, area->y + padding,
                       lesser(area->width - indent - 2 * padding, WIDEST * canvas_character_width(on)),
                       area->height - 2 * padding};
  const rect size = lay_out(on, inside, passages, count, 0);
  if (size.height == 0) return;
  const rect card = {area->x, area->y, size.width + indent + 2 * padding, size.height + 2 * padding};
  canvas_panel(on, card, opacity);
  canvas_box(on, (rect){card.x + padding, inside.y, bar, size.height}, bar, color_fade(color, opacity));
  lay_out(on, inside, passages, count, opacity);
  area->y += card.height + bar;
  area->height -= card.height + bar;
}

static void draw_notice(canvas *on, rect *area, pronk_message_kind kind, const notice *shown) {
  g_autofree char *counted = shown->repeats > 1 ? g_strdup_printf("%s (×%d)", shown->text, shown->repeats) : nullptr;
  const passage passages[] = {
      {counted ? counted : shown->text, kind == PRONK_MESSAGE_PRINT ? COLOR_TEXT : STYLES[kind].color,
       STYLES[kind].lines, false},
      {shown->source_line, COLOR_TEXT, 2, true},
      {shown->outcome, COLOR_TEXT, 2, false},
      {shown->traceback, COLOR_DIM, TRACEBACK_LINES, false},
  };
  draw_card(on, area, passages, G_N_ELEMENTS(passages), STYLES[kind].color,
            lesser((STYLES[kind].seconds - shown->age) / FADE_SECONDS, 1));
}

void notices_draw(const notices *self, canvas *on, rect area, bool stuck) {
  if (stuck)
    draw_card(on, &area, &(passage){"Paused: this tick keeps failing. Save a mod to go on.", COLOR_TEXT, 2, false}, 1,
              COLOR_BAD, 1);
  for (int kind = KINDS - 1; kind >= 0; kind--) {
    const GArray *list = self->of_kind[kind];
    // The newest fault comes first, since a small window has room for one only.
    for (guint i = 0; i < list->len; i++)
      draw_notice(on, &area, kind, &g_array_index(list, notice, kind == PRONK_MESSAGE_FAULT ? list->len - 1 - i : i));
    if (kind == PRONK_MESSAGE_FAULT)
      draw_card(on, &area, &(passage){self->suspended->str, COLOR_WARNING, 2, false}, 1, COLOR_WARNING, 1);
  }
}
