// Who gets each event: a row being rebound, a control under the pointer, a text field, a tool's key, or the game.
#include "app/panels/state.h"

const help_line PANEL_HELP[] = {{"key:tab", "inspect"},
                                {"key:p pad:start", "pause"},
                                {"key:r pad:back", "rewind (hold)"},
                                {"key:comma", "one tick back"},
                                {"key:period", "one tick on"},
                                {"key:m", "slow motion"},
                                {"key:enter", "replay, or take over"},
                                {"key:grave", "Lua console"},
                                {"key:f2", "why did that happen?"},
                                {"key:f3", "gizmos"},
                                {"key:f4", "change the controls"},
                                {"key:f5", "save tuning as a mod"},
                                {"key:f6", "save a recording"},
                                {0}};

enum { PAD_START = SOURCE_PAD_BUTTONS + SDL_CONTROLLER_BUTTON_START };
enum { PAD_BACK = SOURCE_PAD_BUTTONS + SDL_CONTROLLER_BUTTON_BACK };
enum { ROWS_PER_NOTCH = 3, TICKS_PER_NOTCH = 5 };

static void toggle_inspector(panels *self) { inspector_toggle(self, self->side.current); }
static void toggle_answers(panels *self) { inspector_toggle(self, TAB_WHY); }
static void toggle_keys(panels *self) { inspector_toggle(self, TAB_KEYS); }
static void begin_rewind(panels *self) { clock_hold_rewind(self, true); }

static const struct {
  void (*run)(panels *self);
  int source;
  bool repeats;
} SHORTCUTS[] = {
    {toggle_inspector, SDL_SCANCODE_TAB, false},     {clock_toggle_pause, SDL_SCANCODE_P, false},
    {clock_toggle_pause, SDL_SCANCODE_PAUSE, false}, {clock_toggle_pause, PAD_START, false},
    {begin_rewind, SDL_SCANCODE_R, false},           {begin_rewind, PAD_BACK, false},
    {clock_step_back, SDL_SCANCODE_COMMA, true},     {clock_step_forward, SDL_SCANCODE_PERIOD, true},
    {clock_cycle_speed, SDL_SCANCODE_M, false},      {clock_toggle_following, SDL_SCANCODE_RETURN, false},
    {console_toggle, SDL_SCANCODE_GRAVE, false},     {toggle_answers, SDL_SCANCODE_F2, false},
    {gizmos_toggle, SDL_SCANCODE_F3, false},         {toggle_keys, SDL_SCANCODE_F4, false},
    {tuning_save, SDL_SCANCODE_F5, false},           {save_recording, SDL_SCANCODE_F6, false},
};

static bool handle_press(panels *self, const SDL_Event *event) {
  const bool is_key = event->type == SDL_KEYDOWN, repeated = is_key && event->key.repeat;
  const int source = is_key ? (int)event->key.keysym.scancode : controls_pressed_source(event);
  const int held = is_key ? event->key.keysym.mod : 0;
  if (source < 0 || event->type == SDL_MOUSEBUTTONDOWN || held & (KMOD_ALT | KMOD_GUI)) return false;
  // A key that the game uses is the game's, and reaches its tool with Ctrl.
  if (bindings_users(app_controls(self->host)->table, source) && !(held & KMOD_CTRL)) {
    if (!repeated) self->clock.waiting = false;
    return false;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(SHORTCUTS); i++) {
    if (SHORTCUTS[i].source != source) continue;
    if (!repeated || SHORTCUTS[i].repeats) SHORTCUTS[i].run(self);
    return true;
  }
  return false;
}

static bool is_for_the_window(SDL_Keysym key) {
  return (key.sym >= SDLK_F1 && key.sym <= SDLK_F12) || (key.sym == SDLK_q && key.mod & KMOD_CTRL) ||
         (key.sym == SDLK_RETURN && key.mod & KMOD_ALT);
}

static bool handle_typing(panels *self, const SDL_Event *event) {
  if (event->type == SDL_KEYDOWN) {
    const SDL_Keysym key = event->key.keysym;
    if (is_for_the_window(key)) return false;
    if (self->focus == &self->prompt.line) {
      if (event->key.repeat && key.scancode == SDL_SCANCODE_GRAVE) return true;
      if (console_handle_key(self, key)) return true;
    } else if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) {
      tuning_enter(self);
    } else if (key.sym == SDLK_ESCAPE) {
      text_field_set(self->focus, "", false);
      set_focus(self, nullptr);
    }
  }
  if (self->focus && !text_field_handle(self->focus, event))
    messenger_say(app_messenger(self->host), PRONK_MESSAGE_WARNING, "", "a typed line has a limit of %d bytes",
                  TEXT_FIELD_MAX_BYTES);
  return event->type == SDL_KEYDOWN || event->type == SDL_TEXTINPUT;
}

// Takes away one thing at a time, and leaves the key to the window too, which clears its messages.
static void handle_escape(panels *self) {
  if (self->tuning.tried.key) {
    ui_let_go(&self->surface);
    tuning_end_trial(self);
    ghost_hide(self);
  } else if (self->ghost.shown) {
    ghost_hide(self);
  } else if (self->side.open) {
    toggle_inspector(self);
  }
}

static void handle_wheel(panels *self, int notches) {
  const double x = self->surface.x, y = self->surface.y;
  ui_list *list = &self->side.lists[self->side.current];
  if (self->side.open && rect_holds(list->box, x, y))
    ui_list_scroll(list, -notches * ROWS_PER_NOTCH * self->surface.row_height);
  else if (self->prompt.open && rect_holds(self->prompt.box, x, y))
    console_scroll(self, notches);
  else if (rect_holds(self->timeline.box, x, y))
    clock_go_to(self,
                (self->clock.goal < 0 ? pronk_world_tick(self->world) : self->clock.goal) - notches * TICKS_PER_NOTCH);
}

bool handle_event(void *context, const SDL_Event *event) {
  panels *self = context;
  if ((event->type == SDL_KEYUP && event->key.keysym.scancode == SDL_SCANCODE_R) ||
      (event->type == SDL_CONTROLLERBUTTONUP && event->cbutton.button == SDL_CONTROLLER_BUTTON_BACK))
    clock_hold_rewind(self, false);
  if (keys_capture(self, event)) return true;
  if (event->type == SDL_MOUSEBUTTONDOWN && self->focus) tuning_enter(self);
  if (event->type == SDL_MOUSEWHEEL) handle_wheel(self, event->wheel.y);
  if (ui_handle(&self->surface, event) || (self->focus && handle_typing(self, event))) return true;
  if (event->type == SDL_KEYDOWN && event->key.keysym.scancode == SDL_SCANCODE_ESCAPE && !event->key.repeat &&
      !SDL_GetRelativeMouseMode())
    handle_escape(self);
  return handle_press(self, event);
}
