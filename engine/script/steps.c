// Calling each actor's Lua. On most ticks no transition can fire, and a few bits say so at a tenth of the cost of
// asking Lua, so those ticks go straight to the state's work.
#include "script/steps.h"

#include "script/actors.h"
#include "script/prefetch.h"

/// Lists by body index, which the runtime fills. `steps[i](actors[i], presses)` is a whole step, and
/// `works[i](selves[i], actors[i])` is one without transitions.
enum { STEPS, WORKS, SELVES, ACTORS, LIST_COUNT };
static const char *const LIST_NAMES[LIST_COUNT] = {"steps", "works", "selves", "actors"};

// Numbers the combination of facts that holds. pronk/runtime/eligibility.lua numbers them the same way.
static unsigned facts_of(const simulation_state *state, const actor *subject) {
  const bool moving =
      slot_number(axis_slot(state, subject->wish, 0)) != 0 || slot_number(axis_slot(state, subject->wish, 2)) != 0 ||
      slot_number(actor_slot(state, subject, FIELD_VX)) != 0 || slot_number(actor_slot(state, subject, FIELD_VZ)) != 0;
  const bool rising = slot_number(actor_slot(state, subject, FIELD_VY)) > 0;
  const bool grounded = actor_slot(state, subject, FIELD_GROUNDED)->tag == SLOT_TRUE;
  return (unsigned)(grounded | subject->shows[0] << 1 | subject->shows[1] << 2 | subject->shows[2] << 3 | rising << 4 |
                    moving << 5);
}

static bool may_fire(const simulation_state *state, const actor *subject) {
  const step_gate *gate = &subject->gate;
  return (gate->presses & subject->presses) || (gate->held & subject->held) ||
         (gate->facts && (gate->facts >> facts_of(state, subject)) & 1);
}

void steps_run(lua_State *lua) {
  const simulation_state *state = script_of(lua)->state;
  lua_rawgeti(lua, LUA_REGISTRYINDEX, state->step_lists);
  const int first = lua_gettop(lua) + 1;
  for (int list = 0; list < LIST_COUNT; list++) lua_rawgeti(lua, first - 1, list + 1);
  for (body_index index = 0, end = state->actor_end; (index = next_awake(state, index)) && index < end;) {
    const actor *subject = &state->actors[index];
    prefetch_for_scripts(state, index);
    if (may_fire(state, subject)) {
      lua_rawgeti(lua, first + STEPS, index);
      lua_rawgeti(lua, first + ACTORS, index);
      lua_pushinteger(lua, (lua_Integer)subject->presses);
      lua_call(lua, 2, 0);
    } else if (subject->gate.owner) {
      state->now_owner->integer = subject->gate.owner;
      lua_rawgeti(lua, first + WORKS, index);
      lua_rawgeti(lua, first + SELVES, index);
      lua_rawgeti(lua, first + ACTORS, index);
      lua_call(lua, 2, 0);
    }
  }
  lua_settop(lua, first - 2);
}

// (index, facts, presses, held, owner)
static int set_gate(lua_State *lua) {
  const simulation_state *state = script_of(lua)->state;
  const body_index index = check_actor(lua, 1);
  set_awake(state, index, true);
  state->actors[index].gate = (step_gate){(uint64_t)lua_tointeger(lua, 2), (uint64_t)lua_tointeger(lua, 3),
                                          (uint64_t)lua_tointeger(lua, 4), (int)lua_tointeger(lua, 5)};
  return 0;
}

void open_step_natives(lua_State *lua) {
  lua_pushcfunction(lua, set_gate);
  lua_setfield(lua, -2, "set_gate");
  lua_newtable(lua);
  for (int list = 0; list < LIST_COUNT; list++) {
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, list + 1);
    lua_setfield(lua, -3, LIST_NAMES[list]);
  }
  script_of(lua)->state->step_lists = luaL_ref(lua, LUA_REGISTRYINDEX);
}
