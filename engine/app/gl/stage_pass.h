// Draws a frame's stage: the sun's shadows, the level, the models and the sky.
#pragma once

#include "app/gl/gpu.h"

typedef struct {
  GLuint ground, solids, ground_casting, solids_casting, sky;
  GLuint shadow_target, shadow_map;
  GLuint model_array, model_buffer, solid_buffer;
  GLint model_starts[MODEL_COUNT + 1];
} stage_pass;

void stage_pass_open(stage_pass *pass, gpu *card);

/// Sorts the frame's solids, and leaves `target` bound.
void stage_pass_draw(stage_pass *pass, gpu *card, frame *picture, GLuint target);
