#include "app/scene/scenery.h"

// Triangles are sorted by image and then by a cell of a grid over the level, and cut into chunks to be culled.
enum { GRID = 64, CHUNK_TRIANGLES = 512 };

static uint32_t cell_along(double at, double low, double high) {
  return high > low ? (uint32_t)clamped((at - low) / (high - low) * GRID, 0, GRID - 1) : 0;
}

// In Z order, so that cells near in number are near in space.
static uint32_t cell_of(const pronk_level *level, uint32_t triangle) {
  const vec3 at = level->vertices[level->triangles[triangle].corners[0]];
  const uint32_t x = cell_along(at.x, level->bounds.low.x, level->bounds.high.x);
  const uint32_t z = cell_along(at.z, level->bounds.low.z, level->bounds.high.z);
  uint32_t cell = 0;
  for (uint32_t bit = 1; bit < GRID; bit *= 2) cell |= (x & bit) * bit | (z & bit) * bit * 2;
  return cell;
}

static uint32_t image_number(const pronk_level *level, uint32_t triangle) {
  return level->texture_points ? (uint32_t)(level->materials[level->triangles[triangle].material].image + 1) : 0;
}

// A stable counting sort, which takes over `order`.
static uint32_t *sort_by(const pronk_level *level, uint32_t *order, size_t count, size_t keys,
                         uint32_t (*key_of)(const pronk_level *, uint32_t)) {
  g_autofree uint32_t *starts = g_new0(uint32_t, keys + 1), *found = g_new(uint32_t, count);
  uint32_t *sorted = g_new(uint32_t, count);
  for (size_t i = 0; i < count; i++) starts[(found[i] = key_of(level, order[i])) + 1]++;
  for (size_t key = 1; key < keys; key++) starts[key] += starts[key - 1];
  for (size_t i = 0; i < count; i++) sorted[starts[found[i]]++] = order[i];
  g_free(order);
  return sorted;
}

static uint32_t color_at(const pronk_level *level, const level_triangle *triangle, uint32_t vertex) {
  const uint32_t surface = level->materials[triangle->material].color;
  const uint32_t painted = level->vertex_colors ? level->vertex_colors[vertex] : 0;
  if (!surface || !painted) return surface | painted;
  uint32_t product = 0;
  for (int shift = 0; shift < 32; shift += 8)
    product |= (surface >> shift & 0xFF) * (painted >> shift & 0xFF) / 0xFF << shift;
  return product;
}

// Colours are kept in vertices, so one that two colours share is copied. `copies` holds 1 + the latest copy of each.
static uint32_t add_vertex(scenery *self, uint32_t *copies, uint32_t vertex, uint32_t color) {
  GArray *vertices = self->ground->vertices;
  if (copies[vertex] && g_array_index(vertices, mesh_vertex, copies[vertex] - 1).color == color)
    return copies[vertex] - 1;
  const vec3 at = vec3_sub(self->level->vertices[vertex], self->origin);
  mesh_vertex added = {{(float)at.x, (float)at.y, (float)at.z}, {0, 0}, color};
  if (self->level->texture_points) memcpy(added.uv, self->level->texture_points[vertex], sizeof added.uv);
  g_array_append_val(vertices, added);
  copies[vertex] = vertices->len;
  return vertices->len - 1;
}

static void add_triangle(scenery *self, uint32_t *copies, uint32_t number) {
  const pronk_level *level = self->level;
  const level_triangle *triangle = &level->triangles[number];
  texture *image = image_number(level, number) ? self->images[image_number(level, number) - 1] : nullptr;
  mesh_chunk *chunk = self->chunks->len ? &g_array_index(self->chunks, mesh_chunk, self->chunks->len - 1) : nullptr;
  if (!chunk || chunk->range.image != image || chunk->range.count == 3 * CHUNK_TRIANGLES) {
    const vec3 first = level->vertices[triangle->corners[0]];
    const mesh_chunk added = {{first, first}, {self->ground->indices->len, 0, image}};
    g_array_append_val(self->chunks, added);
    chunk = &g_array_index(self->chunks, mesh_chunk, self->chunks->len - 1);
  }
  uint32_t indices[3];
  for (int i = 0; i < 3; i++) {
    const vec3 at = level->vertices[triangle->corners[i]];
    chunk->bounds = (pronk_bounds){vec3_min(chunk->bounds.low, at), vec3_max(chunk->bounds.high, at)};
    indices[i] = add_vertex(self, copies, triangle->corners[i], color_at(level, triangle, triangle->corners[i]));
  }
  g_array_append_vals(self->ground->indices, indices, 3);
  chunk->range.count += 3;
}

void level_mesh_prepare(scenery *self) {
  const pronk_level *level = self->level;
  self->ground = drawn_mesh_create();
  self->origin = vec3_scale(vec3_add(level->bounds.low, level->bounds.high), 0.5);
  uint32_t *order = g_new(uint32_t, level->triangle_count), *copies = g_new0(uint32_t, level->vertex_count);
  size_t count = 0;
  for (uint32_t i = 0; i < level->triangle_count; i++)
    if (!self->hidden[i]) order[count++] = i;
  order = sort_by(level, order, count, (size_t)GRID * GRID, cell_of);
  order = sort_by(level, order, count, level->image_count + 1, image_number);
  for (size_t i = 0; i < count; i++) add_triangle(self, copies, order[i]);
  g_free(order);
  g_free(copies);
}

static void add_range(GArray *ranges, mesh_range range) {
  mesh_range *last = ranges->len ? &g_array_index(ranges, mesh_range, ranges->len - 1) : nullptr;
  if (last && last->image == range.image && last->first + last->count == range.first)
    last->count += range.count;
  else
    g_array_append_val(ranges, range);
}

void level_mesh_draw(const scenery *self, frame *picture) {
  frame_stage *stage = &picture->stage;
  stage->ground = self->ground;
  stage->ground_origin = self->origin;
  frame_keep(picture, &self->ground->base);
  for (guint i = 0; i < self->chunks->len; i++) {
    const mesh_chunk *chunk = &g_array_index(self->chunks, mesh_chunk, i);
    if (view_sees(&picture->view, chunk->bounds)) {
      add_range(stage->seen, chunk->range);
      if (chunk->range.image) frame_keep(picture, &chunk->range.image->base);
    }
    const vec3 gap = vec3_sub(vec3_min(vec3_max(stage->focus, chunk->bounds.low), chunk->bounds.high), stage->focus);
    if (vec3_length(gap) < 1.4 * SHADOW_REACH)
      add_range(stage->casting, (mesh_range){chunk->range.first, chunk->range.count, nullptr});
  }
}
