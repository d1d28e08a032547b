// What the host may ask for between two ticks. The work is the runtime's; this file carries the arguments over.
#include "script/actors.h"
#include "script/blame.h"
#include "script/guard.h"
#include "script/json.h"
#include "script/output.h"

typedef struct {
  script_entry entry;
  const char *texts[2]; ///< Passed first; NULL is nil.
  double numbers[5];
  int number_count, result_count;
} request;

static int pass_request(lua_State *lua) {
  const request *asked = guard_arguments(lua);
  push_entry(lua, asked->entry);
  lua_pushstring(lua, asked->texts[0]);
  lua_pushstring(lua, asked->texts[1]);
  for (int i = 0; i < asked->number_count; i++) lua_pushnumber(lua, asked->numbers[i]);
  lua_call(lua, 2 + asked->number_count, asked->result_count);
  if (asked->entry == ENTRY_console || asked->entry == ENTRY_place) actors_take_all(lua);
  return asked->result_count;
}

static bool ask(script *simulation, run_kind kind, request asked, script_fault *fault) {
  return guard_run(simulation, kind, pass_request, &asked, fault);
}

// Entities are claimed in Lua, the geometry is built without them outside any run, and then they are placed in it.
static bool furnish_level(script *simulation, script_fault *fault) {
  if (!ask(simulation, RUN_MORE, (request){.entry = ENTRY_claim}, fault)) return false;
  pronk_error error;
  if (!level_bring_up_to_date(simulation, &error)) {
    blame_running(simulation, FAULT_ERROR, fault);
    g_strlcpy(fault->message, error.message, sizeof fault->message);
    return false;
  }
  return true;
}

static bool refurnish_level(script *simulation, script_fault *fault) {
  return simulation->state->player_count == 0 ||
         (furnish_level(simulation, fault) && ask(simulation, RUN_MORE, (request){.entry = ENTRY_place}, fault));
}

bool script_load(script *simulation, pronk_mod *const *mods, size_t count, script_fault *fault) {
  simulation->mods = mods;
  simulation->mod_count = count;
  const bool loaded = ask(simulation, RUN_EDIT, (request){.entry = ENTRY_load}, fault);
  simulation->mod_count = 0;
  return loaded && refurnish_level(simulation, fault);
}

static int begin_level(lua_State *lua) {
  simulation_state *state = script_of(lua)->state;
  state->has_level = true;
  state->level_version = *(const uint32_t *)guard_arguments(lua);
  return 0;
}

bool script_set_level(script *simulation, uint32_t version, script_fault *fault) {
  if (!guard_run(simulation, RUN_EDIT, begin_level, &version, fault)) return false;
  level_fetch(simulation);
  return refurnish_level(simulation, fault);
}

bool script_add_players(script *simulation, int players, int bots, const pronk_vec3 *spawn, script_fault *fault) {
  const vec3 feet = spawn ? *spawn : (vec3){0, 0, 0};
  const request adding = {ENTRY_add_players, .numbers = {players, bots, feet.x, feet.y, feet.z}, spawn ? 5 : 2};
  output_begin(simulation->output, true);
  return furnish_level(simulation, fault) && ask(simulation, RUN_MORE, adding, fault);
}

bool script_tune(script *simulation, const char *key, const char *value, script_fault *fault) {
  return ask(simulation, RUN_EDIT, (request){ENTRY_tune, .texts = {key, value}}, fault);
}

bool script_allow(script *simulation, const char *ability, bool granted, script_fault *fault) {
  return ask(simulation, RUN_EDIT, (request){ENTRY_allow, .texts = {ability, granted ? "granted" : nullptr}}, fault);
}

bool script_console(script *simulation, const char *line, script_fault *fault) {
  return ask(simulation, RUN_EDIT, (request){ENTRY_console, .texts = {line}}, fault);
}

bool script_describe_owner(script *simulation, int owner, script_owner *out, script_fault *fault) {
  const request asking = {ENTRY_describe_owner, .numbers = {owner}, .number_count = 1, .result_count = 3};
  if (!ask(simulation, RUN_QUIET, asking, fault)) return false;
  lua_State *lua = simulation->state->lua;
  g_strlcpy(out->name, lua_tostring(lua, -3), sizeof out->name);
  g_strlcpy(out->mod, lua_tostring(lua, -2), sizeof out->mod);
  out->just_saved = lua_toboolean(lua, -1);
  return true;
}

bool script_suspend(script *simulation, const char *owner, bool leaks, script_fault *fault) {
  return ask(simulation, RUN_EDIT, (request){ENTRY_suspend, .texts = {owner, leaks ? "leaks" : nullptr}}, fault) &&
         refurnish_level(simulation, fault);
}

bool script_start_probes(script *simulation, script_fault *fault) {
  return ask(simulation, RUN_QUIET, (request){.entry = ENTRY_start_probes}, fault);
}

uint64_t script_situation(script *simulation) {
  script_fault fault;
  if (!ask(simulation, RUN_QUIET, (request){.entry = ENTRY_situation, .result_count = 1}, &fault)) return 0;
  return (uint64_t)lua_tointeger(simulation->state->lua, -1);
}

json_t *script_report(script *simulation, const char *topic, pronk_actor_id id, script_fault *fault) {
  pronk_actor subject;
  const double index = script_actor(simulation, id, &subject) ? id.index : 0;
  const request asking = {ENTRY_report, .texts = {topic}, .numbers = {index}, .number_count = 1, .result_count = 1};
  return ask(simulation, RUN_QUIET, asking, fault) ? json_from_lua(simulation->state->lua) : nullptr;
}
