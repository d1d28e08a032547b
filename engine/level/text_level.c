#include "level/text_level.h"

#include "level/cells.h"

static bool is_comment(text_span line) { return line.size > 0 && line.start[0] == ';'; }

static bool is_blank(text_span line) {
  size_t spaces = 0;
  while (spaces < line.size && line.start[spaces] == ' ') spaces++;
  return spaces == line.size;
}

// Up to the last that is not blank.
static int64_t count_rows(text_span text) {
  int64_t rows = 0, count = 0;
  for (text_span line; text_next_line(&text, &line);) {
    if (is_comment(line)) continue;
    rows++;
    if (!is_blank(line)) count = rows;
  }
  return count;
}

static pronk_tile tile_of(gunichar glyph) {
  switch (glyph) {
  case '#': return PRONK_TILE_SOLID;
  case '-': return PRONK_TILE_ONE_WAY;
  case '/': return PRONK_TILE_SLOPE_UP;
  case '\\': return PRONK_TILE_SLOPE_DOWN;
  default: return PRONK_TILE_EMPTY;
  }
}

static void read_cell(level_draft *draft, gunichar glyph, int64_t x, int64_t y, int line) {
  const vec3 feet = {(double)x + 0.5, (double)y, 0};
  if (tile_of(glyph) != PRONK_TILE_EMPTY) {
    cells_put(draft, x, y, tile_of(glyph), 0);
  } else if (glyph == '@') {
    draft_spawn(draft, feet);
  } else if (glyph == '\t') {
    draft_fail(draft, line, "a tab (control character 0x09) in column %d; line the rows up with spaces", (int)x + 1);
  } else if (g_unichar_iscntrl(glyph)) {
    draft_fail(draft, line, "the control character 0x%02X in column %d", glyph, (int)x + 1);
  } else if (!g_unichar_isspace(glyph)) {
    char text[8] = "";
    g_unichar_to_utf8(glyph, text);
    level_object object = draft_begin_object(draft);
    object.glyph = text;
    object.position = feet;
    object.is_cell = true;
    object.line = line;
    draft_end_object(draft, object);
  }
}

static void read_row(level_draft *draft, text_span row, int64_t y, int line) {
  const char *end = row.start + row.size;
  int64_t x = 0;
  for (const char *at = row.start; at < end && !draft->failed; at = g_utf8_next_char(at)) {
    const bool is_ascii = (guchar)*at < 0x80;
    const gunichar glyph = is_ascii ? (gunichar)*at : g_utf8_get_char_validated(at, end - at);
    if (!is_ascii && !g_unichar_validate(glyph)) {
      draft_fail(draft, line, "the byte 0x%02X in column %d is not UTF-8; save the file as UTF-8", (guchar)*at,
                 (int)x + 1);
      return;
    }
    // An accent or an emoji's style selector takes no column in an editor.
    if (!is_ascii && g_unichar_iszerowidth(glyph)) continue;
    if (glyph != ' ' && glyph != '.') read_cell(draft, glyph, x, y, line);
    x++;
  }
}

void text_level_read(level_draft *draft, text_span text) {
  if (!draft_allows(draft, (double)text.size, LEVEL_MAX_CELLS, "characters")) return;
  if (!text_open(draft->name, &text, draft->error)) {
    draft->failed = true;
    return;
  }
  const int64_t rows = count_rows(text);
  int64_t y = rows;
  text_span row;
  for (int line = 1; y > 0 && !draft->failed && text_next_line(&text, &row); line++)
    if (!is_comment(row)) read_row(draft, row, --y, line);

  if (rows == 0) draft_fail(draft, 1, "the level is empty; it needs at least a spawn, '@'");
  if (draft->spawns->len == 0) draft_fail(draft, 1, "the level has no spawn; put '@' where the player starts");
  draft_fact(draft, "format", "\"text\"");
  draft_fact(draft, "rows", "%d", (int)rows);
}
