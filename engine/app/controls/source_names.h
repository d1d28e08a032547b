// SDL's names for keys and buttons, as sources.
#pragma once

#include "input/bindings.h"

extern const source_words SDL_SOURCE_WORDS;

/// What a player would call it; for a key, what the current layout prints on it. The caller frees it.
char *source_label(int source);
