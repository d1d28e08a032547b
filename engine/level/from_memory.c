// Levels that a game makes from its own data.
#include "level/draft.h"
#include "level/text_level.h"

pronk_level *pronk_level_from_text(const char *name, const char *text, size_t size, pronk_error *error) {
  level_draft *draft = draft_create(name, 2, error);
  text_level_read(draft, nullptr, (text_span){text, size});
  return draft_finish(draft);
}

pronk_level *pronk_level_from_tiles(const uint8_t *tiles, int width, int height, pronk_vec3 spawn, pronk_error *error) {
  level_draft *draft = draft_create("tiles", 2, error);
  if (width < 1 || height < 1) {
    draft_fail(draft, 0, "a level cannot be %d by %d cells", width, height);
  } else if (draft_allows(draft, (double)width * height, LEVEL_MAX_CELLS, "cells")) {
    uint8_t *copy = draft_keep(draft, g_memdup2(tiles, (size_t)width * (size_t)height));
    draft->grid = (level_grid){.width = width, .height = height, .tiles = copy};
  }
  draft_spawn(draft, (vec3){spawn.x, spawn.y, 0});
  draft_fact(draft, "format", "\"tiles\"");
  return draft_finish(draft);
}

pronk_level *pronk_level_from_triangles(const pronk_vec3 *vertices, size_t vertex_count, const uint32_t *indices,
                                        size_t triangle_count, pronk_vec3 spawn, pronk_error *error) {
  level_draft *draft = draft_create("triangles", 3, error);
  if (draft_allows(draft, (double)triangle_count, LEVEL_MAX_TRIANGLES, "triangles") &&
      draft_allows(draft, (double)vertex_count, 3 * LEVEL_MAX_TRIANGLES, "vertices")) {
    g_array_append_vals(draft->vertices, vertices, (guint)vertex_count);
    g_array_set_size(draft->triangles, (guint)triangle_count);
    for (size_t i = 0; i < triangle_count; i++)
      memcpy(g_array_index(draft->triangles, level_triangle, i).corners, indices + 3 * i, sizeof(uint32_t[3]));
  }
  draft_spawn(draft, spawn);
  draft_fact(draft, "format", "\"triangles\"");
  return draft_finish(draft);
}
