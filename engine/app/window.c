#include "app/window.h"

#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#include "app/scene/sound.h"
#include "support/error.h"

enum { USUAL_RATE = 60, UNSEEN_RATE = 10 };

// ALSA and Wayland write pages to standard error when they find no device, and SDL then goes on to the next driver.
static int hush() {
  const int kept = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (nowhere < 0) return kept;
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
  return kept;
}

static void unhush(int kept) {
  if (kept < 0) return;
  dup2(kept, STDERR_FILENO);
  close(kept);
}

static bool start_drivers(window *self, pronk_error *error) {
  // A modder plays with the pad while the editor has the focus.
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_APP_NAME, "Pronk");
  const int kept = hush();
  const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : nullptr;
  const char *wanted = SDL_GetHint(SDL_HINT_VIDEODRIVER);
  self->unseen = driver && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
  const bool usable = driver && (!self->unseen || (wanted && *wanted));
  if (usable) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    self->audible = sound_open();
  }
  unhush(kept);
  return usable || error_set(error, "there is no display to open a window on (%s); `pronk run` plays without one",
                             driver ? "DISPLAY and WAYLAND_DISPLAY name none" : SDL_GetError());
}

bool window_open(window *self, const char *title, int width, int height, pronk_error *error) {
  *self = (window){};
  if (!start_drivers(self, error)) return false;
  painter_prepare();
  self->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                  SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (!self->handle)
    return error_set(error, "a window cannot be opened (%s); `pronk run` plays without one", SDL_GetError());
  SDL_StopTextInput(); // Or an input method would take the keys.
  self->face = font_open(error);
  self->painter = self->face ? painter_start(self->handle, error) : nullptr;
  return self->painter != nullptr;
}

void window_close(window *self) {
  painter_stop(self->painter);
  font_close(self->face);
  if (self->audible) sound_close();
  if (self->handle) SDL_DestroyWindow(self->handle);
  SDL_Quit();
  *self = (window){};
}

window_metrics window_measure(const window *self) {
  int width, height, pixel_width, pixel_height;
  SDL_GetWindowSize(self->handle, &width, &height);
  SDL_GL_GetDrawableSize(self->handle, &pixel_width, &pixel_height);
  const double pointer = (double)MAX(pixel_width, 1) / MAX(width, 1);
  // X11 reports no density, so a large window is taken for a dense one.
  const double by_size = floor(4 * MIN(pixel_width / 1500.0, pixel_height / 840.0)) / 4;
  return (window_metrics){MAX(pixel_width, 1), MAX(pixel_height, 1), pointer, MAX(pointer, by_size)};
}

gint64 window_frame_interval(const window *self) {
  SDL_DisplayMode mode;
  if (self->unseen || SDL_GetWindowFlags(self->handle) & SDL_WINDOW_MINIMIZED) return G_USEC_PER_SEC / UNSEEN_RATE;
  const bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(self->handle), &mode) == 0;
  // A little under a refresh, so that the swap sets the pace where it waits at all.
  return G_USEC_PER_SEC * 9 / 10 / (known && mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_RATE);
}

void window_toggle_fullscreen(window *self) {
  const bool full = SDL_GetWindowFlags(self->handle) & SDL_WINDOW_FULLSCREEN;
  SDL_SetWindowFullscreen(self->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
