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

typedef struct {
  int64_t x, y;
  int line;
} cell_place;

static vec3 feet_in(cell_place cell) { return (vec3){(double)cell.x + 0.5, (double)cell.y, 0}; }

static void add_object(level_draft *draft, const char *glyph, const meaning *meant, cell_place cell) {
  level_object object = draft_begin_object(draft);
  object.glyph = glyph;
  object.position = feet_in(cell);
  object.is_cell = true;
  object.line = cell.line;
  meaning_describe(draft, meant, nullptr, &object);
  draft_end_object(draft, object);
}

static meaning_role usual_role(gunichar glyph) {
  if (tile_of(glyph) != PRONK_TILE_EMPTY) return glyph == '-' ? ROLE_ONE_WAY : ROLE_SOLID;
  return glyph == '@' ? ROLE_SPAWN : g_unichar_isspace(glyph) ? ROLE_IGNORED : ROLE_ENTITY;
}

static void read_cell(level_draft *draft, mapping *told, gunichar glyph, cell_place cell) {
  char text[8] = "";
  g_unichar_to_utf8(glyph, text);
  const meaning *meant = mapping_find(told, MAPPED_GLYPHS, text);
  const pronk_tile solid = glyph == '/' || glyph == '\\' ? tile_of(glyph) : PRONK_TILE_SOLID;
  switch (meant->role ? meant->role : usual_role(glyph)) {
  case ROLE_SOLID: cells_put(draft, cell.x, cell.y, solid, meant->material); break;
  case ROLE_ONE_WAY: cells_put(draft, cell.x, cell.y, PRONK_TILE_ONE_WAY, meant->material); break;
  case ROLE_SPAWN: draft_spawn(draft, feet_in(cell)); break;
  case ROLE_DEADLY:
  case ROLE_ENTITY: add_object(draft, meant->role ? nullptr : text, meant, cell); break;
  default: break;
  }
}

static void read_row(level_draft *draft, mapping *told, text_span row, int64_t y, int line) {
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
    if (glyph == '\t')
      draft_fail(draft, line, "a tab (control character 0x09) in column %d; line the rows up with spaces", (int)x + 1);
    else if (is_ascii ? g_ascii_iscntrl(glyph) : g_unichar_iscntrl(glyph))
      draft_fail(draft, line, "the control character 0x%02X in column %d", glyph, (int)x + 1);
    else if (glyph != ' ' && glyph != '.')
      read_cell(draft, told, glyph, (cell_place){x, y, line});
    x++;
  }
}

void text_level_read(level_draft *draft, mapping *told, text_span text) {
  if (!draft_allows(draft, (double)text.size, LEVEL_MAX_CELLS, "characters")) return;
  pronk_error cause;
  if (!text_open(draft->name, &text, &cause)) {
    draft_adopt(draft, &cause);
    return;
  }
  const int64_t rows = count_rows(text);
  int64_t y = rows;
  text_span row;
  for (int line = 1; y > 0 && !draft->failed && text_next_line(&text, &row); line++)
    if (!is_comment(row)) read_row(draft, told, row, --y, line);

  if (rows == 0) draft_fail(draft, 1, "the level is empty; it needs at least a spawn, '@'");
  if (draft->spawns->len == 0) draft_fail(draft, 1, "the level has no spawn; put '@' where the player starts");
  draft_fact(draft, "format", "\"text\"");
  draft_fact(draft, "rows", "%d", (int)rows);
}
