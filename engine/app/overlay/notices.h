// The messages in the corner of the window. A fault stays until the next save; the rest fade.
#pragma once

#include "app/draw/canvas.h"
#include "app/report.h"

typedef struct notices notices;

notices *notices_create();
void notices_destroy(notices *self);

void notices_add(notices *self, const pronk_message *message);

/// Takes away the faults and warnings.
void notices_dismiss(notices *self);

/// From a "mods" report: what is suspended stays named for as long as it is.
void notices_set_mods(notices *self, const json_t *mods);

void notices_age(notices *self, double seconds);

/// `stuck` adds that the game waits for a save.
void notices_draw(const notices *self, canvas *on, rect area, bool stuck);
