#include "level/check.h"

#include <stdlib.h>

#include "level/level_limits.h"
#include "support/error.h"

typedef struct {
  const pronk_level *level;
  pronk_error *error;
} checker;

static bool refuse(const checker *check, const char *what) {
  return error_set(check->error, "%s: the level has %s", check->level->name, what);
}

static bool check_number(const checker *check, double value, const char *owner) {
  if (fabs(value) <= LEVEL_MAX_DISTANCE) return true;
  if (isnan(value))
    return error_set(check->error, "%s: %s has a coordinate that is not a number (NaN)", check->level->name, owner);
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return error_set(check->error, "%s: %s has the coordinate %s, past the limit of %d units", check->level->name, owner,
                   g_ascii_formatd(text, sizeof text, "%g", value), LEVEL_MAX_DISTANCE);
}

static bool check_point(const checker *check, level_point point, const char *owner) {
  return check_number(check, point.x, owner) && check_number(check, point.y, owner);
}

static bool check_vector(const checker *check, vec3 vector, const char *owner) {
  return check_point(check, (level_point){vector.x, vector.y}, owner) && check_number(check, vector.z, owner);
}

static bool is_range(uint32_t first, uint32_t count, size_t total) { return (uint64_t)first + count <= total; }

static bool check_materials(const checker *check) {
  const pronk_level *level = check->level;
  if (level->material_count == 0) return refuse(check, "no material");
  for (size_t i = 0; i < level->material_count; i++) {
    const int image = level->materials[i].image;
    if (image != -1 && (size_t)image >= level->image_count) return refuse(check, "a material with an unknown image");
  }
  return true;
}

static bool check_grid(const checker *check) {
  const level_grid *grid = &check->level->grid;
  const level_point low = {grid->left, grid->bottom}, high = {low.x + grid->width, low.y + grid->height};
  if (!check_point(check, low, "the grid") || !check_point(check, high, "the grid")) return false;
  const size_t count = (size_t)grid->width * (size_t)grid->height;
  uint8_t last_tile = 0, last_material = 0;
  for (size_t i = 0; i < count; i++) last_tile = MAX(last_tile, grid->tiles[i]);
  for (size_t i = 0; grid->materials && i < count; i++) last_material = MAX(last_material, grid->materials[i]);
  if (last_tile > PRONK_TILE_SLOPE_DOWN)
    return error_set(check->error, "%s: %d is not a kind of tile", check->level->name, last_tile);
  return last_material < check->level->material_count || refuse(check, "a cell of an unknown material");
}

static bool check_outlines(const checker *check) {
  const pronk_level *level = check->level;
  for (size_t i = 0; i < level->point_count; i++)
    if (!check_point(check, level->points[i], "a shape")) return false;
  uint64_t used = 0;
  for (size_t i = 0; i < level->outline_count; i++) {
    const level_outline *outline = &level->outlines[i];
    used += outline->point_count;
    if (!is_range(outline->first_point, outline->point_count, level->point_count) || used > level->point_count ||
        outline->point_count < 2U + outline->closed)
      return refuse(check, "a shape without its corners");
    if (outline->material >= level->material_count) return refuse(check, "a shape of an unknown material");
  }
  return true;
}

static bool check_mesh(const checker *check) {
  const pronk_level *level = check->level;
  if (level->dimensions == 3 && level->triangle_count == 0) return refuse(check, "no triangles");
  for (size_t i = 0; i < level->vertex_count; i++) {
    if (!check_vector(check, level->vertices[i], "a vertex")) return false;
    if (level->texture_points && !(isfinite(level->texture_points[i][0]) && isfinite(level->texture_points[i][1])))
      return refuse(check, "a texture coordinate that is not a number");
  }
  for (size_t i = 0; i < level->triangle_count; i++) {
    const level_triangle *triangle = &level->triangles[i];
    const uint32_t last = MAX(triangle->corners[0], MAX(triangle->corners[1], triangle->corners[2]));
    if (last >= level->vertex_count)
      return error_set(check->error, "%s: triangle %zu uses vertex %u, but there are only %zu", level->name, i, last,
                       level->vertex_count);
    if (triangle->material >= level->material_count) return refuse(check, "a triangle of an unknown material");
  }
  return true;
}

static bool check_objects(const checker *check) {
  const pronk_level *level = check->level;
  for (size_t i = 0; i < level->spawn_count; i++)
    if (!check_vector(check, level->spawns[i], "a spawn")) return false;
  if (!check_vector(check, level->start_area.low, "the start") ||
      !check_vector(check, level->start_area.high, "the start"))
    return false;
  const size_t shapes = level->dimensions == 2 ? level->outline_count : level->triangle_count;
  uint64_t shapes_used = 0, properties_used = 0;
  for (size_t i = 0; i < level->object_count; i++) {
    const level_object *object = &level->objects[i];
    if (!check_vector(check, object->position, "an object") || !check_vector(check, object->size, "an object"))
      return false;
    if (object->size.x < 0 || object->size.y < 0 || object->size.z < 0)
      return refuse(check, "an object of negative size");
    shapes_used += object->shape_count;
    properties_used += object->property_count;
    if (!is_range(object->first_shape, object->shape_count, shapes) || shapes_used > shapes * (LEVEL_MAX_DEPTH + 1) ||
        !is_range(object->first_property, object->property_count, level->property_count) ||
        properties_used > level->property_count)
      return refuse(check, "an object without its shapes or properties");
  }
  return true;
}

static bool check_pictures(const checker *check) {
  for (size_t i = 0; i < check->level->picture_count; i++) {
    const level_picture *picture = &check->level->pictures[i];
    if ((size_t)picture->image >= check->level->image_count) return refuse(check, "a picture of an unknown image");
    if ((picture->x | picture->y | picture->width | picture->height) < 0 ||
        MAX(MAX(picture->x, picture->y), MAX(picture->width, picture->height)) > LEVEL_MAX_DISTANCE)
      return refuse(check, "a picture that lies outside its image");
    if (!check_point(check, (level_point){picture->offset_x, picture->offset_y}, "a picture") ||
        !check_point(check, (level_point){picture->world_width, picture->world_height}, "a picture"))
      return false;
  }
  return true;
}

static bool check_frames(const checker *check) {
  for (size_t i = 0; i < check->level->frame_count; i++) {
    const level_frame *step = &check->level->frames[i];
    if (MAX(step->picture, step->shown) >= check->level->picture_count || step->until == 0)
      return refuse(check, "a broken animation");
  }
  return true;
}

static bool check_decal(const checker *check, const level_decal *decal) {
  if ((decal->picture & LEVEL_PICTURE_MASK) - 1 >= check->level->picture_count)
    return refuse(check, "an unknown picture");
  if (decal->object != -1 && (size_t)decal->object >= check->level->object_count)
    return refuse(check, "a picture of an unknown object");
  for (int corner = 0; corner < 4; corner++)
    if (!check_point(check, decal->corners[corner], "a picture")) return false;
  return (decal->opacity >= 0 && decal->opacity <= 1) || refuse(check, "an opacity outside 0 to 1");
}

static bool check_art(const checker *check, const level_art_layer *layer) {
  if (!check_point(check, layer->origin, "a layer") || !check_point(check, layer->cell_size, "a layer") ||
      !check_point(check, layer->parallax, "a layer") || !check_point(check, layer->parallax_origin, "a layer"))
    return false;
  const size_t count = (size_t)layer->width * (size_t)layer->height;
  const double smallest_cell = 1e-4;
  if (count && lesser(layer->cell_size.x, layer->cell_size.y) < smallest_cell)
    return refuse(check, "a layer whose cells have no size");
  uint32_t last = 0;
  for (size_t i = 0; i < count; i++) last = MAX(last, layer->pictures[i] & LEVEL_PICTURE_MASK);
  if (last > check->level->picture_count) return refuse(check, "an unknown picture");
  for (size_t i = 0; i < layer->decal_count; i++)
    if (!check_decal(check, &layer->decals[i])) return false;
  return true;
}

bool level_check(const pronk_level *level, pronk_error *error) {
  const checker check = {level, error};
  const bool is_flat = level->dimensions == 2 && level->vertex_count == 0;
  const bool is_mesh = level->dimensions == 3 && level->point_count == 0 && level->grid.width == 0;
  if (!is_flat && !is_mesh) return refuse(&check, "parts that do not fit its dimensions");
  if (!check_materials(&check) || !check_grid(&check) || !check_outlines(&check) || !check_mesh(&check) ||
      !check_objects(&check) || !check_pictures(&check) || !check_frames(&check))
    return false;
  for (size_t i = 0; i < level->art_count; i++)
    if (!check_art(&check, &level->art[i])) return false;
  return true;
}

static void include(pronk_bounds *bounds, vec3 point) {
  *bounds = (pronk_bounds){vec3_min(bounds->low, point), vec3_max(bounds->high, point)};
}

pronk_bounds level_measure(const pronk_level *level) {
  pronk_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  const level_grid *grid = &level->grid;
  if (grid->width > 0) {
    include(&bounds, (vec3){grid->left, grid->bottom, 0});
    include(&bounds, (vec3){grid->left + grid->width, grid->bottom + grid->height, 0});
  }
  for (size_t i = 0; i < level->point_count; i++) include(&bounds, (vec3){level->points[i].x, level->points[i].y, 0});
  for (size_t i = 0; i < level->triangle_count; i++)
    for (int corner = 0; corner < 3; corner++) include(&bounds, level->vertices[level->triangles[i].corners[corner]]);
  for (size_t i = 0; i < level->spawn_count; i++) include(&bounds, level->spawns[i]);
  for (size_t i = 0; i < level->object_count; i++) {
    const level_object *object = &level->objects[i];
    const vec3 size = object->is_cell && vec3_is_zero(object->size) ? (vec3){1, 1, 0} : object->size;
    include(&bounds, vec3_add(object->position, (vec3){-size.x / 2, 0, -size.z / 2}));
    include(&bounds, vec3_add(object->position, (vec3){size.x / 2, size.y, size.z / 2}));
  }
  return bounds.low.x <= bounds.high.x ? bounds : (pronk_bounds){};
}
