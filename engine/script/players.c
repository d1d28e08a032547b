#include "script/players.h"

#include <string.h>

#include "input/controls.h"
#include "script/prefetch.h"

/// Sets of actions that Lua tests are one integer, so the later actions share a bit.
enum { SHARED_BIT = 62 };

struct player {
  bot random;
  bool steers, aims; ///< Whether `heading` and `aim_toward` say anything.
  body_index index;
  slot *wish, *facing, *aim, *move;
  vec3 wished, heading, aim_toward;
  controls buttons;
  pronk_input last;
};

body_index players_body(const simulation_state *state, int number) {
  return number >= 0 && (uint32_t)number < state->player_count ? state->players[number].index : 0;
}

static uint64_t bit_for(int action) { return (uint64_t)1 << MIN(action, SHARED_BIT); }

static void show_presses(const simulation_state *state, const player *person) {
  uint64_t presses = 0;
  for (int i = 0; i < person->buttons.waiting_count; i++) presses |= bit_for(person->buttons.waiting[i].action);
  state->actors[person->index].presses = presses;
}

static void show_held(const simulation_state *state, const player *person) {
  const uint64_t *held = person->buttons.held.bits;
  uint64_t later = held[0] >> SHARED_BIT;
  for (int word = 1; word < PRONK_MAX_ACTIONS / 64; word++) later |= held[word];
  state->actors[person->index].held = held[0] | (later ? bit_for(SHARED_BIT) : 0);
}

static void read_buttons(lua_State *lua, player *person, const pronk_input *input) {
  button_change changes[PRONK_MAX_ACTIONS];
  const int count = controls_read(&person->buttons, input, changes);
  if (count) show_held(script_of(lua)->state, person);
  for (int i = 0; i < count; i++) {
    push_entry(lua, ENTRY_button);
    lua_pushinteger(lua, person->index);
    lua_pushinteger(lua, changes[i].action);
    lua_pushboolean(lua, changes[i].held);
    lua_pushboolean(lua, changes[i].pressed);
    lua_pushboolean(lua, changes[i].released);
    lua_call(lua, 5, 1);
    const lua_Integer buffer_ticks = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (!changes[i].pressed) continue;
    controls_keep_press(&person->buttons, changes[i].action, script_of(lua)->state->tick + buffer_ticks);
    show_presses(script_of(lua)->state, person);
  }
}

static void take_input(lua_State *lua, player *person, const pronk_input *input) {
  const script *simulation = script_of(lua);
  person->wished = input_wish(input, simulation->def.dimensions);
  person->heading = vec3_unit((vec3){person->wished.x, 0, person->wished.z});
  person->steers = !vec3_is_zero(person->heading);
  person->aim_toward = input_aim(input, simulation->def.dimensions);
  person->aims = !vec3_is_zero(person->aim_toward);
  slot_set_number(axis_slot(simulation->state, person->move, 0), input->move_x);
  slot_set_number(axis_slot(simulation->state, person->move, 1), input->move_y);
  read_buttons(lua, person, input);
}

static bool is_new(const pronk_input *last, const pronk_input *input) {
  static const pronk_actions none;
  return last->move_x != input->move_x || last->move_y != input->move_y || last->yaw != input->yaw ||
         last->pitch != input->pitch || last->aim_x != input->aim_x || last->aim_y != input->aim_y ||
         memcmp(&last->held, &input->held, sizeof none) != 0 || memcmp(&input->tapped, &none, sizeof none) != 0;
}

// Written every tick, so that a script may bend them for one tick without cleaning up.
static void show_directions(const simulation_state *state, const player *person) {
  vector_write(state, person->wish, person->wished);
  if (person->steers) vector_write(state, person->facing, person->heading);
  vector_write(state, person->aim, person->aims ? person->aim_toward : vector_read(state, person->facing));
}

enum { AHEAD = 6 };

static void prefetch_directions(const player *person) {
  prefetch_bytes(person + AHEAD, offsetof(player, buttons.held));
  prefetch_vector(person->wish);
  prefetch_vector(person->facing);
  prefetch_vector(person->aim);
}

void players_read_input(lua_State *lua, const pronk_input *inputs) {
  const script *simulation = script_of(lua);
  const simulation_state *state = simulation->state;
  for (uint32_t number = 0; number < state->player_count; number++) {
    player *person = &state->players[number];
    if (number + AHEAD < state->player_count) prefetch_directions(person + AHEAD);
    if (person->buttons.waiting_count && person->buttons.first_expiry < state->tick) {
      controls_expire(&person->buttons, state->tick);
      show_presses(script_of(lua)->state, person);
    }
    if (number < state->human_count) {
      if (state->tick == 1 || is_new(&person->last, &inputs[number])) take_input(lua, person, &inputs[number]);
      person->last = inputs[number];
    } else if (--person->random.hold <= 0) {
      pronk_input chosen;
      bot_choose(&person->random, simulation->def.dimensions, state->bot_presses, &chosen);
      take_input(lua, person, &chosen);
    }
    show_directions(state, person);
  }
}

// (humans, total)
static int reserve_players(lua_State *lua) {
  const script *simulation = script_of(lua);
  simulation_state *state = simulation->state;
  state->human_count = (uint32_t)luaL_checkinteger(lua, 1);
  state->players = arena_alloc(simulation->memory, (size_t)luaL_checkinteger(lua, 2) * sizeof *state->players);
  return 0;
}

// (index, wish, facing, aim, move) gives the player's number.
static int add_player(lua_State *lua) {
  simulation_state *state = script_of(lua)->state;
  const uint32_t number = state->player_count;
  state->players[number] = (player){.random = bot_start(number - state->human_count + 1),
                                    .index = check_actor(lua, 1),
                                    .wish = bind_table(lua, 2, LAYOUT_VECTOR),
                                    .facing = bind_table(lua, 3, LAYOUT_VECTOR),
                                    .aim = bind_table(lua, 4, LAYOUT_VECTOR),
                                    .move = bind_table(lua, 5, LAYOUT_VECTOR)};
  lua_pushinteger(lua, state->player_count++);
  return 1;
}

static player *check_player(lua_State *lua) {
  const simulation_state *state = script_of(lua)->state;
  const lua_Integer number = luaL_checkinteger(lua, 1);
  luaL_argcheck(lua, number >= 0 && number < state->player_count, 1, "not a player");
  return &state->players[number];
}

static int has_press(lua_State *lua) {
  lua_pushboolean(lua, controls_has_press(&check_player(lua)->buttons, (int)luaL_checkinteger(lua, 2)));
  return 1;
}

// Gives the presses that still wait.
static int use_press(lua_State *lua) {
  player *person = check_player(lua);
  controls_use_press(&person->buttons, (int)luaL_checkinteger(lua, 2));
  show_presses(script_of(lua)->state, person);
  lua_pushinteger(lua, (lua_Integer)script_of(lua)->state->actors[person->index].presses);
  return 1;
}

static int action_number(lua_State *lua) {
  const script_def *def = &script_of(lua)->def;
  const int number = def->action_number(def->host, luaL_checkstring(lua, 1));
  if (number < 0) return luaL_error(lua, "there are more actions than the limit of %d", PRONK_MAX_ACTIONS);
  lua_pushinteger(lua, number);
  return 1;
}

// Takes the numbers of all actions in order of definition. Bots press the first two.
static int declare_actions(lua_State *lua) {
  simulation_state *state = script_of(lua)->state;
  state->declared_actions = (pronk_actions){};
  state->bot_presses = (bot_actions){PRONK_MAX_ACTIONS - 1, PRONK_MAX_ACTIONS - 1};
  for (int i = 1; lua_rawgeti(lua, 1, i) == LUA_TNUMBER; i++) {
    const int action = (int)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    pronk_actions_add(&state->declared_actions, action);
    if (i == 1) state->bot_presses.often = action;
    if (i == 2) state->bot_presses.seldom = action;
  }
  return 0;
}

bool script_declares_action(const script *simulation, int action) {
  return action >= 0 && action < PRONK_MAX_ACTIONS && pronk_actions_has(&simulation->state->declared_actions, action);
}

void open_player_natives(lua_State *lua) {
  static const luaL_Reg functions[] = {{"reserve_players", reserve_players},
                                       {"add_player", add_player},
                                       {"has_press", has_press},
                                       {"use_press", use_press},
                                       {"action_number", action_number},
                                       {"declare_actions", declare_actions},
                                       {nullptr, nullptr}};
  luaL_setfuncs(lua, functions, 0);
  lua_pushinteger(lua, SHARED_BIT);
  lua_setfield(lua, -2, "shared_bit");
}
