// What the overlay and the panels draw with. Screen positions are in points from the window's top left; a point is
// more than a pixel on a dense or very large screen. Later drawing covers earlier, and colours are 0xRRGGBBAA.
// Boxes and text of one size all fit in one draw call; each change of text size or of clipping starts another.
#pragma once

#include "app/draw/font.h"
#include "app/draw/palette.h"

typedef struct {
  double x, y, width, height;
} rect;

static inline bool rect_holds(rect box, double x, double y) {
  return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

/// A negative `by` grows it.
static inline rect rect_inset(rect box, double by) {
  return (rect){box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by};
}

typedef struct {
  frame *picture;
  font *face;
  double density;       ///< Pixels in a point.
  double width, height; ///< Of the window.
  double text_size;     ///< Starts at what suits the window, and may be changed.
} canvas;

canvas canvas_begin(frame *picture, font *face, double density);

/// Until the next call, nothing is drawn outside `box`. NULL allows the whole window again.
void canvas_clip(canvas *on, const rect *box);

void canvas_box(canvas *on, rect box, double radius, uint32_t color);
void canvas_outline(canvas *on, rect box, double radius, double thickness, uint32_t color);
void canvas_line(canvas *on, double x1, double y1, double x2, double y2, double thickness, uint32_t color);

/// The dark card that text goes on.
void canvas_panel(canvas *on, rect box, double opacity);

// ---- Text, in UTF-8; bytes that are not show as a replacement character ----

/// Every character is this wide.
double canvas_character_width(const canvas *on);
double canvas_line_height(const canvas *on);
double canvas_text_width(const canvas *on, const char *text);

/// One line from its top left. Gives the x at which it ends.
double canvas_text(canvas *on, double x, double y, const char *text, uint32_t color);

/// The same, cut short with an ellipsis if it is wider than `width`.
double canvas_text_within(canvas *on, double x, double y, double width, const char *text, uint32_t color);

/// Wraps at spaces and line breaks into as many lines as fit `box`, and gives the size that it took. With a `color` of
/// 0 it only measures.
rect canvas_paragraph(canvas *on, rect box, const char *text, uint32_t color);

// ---- In the world, 2D or 3D. These show through walls, and their thickness is in points ----

/// Returns false for a place behind the camera.
bool canvas_locate(const canvas *on, pronk_vec3 place, double *x, double *y);

void canvas_world_line(canvas *on, pronk_vec3 from, pronk_vec3 to, double thickness, uint32_t color);
void canvas_world_arrow(canvas *on, pronk_vec3 from, pronk_vec3 to, double thickness, uint32_t color);
void canvas_world_box(canvas *on, pronk_bounds box, double thickness, uint32_t color);

/// A dot with a dark rim.
void canvas_world_mark(canvas *on, pronk_vec3 place, double radius, uint32_t color);

/// Text on a card, standing on `place` and centred on it.
void canvas_world_label(canvas *on, pronk_vec3 place, const char *text, uint32_t color);
