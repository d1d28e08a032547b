// Levels with one character for each tile.
#pragma once

#include "level/draft.h"
#include "support/text.h"

void text_level_read(level_draft *draft, text_span text);
