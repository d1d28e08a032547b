// One line of text being typed.
#pragma once

#include "app/panels/ui/ui.h"

enum { TEXT_FIELD_MAX_BYTES = 16384 };

typedef struct {
  GString *text; ///< Always valid UTF-8.
  size_t cursor; ///< In bytes.
  bool selected; ///< All of it, so that what is typed next replaces it.
} text_field;

text_field text_field_open();
void text_field_close(text_field *field);
void text_field_set(text_field *field, const char *text, bool selected);

/// Takes typed text and the editing keys. Returns false, with nothing added, for text that would pass the limit.
bool text_field_handle(text_field *field, const SDL_Event *event);

/// Shows the part around the cursor, or `hint` while it is empty.
void text_field_draw(const text_field *field, ui *surface, rect box, const char *hint, bool focused);
