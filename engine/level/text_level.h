// Levels with one character for each tile.
#pragma once

#include "level/mapping.h"
#include "support/text.h"

/// `told` may be NULL.
void text_level_read(level_draft *draft, mapping *told, text_span text);
