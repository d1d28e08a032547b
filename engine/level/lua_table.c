#include "level/lua_table.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "support/cpu_time.h"

enum {
  MOST_INSTRUCTIONS = 10000000,
  MOST_BYTES = 64 << 20, // Ever allocated, freed or not, which also bounds the time spent copying strings.
  MOST_ENTRIES = 400000,
  DEEPEST = 8,
  HOOK_PERIOD = 200,
};
static constexpr double MOST_SECONDS = 0.7; // One instruction can compare megabytes, so counting them is not enough.

typedef struct {
  level_draft *draft;
  const char *file;
  text_span source;
  size_t bytes, instructions, entries;
  double deadline;
} evaluation;

static evaluation *evaluation_of(lua_State *lua) {
  void *run;
  lua_getallocf(lua, &run);
  return run;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  evaluation *run = context;
  if (size == 0) {
    free(block);
    return nullptr;
  }
  const size_t growth = !block ? size : size > old_size ? size - old_size : 0;
  if (growth > MOST_BYTES - run->bytes) return nullptr;
  run->bytes += growth;
  return realloc(block, size);
}

static void count_instructions(lua_State *lua, lua_Debug *where) {
  evaluation *run = evaluation_of(lua);
  run->instructions += HOOK_PERIOD;
  if (run->instructions <= MOST_INSTRUCTIONS && thread_seconds() < run->deadline) return;
  lua_getinfo(lua, "l", where);
  lua_pushfstring(lua, ":%d: the file runs for too long; does a loop never end?", where->currentline);
  lua_error(lua);
}

// Leaves the named members of the library on top of the stack in the table at `into`.
static void keep_only(lua_State *lua, int into, const char *const *names) {
  for (; *names; names++) {
    lua_getfield(lua, -1, *names);
    lua_setfield(lua, into, *names);
  }
}

static void add_library(lua_State *lua, const char *name, lua_CFunction open, const char *const *names) {
  lua_newtable(lua);
  const int kept = lua_gettop(lua);
  open(lua);
  keep_only(lua, kept, names);
  lua_settop(lua, kept);
  lua_setfield(lua, -2, name);
}

static int unknown_global(lua_State *lua) {
  const char *name = luaL_tolstring(lua, 2, nullptr);
  return luaL_error(lua, "there is no '%s' here; a word needs quotes, as in \"%s\"", name, name);
}

// Nothing in it can catch an error, loop for long inside C, or depend on the machine.
static void push_environment(lua_State *lua) {
  lua_newtable(lua);
  const int environment = lua_gettop(lua);
  luaopen_base(lua);
  keep_only(lua, environment,
            (const char *[]){"assert", "error", "ipairs", "pairs", "tonumber", "tostring", "type", nullptr});
  lua_settop(lua, environment);
  add_library(lua, "math", luaopen_math, (const char *[]){"abs", "ceil", "floor", "max", "min", "pi", "sqrt", nullptr});
  add_library(lua, "table", luaopen_table, (const char *[]){"concat", "insert", nullptr});
  add_library(lua, "string", luaopen_string,
              (const char *[]){"char", "format", "len", "lower", "sub", "upper", nullptr});

  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_getfield(lua, environment, "string");
  lua_setfield(lua, -2, "__index");
  lua_settop(lua, environment);

  lua_newtable(lua);
  lua_pushcfunction(lua, unknown_global);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, environment);
}

// The chunk has an empty name, so that its messages start with ":line:" and a long path is not cut.
static int run_source(lua_State *lua) {
  const evaluation *run = evaluation_of(lua);
  if (luaL_loadbufferx(lua, run->source.start, run->source.size, "=", "t") != LUA_OK) return lua_error(lua);
  push_environment(lua);
  lua_setupvalue(lua, -2, 1);
  lua_sethook(lua, count_instructions, LUA_MASKCOUNT, HOOK_PERIOD);
  lua_call(lua, 0, 1);
  luaL_checkstack(lua, 4 * DEEPEST, nullptr);
  return 1;
}

static json_t *convert(lua_State *lua, const char *key, int depth);

static gint by_text(gconstpointer a, gconstpointer b) { return strcmp(a, b); }

// Lua walks a table in an order that differs between processes.
static json_t *with_sorted_keys(json_t *object) {
  GList *keys = nullptr;
  for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
    keys = g_list_prepend(keys, (char *)json_object_iter_key(at));
  keys = g_list_sort(keys, by_text);
  json_t *sorted = json_object();
  for (const GList *key = keys; key; key = key->next)
    json_object_set(sorted, key->data, json_object_get(object, key->data));
  g_list_free(keys);
  json_decref(object);
  return sorted;
}

static char *key_text(lua_State *lua) {
  if (lua_isinteger(lua, -2)) return g_strdup_printf("%lld", (long long)lua_tointeger(lua, -2));
  return lua_type(lua, -2) == LUA_TSTRING ? g_utf8_make_valid(lua_tostring(lua, -2), -1) : nullptr;
}

static json_t *convert_table(lua_State *lua, const char *name, int depth) {
  evaluation *run = evaluation_of(lua);
  if (depth == DEEPEST) draft_fail_in(run->draft, run->file, 0, "the tables at '%s' are nested too deeply", name);
  json_t *object = json_object();
  const int table = lua_gettop(lua);
  for (lua_pushnil(lua); !run->draft->failed && lua_next(lua, table); lua_pop(lua, 1)) {
    g_autofree char *key = key_text(lua);
    // One long string can be used many times, so strings count by their length.
    run->entries += 1 + (lua_isstring(lua, -1) ? lua_rawlen(lua, -1) / 64 : 0) + (key ? strlen(key) / 64 : 0);
    if (run->entries > MOST_ENTRIES)
      draft_fail_in(run->draft, run->file, 0, "more entries than the limit of %d", MOST_ENTRIES);
    else if (key)
      json_object_set_new(object, key, convert(lua, key, depth + 1));
    else
      draft_fail_in(run->draft, run->file, 0, "a key in '%s' is neither text nor a whole number", name);
  }
  lua_settop(lua, table);
  return with_sorted_keys(object);
}

// Calls nothing that can raise a Lua error.
static json_t *convert(lua_State *lua, const char *key, int depth) {
  const evaluation *run = evaluation_of(lua);
  json_t *value = nullptr;
  switch (lua_type(lua, -1)) {
  case LUA_TTABLE: return convert_table(lua, key, depth);
  case LUA_TBOOLEAN: return json_boolean(lua_toboolean(lua, -1));
  case LUA_TNUMBER: value = json_real(lua_tonumber(lua, -1)); break;
  case LUA_TSTRING: value = json_string(lua_tostring(lua, -1)); break;
  default: break;
  }
  if (!value)
    draft_fail_in(run->draft, run->file, 0, "'%s' must be UTF-8 text, a finite number, a boolean or a table", key);
  return value;
}

static void report(lua_State *lua, const evaluation *run, int status) {
  const char *message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "the file raised an error";
  char *rest = (char *)message;
  const int line = *message == ':' ? (int)strtol(message + 1, &rest, 10) : 0;
  if (status == LUA_ERRMEM || strcmp(message, "not enough memory") == 0)
    draft_fail_in(run->draft, run->file, 0, "the file uses more memory than the limit of %d MiB", MOST_BYTES >> 20);
  else
    draft_fail_in(run->draft, run->file, line, "%s", rest + strspn(rest, ": "));
}

json_t *lua_table_run(level_draft *draft, const char *file, text_span source) {
  pronk_error cause;
  if (!text_open(file, &source, &cause)) {
    draft_adopt(draft, &cause);
    return nullptr;
  }
  evaluation run = {.draft = draft, .file = file, .source = source, .deadline = thread_seconds() + MOST_SECONDS};
  lua_State *lua = lua_newstate(allocate, &run);
  lua_pushcfunction(lua, run_source);
  const int status = lua_pcall(lua, 0, 1, 0);
  json_t *table = nullptr;
  if (status != LUA_OK)
    report(lua, &run, status);
  else if (lua_istable(lua, -1))
    table = convert_table(lua, "return", 0);
  else
    draft_fail_in(draft, file, 1, "the file must return a table, as in: return { scale = 16 }");
  lua_close(lua);
  if (!draft->failed) return table;
  json_decref(table);
  return nullptr;
}
