#include "app/gl/models.h"

#include "support/vec3.h"

// Every model is a profile turned about the y axis; a box is one with four sides.
typedef struct {
  double radius, y;
  double outward, upward; ///< The normal.
} ring;

enum { ARC_STEPS = 6, MAX_RINGS = 2 * ARC_STEPS + 2, ROUND_SIDES = 20 };

typedef struct {
  ring rings[MAX_RINGS];
  int count, sides;
  bool faceted;
} profile;

static profile rounded(double cap_height) {
  profile shape = {.count = MAX_RINGS, .sides = ROUND_SIDES};
  for (int i = 0; i < MAX_RINGS; i++) {
    const bool upper = i > ARC_STEPS;
    const double angle = (i - upper - ARC_STEPS) * G_PI_2 / ARC_STEPS;
    shape.rings[i] = (ring){cos(angle) / 2, (upper ? 1 : -1) * (0.5 - cap_height) + sin(angle) * cap_height,
                            cos(angle) * cap_height, sin(angle) / 2};
  }
  return shape;
}

static profile prism(double radius, int sides) {
  return (profile){{{0, -0.5, 0, -1},
                    {radius, -0.5, 0, -1},
                    {radius, -0.5, 1, 0},
                    {radius, 0.5, 1, 0},
                    {radius, 0.5, 0, 1},
                    {0, 0.5, 0, 1}},
                   6,
                   sides,
                   sides < ROUND_SIDES};
}

static profile profile_of(model_kind kind) {
  switch (kind) {
  case MODEL_SPHERE: return rounded(0.5);
  case MODEL_CAPSULE: return rounded(0.2);
  case MODEL_GEM: return (profile){{{0, -0.5, 0, 0}, {0.5, 0.08, 0, 0}, {0, 0.5, 0, 0}}, 3, 6, true};
  case MODEL_CONE:
    return (profile){{{0, -0.5, 0, -1}, {0.5, -0.5, 0, -1}, {0.5, -0.5, 2, 1}, {0, 0.5, 2, 1}}, 4, ROUND_SIDES, false};
  case MODEL_CYLINDER: return prism(0.5, ROUND_SIDES);
  default: return prism(G_SQRT2 / 2, 4);
  }
}

static vec3 around(const profile *shape, double radius, double y, int side) {
  const double angle = (side + 0.5) * 2 * G_PI / shape->sides;
  return (vec3){radius * sin(angle), y, radius * cos(angle)};
}

// An image is laid on each face from the side that it most nearly looks toward.
static void add_triangle(GArray *vertices, const profile *shape, const ring *rings[3], const int sides[3]) {
  vec3 at[3];
  for (int i = 0; i < 3; i++) at[i] = around(shape, rings[i]->radius, rings[i]->y, sides[i]);
  const vec3 face = vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0]));
  if (vec3_length(face) < 1e-9) return;
  const bool level = fabs(face.y) > greater(fabs(face.x), fabs(face.z)), sideways = fabs(face.x) > fabs(face.z);
  for (int i = 0; i < 3; i++) {
    const vec3 normal = shape->faceted ? face : around(shape, rings[i]->outward, rings[i]->upward, sides[i]);
    const double across = level ? at[i].x : sideways ? -at[i].z * copysign(1, face.x) : at[i].x * copysign(1, face.z);
    const vec3 unit = vec3_unit(normal);
    const model_vertex vertex = {{(float)at[i].x, (float)at[i].y, (float)at[i].z},
                                 {(float)(0.5 + across), (float)(0.5 + (level ? at[i].z : -at[i].y))},
                                 {(float)unit.x, (float)unit.y, (float)unit.z}};
    g_array_append_val(vertices, vertex);
  }
}

void model_build(model_kind kind, GArray *vertices) {
  const profile shape = profile_of(kind);
  for (int i = 0; i + 1 < shape.count; i++) {
    const ring *low = &shape.rings[i], *high = low + 1;
    for (int side = 0; side < shape.sides; side++) {
      add_triangle(vertices, &shape, (const ring *[]){low, low, high}, (int[]){side, side + 1, side + 1});
      add_triangle(vertices, &shape, (const ring *[]){low, high, high}, (int[]){side, side + 1, side});
    }
  }
}
