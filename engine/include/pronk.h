// libpronk: characters that move by Lua abilities, in a world that can be reloaded and rewound.
//
// The library never prints, exits, starts a thread or installs a signal handler. Worlds share no changing state, so a
// process can hold many, each used by one thread at a time. Levels and mods are immutable and may be shared.
//
// A function that takes a `pronk_error *` fills it when it fails; NULL is allowed. One unit is a tile in 2D and a
// metre in 3D, y is up, and z is 0 in 2D.
#ifndef PRONK_H
#define PRONK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PRONK_API __attribute__((visibility("default")))

enum { PRONK_TICKS_PER_SECOND = 60, PRONK_MAX_ACTIONS = 256, PRONK_MAX_PLAYERS = 10000, PRONK_MAX_BOTS = 100000 };

typedef struct {
  double x, y, z;
} pronk_vec3;

/// Reads `file:line: what is wrong`, as far as those are known.
typedef struct {
  char message[1024];
} pronk_error;

PRONK_API const char *pronk_version(void);

/// Frees text or an array that a function below says is the caller's.
PRONK_API void pronk_free(void *memory);

// ---- Levels ----

typedef struct pronk_level pronk_level;

/// Reads a text, Tiled, LDtk, OBJ or glTF level. `start` names the LDtk level to start in, or is NULL.
PRONK_API pronk_level *pronk_level_read(const char *path, const char *start, pronk_error *error);

/// Reads a text level from memory. `name` is what messages call it.
PRONK_API pronk_level *pronk_level_from_text(const char *name, const char *text, size_t size, pronk_error *error);

typedef enum {
  PRONK_TILE_EMPTY,
  PRONK_TILE_SOLID,
  PRONK_TILE_ONE_WAY,    ///< Blocks only what comes down on the cell's top.
  PRONK_TILE_SLOPE_UP,   ///< Rises to the right.
  PRONK_TILE_SLOPE_DOWN, ///< Falls to the right.
} pronk_tile;

/// Makes a 2D level from `width * height` pronk_tile values, bottom row first. They are copied.
PRONK_API pronk_level *pronk_level_from_tiles(const uint8_t *tiles, int width, int height, pronk_vec3 spawn,
                                              pronk_error *error);

/// Makes a 3D level from vertices and three indices for each triangle. They are copied.
PRONK_API pronk_level *pronk_level_from_triangles(const pronk_vec3 *vertices, size_t vertex_count,
                                                  const uint32_t *indices, size_t triangle_count, pronk_vec3 spawn,
                                                  pronk_error *error);

/// Gives up the caller's share. A world keeps its own.
PRONK_API void pronk_level_release(pronk_level *level);

// ---- Mods ----

/// The files of one mod as they were when it was read.
typedef struct pronk_mod pronk_mod;

/// Reads a `.lua` file, a folder or a zip.
PRONK_API pronk_mod *pronk_mod_read(const char *path, pronk_error *error);

/// Makes a mod of one file.
PRONK_API pronk_mod *pronk_mod_from_text(const char *name, const char *text, size_t size, pronk_error *error);

/// The stock moveset, `base`, as built into the library.
PRONK_API pronk_mod *pronk_mod_stock(void);

PRONK_API const char *pronk_mod_name(const pronk_mod *mod);

/// The bytes of one of the mod's files, such as a sprite, or NULL. They live as long as the mod.
PRONK_API const void *pronk_mod_file(const pronk_mod *mod, const char *path, size_t *size);

PRONK_API void pronk_mod_release(pronk_mod *mod);

// ---- Input ----

/// A set of actions, by the numbers that pronk_world_action() gives. Its -1 is never in a set.
typedef struct {
  uint64_t bits[PRONK_MAX_ACTIONS / 64];
} pronk_actions;

static inline void pronk_actions_add(pronk_actions *set, int action) {
  if (action >= 0) set->bits[action / 64] |= (uint64_t)1 << (action % 64);
}

static inline bool pronk_actions_has(const pronk_actions *set, int action) {
  return action >= 0 && (set->bits[action / 64] >> (action % 64) & 1);
}

/// What one player does during one tick. All zeros is hands off.
typedef struct {
  double move_x, move_y; ///< The stick, each from -1 to 1.
  double yaw, pitch;     ///< The camera, in degrees. At yaw 0 forward is -z; a positive pitch looks up.
  double aim_x, aim_y;   ///< In 2D, from the player toward the pointer. Zero aims with the stick.
  pronk_actions held;    ///< Down at the end of the tick. Becoming held is a press.
  pronk_actions tapped;  ///< Went down during the tick: a press, even if it is up again or was down before.
} pronk_input;

// ---- Worlds ----

typedef struct pronk_world pronk_world;

typedef enum {
  PRONK_MESSAGE_PRINT,   ///< From a script's `print`, or the value of a console line.
  PRONK_MESSAGE_RELOAD,  ///< What a save changed.
  PRONK_MESSAGE_WARNING, ///< Something that works, but is unlikely to be meant.
  PRONK_MESSAGE_FAULT,   ///< A mod did not load, or failed in a tick.
} pronk_message_kind;

typedef struct {
  pronk_message_kind kind;
  const char *text;        ///< `file:line: what is wrong` for a fault.
  const char *source_line; ///< The text of that line, or "".
  const char *traceback;   ///< One call a line, or "".
  const char *outcome;     ///< What was done about a fault, or "".
} pronk_message;

/// Start from pronk_default_world_def() and change what you need. Nothing in it must outlive pronk_world_create().
typedef struct {
  pronk_level *level;
  pronk_mod *const *mods; ///< Loaded after the stock `base`, which a mod named `base` replaces.
  size_t mod_count;
  const char *const *settings; ///< `KEY=VALUE` base tuning, over any mod's.
  size_t setting_count;
  const char *const *granted; ///< Abilities that players start with.
  size_t granted_count;
  const char *const *withheld; ///< Abilities that players never have.
  size_t withheld_count;
  const pronk_vec3 *spawn; ///< The first player's feet, or NULL for the level's spawn.
  int players;             ///< How many inputs pronk_world_step() takes. Default 1.
  int bots;                ///< More players, on seeded random input.
  uint64_t seed;           ///< Of `math.random`. Default 1.
  size_t arena_bytes;      ///< Room for all changing state, the Lua heap included.
  size_t history_bytes;    ///< Room for what rewinding needs. With 0, the past is soon forgotten.
  bool cues;               ///< Keep what scripts ask to be drawn and heard.
  void (*on_message)(void *context, const pronk_message *message); ///< It must not change the world.
  void (*on_create)(void *context, pronk_world *world);  ///< Called before any mod runs, so a watchdog can start.
  void (*on_destroy)(void *context, pronk_world *world); ///< Called last, even if the world could not be made.
  void *context;
} pronk_world_def;

PRONK_API pronk_world_def pronk_default_world_def(void);

/// A mod that does not load is left out and counted as a fault. A wrong setting or ability name is an error.
PRONK_API pronk_world *pronk_world_create(const pronk_world_def *def, pronk_error *error);
PRONK_API void pronk_world_destroy(pronk_world *world);

/// Runs one tick, with one input for each player, or NULL for hands off. The stick is clamped, and a number that is not
/// finite counts as 0. A script's fault is contained and the tick runs again. Returns false, with the world as it was,
/// when eight tries all failed.
PRONK_API bool pronk_world_step(pronk_world *world, const pronk_input *inputs);

PRONK_API int64_t pronk_world_tick(const pronk_world *world);
PRONK_API int pronk_world_dimensions(const pronk_world *world);
PRONK_API int pronk_world_fault_count(const pronk_world *world);

/// How many players there are, bots included. From any thread.
PRONK_API int pronk_world_players(const pronk_world *world);

/// A hash of the logical state, equal in every process and build that played the same.
PRONK_API uint64_t pronk_world_digest(const pronk_world *world);

/// The number of a declared action, or -1. It stays the same for the life of the world.
PRONK_API int pronk_world_action(const pronk_world *world, const char *name);

/// The name of a declared action, or NULL.
PRONK_API const char *pronk_world_action_name(const pronk_world *world, int action);

// ---- Edits: each happens between two ticks, whole or not at all ----

/// Adds mods, or replaces those of the same names. Returns false if any did not load; a message says why.
PRONK_API bool pronk_world_load_mods(pronk_world *world, pronk_mod *const *mods, size_t count);
PRONK_API bool pronk_world_enable_mod(pronk_world *world, const char *name, bool enabled);

/// The loaded mod of that name, borrowed until the next edit, step or rewind; or NULL.
PRONK_API const pronk_mod *pronk_world_mod(const pronk_world *world, const char *name);

/// Swaps the level around the players.
PRONK_API bool pronk_world_set_level(pronk_world *world, pronk_level *level, pronk_error *error);
PRONK_API const pronk_level *pronk_world_level(const pronk_world *world);

/// Whether the level's object of this index became an entity, and so is not scenery.
PRONK_API bool pronk_world_claims_object(const pronk_world *world, size_t object);

/// Sets a base tuning value from text, over any mod's. NULL takes the setting back.
PRONK_API bool pronk_world_tune(pronk_world *world, const char *key, const char *value, pronk_error *error);

/// Runs a line of Lua in the sandbox, where `player` is the first player. Its values come as a print message.
PRONK_API bool pronk_world_console(pronk_world *world, const char *line, pronk_error *error);

/// Changes whenever the mods, level or tuning in force may have, so reports can be cached on it.
PRONK_API uint64_t pronk_world_revision(const pronk_world *world);

// ---- Reading the world. What these give is borrowed until the world next changes ----

/// Names an actor. All zeros names none. The id of a removed actor is refused.
typedef struct {
  uint32_t index, generation;
} pronk_actor_id;

typedef enum {
  PRONK_BODY_PLAYER,
  PRONK_BODY_CHARACTER,
  PRONK_BODY_PUSHABLE,
  PRONK_BODY_SOLID,
  PRONK_BODY_TRIGGER,
} pronk_body_kind;

typedef struct {
  bool touching;
  pronk_vec3 normal;
} pronk_surface;

typedef struct {
  pronk_vec3 low, high;
} pronk_bounds;

typedef struct {
  pronk_actor_id id;
  pronk_body_kind body;
  const char *kind;    ///< "player", or the entity's name.
  const char *state;   ///< "" when it has none.
  pronk_vec3 position; ///< The centre of the bottom of its shape.
  pronk_vec3 velocity; ///< In world axes.
  pronk_vec3 size, facing;
  double yaw; ///< Degrees about y.
  int up;     ///< 1, or -1 when upside down.
  bool grounded, one_way;
  bool teleported; ///< In the last tick, so drawing should not interpolate.
  pronk_surface ground, wall, ceiling;
  const pronk_bounds *parts; ///< For merged cells, boxes relative to `position` that make up the shape.
  size_t part_count;
  int sprite;    ///< An id in the "assets" report; 0 for a plain shape; -1 for nothing.
  uint32_t tint; ///< 0xRRGGBBAA, mixed over the sprite by its alpha.
} pronk_actor;

/// Players are numbered from 0, and bots follow them.
PRONK_API pronk_actor_id pronk_world_player(const pronk_world *world, int player);
PRONK_API bool pronk_world_actor(const pronk_world *world, pronk_actor_id id, pronk_actor *out);

/// Walks all actors: start with a zeroed `actor`, and call until it returns false.
PRONK_API bool pronk_world_next_actor(const pronk_world *world, pronk_actor *actor);

typedef struct {
  pronk_actor_id actor;
  const char *name;
} pronk_event;

/// What was emitted in the last tick, without `tick` and the contact events.
PRONK_API const pronk_event *pronk_world_events(const pronk_world *world, size_t *count);

typedef enum {
  PRONK_CUE_EFFECT, ///< Start the sound or particles `asset` at `at`, toward `to` (a direction).
  PRONK_CUE_SPRITE, ///< For this tick, draw the sprite `asset` standing at `at`.
  PRONK_CUE_LINE,   ///< For this tick, draw a line from `at` to `to`, `value` units wide.
  PRONK_CUE_LABEL,  ///< For this tick, write `text` at `at`.
  PRONK_CUE_METER,  ///< For this tick, show a bar called `text`, filled to `value` (0 to 1).
  PRONK_CUE_CAMERA, ///< For this tick, `text` is `offset` (in `at`), or `zoom`, `distance`, `fov` or `first_person`.
  PRONK_CUE_SHAKE,  ///< Shake the camera by `value` units, fading.
  PRONK_CUE_QUERY,  ///< With gizmos on: a script cast `size` (zero for a ray) from `at` to `to`; `value` is 1 on a hit.
} pronk_cue_kind;

typedef struct {
  pronk_cue_kind kind;
  pronk_actor_id actor;
  int asset;
  uint32_t color; ///< 0xRRGGBBAA.
  pronk_vec3 at, to, size;
  double value;
  const char *text;
} pronk_cue;

PRONK_API const pronk_cue *pronk_world_cues(const pronk_world *world, size_t *count);

/// Whether scripts' queries are kept as cues.
PRONK_API void pronk_world_show_queries(pronk_world *world, bool show);

/// Describes the loaded mods or an actor as JSON text, which is the caller's. It changes nothing in the world.
/// The topics and their fields are in docs/reports.md.
PRONK_API char *pronk_world_report(pronk_world *world, const char *topic, pronk_actor_id actor, pronk_error *error);

/// For searches: a hash of the first player, besides motion and the exact time left on timers. The upper half covers
/// the abilities that were granted and revoked, and the lower half the state, tags, modifiers and data.
PRONK_API uint64_t pronk_world_situation(pronk_world *world);

// ---- Queries ----

typedef enum { PRONK_SHAPE_POINT, PRONK_SHAPE_BOX, PRONK_SHAPE_SPHERE, PRONK_SHAPE_CAPSULE } pronk_shape_kind;

/// Placed by its centre. A sphere is a circle in 2D. A sphere's radius is `half.x`; so is that of a capsule, which
/// stands upright and is `2 * half.y` high in all.
typedef struct {
  pronk_shape_kind kind;
  pronk_vec3 half;
} pronk_shape;

/// Bits for what a query meets.
enum {
  PRONK_LAYER_PLAYER = 1 << PRONK_BODY_PLAYER,
  PRONK_LAYER_CHARACTER = 1 << PRONK_BODY_CHARACTER,
  PRONK_LAYER_PUSHABLE = 1 << PRONK_BODY_PUSHABLE,
  PRONK_LAYER_SOLID = 1 << PRONK_BODY_SOLID,
  PRONK_LAYER_TRIGGER = 1 << PRONK_BODY_TRIGGER,
  PRONK_LAYER_LEVEL = 1 << 5,
  PRONK_LAYER_BLOCKING = PRONK_LAYER_LEVEL | PRONK_LAYER_SOLID | PRONK_LAYER_PUSHABLE,
};

typedef struct {
  double fraction; ///< Of the path, from 0 to 1.
  pronk_vec3 point, normal;
  const char *material;
  pronk_actor_id actor; ///< None for the level.
} pronk_hit;

/// Finds the first thing that a shape meets on its way from `from` to `from + delta`. A point casts a ray.
/// A query with a negative size, or a number that is not finite or is past 10^9, meets nothing.
PRONK_API bool pronk_world_cast(const pronk_world *world, pronk_shape shape, pronk_vec3 from, pronk_vec3 delta,
                                unsigned layers, pronk_hit *hit);
PRONK_API bool pronk_world_overlaps(const pronk_world *world, pronk_shape shape, pronk_vec3 at, unsigned layers);

// ---- Time ----

/// A moment of the world that made it, and of no other.
typedef struct pronk_snapshot pronk_snapshot;

PRONK_API pronk_snapshot *pronk_world_snapshot(pronk_world *world);

/// Puts the world back exactly as it was, its mods and its past included. Only the count of faults goes on.
PRONK_API void pronk_world_restore(pronk_world *world, const pronk_snapshot *snapshot);
PRONK_API size_t pronk_snapshot_bytes(const pronk_snapshot *snapshot);
PRONK_API void pronk_snapshot_free(pronk_snapshot *snapshot);

/// The earliest tick that can still be reached: 0, until the journal outgrows its share of `history_bytes`.
PRONK_API int64_t pronk_world_first_tick(const pronk_world *world);

/// The memory that keyframes and the journal take now.
PRONK_API size_t pronk_world_history_bytes(const pronk_world *world);

/// The last tick of the journal; later than pronk_world_tick() after a seek.
PRONK_API int64_t pronk_world_last_tick(const pronk_world *world);

/// Shows any tick from the first to the last as it was played, and loses nothing. The next step or edit rewinds to it
/// first.
PRONK_API bool pronk_world_seek(pronk_world *world, int64_t tick);

/// Goes back to a tick and forgets what came after, but keeps today's mods, tuning and level.
PRONK_API bool pronk_world_rewind(pronk_world *world, int64_t tick);

/// The first player after one tick.
typedef struct {
  int64_t tick;
  pronk_vec3 position, facing;
  int up;
  bool grounded;
  pronk_input input;
  char state[32];
  char events[64]; ///< Names with spaces between, as many as fit.
} pronk_moment;

/// Plays the ticks after `from`, up to `to`, again on the side and gives one moment for each; the array is the
/// caller's. With `edited`, today's mods, tuning and level are in force throughout, and the trail ends early where
/// they fault. The world is left untouched.
PRONK_API pronk_moment *pronk_world_trail(pronk_world *world, int64_t from, int64_t to, bool edited, size_t *count);

/// The edited trail with one more setting over today's, as while a slider is dragged. A refused one gives no moments.
PRONK_API pronk_moment *pronk_world_preview(pronk_world *world, int64_t from, int64_t to, const char *key,
                                            const char *value, size_t *count);

/// The last tick, up to `tick`, in which the first player pushed the stick or held or tapped an action; or 0.
PRONK_API int64_t pronk_world_last_input(const pronk_world *world, int64_t tick);

/// Plays again with probes on, from a second before the first player's last press up to a past tick, and gives the
/// "explain" report as JSON text, which is the caller's.
PRONK_API char *pronk_world_explain(pronk_world *world, int64_t tick, pronk_error *error);

// ---- Recordings ----

/// Writes the play so far. With `follow`, goes on adding to the file until the world is destroyed.
PRONK_API bool pronk_world_record(pronk_world *world, const char *path, bool follow, pronk_error *error);

/// Finishes the file that is being followed. Returns false if any of it could not be written; a warning says why.
PRONK_API bool pronk_world_stop_recording(pronk_world *world);

/// Opens a recording as a world at tick 0, to be moved through with pronk_world_seek(). Of `def`, the limits, `cues`
/// and callbacks are used, and its mods and settings are put over the recording's.
PRONK_API pronk_world *pronk_world_open(const char *path, const pronk_world_def *def, pronk_error *error);

typedef struct {
  int64_t first_difference; ///< The first tick played so far that went otherwise than when it was recorded, or 0.
  bool damaged;             ///< Only the part before the damage was opened. A warning has said so.
} pronk_replay_status;

/// For a world from pronk_world_open(). The faults in the recording are shown as they come, but not counted.
PRONK_API pronk_replay_status pronk_world_replay_status(const pronk_world *world);

// ---- Stuck scripts. These three are safe in a signal handler ----

/// Names the run of script code that is under way, or gives 0. A watchdog polls it, from any thread; the same number
/// for too long is a hang. Each poll also samples who is running, so that the biggest consumer gets the blame.
PRONK_API uint64_t pronk_world_poll(pronk_world *world);

/// Makes that run a fault at its next Lua instruction. From any thread.
PRONK_API void pronk_world_interrupt(pronk_world *world, uint64_t run);

/// For a run that is stuck inside C and ignored an interrupt. Call it from a signal handler on the world's thread:
/// it jumps out of the handler, unless that run has ended. The signal must not be blocked there (`SA_NODEFER`).
PRONK_API void pronk_world_abandon(pronk_world *world, uint64_t run);

#ifdef __cplusplus
}
#endif

#endif
