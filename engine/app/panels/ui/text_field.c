#include "app/panels/ui/text_field.h"

#include "app/panels/ui/widgets.h"

text_field text_field_open() { return (text_field){.text = g_string_new(nullptr)}; }
void text_field_close(text_field *field) { g_string_free(field->text, TRUE); }

void text_field_set(text_field *field, const char *text, bool selected) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_string_assign(field->text, valid);
  field->cursor = field->text->len;
  field->selected = selected;
}

static bool insert(text_field *field, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  if ((field->selected ? 0 : field->text->len) + strlen(valid) > TEXT_FIELD_MAX_BYTES) return false;
  if (field->selected) text_field_set(field, "", false);
  g_string_insert(field->text, (gssize)field->cursor, valid);
  field->cursor += strlen(valid);
  return true;
}

static bool paste(text_field *field) {
  char *text = SDL_GetClipboardText();
  const bool fitted = insert(field, g_strchomp(text));
  SDL_free(text);
  return fitted;
}

// Where the cursor would be after a character or a word, forward or back.
static size_t neighbour(const text_field *field, bool forward, bool by_word) {
  const char *start = field->text->str, *at = start + field->cursor;
  for (bool in_word = false; forward ? *at : at > start;) {
    const char *next = forward ? g_utf8_next_char(at) : g_utf8_prev_char(at);
    const gunichar passed = g_utf8_get_char(forward ? at : next);
    const bool wordy = g_unichar_isalnum(passed) || passed == '_';
    if (in_word && !wordy) break;
    in_word = wordy;
    at = next;
    if (!by_word) break;
  }
  return (size_t)(at - start);
}

static void move_to(text_field *field, size_t place) {
  field->cursor = place;
  field->selected = false;
}

static void erase_to(text_field *field, size_t place) {
  const size_t from = field->selected ? 0 : MIN(place, field->cursor);
  g_string_erase(field->text, (gssize)from, field->selected ? -1 : (gssize)(MAX(place, field->cursor) - from));
  move_to(field, from);
}

static bool handle_shortcut(text_field *field, SDL_Keycode key) {
  if (key == SDLK_a) field->selected = true;
  if (key == SDLK_c || key == SDLK_x) SDL_SetClipboardText(field->text->str);
  if (key == SDLK_x) text_field_set(field, "", false);
  if (key == SDLK_u) erase_to(field, 0);
  if (key == SDLK_k) erase_to(field, field->text->len);
  if (key == SDLK_w) erase_to(field, neighbour(field, false, true));
  return key != SDLK_v || paste(field);
}

bool text_field_handle(text_field *field, const SDL_Event *event) {
  if (event->type == SDL_TEXTINPUT) return insert(field, event->text.text);
  if (event->type != SDL_KEYDOWN) return true;
  const SDL_Keysym key = event->key.keysym;
  const bool control = key.mod & KMOD_CTRL;
  switch (key.sym) {
  case SDLK_LEFT: move_to(field, field->selected ? 0 : neighbour(field, false, control)); break;
  case SDLK_RIGHT: move_to(field, field->selected ? field->text->len : neighbour(field, true, control)); break;
  case SDLK_HOME: move_to(field, 0); break;
  case SDLK_END: move_to(field, field->text->len); break;
  case SDLK_BACKSPACE: erase_to(field, neighbour(field, false, control)); break;
  case SDLK_DELETE: erase_to(field, neighbour(field, true, control)); break;
  default: return !control || handle_shortcut(field, key.sym);
  }
  return true;
}

void text_field_draw(const text_field *field, ui *surface, rect box, const char *hint, bool focused) {
  canvas *on = surface->on;
  const double gap = ui_gap(surface), line = canvas_line_height(on);
  box = (rect){box.x, box.y + 1, box.width, box.height - 2};
  canvas_box(on, box, gap, COLOR_SUNKEN);
  if (focused) canvas_outline(on, box, gap, 1, COLOR_ACCENT);
  cut_left(&box, gap);
  cut_right(&box, gap);
  const char *text = field->text->str;
  const long column = g_utf8_pointer_to_offset(text, text + field->cursor);
  const long hidden = CLAMP(column + 2 - (long)(box.width / ui_columns(surface, 1)), 0, column);
  rect caret = {box.x + ui_columns(surface, (double)(column - hidden)), box.y + (box.height - line) / 2 + 1, 2,
                line - 2};
  const bool all = field->selected && *text;
  if (all) caret = (rect){box.x, caret.y, caret.x - box.x, caret.height};
  if (focused) canvas_box(on, caret, 1, color_fade(COLOR_ACCENT, all ? 0.35 : 1));
  ui_text(surface, &box, *text ? g_utf8_offset_to_pointer(text, hidden) : hint, *text ? COLOR_TEXT : COLOR_FAINT);
}
