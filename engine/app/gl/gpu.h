// What the parts of the renderer share. Only the painter's thread comes here.
#pragma once

#include <epoxy/gl.h>

#include "app/draw/frame.h"

typedef struct {
  GHashTable *uploads; ///< What the card holds for each resource.
  int draw_calls;      ///< In this frame.
  pronk_error error;   ///< Empty until something fails.
} gpu;

void gpu_open(gpu *card);
void gpu_close(gpu *card);

/// Frees the copies of resources that the game has let go of.
void gpu_sweep(gpu *card);

/// Builds both stages from one source, with `defines` before it.
GLuint gpu_program(gpu *card, const char *source, const char *defines);

/// These upload a resource when they first meet it.
void gpu_bind_texture(gpu *card, texture *image);
void gpu_bind_mesh(gpu *card, mesh *triangles);

/// Describes one attribute in the bound buffer: `floats` of them, or with 0 a colour.
void gpu_attribute(GLuint location, int floats, size_t stride, size_t offset);

/// OpenGL takes an offset into a buffer as a pointer.
static inline const void *gpu_offset(size_t bytes) {
  return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

static inline float color_channel(uint32_t color, int channel) {
  return (float)((color >> (24 - 8 * channel)) & 0xFF) / 255;
}
