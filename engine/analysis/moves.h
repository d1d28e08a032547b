// Input as searches handle it: a list of moves, each of which is one line of an input file.
#pragma once

#include "input/input_file.h"

enum { NO_ACTION = -1, MOVE_BUTTONS = 2 };

typedef struct {
  int32_t ticks;
  int8_t x, y;                   ///< The stick: -1, 0 or 1.
  int16_t yaw, pitch;            ///< The camera, in degrees.
  int16_t buttons[MOVE_BUTTONS]; ///< Actions that are held, or NO_ACTION.
} move;

static inline move move_idle(int ticks) { return (move){.ticks = ticks, .buttons = {NO_ACTION, NO_ACTION}}; }

static inline bool move_holds(move step, int action) { return step.buttons[0] == action || step.buttons[1] == action; }

/// Holds one more action, in place of the one that has been held longest if there is no room.
move move_with(move step, int action);
move move_without(move step, int action);

/// Whether the two differ in nothing but their length.
bool move_continues(move first, move second);
pronk_input move_input(move step);

/// An empty list of `move`.
GArray *moves_new();

static inline move *moves_at(const GArray *moves, size_t index) { return &g_array_index(moves, move, index); }

/// Adds a move, as part of the last one if it continues that. One of no length is left out.
void moves_add(GArray *moves, move step);
int64_t moves_ticks(const GArray *moves);

/// The text of an input file. Free it with g_free().
char *moves_text(const GArray *moves, const action_names *actions);
