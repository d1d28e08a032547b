// A level as bytes. Recordings hold these, so every later release must read every earlier version.
//
//   "PRLV", a version byte, a storage byte (0 plain, 1 one zstd frame), and the body.
//
// In the body, whole numbers are LEB128 (zigzag when signed), reals are little-endian IEEE 754, and a string is its
// length and its bytes. Each transfer function both writes and reads, so the two directions cannot drift apart. A new
// field needs a new VERSION, and is skipped when an older one is read.
#include <string.h>
#include <zstd.h>

#include "level/draft.h"

enum { VERSION = 1, HEADER_SIZE = 6, PLAIN = 0, ZSTD = 1, WORTH_COMPRESSING = 1024, MOST_BODY_BYTES = 900 << 20 };
static const char MAGIC[4] = {'P', 'R', 'L', 'V'};

typedef struct {
  GString *out;       // When writing.
  level_draft *draft; // When reading.
  const uint8_t *at, *end;
} transfer;

static bool damaged(level_draft *draft) { return draft_fail(draft, 0, "the level in it is damaged or cut short"); }

// Whether `count` more bytes can be read. After a failure none can, and every field reads as zero.
static bool has_bytes(transfer *io, uint64_t count) {
  return !io->draft->failed && (count <= (uint64_t)(io->end - io->at) || damaged(io->draft));
}

static void transfer_bytes(transfer *io, void *bytes, size_t count) {
  if (count == 0) return;
  if (io->out) {
    g_string_append_len(io->out, bytes, (gssize)count);
  } else if (has_bytes(io, count)) {
    memcpy(bytes, io->at, count);
    io->at += count;
  }
}

static uint32_t transfer_whole(transfer *io, uint32_t value) {
  if (io->out) {
    uint32_t rest = value;
    for (; rest >= 0x80; rest >>= 7) g_string_append_c(io->out, (char)(rest | 0x80));
    g_string_append_c(io->out, (char)rest);
    return value;
  }
  value = 0;
  for (int shift = 0; shift < 32 && has_bytes(io, 1); shift += 7) {
    value |= (uint32_t)(*io->at & 0x7F) << shift;
    if (*io->at++ < 0x80) return value;
  }
  return damaged(io->draft);
}

static int32_t transfer_signed(transfer *io, int32_t value) {
  const uint32_t zigzag = transfer_whole(io, ((uint32_t)value << 1) ^ (value < 0 ? UINT32_MAX : 0));
  return (int32_t)((zigzag >> 1) ^ (0U - (zigzag & 1)));
}

static double transfer_double(transfer *io, double value) {
  union {
    double real;
    uint64_t bits;
  } word = {value};
  word.bits = GUINT64_TO_LE(word.bits);
  transfer_bytes(io, &word, sizeof word);
  word.bits = GUINT64_FROM_LE(word.bits);
  return word.real;
}

static float transfer_float(transfer *io, float value) {
  union {
    float real;
    uint32_t bits;
  } word = {value};
  word.bits = GUINT32_TO_LE(word.bits);
  transfer_bytes(io, &word, sizeof word);
  word.bits = GUINT32_FROM_LE(word.bits);
  return word.real;
}

static level_point transfer_point(transfer *io, level_point point) {
  point.x = transfer_double(io, point.x);
  point.y = transfer_double(io, point.y);
  return point;
}

static vec3 transfer_vector(transfer *io, vec3 vector) {
  const level_point flat = transfer_point(io, (level_point){vector.x, vector.y});
  return (vec3){flat.x, flat.y, transfer_double(io, vector.z)};
}

static const char *transfer_string(transfer *io, const char *text) {
  const uint32_t length = transfer_whole(io, text ? (uint32_t)strlen(text) : 0);
  if (io->out) {
    transfer_bytes(io, (void *)text, length);
    return text;
  }
  if (length == 0 || !has_bytes(io, length)) return "";
  g_autofree char *copy = g_strndup((const char *)io->at, length);
  io->at += length;
  return draft_string(io->draft, copy);
}

// Gives the items to write, or zeroed room to read into. Each takes at least a byte, which bounds the room.
static void *transfer_room(transfer *io, const void *items, uint64_t count, size_t item_size) {
  if (io->out) return (void *)items;
  return has_bytes(io, count) ? draft_keep(io->draft, g_malloc0_n(count, item_size)) : nullptr;
}

// A level is shared between threads, so writing must not store into it: only reading does.
#define FIELD(kind, field)                                                                                             \
  do {                                                                                                                 \
    if (io->out)                                                                                                       \
      transfer_##kind(io, field);                                                                                      \
    else                                                                                                               \
      (field) = transfer_##kind(io, field);                                                                            \
  } while (0)

static void transfer_material(transfer *io, void *item) {
  level_material *material = item;
  FIELD(string, material->name);
  FIELD(whole, material->color);
  FIELD(signed, material->image);
  FIELD(whole, material->one_way);
}

static void transfer_corner(transfer *io, void *item) { FIELD(point, *(level_point *)item); }
static void transfer_position(transfer *io, void *item) { FIELD(vector, *(vec3 *)item); }

static void transfer_texture_point(transfer *io, void *item) {
  float *point = item;
  FIELD(float, point[0]);
  FIELD(float, point[1]);
}

static void transfer_outline(transfer *io, void *item) {
  level_outline *outline = item;
  FIELD(whole, outline->first_point);
  FIELD(whole, outline->point_count);
  FIELD(whole, outline->material);
  FIELD(whole, outline->closed);
  FIELD(whole, outline->one_way);
}

static void transfer_triangle(transfer *io, void *item) {
  level_triangle *triangle = item;
  for (int corner = 0; corner < 3; corner++) FIELD(whole, triangle->corners[corner]);
  FIELD(whole, triangle->material);
}

static void transfer_object(transfer *io, void *item) {
  level_object *object = item;
  if (transfer_whole(io, object->glyph != nullptr)) FIELD(string, object->glyph);
  FIELD(string, object->type);
  FIELD(string, object->name);
  FIELD(vector, object->position);
  FIELD(vector, object->size);
  FIELD(whole, object->is_cell);
  FIELD(signed, object->line);
  FIELD(whole, object->first_property);
  FIELD(whole, object->property_count);
  FIELD(whole, object->first_shape);
  FIELD(whole, object->shape_count);
}

static void transfer_property(transfer *io, void *item) {
  level_property *property = item;
  FIELD(string, property->key);
  FIELD(string, property->value);
}

static void transfer_image(transfer *io, void *item) {
  level_image *image = item;
  FIELD(string, image->name);
  FIELD(whole, image->transparent);
  const uint32_t size = transfer_whole(io, (uint32_t)image->size);
  uint8_t *bytes = transfer_room(io, image->bytes, size, 1);
  if (!bytes) return;
  transfer_bytes(io, bytes, size);
  if (!io->out) *image = (level_image){image->name, bytes, size, image->transparent};
}

static void transfer_picture(transfer *io, void *item) {
  level_picture *picture = item;
  FIELD(signed, picture->image);
  FIELD(signed, picture->x);
  FIELD(signed, picture->y);
  FIELD(signed, picture->width);
  FIELD(signed, picture->height);
  FIELD(float, picture->offset_x);
  FIELD(float, picture->offset_y);
  FIELD(float, picture->world_width);
  FIELD(float, picture->world_height);
}

static void transfer_color(transfer *io, void *item) { FIELD(whole, *(uint32_t *)item); }

static void transfer_frame(transfer *io, void *item) {
  level_frame *step = item;
  FIELD(whole, step->picture);
  FIELD(whole, step->shown);
  FIELD(whole, step->until);
}

static void transfer_decal(transfer *io, void *item) {
  level_decal *decal = item;
  FIELD(whole, decal->picture);
  for (int corner = 0; corner < 4; corner++) FIELD(point, decal->corners[corner]);
  FIELD(float, decal->opacity);
  FIELD(signed, decal->object);
}

typedef void item_transfer(transfer *io, void *item);

// Writes `items`, or reads into `into`.
static void transfer_list(transfer *io, const void *items, size_t count, GArray *into, size_t item_size, int limit,
                          item_transfer *transfer_item) {
  count = transfer_whole(io, (uint32_t)count);
  if (!io->out) {
    if (!has_bytes(io, count) || !draft_allows(io->draft, (double)count, limit, "parts of one kind")) return;
    items = g_array_set_size(g_array_set_size(into, 0), (guint)count)->data;
  }
  for (size_t i = 0; items && i < count && (io->out || !io->draft->failed); i++)
    transfer_item(io, (char *)items + i * item_size);
}

// The number of cells, after the width and the height.
static size_t transfer_extent(transfer *io, int32_t *width, int32_t *height) {
  FIELD(signed, *width);
  FIELD(signed, *height);
  if (*width < 0 || *height < 0 || (*width == 0) != (*height == 0) || (int64_t)*width * *height > 4LL * LEVEL_MAX_CELLS)
    return damaged(io->draft);
  return (size_t)*width * (size_t)*height;
}

static void transfer_art(transfer *io, void *item) {
  level_art_layer *layer = item;
  FIELD(point, layer->origin);
  FIELD(point, layer->cell_size);
  FIELD(point, layer->parallax);
  FIELD(point, layer->parallax_origin);
  FIELD(whole, layer->tint);
  FIELD(whole, layer->in_front);
  const size_t count = transfer_extent(io, &layer->width, &layer->height);
  uint32_t *pictures = transfer_room(io, layer->pictures, count, sizeof *pictures);
  for (size_t i = 0; pictures && i < count; i++) FIELD(whole, pictures[i]);

  GArray *decals = io->out ? nullptr : g_array_new(FALSE, TRUE, sizeof(level_decal));
  transfer_list(io, layer->decals, layer->decal_count, decals, sizeof(level_decal), LEVEL_MAX_DECALS, transfer_decal);
  if (!decals) return;
  layer->pictures = pictures;
  layer->decal_count = decals->len;
  layer->decals = draft_keep(io->draft, g_array_free(decals, FALSE));
}

static void transfer_grid(transfer *io, level_grid *grid) {
  FIELD(signed, grid->left);
  FIELD(signed, grid->bottom);
  const size_t count = transfer_extent(io, &grid->width, &grid->height);
  grid->tiles = transfer_room(io, grid->tiles, count, 1);
  if (grid->tiles) transfer_bytes(io, grid->tiles, count);
  if (!transfer_whole(io, grid->materials != nullptr)) return;
  grid->materials = transfer_room(io, grid->materials, count, 1);
  if (grid->materials) transfer_bytes(io, grid->materials, count);
}

#define LIST(list, count, limit, kind)                                                                                 \
  transfer_list(io, level->list, count, io->out ? nullptr : io->draft->list, sizeof *level->list, limit,               \
                transfer_##kind)

// `level` is a copy. Reading leaves its plain fields there, and its lists in the draft.
static void transfer_level(transfer *io, pronk_level *level) {
  FIELD(signed, level->dimensions);
  FIELD(whole, level->background);
  FIELD(whole, level->shows_geometry);
  FIELD(vector, level->start_area.low);
  FIELD(vector, level->start_area.high);
  transfer_grid(io, &level->grid);
  LIST(materials, level->material_count, LEVEL_MAX_MATERIALS, material);
  LIST(points, level->point_count, LEVEL_MAX_POINTS, corner);
  LIST(outlines, level->outline_count, LEVEL_MAX_POINTS / 2, outline);
  LIST(vertices, level->vertex_count, 3 * LEVEL_MAX_TRIANGLES, position);
  LIST(texture_points, level->texture_points ? level->vertex_count : 0, 3 * LEVEL_MAX_TRIANGLES, texture_point);
  LIST(triangles, level->triangle_count, LEVEL_MAX_TRIANGLES, triangle);
  LIST(spawns, level->spawn_count, LEVEL_MAX_OBJECTS, position);
  LIST(objects, level->object_count, LEVEL_MAX_OBJECTS, object);
  LIST(properties, level->property_count, LEVEL_MAX_PROPERTIES, property);
  LIST(images, level->image_count, LEVEL_MAX_PICTURES, image);
  LIST(pictures, level->picture_count, LEVEL_MAX_PICTURES, picture);
  LIST(art, level->art_count, LEVEL_MAX_LAYERS, art);
  // Most levels have neither of these, and end here.
  if (io->out ? !level->vertex_colors && !level->frames : io->at == io->end) return;
  LIST(vertex_colors, level->vertex_colors ? level->vertex_count : 0, 3 * LEVEL_MAX_TRIANGLES, color);
  LIST(frames, level->frame_count, LEVEL_MAX_PICTURES, frame);
}

GBytes *level_pack(const pronk_level *level) {
  transfer io = {.out = g_string_new_len(MAGIC, sizeof MAGIC)};
  g_string_append_c(io.out, VERSION);
  g_string_append_c(io.out, PLAIN);
  pronk_level copy = *level;
  transfer_level(&io, &copy);
  if (io.out->len < WORTH_COMPRESSING) return g_string_free_to_bytes(io.out);

  const size_t body_size = io.out->len - HEADER_SIZE, room = ZSTD_compressBound(body_size);
  char *packed = memcpy(g_malloc(HEADER_SIZE + room), io.out->str, HEADER_SIZE);
  packed[HEADER_SIZE - 1] = ZSTD;
  const size_t size = ZSTD_compress(packed + HEADER_SIZE, room, io.out->str + HEADER_SIZE, body_size, 1);
  g_assert(!ZSTD_isError(size));
  g_string_free(io.out, TRUE);
  return g_bytes_new_take(g_realloc(packed, HEADER_SIZE + size), HEADER_SIZE + size);
}

static void unpack_body(level_draft *draft, const uint8_t *body, size_t size) {
  transfer io = {.draft = draft, .at = body, .end = body + size};
  pronk_level level = {};
  transfer_level(&io, &level);
  if (io.at != io.end) damaged(draft);
  draft->dimensions = level.dimensions;
  draft->background = level.background;
  draft->shows_geometry = level.shows_geometry;
  draft->start_area = level.start_area;
  draft->grid = level.grid;
}

static void unpack_compressed(level_draft *draft, const uint8_t *frame, size_t size) {
  const unsigned long long body_size = ZSTD_getFrameContentSize(frame, size);
  g_autofree uint8_t *body = body_size <= MOST_BODY_BYTES ? g_try_malloc(body_size) : nullptr;
  if (body && ZSTD_decompress(body, body_size, frame, size) == body_size)
    unpack_body(draft, body, body_size);
  else
    damaged(draft);
}

pronk_level *level_unpack(const char *name, const void *bytes, size_t size, pronk_error *error) {
  level_draft *draft = draft_create(name, 2, error);
  const uint8_t *header = bytes;
  if (size < HEADER_SIZE || memcmp(header, MAGIC, sizeof MAGIC) != 0 || header[4] == 0)
    damaged(draft);
  else if (header[4] > VERSION)
    draft_fail(draft, 0, "its level is in format %d, which needs a newer Pronk", header[4]);
  else if (header[5] == PLAIN)
    unpack_body(draft, header + HEADER_SIZE, size - HEADER_SIZE);
  else
    unpack_compressed(draft, header + HEADER_SIZE, size - HEADER_SIZE);
  return draft_finish(draft);
}
