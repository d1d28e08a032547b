#include "app/gl/painter.h"

#include <SDL_image.h>

#include "app/draw/palette.h"
#include "app/gl/quad_pass.h"
#include "app/gl/stage_pass.h"
#include "support/error.h"
#include "support/files.h"

struct painter {
  SDL_Window *window;
  SDL_GLContext context;
  GThread *thread;

  GMutex lock;
  GCond changed;
  frame *waiting; ///< Set for as long as the painter is busy with it.
  bool keep, stopping;

  gpu card;
  quad_pass quads;
  stage_pass stage;
  bool software;
  struct {
    GLuint name, buffers[2];
    int width, height, samples;
  } target;
  SDL_Surface *kept;
};

void painter_prepare() {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

static void fit_target(painter *self, int width, int height, int samples) {
  if (self->target.width == width && self->target.height == height && self->target.samples == samples) return;
  self->target.width = width;
  self->target.height = height;
  self->target.samples = samples;
  glBindFramebuffer(GL_FRAMEBUFFER, self->target.name);
  for (int i = 0; i < 2; i++) {
    glBindRenderbuffer(GL_RENDERBUFFER, self->target.buffers[i]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, i ? GL_DEPTH24_STENCIL8 : GL_RGB8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              self->target.buffers[i]);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    error_set(&self->card.error, "the graphics driver cannot draw a picture of %dx%d", width, height);
}

static void keep_pixels(painter *self, int width, int height) {
  SDL_FreeSurface(self->kept);
  self->kept = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
  if (!self->kept) return;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  for (int row = 0; row < height; row++)
    glReadPixels(0, height - 1 - row, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                 (uint8_t *)self->kept->pixels + (ptrdiff_t)row * self->kept->pitch);
}

static void paint(painter *self, frame *picture, bool keep) {
  const int width = (int)picture->view.width, height = (int)picture->view.height;
  const bool solid_world = picture->view.dimensions == 3;
  self->card.draw_calls = 0;
  // Flat shapes smooth their own edges. Triangles need samples, which a software renderer can afford only for a still.
  fit_target(self, width, height, solid_world && (keep || !self->software) ? 4 : 0);
  if (solid_world && !self->stage.ground) stage_pass_open(&self->stage, &self->card);
  glBindFramebuffer(GL_FRAMEBUFFER, self->target.name);
  glViewport(0, 0, width, height);
  glClearColor(color_channel(picture->background, 0), color_channel(picture->background, 1),
               color_channel(picture->background, 2), 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  (solid_world ? glEnable : glDisable)(GL_DEPTH_TEST);
  if (solid_world) stage_pass_draw(&self->stage, &self->card, picture, self->target.name);
  quad_pass_draw(&self->quads, &self->card, picture);

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  if (keep) keep_pixels(self, width, height);
  SDL_GL_SwapWindow(self->window);
  glFinish(); // Frames that queue up in the driver would show input late.
  gpu_sweep(&self->card);
}

static void open_renderer(painter *self) {
  // A software renderer can take seconds over its shaders the first time, and a black window would look broken.
  glClearColor(color_channel(COLOR_SKY, 0), color_channel(COLOR_SKY, 1), color_channel(COLOR_SKY, 2), 1);
  glClear(GL_COLOR_BUFFER_BIT);
  SDL_GL_SwapWindow(self->window);
  SDL_GL_SetSwapInterval(1);
  self->software = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != nullptr;
  quad_pass_open(&self->quads, &self->card);
  glGenFramebuffers(1, &self->target.name);
  glGenRenderbuffers(2, self->target.buffers);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDepthFunc(GL_LEQUAL);
}

static void *run(void *data) {
  painter *self = data;
  gpu_open(&self->card);
  const bool current = SDL_GL_MakeCurrent(self->window, self->context) == 0;
  if (current)
    open_renderer(self);
  else
    error_set(&self->card.error, "OpenGL cannot be used: %s", SDL_GetError());

  g_mutex_lock(&self->lock);
  while (!self->stopping) {
    if (!self->waiting) {
      g_cond_wait(&self->changed, &self->lock);
      continue;
    }
    g_mutex_unlock(&self->lock);
    if (current) paint(self, self->waiting, self->keep);
    g_mutex_lock(&self->lock);
    self->waiting = nullptr;
    g_cond_broadcast(&self->changed);
  }
  g_mutex_unlock(&self->lock);
  gpu_close(&self->card);
  SDL_GL_MakeCurrent(self->window, nullptr);
  SDL_TLSCleanup();
  return nullptr;
}

painter *painter_start(SDL_Window *window, pronk_error *error) {
  SDL_GLContext context = SDL_GL_CreateContext(window);
  if (!context) {
    error_set(error, "OpenGL 3.3 is not available (%s); `pronk run` needs no window", SDL_GetError());
    return nullptr;
  }
  SDL_GL_MakeCurrent(window, nullptr);
  painter *self = g_new0(painter, 1);
  self->window = window;
  self->context = context;
  g_mutex_init(&self->lock);
  g_cond_init(&self->changed);
  self->thread = g_thread_new("painter", run, self);
  return self;
}

void painter_stop(painter *self) {
  if (!self) return;
  g_mutex_lock(&self->lock);
  self->stopping = true;
  g_cond_broadcast(&self->changed);
  g_mutex_unlock(&self->lock);
  g_thread_join(self->thread);
  SDL_GL_DeleteContext(self->context);
  SDL_FreeSurface(self->kept);
  g_mutex_clear(&self->lock);
  g_cond_clear(&self->changed);
  g_free(self);
}

void painter_submit(painter *self, frame *picture, bool keep) {
  g_mutex_lock(&self->lock);
  self->waiting = picture;
  self->keep = keep;
  g_cond_broadcast(&self->changed);
  g_mutex_unlock(&self->lock);
}

bool painter_wait(painter *self, gint64 deadline) {
  g_mutex_lock(&self->lock);
  while (self->waiting && g_cond_wait_until(&self->changed, &self->lock, deadline)) continue;
  const bool idle = !self->waiting;
  g_mutex_unlock(&self->lock);
  return idle;
}

bool painter_check(const painter *self, pronk_error *error) {
  return !*self->card.error.message || error_set(error, "%s", self->card.error.message);
}

int painter_draw_calls(const painter *self) { return self->card.draw_calls; }

bool painter_save(const painter *self, const char *path, pronk_error *error) {
  if (!self->kept) return error_set(error, "%s: there was no room for the picture", path);
  // Encoded in memory first, so that a full disk spoils no earlier file. Noise packs to a little over its own size.
  const size_t room = (size_t)self->kept->w * (size_t)self->kept->h * 5 + 4096;
  g_autofree void *png = g_malloc(room);
  SDL_RWops *stream = SDL_RWFromMem(png, (int)room);
  const bool encoded = stream && IMG_SavePNG_RW(self->kept, stream, 0) == 0;
  const size_t size = encoded ? (size_t)SDL_RWtell(stream) : 0;
  if (stream) SDL_RWclose(stream);
  return encoded ? file_write(path, png, size, error)
                 : error_set(error, "%s: cannot be written: %s", path, SDL_GetError());
}
