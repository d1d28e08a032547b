// An SVG picture of a rectangle of the world, with y up, under a title and over a legend.
#pragma once

#include "level/level.h"

typedef struct {
  GString *body, *legend;
  GString *heights; ///< The numbers down the left edge.
  int strips;       ///< A long, low picture is cut into so many, one under another.
  level_point low, high;
  double scale; ///< Pixels in a unit.
  double legend_x, legend_y;
} sheet;

/// A unit is `most_scale` pixels, or fewer if the picture would then be too large.
sheet sheet_begin(level_point low, level_point high, double most_scale);

/// Uses the sheet up. The title may be any text.
char *sheet_finish(sheet *self, const char *title);

/// A path is begun with its SVG attributes, and then takes any number of the two calls after it.
void sheet_begin_path(sheet *self, const char *style);
void sheet_point(sheet *self, level_point at, bool starts_line);
void sheet_box(sheet *self, level_point low, level_point high);
void sheet_end_path(sheet *self);

void sheet_dot(sheet *self, level_point at, const char *color);
void sheet_label(sheet *self, level_point at, const char *text);

/// Lines a unit apart where there is room for them, with numbers along the edges. `down` numbers y with its sign
/// turned.
void sheet_grid(sheet *self, bool down);

/// Adds a sample of a path's style to the legend: a line, or a filled patch.
void sheet_explain(sheet *self, const char *style, bool is_line, const char *text);
