// Projects from LDtk. The levels of one world are joined into one space.
#pragma once

#include "level/mapping.h"

/// Starts in the level or world that the draft's `start` names, and clears that.
void ldtk_read(level_draft *draft, mapping *told, text_span file);
