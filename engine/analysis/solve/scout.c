#include "analysis/solve/scout.h"

#include "analysis/whims.h"

enum {
  TRIES = 4,
  TRY_TICKS = 70,        ///< A try ends this long after it last reached a new place,
  MOST_TRY_TICKS = 400,  ///< or after this long in all.
  SNAPSHOT_SPACING = 90, ///< Ticks between those kept on the way to a node.
  LOST_BELOW = 6,        ///< Units outside the level at which the player is given up for lost.
  LOST_BEYOND = 40,
  LURE_REACH = 14,
  TURNING_PERCENT = 65, ///< How often a move ends early at a turning point.
  RETAKE_PERCENT = 50,
  RETAKE_TICKS = 150, ///< How far back a retake starts at most,
  RETAKE_SHIFT = 8,   ///< and by how much it changes a move's length.
};

struct scout {
  pilot *own;
  pronk_snapshot *root;
  /// Snapshots by node. When the newer table is full the older is dropped, and what is used moves to the newer.
  GHashTable *newer, *older;
  size_t newer_bytes, cache_bytes;
};

static void free_snapshot(void *snapshot) { pronk_snapshot_free(snapshot); }
static GHashTable *new_cache() { return g_hash_table_new_full(nullptr, nullptr, nullptr, free_snapshot); }

scout *scout_create(pilot *own, size_t cache_bytes) {
  scout *self = g_new(scout, 1);
  *self = (scout){own, pronk_world_snapshot(own->world), new_cache(), new_cache(), 0, cache_bytes};
  return self;
}

void scout_destroy(scout *self) {
  if (!self) return;
  g_hash_table_unref(self->newer);
  g_hash_table_unref(self->older);
  pronk_snapshot_free(self->root);
  pilot_destroy(self->own);
  g_free(self);
}

// ---- Going to a node ----

static const pronk_snapshot *remember(scout *self, node_id id, pronk_snapshot *snapshot) {
  if (self->newer_bytes > self->cache_bytes / 2) {
    g_hash_table_unref(self->older);
    self->older = self->newer;
    self->newer = new_cache();
    self->newer_bytes = 0;
  }
  self->newer_bytes += pronk_snapshot_bytes(snapshot);
  g_hash_table_insert(self->newer, GUINT_TO_POINTER(id), snapshot);
  return snapshot;
}

static const pronk_snapshot *recall(scout *self, node_id id) {
  if (id == ROOT_NODE) return self->root;
  void *snapshot = g_hash_table_lookup(self->newer, GUINT_TO_POINTER(id));
  if (!snapshot && g_hash_table_steal_extended(self->older, GUINT_TO_POINTER(id), nullptr, &snapshot))
    remember(self, id, snapshot);
  return snapshot;
}

// The snapshot lasts until the next call.
static const pronk_snapshot *go_to(scout *self, const archive *tree, node_id goal) {
  g_autoptr(GArray) way = g_array_new(FALSE, FALSE, sizeof(node_id));
  const pronk_snapshot *snapshot;
  for (node_id id = goal; !(snapshot = recall(self, id)); id = archive_node(tree, id)->parent)
    g_array_append_val(way, id);
  pilot_restore(self->own, snapshot);
  for (guint i = way->len, ticks = 0; i-- > 0;) {
    const node_id id = g_array_index(way, node_id, i);
    const move step = archive_node(tree, id)->step;
    pilot_play(self->own, step);
    ticks += step.ticks;
    if (i > 0 && ticks < SNAPSHOT_SPACING) continue;
    snapshot = remember(self, id, pronk_world_snapshot(self->own->world));
    ticks = 0;
  }
  return snapshot;
}

// ---- Playing on ----

typedef struct {
  pilot *own;
  const expedition *shared;
  outing *trip;
  whims mood;
  pronk_actor_id lure; ///< Something nearby to make for, in place of following the guide.
  move last;
  uint32_t cost;
  int ticks, ticks_allowed;
  guint first, useful; ///< Its first footprint, and the end of those worth keeping.
  bool has_stood;
} attempt;

static pronk_actor_id choose_lure(attempt *try) {
  pronk_actor_id chosen = {};
  if (!chance_percent(&try->mood.dice, 35)) return chosen;
  int count = 0;
  for (pronk_actor other = {}; pronk_world_next_actor(try->own->world, &other);) {
    const bool is_near = vec3_length(vec3_sub(other.position, try->own->player.position)) < LURE_REACH;
    if (is_near && other.body != PRONK_BODY_PLAYER &&
        landmarks_distance(try->shared->found.landmarks[SOLVE_HAZARD], other.position) > 0 &&
        chance_below(&try->mood.dice, ++count) == 0)
      chosen = other.id;
  }
  return chosen;
}

static vec3 aim_of(const attempt *try) {
  const vec3 here = actor_centre(&try->own->player);
  pronk_actor lure;
  if (pronk_world_actor(try->own->world, try->lure, &lure)) return vec3_sub(actor_centre(&lure), here);
  return vec3_sub(guide_ahead(try->shared->map, try->trip->task.target, here), here);
}

static bool is_lost(const pronk_actor *player, const pronk_bounds *level) {
  const vec3 inside = vec3_min(vec3_max(player->position, level->low), level->high);
  return player->position.y < level->low.y - LOST_BELOW ||
         vec3_length(vec3_sub(player->position, inside)) > LOST_BEYOND;
}

// The moments at which a person would do something else: an edge, a landing, a wall, the top of an arc, a pick-up.
static bool is_turning_point(const pronk_actor *before, const pronk_actor *after, unsigned happened) {
  return happened & TICK_EVENT || before->grounded != after->grounded ||
         (after->wall.touching && !before->wall.touching) || (before->velocity.y > 0 && after->velocity.y <= 0);
}

// Shortens `step` to what was played.
static unsigned play_until_turning(attempt *try, move *step, int turning_percent) {
  const pronk_input input = move_input(*step);
  for (int tick = 1;; tick++) {
    const pronk_actor before = try->own->player;
    unsigned happened = pilot_step(try->own, &input);
    if (is_lost(&try->own->player, &try->shared->found.bounds) && !(happened & TICK_FINAL)) happened |= TICK_DEATH;
    try->has_stood |= try->own->player.grounded;
    const bool turns = tick > 1 && is_turning_point(&before, &try->own->player, happened) &&
                       chance_percent(&try->mood.dice, turning_percent);
    if (tick < step->ticks && !turns && !(happened & TICK_FINAL)) continue;
    step->ticks = tick;
    return happened;
  }
}

static unsigned make_move(attempt *try, move step, int turning_percent) {
  GArray *footprints = try->trip->footprints;
  const unsigned happened = play_until_turning(try, &step, turning_percent);
  footprint print = {.step = step,
                     .is_first = footprints->len == try->first,
                     .happened = happened,
                     .position = try->own->player.position,
                     .centre = actor_centre(&try->own->player)};
  try->ticks += step.ticks;
  try->cost += archive_cost(try->last, step);
  try->last = step;
  bool is_useful = happened & (TICK_GOAL | TICK_FAULT);
  if (!(happened & TICK_FINAL)) {
    print.seen = sight(try->own, &try->shared->found, try->shared->map);
    is_useful = archive_wants(try->shared->tree, &print.seen, try->cost);
    if (is_useful && !archive_knows_place(try->shared->tree, &print.seen))
      try->ticks_allowed = MIN(try->ticks + TRY_TICKS, MOST_TRY_TICKS);
  }
  g_array_append_val(footprints, print);
  if (is_useful) try->useful = footprints->len;
  return happened & TICK_FINAL;
}

// Plays moves that went well once more, a little early or late, which is how a long jump is made longer.
static unsigned retake(attempt *try, const GArray *moves) {
  unsigned ending = 0;
  for (guint i = 0; i < moves->len && !ending; i++) {
    move step = *moves_at(moves, i);
    if (chance_below(&try->mood.dice, (int)moves->len) < 2 && step.ticks > 1)
      step.ticks += chance_between(&try->mood.dice, -MIN(step.ticks - 1, RETAKE_SHIFT), RETAKE_SHIFT);
    try->ticks_allowed += step.ticks;
    ending = make_move(try, step, 0);
  }
  return ending;
}

static unsigned play_on(attempt *try, const GArray *retaken) {
  unsigned ending = retake(try, retaken);
  // A try is not ended in mid-air too soon, since where it lands is what counts.
  while (!ending && try->ticks < try->ticks_allowed + (try->own->player.grounded ? 0 : TRY_TICKS / 2))
    ending = make_move(try, whims_next(&try->mood, try->last, aim_of(try)), TURNING_PERCENT);
  g_array_set_size(try->trip->footprints, try->useful);
  return ending;
}

// Now and then an errand starts a few moves further back. Gives those moves.
static GArray *back_up(const archive *tree, outing *trip) {
  GArray *moves = moves_new();
  chance dice = {trip->seed};
  if (!trip->task.is_stubborn || !chance_percent(&dice, RETAKE_PERCENT)) return moves;
  const int span = chance_between(&dice, 1, RETAKE_TICKS);
  for (int ticks = 0; ticks < span && trip->task.from != ROOT_NODE;) {
    const node *last = archive_node(tree, trip->task.from);
    g_array_prepend_val(moves, last->step);
    ticks += last->step.ticks;
    trip->task.from = last->parent;
  }
  return moves;
}

void scout_explore(scout *self, const expedition *shared, outing *trip) {
  g_autoptr(GArray) retaken = back_up(shared->tree, trip);
  const pronk_snapshot *start = go_to(self, shared->tree, trip->task.from);
  const node *from = archive_node(shared->tree, trip->task.from);
  const int64_t steps_before = self->own->steps;
  g_array_set_size(trip->footprints, 0);
  trip->is_doomed = true;
  unsigned ending = 0;
  for (int i = 0; i < TRIES && !(ending & (TICK_GOAL | TICK_FAULT)); i++) {
    if (i > 0) pilot_restore(self->own, start);
    attempt try = {.own = self->own,
                   .shared = shared,
                   .trip = trip,
                   .mood = whims_start(mix(trip->seed, i), &shared->found.actions, shared->found.dimensions),
                   .last = from->step,
                   .cost = from->cost,
                   .ticks_allowed = TRY_TICKS,
                   .first = trip->footprints->len,
                   .useful = trip->footprints->len};
    try.lure = choose_lure(&try);
    ending = play_on(&try, retaken);
    trip->is_doomed &= ending == TICK_DEATH && !try.has_stood;
  }
  trip->steps = self->own->steps - steps_before;
}
