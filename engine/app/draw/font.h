// One monospaced font, drawn at whole pixel sizes.
#pragma once

#include "app/draw/shapes.h"

typedef struct font font;

font *font_open(pronk_error *error);
void font_close(font *face);

/// The width of every character, and the height of a line, at a size in pixels.
int font_advance(int size);
int font_line_height(int size);

/// One character, with the top left of its cell at `at`.
void font_draw(font *face, frame *picture, gunichar character, int size, view_point at, uint32_t color);
