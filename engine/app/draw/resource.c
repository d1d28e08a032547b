#include "app/draw/resource.h"

#include <SDL_image.h>

#include "support/error.h"

enum {
  MAX_IMAGE_SIDE = 8192,
  MAX_ALLOCATION = MAX_IMAGE_SIDE * MAX_IMAGE_SIDE * 4 + 4096,
  MAX_DRAWING_BYTES = 1 << 20
};

resource *resource_retain(resource *shared) {
  g_atomic_int_inc(&shared->shares);
  return shared;
}

void resource_release(void *shared) {
  resource *self = shared;
  if (self && g_atomic_int_dec_and_test(&self->shares)) self->destroy(self);
}

static void destroy_texture(resource *self) {
  SDL_FreeSurface(((texture *)self)->pixels);
  g_free(self);
}

texture *texture_from_surface(SDL_Surface *surface) {
  if (!surface) return nullptr;
  SDL_Surface *pixels = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0);
  SDL_FreeSurface(surface);
  if (!pixels) return nullptr;
  SDL_PremultiplyAlpha(pixels->w, pixels->h, SDL_PIXELFORMAT_ARGB8888, pixels->pixels, pixels->pitch,
                       SDL_PIXELFORMAT_ARGB8888, pixels->pixels, pixels->pitch);
  texture *made = g_new(texture, 1);
  *made = (texture){{1, destroy_texture}, pixels->w, pixels->h, pixels};
  return made;
}

// SDL2_image cannot tell an image's size without decoding it, and a few bytes can claim gigabytes. So SDL is refused
// any block that is larger than the largest image allowed.
static void *limited_malloc(size_t size) { return size <= MAX_ALLOCATION ? malloc(size) : nullptr; }

static SDL_Surface *decode(const void *bytes, size_t size, int drawing_height) {
  SDL_SetMemoryFunctions(limited_malloc, calloc, realloc, free);
  SDL_RWops *stream = SDL_RWFromConstMem(bytes, (int)MIN(size, INT_MAX));
  if (!stream) return nullptr;
  SDL_Surface *surface = nullptr;
  if (!IMG_isSVG(stream))
    surface = IMG_Load_RW(stream, 0);
  else if (size <= MAX_DRAWING_BYTES)
    surface = IMG_LoadSizedSVG_RW(stream, 0, drawing_height);
  else
    SDL_SetError("the drawing is larger than the limit of 1 MiB");
  SDL_RWclose(stream);
  return surface;
}

static void clear_color(const texture *image, uint32_t color) {
  uint32_t *pixels = image->pixels->pixels;
  for (size_t i = 0; i < (size_t)image->height * (size_t)image->pixels->pitch / 4; i++)
    if (pixels[i] == (color >> 8 | color << 24)) pixels[i] = 0;
}

texture *texture_decode(asset_file file, pronk_error *error) {
  SDL_SetError("it is empty or damaged");
  SDL_Surface *surface = file.size ? decode(file.bytes, file.size, file.drawing_height) : nullptr;
  const bool too_large = surface ? MAX(surface->w, surface->h) > MAX_IMAGE_SIDE : !!strstr(SDL_GetError(), "of memory");
  if (too_large || (surface && MIN(surface->w, surface->h) == 0)) g_clear_pointer(&surface, SDL_FreeSurface);
  texture *made = texture_from_surface(surface);
  if (too_large)
    error_set(error, "%s: the image is larger than the limit of %d pixels a side", file.name, MAX_IMAGE_SIDE);
  else if (!made)
    error_set(error, "%s: cannot be read as an image: %s", file.name, SDL_GetError());
  else if (file.transparent)
    clear_color(made, file.transparent);
  return made;
}

static void destroy_mesh(resource *self) {
  g_array_unref(((mesh *)self)->vertices);
  g_array_unref(((mesh *)self)->indices);
  g_free(self);
}

mesh *drawn_mesh_create() {
  mesh *made = g_new(mesh, 1);
  *made = (mesh){
      {1, destroy_mesh}, g_array_new(FALSE, FALSE, sizeof(mesh_vertex)), g_array_new(FALSE, FALSE, sizeof(uint32_t))};
  return made;
}
