#include "test_worlds.h"

#include <lauxlib.h>
#include <string.h>

#include "analysis/pilot.h"
#include "analysis/solve.h"
#include "host/messages.h"
#include "host/setup.h"
#include "host/world_report.h"
#include "level/extrude.h"
#include "support/error.h"

static const char WORLD[] = "pronk.World";
static const char INLINE_MOD[] = "test";
static constexpr double EXTRUDED_REACH = 20;

enum { OPTIONS = 1, MOD_PATH };
enum { MOST_TICKS = 500000 };

/// Lua may leave a function by an error at any call, so whatever needs freeing is kept here for the collector.
typedef struct {
  host_options options;
  GStringChunk *strings;
  world_setup setup;
  pronk_level *level;
  pronk_world *world;
  pronk_world_def def;
  input_file *input;
  GArray *played; ///< Of pronk_input, one for each tick.
  solve_result search;
  GPtrArray *messages; ///< Each is its kind's letter and then its text.
} test_world;

static test_world *check_world(lua_State *lua) {
  test_world *test = luaL_checkudata(lua, 1, WORLD);
  if (!test->world) luaL_error(lua, "this world belongs to a test that has ended");
  return test;
}

static int close_world(lua_State *lua) {
  test_world *test = luaL_checkudata(lua, 1, WORLD);
  if (!test->strings) return 0;
  pronk_world_destroy(test->world);
  input_file_free(test->input);
  g_array_unref(test->played);
  solve_result_clear(&test->search);
  pronk_level_release(test->level);
  setup_clear(&test->setup);
  host_options_clear(&test->options);
  g_string_chunk_free(test->strings);
  g_ptr_array_unref(test->messages);
  *test = (test_world){};
  return 0;
}

static int fail_with(lua_State *lua, const pronk_error *error) {
  lua_pushstring(lua, error->message);
  return lua_error(lua);
}

static void keep_message(void *context, const pronk_message *message) {
  static const char letters[] = {[PRONK_MESSAGE_PRINT] = 'p',
                                 [PRONK_MESSAGE_RELOAD] = 'r',
                                 [PRONK_MESSAGE_WARNING] = 'w',
                                 [PRONK_MESSAGE_FAULT] = 'f'};
  const test_world *test = context;
  g_ptr_array_add(test->messages, g_strdup_printf("%c%s", letters[message->kind], message->text));
}

// Gives the messages since the last call.
static int take_messages(lua_State *lua) {
  const test_world *test = check_world(lua);
  lua_newtable(lua);
  for (guint i = 0; i < test->messages->len; i++) {
    lua_pushstring(lua, test->messages->pdata[i]);
    lua_rawseti(lua, -2, i + 1);
  }
  g_ptr_array_set_size(test->messages, 0);
  return 1;
}

// ---- Making a world from a table that pronk.sim has checked ----

static char *text_field(lua_State *lua, test_world *test, const char *key) {
  char *text =
      lua_getfield(lua, 1, key) == LUA_TSTRING ? g_string_chunk_insert(test->strings, lua_tostring(lua, -1)) : nullptr;
  lua_pop(lua, 1);
  return text;
}

static double number_field(lua_State *lua, const char *key) {
  lua_getfield(lua, 1, key);
  const double number = lua_tonumber(lua, -1);
  lua_pop(lua, 1);
  return number;
}

// A path that is in the mod's folder, or beside it, is taken from there.
static char *find_file(lua_State *lua, test_world *test, char *path) {
  static const char *const places[] = {"tests", ".", ".."};
  for (size_t i = 0; i < G_N_ELEMENTS(places) && !g_path_is_absolute(path); i++) {
    g_autofree char *near = g_build_filename(lua_tostring(lua, lua_upvalueindex(MOD_PATH)), places[i], path, nullptr);
    if (g_file_test(near, G_FILE_TEST_EXISTS)) return g_string_chunk_insert(test->strings, near);
  }
  return path;
}

static void add_list(lua_State *lua, test_world *test, const char *key, GPtrArray *list, bool are_paths) {
  lua_getfield(lua, 1, key);
  for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) == LUA_TSTRING; i++) {
    char *text = g_string_chunk_insert(test->strings, lua_tostring(lua, -1));
    g_ptr_array_add(list, are_paths ? find_file(lua, test, text) : text);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 2);
}

static void read_options(lua_State *lua, test_world *test) {
  const host_options *shared = lua_touserdata(lua, lua_upvalueindex(OPTIONS));
  host_options *options = &test->options;
  g_ptr_array_extend(options->mods, shared->mods, nullptr, nullptr);
  g_ptr_array_extend(options->settings, shared->settings, nullptr, nullptr);
  g_ptr_array_add(options->mods, g_string_chunk_insert(test->strings, lua_tostring(lua, lua_upvalueindex(MOD_PATH))));
  add_list(lua, test, "mods", options->mods, true);
  add_list(lua, test, "settings", options->settings, false);
  add_list(lua, test, "grant", options->granted, false);
  add_list(lua, test, "without", options->withheld, false);
  char *level = text_field(lua, test, "level");
  options->level = level ? find_file(lua, test, level) : nullptr;
  options->seed = (uint64_t)(int64_t)number_field(lua, "seed");
  options->bots = (int)number_field(lua, "bots");
  options->spawn_axes = (int)number_field(lua, "spawn_axes");
  options->spawn = (pronk_vec3){number_field(lua, "x"), number_field(lua, "y"), number_field(lua, "z")};
}

static bool make_level(lua_State *lua, test_world *test, const char *map, pronk_error *error) {
  test->level = map ? pronk_level_from_text("map", map, strlen(map), error) : level_retain(test->setup.def.level);
  if (!test->level || number_field(lua, "dimensions") != 3 || test->level->dimensions == 3)
    return test->level != nullptr;
  pronk_level *flat = test->level;
  test->level = level_extrude(flat, EXTRUDED_REACH, error);
  pronk_level_release(flat);
  return test->level != nullptr;
}

static bool start(lua_State *lua, test_world *test, pronk_error *error) {
  const char *map = text_field(lua, test, "map"), *source = text_field(lua, test, "source");
  if (!setup_read(&test->setup, &test->options, map ? SETUP_WITHOUT_LEVEL : SETUP_WITH_LEVEL, error)) return false;
  if (!make_level(lua, test, map, error)) return false;
  pronk_mod *inline_mod = source ? pronk_mod_from_text(INLINE_MOD, source, strlen(source), error) : nullptr;
  if (source && !inline_mod) return false;
  if (source) g_ptr_array_add(test->setup.mods, inline_mod);

  pronk_world_def def = test->setup.def;
  def.level = test->level;
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): setup_read() made the list.
  def.mods = (pronk_mod *const *)test->setup.mods->pdata;
  def.mod_count = test->setup.mods->len;
  def.history_bytes = pronk_default_world_def().history_bytes;
  def.on_message = keep_message;
  def.context = test;
  test->def = def;
  test->world = pronk_world_create(&def, error);
  return test->world != nullptr;
}

static int create(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  test_world *test = lua_newuserdatauv(lua, sizeof *test, 0);
  *test = (test_world){.options = host_options_new(),
                       .strings = g_string_chunk_new(256),
                       .played = g_array_new(FALSE, FALSE, sizeof(pronk_input)),
                       .messages = g_ptr_array_new_with_free_func(g_free)};
  luaL_setmetatable(lua, WORLD);
  read_options(lua, test);
  pronk_error error;
  if (start(lua, test, &error)) return 1;
  // A setting may be unknown only because its mod did not load, and then that is the news.
  for (guint i = 0; i < test->messages->len; i++)
    if (*(char *)test->messages->pdata[i] == 'f') error_set(&error, "%s", (char *)test->messages->pdata[i] + 1);
  return fail_with(lua, &error);
}

// ---- Driving it ----

static void set_number(lua_State *lua, const char *key, double value) {
  lua_pushnumber(lua, value);
  lua_setfield(lua, -2, key);
}

static void push_actor(lua_State *lua, const pronk_actor *actor) {
  lua_createtable(lua, 0, 12);
  set_number(lua, "x", actor->position.x);
  set_number(lua, "y", actor->position.y);
  set_number(lua, "z", actor->position.z);
  set_number(lua, "vx", actor->velocity.x);
  set_number(lua, "vy", actor->velocity.y);
  set_number(lua, "vz", actor->velocity.z);
  lua_pushstring(lua, actor->state);
  lua_setfield(lua, -2, "state");
  lua_pushstring(lua, actor->kind);
  lua_setfield(lua, -2, "kind");
  lua_pushboolean(lua, actor->grounded);
  lua_setfield(lua, -2, "grounded");
}

static int push_frame(lua_State *lua, const pronk_world *world) {
  pronk_actor player;
  pronk_world_actor(world, pronk_world_player(world, 0), &player);
  push_actor(lua, &player);
  lua_pushinteger(lua, pronk_world_tick(world));
  lua_setfield(lua, -2, "tick");
  lua_newtable(lua);
  size_t count;
  const pronk_event *events = pronk_world_events(world, &count);
  for (size_t i = 0; i < count; i++) {
    if (events[i].actor.index != player.id.index) continue;
    lua_pushstring(lua, events[i].name);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
  }
  lua_setfield(lua, -2, "events");
  return 1;
}

static int frame(lua_State *lua) { return push_frame(lua, check_world(lua)->world); }

static int actors(lua_State *lua) {
  const pronk_world *world = check_world(lua)->world;
  lua_newtable(lua);
  for (pronk_actor actor = {}; pronk_world_next_actor(world, &actor);) {
    push_actor(lua, &actor);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
  }
  return 1;
}

static void add_name(lua_State *lua, int set, const json_t *row) {
  lua_pushboolean(lua, true);
  lua_setfield(lua, set, text_in(row, "name"));
}

// (world, states, kinds) adds the names of the players' states and of the entities to those two sets.
static int add_names(lua_State *lua) {
  json_auto_t *graph = world_report(check_world(lua)->world, "graph", (pronk_actor_id){});
  size_t i, j;
  json_t *owner, *state;
  json_array_foreach(json_object_get(graph, "owners"), i, owner) {
    if (strcmp(text_in(owner, "kind"), "entity") == 0)
      add_name(lua, 3, owner);
    else
      json_array_foreach(json_object_get(owner, "states"), j, state) add_name(lua, 2, state);
  }
  return 0;
}

// Gives a frame for each tick.
static int play_input(lua_State *lua, test_world *test) {
  pronk_error error;
  const action_names actions = declared_actions(test->world);
  if (input_file_bind(test->input, &actions, &error) != INPUT_BOUND) return fail_with(lua, &error);
  const int64_t ticks = input_file_ticks(test->input);
  if (ticks > MOST_TICKS) return luaL_error(lua, "one call plays up to %d ticks", MOST_TICKS);
  lua_newtable(lua);
  for (int64_t tick = 1; tick <= ticks; tick++) {
    const pronk_input input = input_file_at(test->input, tick);
    if (!pronk_world_step(test->world, &input)) break;
    g_array_append_val(test->played, input);
    push_frame(lua, test->world);
    lua_rawseti(lua, -2, tick);
  }
  return 1;
}

static int play(lua_State *lua) {
  test_world *test = check_world(lua);
  size_t size;
  const char *text = luaL_checklstring(lua, 2, &size);
  pronk_error error;
  input_file_free(test->input);
  test->input = input_file_from_text("input", text, size, &error);
  return test->input ? play_input(lua, test) : fail_with(lua, &error);
}

static int rewind_to(lua_State *lua) {
  const test_world *test = check_world(lua);
  lua_pushboolean(lua, pronk_world_rewind(test->world, luaL_checkinteger(lua, 2)));
  g_array_set_size(test->played, (guint)pronk_world_tick(test->world));
  return 1;
}

// (world, steps) gives the text of a route or nil, how near the search came, and any input that led to a fault.
static int search(lua_State *lua) {
  test_world *test = check_world(lua);
  if (test->options.bots) return luaL_error(lua, "a search plays alone, so it needs a world without bots");
  const solve_request request = {.def = &test->def,
                                 .played = (const pronk_input *)test->played->data,
                                 .played_count = test->played->len,
                                 .steps = luaL_optinteger(lua, 2, 0)};
  solve_result_clear(&test->search);
  test->search = solve(&request);
  if (test->search.outcome == SOLVE_ERROR) return fail_with(lua, &test->search.error);
  if (test->search.outcome == SOLVE_NO_GOAL) return luaL_error(lua, "the level has no goal to search for");
  lua_pushstring(lua, test->search.outcome == SOLVE_FOUND ? test->search.input : nullptr);
  lua_pushnumber(lua, test->search.progress.distance);
  lua_pushstring(lua, test->search.outcome == SOLVE_FAULT ? test->search.input : nullptr);
  return 3;
}

static int play_file(lua_State *lua) {
  test_world *test = check_world(lua);
  pronk_error error;
  const char *path = find_file(lua, test, g_string_chunk_insert(test->strings, luaL_checkstring(lua, 2)));
  input_file_free(test->input);
  test->input = input_file_read(path, &error);
  return test->input ? play_input(lua, test) : fail_with(lua, &error);
}

static int console(lua_State *lua) {
  pronk_error error;
  return pronk_world_console(check_world(lua)->world, luaL_checkstring(lua, 2), &error) ? 0 : fail_with(lua, &error);
}

static int save(lua_State *lua) {
  pronk_world *world = check_world(lua)->world;
  size_t size;
  const char *source = luaL_checklstring(lua, 2, &size);
  pronk_error error;
  pronk_mod *mod = pronk_mod_from_text(INLINE_MOD, source, size, &error);
  if (!mod) return fail_with(lua, &error);
  pronk_world_load_mods(world, &mod, 1);
  pronk_mod_release(mod);
  return 0;
}

static int show(lua_State *lua) {
  print_line("%s", luaL_checkstring(lua, 1));
  return 0;
}

void push_test_worlds(lua_State *lua, const host_options *options, const char *mod_path) {
  static const luaL_Reg functions[] = {
      {"create", create},       {"close", close_world}, {"take_messages", take_messages},
      {"frame", frame},         {"actors", actors},     {"play", play},
      {"rewind", rewind_to},    {"console", console},   {"save", save},
      {"show", show},           {"solve", search},      {"play_file", play_file},
      {"add_names", add_names}, {nullptr, nullptr}};
  luaL_newmetatable(lua, WORLD);
  lua_pushcfunction(lua, close_world);
  lua_setfield(lua, -2, "__gc");
  lua_pop(lua, 1);
  lua_newtable(lua);
  lua_pushlightuserdata(lua, (void *)options);
  lua_pushstring(lua, mod_path);
  luaL_setfuncs(lua, functions, 2);
}
