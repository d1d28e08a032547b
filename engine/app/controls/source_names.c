#include "app/controls/source_names.h"

#include <SDL.h>

// Keys whose own names in SDL are not plain words, and short names that people expect. The first for a key is the one
// that gets written.
static const struct {
  const char *name;
  SDL_Scancode key, twin;
} KEY_WORDS[] = {
    {"lshift", SDL_SCANCODE_LSHIFT, 0},
    {"rshift", SDL_SCANCODE_RSHIFT, 0},
    {"lctrl", SDL_SCANCODE_LCTRL, 0},
    {"rctrl", SDL_SCANCODE_RCTRL, 0},
    {"lalt", SDL_SCANCODE_LALT, 0},
    {"ralt", SDL_SCANCODE_RALT, 0},
    {"lgui", SDL_SCANCODE_LGUI, 0},
    {"rgui", SDL_SCANCODE_RGUI, 0},
    {"shift", SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT},
    {"ctrl", SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL},
    {"alt", SDL_SCANCODE_LALT, SDL_SCANCODE_RALT},
    {"enter", SDL_SCANCODE_RETURN, 0},
    {"esc", SDL_SCANCODE_ESCAPE, 0},
    {"comma", SDL_SCANCODE_COMMA, 0},
    {"period", SDL_SCANCODE_PERIOD, 0},
    {"slash", SDL_SCANCODE_SLASH, 0},
    {"backslash", SDL_SCANCODE_BACKSLASH, 0},
    {"semicolon", SDL_SCANCODE_SEMICOLON, 0},
    {"apostrophe", SDL_SCANCODE_APOSTROPHE, 0},
    {"grave", SDL_SCANCODE_GRAVE, 0},
    {"minus", SDL_SCANCODE_MINUS, 0},
    {"equals", SDL_SCANCODE_EQUALS, 0},
    {"leftbracket", SDL_SCANCODE_LEFTBRACKET, 0},
    {"rightbracket", SDL_SCANCODE_RIGHTBRACKET, 0},
    {"nonusbackslash", SDL_SCANCODE_NONUSBACKSLASH, 0},
};

static const char *const MOUSE_BUTTONS[] = {"left", "middle", "right", "x1", "x2"};

static char *squeezed(const char *name) {
  GString *word = g_string_new(nullptr);
  for (; *name; name++)
    if (!strchr(" \t_", *name)) g_string_append_c(word, g_ascii_tolower(*name));
  return g_string_free(word, FALSE);
}

static bool parse_key(const char *word, source_list *list) {
  for (size_t i = 0; i < G_N_ELEMENTS(KEY_WORDS); i++)
    if (strcmp(word, KEY_WORDS[i].name) == 0)
      return source_list_add(list, (int)KEY_WORDS[i].key) &&
             (!KEY_WORDS[i].twin || source_list_add(list, (int)KEY_WORDS[i].twin));
  for (int key = 1; key < SOURCE_MOUSE_BUTTONS && *word; key++) {
    g_autofree char *name = squeezed(SDL_GetScancodeName(key));
    if (strcmp(word, name) == 0) return source_list_add(list, key);
  }
  guint64 code;
  return g_str_has_prefix(word, "code") &&
         g_ascii_string_to_unsigned(word + strlen("code"), 10, 1, SOURCE_MOUSE_BUTTONS - 1, &code, nullptr) &&
         source_list_add(list, (int)code);
}

static char *format_key(int key) {
  for (size_t i = 0; i < G_N_ELEMENTS(KEY_WORDS); i++)
    if ((int)KEY_WORDS[i].key == key) return g_strconcat("key:", KEY_WORDS[i].name, nullptr);
  g_autofree char *name = squeezed(SDL_GetScancodeName(key));
  source_list found = {};
  const bool usable = !strpbrk(name, ",#:") && parse_key(name, &found) && found.items[0] == key;
  return usable ? g_strconcat("key:", name, nullptr) : g_strdup_printf("key:code%d", key);
}

static char *format_source(int source) {
  if (source < SOURCE_MOUSE_BUTTONS) return format_key(source);
  if (source < SOURCE_PAD_BUTTONS) {
    const size_t button = (size_t)(source - SOURCE_MOUSE_BUTTONS);
    return button < G_N_ELEMENTS(MOUSE_BUTTONS) ? g_strconcat("mouse:", MOUSE_BUTTONS[button], nullptr)
                                                : g_strdup_printf("mouse:x%zu", button - 2);
  }
  if (source < SOURCE_PAD_AXES) {
    const char *name = SDL_GameControllerGetStringForButton(source - SOURCE_PAD_BUTTONS);
    return name ? g_strconcat("pad:", name, nullptr) : g_strdup_printf("pad:button%d", source - SOURCE_PAD_BUTTONS);
  }
  const int axis = (source - SOURCE_PAD_AXES) / 2;
  const bool negative = (source - SOURCE_PAD_AXES) % 2 == 0;
  return g_strconcat("pad:", SDL_GameControllerGetStringForAxis(axis),
                     negative                   ? "-"
                     : axis < DEVICE_STICK_AXES ? "+"
                                                : "",
                     nullptr);
}

static bool parse_source(const char *name, source_list *list) {
  g_autofree char *word = squeezed(name);
  if (g_str_has_prefix(word, "key:")) return parse_key(word + strlen("key:"), list);
  for (int source = SOURCE_MOUSE_BUTTONS; source < SOURCE_COUNT; source++) {
    g_autofree char *known = format_source(source);
    if (strcmp(word, known) == 0) return source_list_add(list, source);
  }
  return false;
}

const source_words SDL_SOURCE_WORDS = {parse_source, format_source};

static char *key_label(int key) {
  static const char *const ARROWS[] = {"→", "←", "↓", "↑"};
  if (key >= SDL_SCANCODE_RIGHT && key <= SDL_SCANCODE_UP) return g_strdup(ARROWS[key - SDL_SCANCODE_RIGHT]);
  if (key == SDL_SCANCODE_RETURN) return g_strdup("Enter");
  const char *printed = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
  if (!*printed) return format_key(key);
  // A capital that is two letters, such as that of ß, is not what the key shows.
  const gunichar capital = g_unichar_toupper(g_utf8_get_char(printed));
  return g_utf8_strlen(printed, -1) == 1 ? g_ucs4_to_utf8(&capital, 1, nullptr, nullptr, nullptr) : g_strdup(printed);
}

char *source_label(int source) {
  static const char *const CLICKS[] = {"Click", "Middle click", "Right click"};
  static const char *const BUTTONS[] = {"Pad A", "Pad B", "Pad X", "Pad Y",   "Back",    "Guide",   "Start",  "L3",
                                        "R3",    "LB",    "RB",    "D-pad ↑", "D-pad ↓", "D-pad ←", "D-pad →"};
  static const char *const AXES[] = {"L stick ←", "L stick →", "L stick ↑", "L stick ↓", "R stick ←", "R stick →",
                                     "R stick ↑", "R stick ↓", "LT",        "LT",        "RT",        "RT"};
  if (source < SOURCE_MOUSE_BUTTONS) return key_label(source);
  if (source >= SOURCE_PAD_AXES) return g_strdup(AXES[source - SOURCE_PAD_AXES]);
  const size_t click = (size_t)(source - SOURCE_MOUSE_BUTTONS), button = (size_t)(source - SOURCE_PAD_BUTTONS);
  if (click < G_N_ELEMENTS(CLICKS)) return g_strdup(CLICKS[click]);
  return button < G_N_ELEMENTS(BUTTONS) ? g_strdup(BUTTONS[button]) : format_source(source);
}
