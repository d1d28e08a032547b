// The pieces that panels are made of. Sizes follow the canvas's text size.
#pragma once

#include "app/panels/ui/ui.h"

#define COLOR_SUNKEN 0x171020FFU  ///< Of fields and lanes, set into a panel.
#define COLOR_FAINT 0x8E7FA3FFU   ///< Of text that matters least.
#define COLOR_CHANGED 0xFF7DB8FFU ///< Of an edit, wherever it shows: its slider, its value and its trail.

double ui_gap(const ui *self);
double ui_columns(const ui *self, double count);

/// Each cuts a piece off one side of `from`, and gives that piece.
rect cut_left(rect *from, double width);
rect cut_right(rect *from, double width);
rect cut_top(rect *from, double height);
rect cut_bottom(rect *from, double height);

/// An opaque card that keeps the pointer from the game. Gives the room inside it.
rect ui_card(ui *self, rect box);

/// One line, in the middle of the box's height, cut short if need be. Both take their room from `box`.
void ui_text(ui *self, rect *box, const char *text, uint32_t color);
void ui_text_right(ui *self, rect *box, const char *text, uint32_t color);

/// `key` is shown in front of the label, or is NULL.
double ui_button_width(const ui *self, const char *key, const char *label);
void ui_button(ui *self, rect box, const char *key, const char *label, bool lit, ui_target target);

/// At the right end of `box`, all of which takes the click.
void ui_toggle(ui *self, rect box, const char *name, bool on, uint32_t color, ui_target target);

/// `value` and `notch` are from 0 to 1, and so is a touch's `across` between the ends.
void ui_slider(ui *self, rect box, const char *name, double value, double notch, uint32_t color, ui_target target);

// ---- A list that scrolls. Keep it from frame to frame; all zeros is its top ----

typedef struct {
  double offset, height; ///< How far it is scrolled, and how much there is of it.
  rect box;
  double filled;
} ui_list;

void ui_list_begin(ui *self, ui_list *list, rect box);
void ui_list_end(ui *self, ui_list *list);
void ui_list_scroll(ui_list *list, double by);

/// Takes the next row, and tells whether any of it is in view.
bool ui_list_row(ui_list *list, double height, rect *row);

/// `aside` goes at the right, and may be "". Gives the row.
rect ui_list_heading(ui *self, ui_list *list, const char *text, const char *aside);
void ui_list_pair(ui *self, ui_list *list, const char *name, const char *value, uint32_t color);

/// Wrapped text, indented by so many characters.
void ui_list_note(ui *self, ui_list *list, int indent, const char *text, uint32_t color);

/// A note of a `file:line`, without as many of its first folders as keep it from fitting on one line.
void ui_list_place(ui *self, ui_list *list, int indent, const char *place);
