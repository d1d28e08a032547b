// Tuning values, as the "tuning" report gives them, turned into text and into sliders.
#pragma once

#include "app/report.h"

/// As a person would type it, and as pronk_world_tune() reads it back. The caller frees it.
char *value_text(const json_t *value);

/// The same with numbers rounded, for reading only.
char *value_brief(const json_t *value);

/// Whether a row's base differs from what the mods say.
bool value_is_changed(const json_t *row);

/// `add 2`, `mul 1.5` or `set false`, and how much longer it lasts. The caller frees it.
char *modifier_text(const json_t *modifier);

typedef struct {
  double low, high;
} value_range;

/// For a number. A missing end is guessed from the mods' value, and the base is always within it.
value_range value_range_of(const json_t *row);

/// The round number at a `fraction` of the range; the caller frees it. A key whose default and range are all whole
/// stays whole, unless the steps are asked to be `fine`.
char *value_at(const json_t *row, value_range range, double fraction, bool fine);
