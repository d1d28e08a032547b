// Pixels and triangles that the game makes once and the painter keeps on the graphics card. They never change after
// they are made, so both threads may read them, and they live until neither has a share.
#pragma once

#include <SDL.h>
#include <glib.h>

#include "pronk.h"

typedef struct resource {
  gint shares;
  void (*destroy)(struct resource *self);
} resource;

resource *resource_retain(resource *shared);

/// Takes NULL, a texture or a mesh.
void resource_release(void *shared);

typedef struct {
  resource base;
  int width, height;
  SDL_Surface *pixels; ///< ARGB8888, with the colour multiplied by the alpha.
} texture;

/// Takes over the surface, which may be NULL. On failure SDL_GetError() says why.
texture *texture_from_surface(SDL_Surface *surface);

typedef struct {
  const char *name;  ///< For messages.
  const void *bytes; ///< NULL when it is missing.
  size_t size;
  int drawing_height;   ///< For an SVG file: how many pixels high to make it, or 0 for its own size.
  uint32_t transparent; ///< For an image: a colour to leave out, as 0xRRGGBBFF, or 0.
} asset_file;

/// Reads any format that SDL2_image does.
texture *texture_decode(asset_file file, pronk_error *error);

typedef struct {
  float position[3], uv[2];
  uint32_t color; ///< 0 for the renderer's own.
} mesh_vertex;

typedef struct {
  resource base;
  GArray *vertices; ///< Of mesh_vertex.
  GArray *indices;  ///< Of uint32_t, three for each triangle.
} mesh;

mesh *drawn_mesh_create();
