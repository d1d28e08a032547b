#include "app/controls/controls.h"

#include <glib/gstdio.h>

#include "app/controls/source_names.h"

enum { POINTER_TICKS = 4 * PRONK_TICKS_PER_SECOND, AXIS_PRESS = SDL_JOYSTICK_AXIS_MAX * 2 / 3 };

static char *stamp_of(const char *path) {
  GStatBuf file;
  if (g_stat(path, &file) != 0) return g_strdup("");
  return g_strdup_printf("%ju %jd %jd.%ld", (uintmax_t)file.st_ino, (intmax_t)file.st_size,
                         (intmax_t)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
}

static bool file_has_changed(controls *self) {
  g_autofree char *before = self->stamp;
  self->stamp = stamp_of(self->path);
  return g_strcmp0(before, self->stamp) != 0;
}

static void read_if_changed(controls *self) {
  pronk_error error;
  if (file_has_changed(self) && !bindings_load(self->table, self->path, &error))
    messenger_say(self->messages, PRONK_MESSAGE_WARNING, "The file is not used, and is left as it is.", "%s",
                  error.message);
}

void controls_open(controls *self, const char *path, messenger messages) {
  *self = (controls){.table = bindings_create(SDL_SOURCE_WORDS),
                     .path = g_strdup(path),
                     .messages = messages,
                     .warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)};
  read_if_changed(self);
}

void controls_close(controls *self) {
  g_clear_pointer(&self->table, bindings_destroy);
  g_clear_pointer(&self->path, g_free);
  g_clear_pointer(&self->stamp, g_free);
  g_clear_pointer(&self->warned, g_hash_table_unref);
}

void controls_rebind(controls *self, size_t row, const source_list *sources) {
  read_if_changed(self);
  bindings_rebind(self->table, row, sources);
  pronk_error error;
  if (!bindings_save(self->table, self->path, &error))
    messenger_say(self->messages, PRONK_MESSAGE_WARNING, "The change lasts until you quit.", "%s", error.message);
  file_has_changed(self);
}

static source_list read_defaults(controls *self, const json_t *action, GHashTable *warned) {
  source_list defaults = {};
  size_t index;
  const json_t *entry;
  json_array_foreach(json_object_get(action, "bindings"), index, entry) {
    const char *name = json_is_string(entry) ? json_string_value(entry) : "";
    if (SDL_SOURCE_WORDS.parse(name, &defaults)) continue;
    char *text = defaults.count == BINDING_MAX_SOURCES
                     ? g_strdup_printf("%s: an action has a limit of %d keys and buttons", report_text(action, "place"),
                                       BINDING_MAX_SOURCES)
                     : g_strdup_printf("%s: '%s' is not a key or button; write it like key:g, mouse:left or pad:a",
                                       report_text(action, "place"), name);
    if (g_hash_table_add(warned, text) && !g_hash_table_contains(self->warned, text))
      messenger_say(self->messages, PRONK_MESSAGE_WARNING, "", "%s", text);
  }
  return defaults;
}

void controls_set_actions(controls *self, const json_t *actions) {
  GHashTable *warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  bindings_clear_actions(self->table);
  size_t index;
  const json_t *action;
  json_array_foreach(actions, index, action) {
    const source_list defaults = read_defaults(self, action, warned);
    const double number = report_number(action, "number", -1);
    if (number >= 0 && number < PRONK_MAX_ACTIONS)
      bindings_add_action(self->table, report_text(action, "name"), (int)number, &defaults);
  }
  g_hash_table_unref(self->warned);
  self->warned = warned;
}

static int mouse_source(const SDL_Event *event) {
  const int source = SOURCE_MOUSE_BUTTONS + event->button.button - SDL_BUTTON_LEFT;
  return source >= SOURCE_MOUSE_BUTTONS && source < SOURCE_PAD_BUTTONS ? source : -1;
}

int controls_pressed_source(const SDL_Event *event) {
  switch (event->type) {
  case SDL_KEYDOWN: return event->key.repeat || !event->key.keysym.scancode ? -1 : (int)event->key.keysym.scancode;
  case SDL_MOUSEBUTTONDOWN: return mouse_source(event);
  case SDL_CONTROLLERBUTTONDOWN: return SOURCE_PAD_BUTTONS + event->cbutton.button;
  case SDL_CONTROLLERAXISMOTION:
    return abs(event->caxis.value) < AXIS_PRESS ? -1
                                                : SOURCE_PAD_AXES + 2 * event->caxis.axis + (event->caxis.value > 0);
  default: return -1;
  }
}

// On gaining the focus, SDL reports modifiers that were already down as if they had just been pressed.
static bool came_with_focus(const controls *self, const SDL_KeyboardEvent *key) {
  return key->keysym.scancode >= SDL_SCANCODE_LCTRL && key->keysym.scancode <= SDL_SCANCODE_RGUI && self->focused_at &&
         key->timestamp - self->focused_at <= 1;
}

static void handle_desk(controls *self, const SDL_Event *event, bool taken) {
  switch (event->type) {
  case SDL_KEYDOWN:
    if (!taken && !came_with_focus(self, &event->key))
      devices_set_button(&self->state, controls_pressed_source(event), true);
    break;
  case SDL_KEYUP: devices_set_button(&self->state, (int)event->key.keysym.scancode, false); break;
  case SDL_MOUSEBUTTONDOWN:
    self->pointer_ticks = POINTER_TICKS;
    if (!taken) devices_set_button(&self->state, mouse_source(event), true);
    break;
  case SDL_MOUSEBUTTONUP: devices_set_button(&self->state, mouse_source(event), false); break;
  case SDL_MOUSEMOTION:
    self->pointer_x = event->motion.x;
    self->pointer_y = event->motion.y;
    if (event->motion.xrel || event->motion.yrel) self->pointer_ticks = POINTER_TICKS;
    if (taken || !(SDL_GetRelativeMouseMode() || event->motion.state & SDL_BUTTON_RMASK)) break;
    self->dragged_x += event->motion.xrel;
    self->dragged_y += event->motion.yrel;
    break;
  case SDL_WINDOWEVENT:
    if (event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED) {
      self->focused_at = event->window.timestamp;
      read_if_changed(self);
    }
    if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) devices_release_desk(&self->state);
    if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST || event->window.event == SDL_WINDOWEVENT_LEAVE)
      self->pointer_ticks = 0;
    break;
  default: break;
  }
}

static void handle_pad(controls *self, const SDL_Event *event, bool taken) {
  switch (event->type) {
  case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
  case SDL_CONTROLLERDEVICEREMOVED:
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
    devices_unplug(&self->state, event->cdevice.which);
    self->pad_last = false;
    break;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    devices_set_pad_button(&self->state, event->cbutton.which, event->cbutton.button, event->cbutton.state && !taken);
    break;
  case SDL_CONTROLLERAXISMOTION:
    devices_set_pad_axis(&self->state, event->caxis.which, event->caxis.axis,
                         taken ? 0 : MAX(event->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX, -1));
    break;
  default: break;
  }
}

void controls_handle(controls *self, const SDL_Event *event, bool taken) {
  const int pressed = controls_pressed_source(event);
  if (pressed >= 0) self->pad_last = pressed >= SOURCE_PAD_BUTTONS;
  if (pressed >= SOURCE_PAD_BUTTONS) self->pointer_ticks = 0;
  handle_desk(self, event, taken);
  handle_pad(self, event, taken);
}

pronk_input controls_sample(controls *self) {
  bool clicking = false;
  for (int source = SOURCE_MOUSE_BUTTONS; source < SOURCE_PAD_BUTTONS; source++)
    clicking |= devices_held(&self->state, source);
  if (self->pointer_ticks > 0 && !clicking) self->pointer_ticks--;
  return bindings_read(self->table, &self->state);
}
