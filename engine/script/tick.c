// The order of work in a tick.
#include "script/tick.h"

#include "script/actors.h"
#include "script/contacts.h"
#include "script/guard.h"
#include "script/players.h"
#include "script/prefetch.h"
#include "script/steps.h"

// Gives whether the entry says that it ran a mod's code.
static bool call_entry(lua_State *lua, script_entry entry) {
  if (script_of(lua)->state->wanted[entry]->tag != SLOT_TRUE) return false;
  push_entry(lua, entry);
  lua_call(lua, 0, 1);
  const bool ran = lua_toboolean(lua, -1);
  lua_pop(lua, 1);
  return ran;
}

typedef enum { NEWS_LAND = 1, NEWS_CRUSH, NEWS_FALL_OUT } news_kind;

// News is listed on the stack and told later, so that every body has moved before any handler runs.
static void list_news(lua_State *lua, body_index index, news_kind kind, lua_Integer *count) {
  lua_pushinteger(lua, (lua_Integer)index * 4 + kind);
  lua_rawseti(lua, -2, ++*count);
}

static void move_solids_and_riders(lua_State *lua, const simulation_state *state) {
  world_move_solids(state->bodies);
  actors_publish_disturbed(lua);
}

static void move_bodies_and_announce(lua_State *lua, const simulation_state *state) {
  push_entry(lua, ENTRY_announce);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, state->news);
  lua_Integer count = 0;
  for (body_index index = 0; (index = next_awake(state, index));) {
    actor *subject = &state->actors[index];
    const world_body *body = subject->body;
    if (subject->is_handed_out) {
      prefetch_fields_and_body(state, index);
      actor_take(lua, index);
      actor_set_number(state, subject, FIELD_GRAVITY, 0);
    } else if (world_body_is_idle(body) && !subject->gate.facts) {
      set_awake(state, index, false);
    }
    if (!world_body_is_idle(body) && world_move_body(state->bodies, index)) {
      actor_publish(lua, index);
      actors_publish_disturbed(lua);
      if (body->landed) list_news(lua, index, NEWS_LAND, &count);
      if (body->up > 0 ? body->position.y < state->lowest : body->position.y > state->highest)
        list_news(lua, index, NEWS_FALL_OUT, &count);
    }
    if (body->crushed) list_news(lua, index, NEWS_CRUSH, &count);
  }
  lua_pushinteger(lua, count);
  if (count)
    lua_call(lua, 2, 0);
  else
    lua_pop(lua, 3);
}

void tick_run(lua_State *lua, const pronk_input *inputs) {
  simulation_state *state = script_of(lua)->state;
  state->now_tick->integer = ++state->tick;
  players_read_input(lua, inputs);
  if (call_entry(lua, ENTRY_begin_tick) && state->solid_count) actors_take_all(lua); // Timers and tasks.
  move_solids_and_riders(lua, state);
  steps_run(lua);
  move_bodies_and_announce(lua, state);
  call_entry(lua, ENTRY_after_move);
  contacts_deliver(lua);
  call_entry(lua, ENTRY_end_tick);
  actors_take_all(lua); // Whatever a script spoilt is caught in the tick that can be undone.
}

static int tick_with_arguments(lua_State *lua) {
  tick_run(lua, *(const pronk_input **)guard_arguments(lua));
  return 0;
}

bool script_tick(script *simulation, const pronk_input *inputs, script_fault *fault) {
  return guard_run(simulation, RUN_TICK, tick_with_arguments, (void *)&inputs, fault);
}
