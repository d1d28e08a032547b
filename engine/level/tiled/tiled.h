// Maps from Tiled, as XML or JSON.
#pragma once

#include "level/mapping.h"

void tiled_read(level_draft *draft, mapping *told, text_span file);
