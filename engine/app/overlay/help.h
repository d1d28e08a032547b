// The controls as the player sees them: a strip along the bottom, and the whole list on F1.
#pragma once

#include "app/controls/controls.h"
#include "app/draw/canvas.h"

typedef struct {
  const char *keys; ///< As they are to be shown; or names such as `key:comma`, to be shown as the layout prints them.
  const char *does;
} help_line;

/// Draws at the bottom of `area`, for the device last used, and gives the height that it took. `also` is one
/// more line to show, or NULL.
double help_draw_strip(canvas *on, rect area, const controls *input, bool mouse_look, const help_line *also);

/// `more` is ended by a NULL `keys`, or is NULL.
void help_draw_card(canvas *on, const controls *input, const help_line *more);
