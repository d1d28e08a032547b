// Reading a simulation from outside.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "script/actors.h"
#include "script/players.h"

int64_t script_tick_count(const script *simulation) { return simulation->state->tick; }

size_t script_actor_count(const script *simulation) { return simulation->state->actor_end; }

pronk_actor_id script_player(const script *simulation, int number) {
  return actor_id(simulation->state, players_body(simulation->state, number));
}

static pronk_surface surface_of(const body_surface *surface) {
  return (pronk_surface){surface->touching, surface->touching ? surface->normal : (vec3){0, 0, 0}};
}

bool script_actor(const script *simulation, pronk_actor_id id, pronk_actor *out) {
  const simulation_state *state = simulation->state;
  if (id.index == 0 || id.index >= state->actor_end) return false;
  const actor *subject = &state->actors[id.index];
  const world_body *body = subject->body;
  if (!body || subject->generation != id.generation) return false;
  const vec3 facing = vector_read(state, subject->facing);
  *out = (pronk_actor){.id = id,
                       .body = body->kind,
                       .kind = subject->kind,
                       .state = subject->state,
                       .position = body->position,
                       .velocity = body->velocity,
                       .size = body->size,
                       .facing = is_sound(vec3_length(facing)) ? facing : (vec3){1, 0, 0},
                       .yaw = body->yaw,
                       .up = body->up,
                       .grounded = body->grounded,
                       .one_way = body->one_way,
                       .teleported = subject->teleported_at == state->tick,
                       .ground = surface_of(&body->ground),
                       .wall = surface_of(&body->wall),
                       .ceiling = surface_of(&body->ceiling),
                       .parts = body->parts,
                       .part_count = body->part_count,
                       .sprite = subject->sprite,
                       .tint = subject->tint};
  return true;
}

bool script_next_actor(const script *simulation, pronk_actor *out) {
  const simulation_state *state = simulation->state;
  for (body_index index = out->id.index + 1; index > 0 && index < state->actor_end; index++)
    if (script_actor(simulation, actor_id(state, index), out)) return true;
  return false;
}

uint64_t script_digest(const script *simulation) {
  const simulation_state *state = simulation->state;
  uint64_t digest = (uint64_t)state->tick;
  for (body_index index = 1; index < state->actor_end; index++) {
    const actor *subject = &state->actors[index];
    const world_body *body = subject->body;
    if (!body) continue;
    const double values[] = {body->position.x, body->position.y, body->position.z,
                             body->velocity.x, body->velocity.y, body->velocity.z,
                             body->size.y,     body->yaw,        body->up * (body->grounded ? 2 : 1)};
    digest = XXH3_64bits_withSeed(values, sizeof values, digest + subject->state_hash);
  }
  return digest;
}
