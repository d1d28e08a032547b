// What the mover and the queries need of one dimension's geometry. Shapes are placed by their centres and never turn.
#pragma once

#include "physics/body.h"
#include "physics/space.h"

/// No cast leaves a shape deeper than this in a surface, and no shallower depth counts as an overlap.
#define SKIN 1e-4

/// A surface this near is touched.
#define TOUCH_REACH 1e-3

/// A shape as it is asked about.
typedef struct {
  pronk_shape shape;
  bool skips_one_way;
} probe;

/// A surface that a shape rests against.
typedef struct {
  vec3 point, normal, face_normal; ///< As in a space_hit.
  double gap;                      ///< Along `normal`; negative when sunk in.
  uint32_t material;
  uint32_t body; ///< 0 for the level.
  bool one_way;
} touch;

/// Whether a surface at that gap is touched, and is not one that the shape is deep inside or passing through.
static inline bool touch_counts(const touch *found, const probe *asker) {
  if (found->gap > TOUCH_REACH || found->gap < -TOUCH_REACH) return false;
  return !found->one_way || (!asker->skips_one_way && found->gap >= -SKIN && found->normal.y > 0);
}

enum { MAX_TOUCHES = 16 };

typedef struct {
  int count;
  touch items[MAX_TOUCHES];
} touch_list;

/// Keeps one touch for each direction, the one that best bears a shape centred on `at`; when full, the nearest ones.
void touch_list_add(touch_list *list, const touch *found, vec3 at);

enum { MAX_NEARBY = 128, NEARBY_PREPARED_BYTES = 2816 };

/// The part of a level that one move can reach, found once for all its casts. It is only a short cut: a query that
/// leaves `bounds`, or whose list is not `complete`, searches the whole level.
typedef struct {
  pronk_bounds bounds;
  bool complete;
  uint32_t count;
  uint32_t items[MAX_NEARBY]; ///< The backend's own numbers.
  uint32_t prepared_count;
  alignas(32) unsigned char prepared[NEARBY_PREPARED_BYTES]; ///< The first items, as the backend's tests take them.
} nearby;

enum { MAX_KNOWN_PARTS = 13 };

/// What the level holds around a body and some way ahead, so that most moves need not search for it. Zeros are valid.
typedef struct {
  uint64_t stamp; ///< Of the geometry that it is true of.
  pronk_bounds bounds;
  uint32_t count;
  uint32_t parts[MAX_KNOWN_PARTS]; ///< The backend's own numbers.
} known_region;

/// Another body, or one part of it.
typedef struct {
  pronk_shape shape; ///< A box, or in 3D also an upright capsule.
  vec3 centre;
  double cosine, sine; ///< Of a box's yaw: its own x axis points along (cosine, 0, -sine).
  uint32_t body;
  bool one_way; ///< Only its top blocks.
} obstacle;

/// Rules for every cast:
/// - It stops where the shape touches, with no gap. Motion along or away from a touched surface is no hit, so neither
///   is a seam; motion into one is a hit at fraction 0. `delta` may be zero, or millions of units long.
/// - A one-way surface stops only a shape that starts no more than SKIN below its top and moves into it.
/// - On a face at right angles to an axis, `normal` is exactly that axis and `point` lies exactly in the face.
/// - `hit` is written only when the result is true. `near` may be NULL. Nothing allocates.
typedef struct {
  int dimensions;
  void *(*create)(const pronk_level *level, const bool *claimed, pronk_error *error);
  void (*destroy)(void *geometry);

  /// NULL if the backend needs none. It reads and renews `known`, looking ahead along this tick's `motion`.
  void (*gather)(const void *geometry, const pronk_bounds *bounds, const vec3 *motion, known_region *known,
                 nearby *near);
  bool (*cast)(const void *geometry, const nearby *near, const probe *asker, const vec3 *from, const vec3 *delta,
               space_hit *hit);

  /// A short cut, which may always say no. Whether a shape with its bottom at `feet` goes by `delta` with no hit, and
  /// then touches nothing or, if a `floor` of the level is given, only more of the same. `near` is for this move.
  bool (*is_open)(const void *geometry, const nearby *near, const pronk_shape *shape, const vec3 *feet,
                  const vec3 *delta, const body_surface *floor);

  /// Adds the surfaces within TOUCH_REACH; one-way ones only from above.
  void (*touches)(const void *geometry, const nearby *near, const probe *asker, const vec3 *at, touch_list *list);

  /// Whether the shape is deeper than SKIN in anything that is not one-way.
  bool (*overlaps)(const void *geometry, const nearby *near, const pronk_shape *shape, const vec3 *at);

  /// An obstacle that the shape starts well inside (by over TOUCH_REACH) is not hit, so a crushed body can leave it.
  bool (*cast_obstacle)(const obstacle *other, const pronk_shape *shape, const vec3 *from, const vec3 *delta,
                        space_hit *hit);

  /// Gives the distance between the two, or minus the depth of their overlap, and fills all of `nearest`, whose normal
  /// is the shortest way out for `shape`. Beyond TOUCH_REACH any greater distance will do. It ignores `one_way`.
  double (*obstacle_gap)(const obstacle *other, const pronk_shape *shape, const vec3 *at, touch *nearest);
} backend;

extern const backend flat_backend; ///< Tiles and outlines.
extern const backend mesh_backend; ///< Triangles.

struct space {
  const backend *backend;
  void *geometry;
  pronk_level *level;
};
