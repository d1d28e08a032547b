#include "physics/standing.h"

#include <string.h>

static constexpr double CLEARANCE = 0.002; // Above a floor, so that the body does not start in contact.
static constexpr double FLAT_ENOUGH = 0.7; // The upward part of a floor's normal: about 45 degrees.

enum {
  MOST_PROBES = 200000, // Queries in one search, which bounds its time in any level.
  WALL_COLUMNS = 8,     // How thick an outer wall may be and still not be taken for the floor.
  RINGS = 24,           // Of columns tried around the middle of a mesh.
};

typedef struct {
  const space *geometry;
  const pronk_level *level;
  const pronk_shape *body;
  pronk_bounds area; // Where a floor is looked for.
  int probes;
} search;

static vec3 raised(vec3 point, double by) { return (vec3){point.x, point.y + by, point.z}; }

static bool fits(search *hunt, vec3 feet) {
  hunt->probes++;
  return !space_overlaps(hunt->geometry, hunt->body, raised(feet, hunt->body->half.y + CLEARANCE));
}

// Moves feet that fit along `delta` until the body meets something.
static bool slide(search *hunt, vec3 *feet, vec3 delta, space_hit *hit) {
  hunt->probes++;
  if (!space_cast(hunt->geometry, hunt->body, raised(*feet, hunt->body->half.y + CLEARANCE), delta, hit)) return false;
  *feet = raised(vec3_add_scaled(*feet, delta, hit->fraction), CLEARANCE);
  return true;
}

// Upward, or sideways where the body only clips a wall and would otherwise end up on top of it.
static vec3 freed(search *hunt, vec3 feet) {
  static const vec3 ways[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
  if (fits(hunt, feet)) return feet;
  const double height = hunt->level->bounds.high.y - feet.y + 1;
  double distance = 0;
  while (distance < height && hunt->probes < MOST_PROBES) {
    distance += distance < 1 ? 1.0 / 32 : 1.0 / 8;
    const int way_count = distance > hunt->body->half.x + 0.05 ? 1 : 2 * hunt->level->dimensions - 1;
    for (int way = 0; way < way_count; way++) {
      vec3 place = vec3_add_scaled(feet, ways[way], distance);
      if (!fits(hunt, place)) continue;
      space_hit hit;
      if (way == 0) slide(hunt, &place, (vec3){0, -distance - 2 * CLEARANCE, 0}, &hit);
      return place;
    }
  }
  return raised(feet, height);
}

static bool is_deadly(search *hunt, vec3 feet) {
  const vec3 half = hunt->body->half;
  hunt->probes += (int)(hunt->level->object_count / 256);
  for (size_t i = 0; i < hunt->level->object_count; i++) {
    const level_object *object = &hunt->level->objects[i];
    const vec3 size = vec3_max(object->size, (vec3){1, 1, 1}), apart = vec3_sub(feet, object->position);
    if (fabs(apart.x) < size.x / 2 + half.x && fabs(apart.z) < size.z / 2 + half.x && apart.y < size.y + 0.1 &&
        apart.y > -2 * half.y && strcmp(object->type, LEVEL_HAZARD) == 0)
      return true;
  }
  return false;
}

// Lowers the feet, through anything in the way, to the next safe floor with headroom.
static bool next_floor(search *hunt, vec3 *feet) {
  const double bottom = hunt->area.low.y - 1;
  while (feet->y - 0.5 > bottom && hunt->probes < MOST_PROBES) {
    feet->y -= 0.5;
    if (!fits(hunt, *feet)) continue;
    space_hit hit;
    if (!slide(hunt, feet, (vec3){0, bottom - feet->y, 0}, &hit)) return false;
    if (hit.face_normal.y >= FLAT_ENOUGH && !is_deadly(hunt, *feet)) return true;
  }
  return false;
}

static vec3 above_level(const search *hunt, double x, double z) { return (vec3){x, hunt->area.high.y + 1, z}; }
static bool is_on_roof(const search *hunt, vec3 feet) { return feet.y > hunt->area.high.y - 0.1; }

// The lowest floor of the leftmost column that has one, but inside the level's outer wall rather than on it.
static bool leftmost_floor(search *hunt, vec3 *found) {
  const pronk_bounds bounds = hunt->area;
  int roof_columns = 0;
  for (int column = 0; roof_columns <= WALL_COLUMNS && hunt->probes < MOST_PROBES; column++) {
    vec3 feet = above_level(hunt, floor(bounds.low.x) + column + 0.5, 0), lowest = feet;
    if (feet.x > bounds.high.x + 0.5) break;
    bool has_floor = false;
    for (; next_floor(hunt, &feet); has_floor = true) lowest = feet;
    if (has_floor && (roof_columns == 0 || !is_on_roof(hunt, lowest))) *found = lowest;
    if (has_floor && !is_on_roof(hunt, lowest)) return true;
    roof_columns += has_floor || roof_columns > 0;
  }
  return roof_columns > 0;
}

// Whether the feet are on the front of a triangle. The inside of a closed mesh has only backs.
static bool is_on_front(search *hunt, vec3 feet) {
  const pronk_level *level = hunt->level;
  hunt->probes += (int)(level->triangle_count / 64);
  for (size_t i = 0; i < level->triangle_count; i++) {
    const uint32_t *corners = level->triangles[i].corners;
    const vec3 a = vec3_sub(level->vertices[corners[0]], feet), b = vec3_sub(level->vertices[corners[1]], feet),
               c = vec3_sub(level->vertices[corners[2]], feet);
    const double of_a = vec3_cross(b, c).y, of_b = vec3_cross(c, a).y, of_c = vec3_cross(a, b).y;
    const double all = of_a + of_b + of_c;
    if (of_a >= 0 && of_b >= 0 && of_c >= 0 && fabs(of_a * a.y + of_b * b.y + of_c * c.y) < all * hunt->body->half.x)
      return true;
  }
  return false;
}

// The highest floor of a column, or the room under it when that is the level's roof.
static bool floor_at(search *hunt, double x, double z, vec3 *found) {
  vec3 feet = above_level(hunt, x, z);
  if (!next_floor(hunt, &feet)) return false;
  *found = feet;
  if (is_on_roof(hunt, feet) && next_floor(hunt, &feet) && is_on_front(hunt, feet)) *found = feet;
  return true;
}

static bool middle_floor(search *hunt, vec3 *found) {
  const pronk_level *level = hunt->level;
  const vec3 middle = vec3_scale(vec3_add(level->bounds.low, level->bounds.high), 0.5);
  const vec3 step = vec3_scale(vec3_sub(level->bounds.high, middle), 1.0 / (RINGS + 1));
  for (int ring = 0; ring <= RINGS; ring++)
    for (int row = -ring; row <= ring; row++)
      for (int column = -ring; column <= ring; column += row == -ring || row == ring ? 1 : 2 * ring)
        if (floor_at(hunt, middle.x + column * step.x, middle.z + row * step.z, found)) return true;

  // Islands small enough to lie between the columns.
  for (size_t i = 0; i < level->triangle_count && hunt->probes < MOST_PROBES; i++) {
    vec3 sum = {};
    for (int corner = 0; corner < 3; corner++)
      sum = vec3_add(sum, level->vertices[level->triangles[i].corners[corner]]);
    if (floor_at(hunt, sum.x / 3, sum.z / 3, found)) return true;
  }
  return false;
}

vec3 standing_place(const space *geometry, const pronk_shape *body, size_t spawn) {
  const pronk_level *level = space_level(geometry);
  const bool is_anywhere = vec3_equal(level->start_area.low, level->start_area.high);
  search hunt = {geometry, level, body, is_anywhere ? level->bounds : level->start_area, 0};
  if (level->spawn_count > 0) return freed(&hunt, level->spawns[spawn % level->spawn_count]);

  vec3 found;
  if (level->dimensions == 2 ? leftmost_floor(&hunt, &found) : middle_floor(&hunt, &found)) return found;
  const vec3 middle = vec3_scale(vec3_add(hunt.area.low, hunt.area.high), 0.5);
  hunt.probes = 0;
  return freed(&hunt, (vec3){middle.x, hunt.area.high.y, middle.z});
}
