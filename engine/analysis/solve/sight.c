#include "analysis/solve/sight.h"

/// How finely things are told apart, in units. Space has more room to get lost in than a plane.
typedef struct {
  double cell, speed, region, situation;
} grain;

static const grain flat = {.cell = 0.5, .speed = 6, .region = 2, .situation = 4};
static const grain solid = {.cell = 1, .speed = 8, .region = 3, .situation = 6};

enum { PLATFORM_REACH = 9, CHARACTER_REACH = 3 };

/// Hashes of the other actors. Each is a sum, and so needs no order.
typedef struct {
  uint64_t platforms; ///< Where the solids and pushables nearby are.
  uint64_t nearby;    ///< The same more finely, with characters and states.
  uint64_t lasting;   ///< The state of everything, and where every pushable is.
} surroundings;

static surroundings look_around(const pilot *self) {
  surroundings around = {};
  uint64_t nearest_platform = 0;
  double least_gap = PLATFORM_REACH;
  for (pronk_actor other = {}; pronk_world_next_actor(self->world, &other);) {
    if (other.body == PRONK_BODY_PLAYER) continue;
    const uint64_t state = mix(other.id.index, g_str_hash(other.state));
    const double gap = vec3_length(vec3_sub(other.position, self->player.position)) - other.size.x / 2;
    around.lasting += other.body == PRONK_BODY_PUSHABLE ? state ^ cube_key(other.position, 3) : state;
    if (other.body == PRONK_BODY_SOLID || other.body == PRONK_BODY_PUSHABLE) {
      if (gap >= PLATFORM_REACH) continue;
      const uint64_t heading = cube_key(vec3_unit(other.velocity), 2);
      around.nearby += mix(state, cube_key(other.position, 1) + heading);
      if (other.body == PRONK_BODY_PUSHABLE)
        around.platforms += cube_key(other.position, 2);
      else if (gap < least_gap)
        least_gap = gap, nearest_platform = cube_key(other.position, 3);
    } else if (gap < CHARACTER_REACH) {
      around.nearby += mix(state, cube_key(other.position, 2));
    }
  }
  around.platforms += nearest_platform;
  return around;
}

// Gives a bit for each of these prizes that is still to be had.
static uint64_t find_prize(const pilot *self, const survey *found, const guide *map, guint first, guint end,
                           quest *out) {
  uint64_t left = 0;
  for (guint i = first; i < end; i++) {
    if (landmark_is_spent(landmark_at(found->landmarks[SOLVE_PRIZE], i), self->world)) {
      out->taken++;
      continue;
    }
    const int target = GUIDE_FIRST_PRIZE + (int)i;
    const float distance = guide_distance(map, target, actor_centre(&self->player));
    if (!left || distance < out->distance) out->distance = distance, out->target = target;
    left |= UINT64_C(1) << i;
  }
  return left;
}

sighting sight(pilot *self, const survey *found, const guide *map) {
  const grain *size = found->dimensions == 2 ? &flat : &solid;
  const pronk_actor *player = &self->player;
  sighting seen = {.to_goal = guide_distance(map, GUIDE_GOAL, actor_centre(player)), .grounded = player->grounded};
  const surroundings around = look_around(self);
  const guint rare = found->rare_count, all = found->landmarks[SOLVE_PRIZE]->len;
  const uint64_t rare_left = find_prize(self, found, map, 0, rare, &seen.quests[BY_PLACE]);
  const bool has_hoarded = all > rare && !find_prize(self, found, map, rare, all, &seen.quests[BY_SITUATION]);
  seen.quests[BY_PLACE].taken += has_hoarded;
  const uint64_t situation = pronk_world_situation(self->world);
  const uint64_t stance =
      mix(mix(situation >> 32, rare_left), player->grounded + 2 * (player->up > 0) + 4 * has_hoarded);
  const uint64_t motion = cube_key(vec3_add(player->velocity, (vec3){3, 0, 3}), size->speed);
  seen.cell = mix(mix(mix(stance, situation), around.nearby), cube_key(player->position, size->cell) + motion * 3);
  seen.regions[BY_PLACE] = mix(mix(stance, around.platforms), cube_key(player->position, size->region));
  if (player->grounded)
    seen.regions[BY_SITUATION] = mix(mix(situation, around.lasting), cube_key(player->position, size->situation));
  return seen;
}
