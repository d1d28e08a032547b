// A line of Lua at a time, with what the game has printed above it.
#include "app/panels/state.h"

enum { MOST_ENTRIES = 500, MOST_ENTRY_BYTES = 2000, MOST_HISTORY = 1000, SHOWN_LINES = 10 };

typedef struct {
  char *text;
  uint32_t color;
} entry;

static void clear_entry(void *old) { g_free(((entry *)old)->text); }

void console_open(panels *self) {
  self->prompt = (console){.line = text_field_open(),
                           .history = g_ptr_array_new_with_free_func(g_free),
                           .log = g_array_new(FALSE, FALSE, sizeof(entry))};
  g_array_set_clear_func(self->prompt.log, clear_entry);
}

void console_close(panels *self) {
  text_field_close(&self->prompt.line);
  g_ptr_array_unref(self->prompt.history);
  g_array_unref(self->prompt.log);
  g_free(self->prompt.draft);
}

void console_toggle(panels *self) {
  self->prompt.open = !self->prompt.open;
  if (self->prompt.open) app_free_pointer(self->host);
  set_focus(self, nullptr);
}

void console_scroll(panels *self, int entries) {
  console *prompt = &self->prompt;
  prompt->scrolled = (guint)CLAMP((int)prompt->scrolled + entries, 0, MAX((int)prompt->log->len - 1, 0));
}

static void add_entry(panels *self, const char *text, uint32_t color) {
  GArray *log = self->prompt.log;
  if (log->len == MOST_ENTRIES) g_array_remove_index(log, 0);
  g_array_append_vals(log, &(entry){g_strndup(text, strnlen(text, MOST_ENTRY_BYTES)), color}, 1);
  if (self->prompt.scrolled > 0) console_scroll(self, 1);
}

bool console_take_message(void *context, const pronk_message *message) {
  static const uint32_t COLORS[] = {[PRONK_MESSAGE_PRINT] = COLOR_TEXT,
                                    [PRONK_MESSAGE_RELOAD] = COLOR_GOOD,
                                    [PRONK_MESSAGE_WARNING] = COLOR_WARNING,
                                    [PRONK_MESSAGE_FAULT] = COLOR_BAD};
  panels *self = context;
  add_entry(self, message->text, COLORS[message->kind]);
  return self->prompt.open && message->kind != PRONK_MESSAGE_FAULT;
}

static void remember(console *prompt, const char *line) {
  GPtrArray *history = prompt->history;
  if (history->len == MOST_HISTORY) g_ptr_array_remove_index(history, 0);
  if (history->len == 0 || strcmp(history->pdata[history->len - 1], line) != 0)
    g_ptr_array_add(history, g_strdup(line));
  prompt->recalled = history->len;
}

static void run_line(panels *self) {
  console *prompt = &self->prompt;
  g_autofree char *line = g_strstrip(g_strdup(prompt->line.text->str));
  text_field_set(&prompt->line, "", false);
  prompt->scrolled = 0;
  if (!*line) return;
  remember(prompt, line);
  g_autofree char *echo = g_strconcat("> ", line, nullptr);
  add_entry(self, echo, COLOR_ACCENT);
  past_forget_after(&self->timeline.ticks, pronk_world_tick(self->world));
  self->clock.following = false;
  self->side.stale = true;
  pronk_error error;
  if (!pronk_world_console(self->world, line, &error))
    messenger_say(app_messenger(self->host), PRONK_MESSAGE_WARNING, "", "%s", error.message);
}

static void recall(console *prompt, int by) {
  const int count = (int)prompt->history->len, wanted = (int)prompt->recalled + by;
  if (wanted < 0 || wanted > count) return;
  if ((int)prompt->recalled == count) {
    g_free(prompt->draft);
    prompt->draft = g_strdup(prompt->line.text->str);
  }
  prompt->recalled = (guint)wanted;
  text_field_set(&prompt->line, wanted == count ? prompt->draft : prompt->history->pdata[wanted], false);
}

bool console_handle_key(panels *self, SDL_Keysym key) {
  switch (key.sym) {
  case SDLK_RETURN:
  case SDLK_KP_ENTER: run_line(self); return true;
  case SDLK_UP: recall(&self->prompt, -1); return true;
  case SDLK_DOWN: recall(&self->prompt, 1); return true;
  case SDLK_PAGEUP: console_scroll(self, SHOWN_LINES / 2); return true;
  case SDLK_PAGEDOWN: console_scroll(self, -SHOWN_LINES / 2); return true;
  default: break;
  }
  // With Shift, and on other layouts, the console's key types something that Lua needs.
  const bool closes = key.sym == SDLK_ESCAPE || (key.sym == SDLK_BACKQUOTE && !(key.mod & KMOD_SHIFT));
  if (closes) console_toggle(self);
  return closes;
}

static void draw_log(panels *self, rect box) {
  const console *prompt = &self->prompt;
  ui *surface = &self->surface;
  ui_clip(surface, &box);
  double bottom = box.y + box.height;
  for (guint i = prompt->log->len - prompt->scrolled; i-- > 0 && bottom > box.y;) {
    const entry *each = &g_array_index(prompt->log, entry, i);
    bottom -= canvas_paragraph(surface->on, box, each->text, 0).height;
    const rect place = {box.x, bottom, box.width, box.height};
    ui_describe(surface, canvas_paragraph(surface->on, place, each->text, each->color), each->text);
  }
  ui_clip(surface, nullptr);
}

void console_draw(panels *self, rect *spare) {
  console *prompt = &self->prompt;
  if (!prompt->open) return;
  ui *surface = &self->surface;
  const double gap = ui_gap(surface), line = canvas_line_height(surface->on), margin = 2 * gap;
  const double lines = clamped(floor(spare->height * 0.28 / line), 2, SHOWN_LINES);
  prompt->box = cut_top(spare, lines * line + surface->row_height + 2 * round(1.6 * gap) + 2 * gap + margin);
  cut_top(&prompt->box, margin);
  cut_left(&prompt->box, margin);
  cut_right(&prompt->box, margin);
  rect inside = ui_card(surface, prompt->box);
  const char *hint = is_in_past(self) ? "A line here forgets the ticks that follow" : "Lua, such as player.vy = 20";
  text_field_draw(&prompt->line, surface, cut_bottom(&inside, surface->row_height + gap), hint,
                  self->focus == &prompt->line);
  cut_bottom(&inside, gap);
  cut_left(&inside, gap);
  draw_log(self, inside);
}
