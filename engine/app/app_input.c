#include "app/app_private.h"

#include "support/vec3.h"

static constexpr double DEGREES_PER_PIXEL = 0.14;
static constexpr double STICK_YAW_RATE = 200;
static constexpr double STICK_PITCH_RATE = 120;

// Angles and aims move in steps too fine to feel, so that a recording holds short numbers that seldom change.
static constexpr double ANGLE_STEP = 1.0 / 16;
static constexpr double AIM_STEP = 1.0 / 128;

void app_free_pointer(app *) { SDL_SetRelativeMouseMode(SDL_FALSE); }

static bool is_3d(const app *self) { return pronk_world_dimensions(self->game->world) == 3; }

static SDL_Event in_points(const app *self, SDL_Event event) {
  const double scale = self->metrics.pointer / self->metrics.density;
  const bool click = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
  if (click || event.type == SDL_MOUSEMOTION) {
    Sint32 *x = click ? &event.button.x : &event.motion.x, *y = click ? &event.button.y : &event.motion.y;
    *x = (Sint32)(*x * scale);
    *y = (Sint32)(*y * scale);
  }
  return event;
}

static bool handle_key(app *self, SDL_Keysym key) {
  if (key.scancode == SDL_SCANCODE_F1)
    self->helping = !self->helping;
  else if (key.scancode == SDL_SCANCODE_RETURN && key.mod & KMOD_ALT)
    window_toggle_fullscreen(&self->screen);
  else if (key.sym == SDLK_q && key.mod & KMOD_CTRL)
    app_quit(self);
  else if (key.scancode != SDL_SCANCODE_ESCAPE)
    return false;
  else if (self->helping)
    self->helping = false;
  else if (SDL_GetRelativeMouseMode())
    app_free_pointer(self);
  else
    notices_dismiss(self->messages);
  return true;
}

static bool handle_own(app *self, const SDL_Event *event) {
  if (event->type == SDL_KEYDOWN && !event->key.repeat) return handle_key(self, event->key.keysym);
  return event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT && is_3d(self) &&
         !self->game->input && !SDL_GetRelativeMouseMode() && SDL_SetRelativeMouseMode(SDL_TRUE) == 0;
}

void app_handle_events(app *self) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_QUIT) app_quit(self);
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) app_free_pointer(self);
    const SDL_Event scaled = in_points(self, event);
    const bool taken = self->tools.on_event && self->tools.on_event(self->tools.context, &scaled);
    controls_handle(&self->input, &event, taken || handle_own(self, &event));
  }
  self->metrics = window_measure(&self->screen);
  // The pointer shows for as long as it aims.
  SDL_ShowCursor(self->input.pointer_ticks > 0 || self->paused ? SDL_ENABLE : SDL_DISABLE);
}

void app_look(app *self, double seconds) {
  controls *input = &self->input;
  const double x = bindings_axis(input->table, &input->state, BINDING_LOOK_LEFT, BINDING_LOOK_RIGHT);
  const double y = bindings_axis(input->table, &input->state, BINDING_LOOK_DOWN, BINDING_LOOK_UP);
  // Squared, so that a small push gives fine control.
  const double push = lesser(hypot(x, y), 1) * seconds;
  if (is_3d(self))
    scene_turn(self->stage, -input->dragged_x * DEGREES_PER_PIXEL - x * push * STICK_YAW_RATE,
               -input->dragged_y * DEGREES_PER_PIXEL + y * push * STICK_PITCH_RATE);
  input->dragged_x = input->dragged_y = 0;
}

static double stepped(double value, double step) { return round(value / step) * step + 0.0; }

pronk_input app_read_input(app *self) {
  pronk_input input = controls_sample(&self->input);
  if (is_3d(self)) {
    const camera_angles angles = scene_angles(self->stage);
    input.yaw = stepped(angles.yaw, ANGLE_STEP);
    input.pitch = stepped(angles.pitch, ANGLE_STEP);
  } else if (self->input.pointer_ticks > 0) {
    const vec3 aim = scene_aim(self->stage, self->input.pointer_x * self->metrics.pointer,
                               self->input.pointer_y * self->metrics.pointer);
    input.aim_x = stepped(aim.x, AIM_STEP);
    input.aim_y = stepped(aim.y, AIM_STEP);
  }
  return input;
}
