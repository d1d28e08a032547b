// LDtk lists each drawn tile as an object. There can be millions, so they are scanned where they lie in the text.
#include <string.h>

#include "level/ldtk/reader.h"
#include "level/sources.h"

enum { MOST_STACKED = 4 }; // Grids for tiles that share a cell. Any above those are drawn one by one.

static guint hash_key(const void *item) {
  const ldtk_tile_key *key = item;
  return (((guint)key->uid * 8191 + (guint)key->x) * 8191 + (guint)key->y) * 31 + (guint)key->width;
}

static gboolean same_key(const void *a, const void *b) { return memcmp(a, b, sizeof(ldtk_tile_key)) == 0; }

GHashTable *ldtk_tile_table() { return g_hash_table_new_full(hash_key, same_key, g_free, nullptr); }

static map_tile value_tile(const ldtk_reader *reader, ldtk_tile_key key) {
  map_tile tile = {.number = (uint32_t)key.x, .picture.image = -1};
  const json_t *layer = g_hash_table_lookup(reader->definitions[LDTK_LAYER], GINT_TO_POINTER(key.uid)), *value;
  FOR_EACH_ELEMENT(value, json_object_get(layer, "intGridValues")) {
    if (field_int(value, "value", (int)value_index + 1) == key.x) tile.label.type = field_text(value, "identifier");
  }
  return tile;
}

static map_tile picture_tile(const ldtk_reader *reader, ldtk_tile_key key) {
  const json_t *set = g_hash_table_lookup(reader->definitions[LDTK_TILESET], GINT_TO_POINTER(key.uid));
  const source_image image = source_image_file(reader->draft, reader->draft->name, field_text(set, "relPath"), 0);
  const bool is_inside = key.x >= 0 && key.y >= 0 && key.x < image.width && key.y < image.height;
  return (map_tile){.size = {key.width, key.height},
                    .picture = {is_inside ? image.index : -1, key.x, key.y, key.width, key.height}};
}

uint32_t ldtk_cell(ldtk_reader *reader, ldtk_tile_key key) {
  uint32_t cell = GPOINTER_TO_UINT(g_hash_table_lookup(reader->tiles, &key));
  if (cell || reader->draft->failed) return cell;
  cell = map_add_tile(reader->sheet, key.width ? picture_tile(reader, key) : value_tile(reader, key));
  g_hash_table_insert(reader->tiles, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(cell));
  return cell;
}

// ---- Scanning ----

typedef struct {
  double px[2], src[2], flips, alpha;
} listed_tile;

static double scan_number(const char **at, const char *end) {
  const char *start = *at;
  int64_t whole = 0;
  while (*at < end && **at >= '0' && **at <= '9' && *at - start < 9) whole = whole * 10 + (*(*at)++ - '0');
  if (*at == end || **at == ',' || **at == ']' || **at == ' ') return (double)whole;
  char *past; // A closing bracket follows the text, so this stops in time.
  const double value = g_ascii_strtod(start, &past);
  *at = MAX(past, start + 1);
  return clamped(value, -1e9, 1e9);
}

// Where the numbers of a key go, and how many there are.
static double *numbers_for(listed_tile *tile, const char *key, size_t size, int *count) {
  *count = size == 1 ? 1 : 2;
  if (size == 1 && (*key == 'f' || *key == 'a')) return *key == 'f' ? &tile->flips : &tile->alpha;
  if (size == 2 && memcmp(key, "px", 2) == 0) return tile->px;
  if (size == 3 && memcmp(key, "src", 3) == 0) return tile->src;
  *count = 0;
  return nullptr;
}

// Reads the next of `{ "px": [0, 16], "src": [32, 0], "f": 0, "a": 1, ... }`, in any order and spacing.
static bool scan_tile(const char **from, const char *end, listed_tile *tile) {
  *tile = (listed_tile){.alpha = 1};
  double *into = nullptr;
  int wanted = 0;
  for (const char *at = *from; at < end;) {
    if (*at == '}') {
      *from = at + 1;
      return true;
    }
    if (*at == '"') {
      const char *key = ++at;
      while (at < end && *at != '"') at++;
      into = numbers_for(tile, key, (size_t)(at++ - key), &wanted);
    } else if (wanted && (*at == '-' || (*at >= '0' && *at <= '9'))) {
      *into++ = scan_number(&at, end);
      wanted--;
    } else {
      at++;
    }
  }
  return false;
}

// These three stop at the tile's closing brace, and hand on NULL for anything unexpected.
static inline const char *past_key(const char *at, const char *brace, const char *key) {
  if (!at) return nullptr;
  at += *at == ' ';
  if ((size_t)(brace - at) < strlen(key) || memcmp(at, key, strlen(key)) != 0) return nullptr;
  at += strlen(key);
  return at + (*at == ' ');
}

static inline const char *past_whole(const char *at, char next, double *number) {
  if (!at) return nullptr;
  const char *start = at;
  uint32_t whole = 0;
  for (; *at >= '0' && *at <= '9'; at++) whole = whole * 10 + (uint32_t)(*at - '0');
  *number = whole;
  return at > start && at - start <= 9 && *at == next ? at + 1 : nullptr;
}

static inline const char *past_pair(const char *at, double pair[2]) {
  at = at && *at == '[' ? past_whole(past_whole(at + 1, ',', &pair[0]), ']', &pair[1]) : nullptr;
  return at && *at == ',' ? at + 1 : nullptr;
}

// The same in half the time, if the tile is laid out just as LDtk writes it.
static bool scan_usual_tile(const char **from, const char *end, listed_tile *tile) {
  const char *brace = memchr(*from, '}', (size_t)(end - *from));
  if (!brace) return false;
  const char *at = memchr(*from, '"', (size_t)(brace - *from));
  at = past_pair(past_key(at, brace, "\"px\":"), tile->px);
  at = past_pair(past_key(at, brace, "\"src\":"), tile->src);
  at = past_whole(past_key(at, brace, "\"f\":"), ',', &tile->flips);
  if (!at) return false;
  tile->alpha = 1;
  const char *alpha = memchr(at, 'a', (size_t)(brace - at));
  if (alpha) {
    at = past_key(alpha - 1, brace, "\"a\":");
    if (!at || *at != '1' || (at[1] != '}' && at[1] != ' ')) return false;
  }
  *from = brace + 1;
  return true;
}

// ---- Placing ----

typedef struct {
  ldtk_reader *reader;
  int32_t width, height, grid_size;
  map_layer *top;
  uint32_t *grids[MOST_STACKED];
  int grid_count;
} tile_stack;

static uint32_t *add_grid(tile_stack *stack) {
  map *sheet = stack->reader->sheet;
  if (stack->grid_count > 0) {
    map_layer *above = map_add_layer(sheet, LAYER_ART, (map_label){.name = stack->top->label.name}, nullptr);
    map_layer model = *stack->top;
    model.patches = above->patches;
    model.stamps = above->stamps;
    model.objects = above->objects;
    *above = model;
    stack->top = above;
  }
  return stack->grids[stack->grid_count++] = map_add_patch(sheet, stack->top, 0, 0, stack->width, stack->height);
}

static bool put_in_grid(tile_stack *stack, const listed_tile *tile, uint32_t cell) {
  const double column = tile->px[0] / stack->grid_size, row = tile->px[1] / stack->grid_size;
  if (tile->alpha < 1 || !(column >= 0 && row >= 0 && column < stack->width && row < stack->height)) return false;
  if (column != (int32_t)column || row != (int32_t)row) return false;
  const size_t at = (size_t)row * (size_t)stack->width + (size_t)column;
  for (int depth = 0; depth < MOST_STACKED; depth++) {
    uint32_t *grid = depth < stack->grid_count ? stack->grids[depth] : add_grid(stack);
    if (!grid || grid[at]) continue;
    grid[at] = cell;
    return true;
  }
  return false;
}

static void add_listed(tile_stack *stack, text_span list, ldtk_tile_key key) {
  ldtk_reader *reader = stack->reader;
  const char *at = list.start, *end = list.start + list.size;
  for (listed_tile tile; !reader->draft->failed && (scan_usual_tile(&at, end, &tile) || scan_tile(&at, end, &tile));) {
    key.x = (int32_t)tile.src[0];
    key.y = (int32_t)tile.src[1];
    const uint32_t plain = ldtk_cell(reader, key);
    const uint32_t cell = plain | ((int)tile.flips & 1 ? LEVEL_FLIP_X : 0) | ((int)tile.flips & 2 ? LEVEL_FLIP_Y : 0);
    if (!plain || (key.width == stack->grid_size && put_in_grid(stack, &tile, cell))) continue;
    const map_box box = {{tile.px[0], tile.px[1]}, {tile.px[0] + key.width, tile.px[1] + key.height}};
    map_add_stamp(reader->sheet, stack->top, map_upright_stamp(cell, box, tile.alpha));
  }
}

void ldtk_add_tiles(ldtk_reader *reader, const ldtk_level *level, const json_t *instance, map_layer *layer) {
  tile_stack stack = {reader,
                      field_int(instance, "__cWid", 0),
                      field_int(instance, "__cHei", 0),
                      (int32_t)layer->cell_size.x,
                      layer,
                      {0},
                      0};
  const json_t *set = ldtk_definition(reader, LDTK_TILESET, instance, "__tilesetDefUid");
  const int size = MAX(field_int(set, "tileGridSize", stack.grid_size), 1);
  const ldtk_tile_key key = {.uid = field_int(instance, "__tilesetDefUid", -1), .width = size, .height = size};
  add_listed(&stack, field_bulk(instance, "autoLayerTiles", level->text), key);
  add_listed(&stack, field_bulk(instance, "gridTiles", level->text), key);
}
