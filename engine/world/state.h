// The world's own records, shared by the files of this layer.
#pragma once

#include "physics/mover.h"
#include "world/broadphase.h"
#include "world/world.h"

enum {
  WALKING_KINDS = PRONK_LAYER_PLAYER | PRONK_LAYER_CHARACTER,
  COLLIDING_KINDS = WALKING_KINDS | PRONK_LAYER_PUSHABLE,
  BLOCKING_KINDS = PRONK_LAYER_SOLID | PRONK_LAYER_PUSHABLE,
  ALL_KINDS = COLLIDING_KINDS | PRONK_LAYER_SOLID | PRONK_LAYER_TRIGGER,
};

/// How many bodies deep carrying goes, one on another.
enum { MAX_CARRY_DEPTH = 128 };

/// What a tick reads of every body comes first.
typedef struct {
  world_body body;
  body_index index;
  bool alive;
  bool resting;   ///< Its last move changed nothing, and nothing near has changed since.
  bool unchecked; ///< It may overlap something, so its next move frees it first.
  bool is_new;    ///< It has not yet been moved by a tick.
  bool has_moved, disturbed;
  bool busy; ///< It is being carried or is carrying, further up the stack.
  int8_t rested_up;
  uint8_t passing_ticks;
  body_index passing; ///< The one-way solid that it is dropping through.
  body_index carrier, first_attached;
  uint32_t moved_tick;
  double rested_cosine;
  vec3 start;     ///< Where this tick's motion began, if `moved_tick` is this tick.
  vec3 listed_at; ///< The broadphase holds it for as long as it stays within `slack` of here.
  double slack;
  pronk_shape shape;

  vec3 slope_normal; ///< While `passing_ticks` last, of the one-way slope that it is dropping through, or zero.
  double slope_offset;
  body_index next_attached;
  double cosine, sine; ///< Of the yaw.
  pronk_bounds extent; ///< Of a compound or turned body, from its position.
  vec3 owed;           ///< Motion that a carrier or a solid is about to give it.
  body_index owed_by;  ///< Which is not in the way of that motion.
} record;

enum { CHUNK_RECORDS = 16 };

typedef struct {
  uint64_t pair; ///< The lower index, then the higher.
  vec3 normal;
  bool lasting; ///< They still touched when the tick ended.
} contact;

typedef LIST(contact) contact_list;

typedef struct {
  body_index index;
  vec3 position;
} placement;

struct world {
  arena *memory;
  const space *geometry;
  int dimensions;
  uint32_t tick;
  LIST(record *) chunks;    ///< Records never move.
  LIST(known_region) known; ///< By body index, in 3D.
  body_index last_index;
  index_list vacant;
  index_list retired; ///< Removed, but still named by this tick's lists.
  index_list solids, moved, disturbed, crushed;
  uint32_t disturbed_given;
  broadphase broad;
  contact_list contacts, earlier_contacts;
  LIST(world_contact) reported;

  // Scratch.
  LIST(obstacle) obstacles;
  LIST(placement) carried; ///< Where riders were before a move that may be taken back.
  key_list pairs;
  key_list neighbours; ///< A stack of lists, since carrying nests.
};

static inline record *record_at(const world *bodies, body_index index) {
  return &bodies->chunks.items[index / CHUNK_RECORDS][index % CHUNK_RECORDS];
}

static inline bool is_among(const record *it, unsigned kinds) { return kinds >> it->body.kind & 1; }

static inline vec3 within_world(vec3 position) {
  return vec3_min(vec3_max(position, (vec3){-FARTHEST, -FARTHEST, -FARTHEST}), (vec3){FARTHEST, FARTHEST, FARTHEST});
}

/// Turns a vector about y.
static inline vec3 turned(vec3 a, double cosine, double sine) {
  return (vec3){a.x * cosine + a.z * sine, a.y, a.z * cosine - a.x * sine};
}

static inline pronk_bounds record_bounds(const record *it) {
  return (pronk_bounds){vec3_add(it->body.position, it->extent.low), vec3_add(it->body.position, it->extent.high)};
}

static inline vec3 motion_this_tick(const world *bodies, const record *it) {
  return it->moved_tick == bodies->tick ? vec3_sub(it->body.position, it->start) : (vec3){0, 0, 0};
}

static inline pronk_bounds swept_bounds(const world *bodies, const record *it) {
  return bounds_swept(record_bounds(it), vec3_scale(motion_this_tick(bodies, it), -1));
}

// ---- shapes.c ----

/// Works out the shape and the extent from the size, the parts and the yaw.
void record_reshape(const world *bodies, record *it);

static inline uint32_t record_part_count(const record *it) { return it->body.part_count ? it->body.part_count : 1; }
obstacle record_part(const record *it, uint32_t part);
pronk_bounds obstacle_bounds(const obstacle *part);

/// The first hit on any part of `it` by a shape that moves.
bool record_cast(const world *bodies, const record *it, const pronk_shape *shape, vec3 from, vec3 delta,
                 space_hit *hit);

/// As a backend's obstacle_gap(), for the nearest part.
double record_gap(const world *bodies, const record *it, const pronk_shape *shape, vec3 at, touch *nearest);

/// Those of the kinds that stop `it` of which there is a body.
static inline unsigned kinds_in_way(const world *bodies, const record *it) {
  unsigned kinds = BLOCKING_KINDS;
  if (it->body.kind == PRONK_BODY_PUSHABLE) kinds |= WALKING_KINDS;
  if (it->body.kind == PRONK_BODY_SOLID) kinds = PRONK_LAYER_SOLID;
  return kinds & bodies->broad.kinds;
}

/// Opens a scene of the level alone.
static inline void open_bare_scene(world *bodies, record *it, scene *around) {
  known_region *known = bodies->dimensions == 3 ? &bodies->known.items[it->index] : nullptr;
  scene_open(around, bodies->geometry, &it->body, &it->shape, known);
  around->asker.skips_one_way = it->passing_ticks > 0 && !vec3_is_zero(it->slope_normal);
}

/// Adds the bodies in `reach` that stop `it`, but for `ignored`. They hold until this is called again.
void add_obstacles(world *bodies, const record *it, const pronk_bounds *reach, body_index ignored, scene *around);

static inline void open_scene(world *bodies, record *it, const pronk_bounds *reach, body_index ignored, scene *around) {
  open_bare_scene(bodies, it, around);
  if (kinds_in_way(bodies, it)) add_obstacles(bodies, it, reach, ignored, around);
}

/// The first obstacle in the way of `motion`, unless the level shields it. A slope about to be climbed does not.
bool find_body_ahead(const scene *around, vec3 motion, scene_hit *hit);

// ---- bodies.c ----

static inline double largest_axis(vec3 a) { return greater(greater(fabs(a.x), fabs(a.y)), fabs(a.z)); }

/// A moving body is listed with room for its next few ticks, so that most moves leave the broadphase alone.
void list_with_slack(world *bodies, record *it);

/// To be called after a body has gone from `from` to its position, or has changed its shape.
static inline void note_motion(world *bodies, record *it, vec3 from) {
  if (it->moved_tick != bodies->tick) {
    it->moved_tick = bodies->tick;
    it->start = from;
    *list_push(bodies->memory, &bodies->moved) = it->index;
  }
  it->has_moved = true;
  if (largest_axis(vec3_sub(it->body.position, it->listed_at)) >= it->slack) list_with_slack(bodies, it);
}

/// Lists the body for world_next_disturbed(), and ends its rest.
void disturb(world *bodies, record *it);

/// Pushes the bodies of these kinds that are near `area` onto `neighbours`, in order of index, and gives where they
/// begin. The caller cuts the list back to there.
uint32_t list_neighbours(world *bodies, unsigned kinds, pronk_bounds area);

/// Finds what a body touches where it is.
void take_bearings(world *bodies, record *it);

/// Frees a body from what it overlaps.
void free_body(world *bodies, record *it);

// ---- carrying.c ----

/// After `it` has moved by itself from `from`: brings along what rides on it or is attached to it.
void carry_along(world *bodies, record *it, vec3 from);

/// The same, unless that leaves a rider no room. Then all of them go back to where they were, and it returns false.
bool carry_or_go_back(world *bodies, record *it, vec3 from);

/// Moves a solid, turning it by `degrees`, with all that it carries and pushes.
void move_solid(world *bodies, record *it, vec3 motion, double degrees, int depth);
