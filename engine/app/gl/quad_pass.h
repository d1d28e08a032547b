// Draws a frame's quads.
#pragma once

#include "app/gl/gpu.h"

typedef struct {
  GLuint boxes, images, soil;
  GLuint array, buffers[2];
  uint32_t indexed_quads;
} quad_pass;

void quad_pass_open(quad_pass *pass, gpu *card);
void quad_pass_draw(quad_pass *pass, gpu *card, const frame *picture);
