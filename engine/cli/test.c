// Runs mods' tests. They come from strangers as mods do, so they get a Lua state with no way out and with limits.
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "host/messages.h"
#include "host/mod_paths.h"
#include "script/mod.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "test_worlds.h"

enum { MOST_TEST_BYTES = 16 << 20, MOST_MEMORY = 512 << 20, HOOK_INSTRUCTIONS = 100000, MOST_HOOKS = 2000 };

typedef struct {
  const command_line *line;
  const char *mod_path;
  GPtrArray *files; ///< The Lua files in `tests/`.
  const char *only; ///< The one test file to run, or NULL for all.
  size_t memory;
  int hooks, passed, failed;
} test_run;

static test_run *run_of(lua_State *lua) {
  void *run;
  lua_getallocf(lua, &run);
  return run;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  test_run *run = context;
  const size_t others = run->memory - (block ? old_size : 0);
  if (size > MOST_MEMORY - others) return nullptr;
  void *moved = g_try_realloc(block, size);
  if (moved || !size) run->memory = others + size;
  return moved;
}

// Once over the limit it strikes at every instruction, so that a loop around `pcall` ends too. The runner is spared.
static void count_instructions(lua_State *lua, lua_Debug *frame) {
  if (++run_of(lua)->hooks < MOST_HOOKS || !lua_getinfo(lua, "S", frame) || frame->source[0] != '@') return;
  lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
  luaL_where(lua, 0);
  lua_pushliteral(lua, "the test ran too long and was stopped; is it an endless loop?");
  lua_concat(lua, 2);
  lua_error(lua);
}

static void begin_test(lua_State *lua) {
  run_of(lua)->hooks = 0;
  lua_sethook(lua, count_instructions, LUA_MASKCOUNT, HOOK_INSTRUCTIONS);
}

// (file, name, problem or nil)
static int report(lua_State *lua) {
  test_run *run = run_of(lua);
  const char *file = luaL_checkstring(lua, 1), *name = luaL_checkstring(lua, 2), *problem = lua_tostring(lua, 3);
  ++*(problem ? &run->failed : &run->passed);
  g_autofree char *text = problem ? g_strdup_printf("FAILED  %s: %s\n        %s", file, name, problem)
                                  : g_strdup_printf("ok      %s: %s", file, name);
  g_autofree char *shown = printable(text);
  puts(shown);
  begin_test(lua);
  return 0;
}

// Gives the innermost `file:line` in a test file.
static int place(lua_State *lua) {
  lua_Debug frame;
  for (int level = 1; lua_getstack(lua, level, &frame) && lua_getinfo(lua, "Sl", &frame); level++) {
    if (frame.source[0] != '@') continue;
    lua_pushfstring(lua, "%s:%d", frame.source + 1, frame.currentline);
    return 1;
  }
  return 0;
}

// Gives the text of the file of this number, or nil and why not.
static int read_test(lua_State *lua) {
  const char *path = run_of(lua)->files->pdata[luaL_checkinteger(lua, 1) - 1];
  pronk_error error;
  g_autoptr(GBytes) bytes = file_read(path, MOST_TEST_BYTES, &error);
  text_span text = {};
  if (bytes) text.start = g_bytes_get_data(bytes, &text.size);
  const bool readable = bytes && text_open(path, &text, &error);
  if (readable)
    lua_pushlstring(lua, text.start, text.size);
  else
    lua_pushnil(lua);
  lua_pushstring(lua, readable ? nullptr : error.message);
  return 2;
}

static void push_host(lua_State *lua, const test_run *run) {
  static const luaL_Reg functions[] = {
      {"report", report}, {"place", place}, {"read_test", read_test}, {nullptr, nullptr}};
  push_test_worlds(lua, &run->line->options, run->mod_path);
  luaL_setfuncs(lua, functions, 0);
  lua_newtable(lua);
  for (guint i = 0; i < run->files->len; i++) {
    lua_pushstring(lua, run->files->pdata[i]);
    lua_rawseti(lua, -2, i + 1);
  }
  lua_setfield(lua, -2, "files");
  lua_pushstring(lua, run->only);
  lua_setfield(lua, -2, "only");
  lua_pushstring(lua, command_value(run->line, "only"));
  lua_setfield(lua, -2, "filter");
}

static void push_script(lua_State *lua, const char *path) {
  const embedded_file *file = embedded_find(path);
  if (luaL_loadbufferx(lua, (const char *)file->bytes, file->size, "=[pronk]", "t") != LUA_OK) lua_error(lua);
}

static int run_files(lua_State *lua) {
  static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},        {LUA_TABLIBNAME, luaopen_table},
                                       {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},
                                       {LUA_UTF8LIBNAME, luaopen_utf8},  {LUA_COLIBNAME, luaopen_coroutine}};
  for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
  begin_test(lua);
  push_script(lua, "pronk/runtime/test_runner.lua");
  push_host(lua, run_of(lua));
  push_script(lua, "pronk/sim.lua");
  lua_call(lua, 2, 0);
  return 0;
}

static int compare_paths(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

static bool list_files(test_run *run, pronk_error *error) {
  g_autofree char *folder = g_build_filename(run->mod_path, "tests", nullptr);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
  bool has_tests = false;
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    if (name[0] == '.' || !path_has_extension(name, ".lua")) continue;
    g_ptr_array_add(run->files, g_build_filename(folder, name, nullptr));
    has_tests |= path_has_extension(name, "_test.lua");
  }
  g_ptr_array_sort(run->files, compare_paths);
  if (!g_file_test(run->mod_path, G_FILE_TEST_EXISTS))
    return error_set(error, "%s: there is no such mod", run->mod_path);
  return has_tests ||
         error_set(error, "%s: there are no tests; a mod's folder keeps them as tests/NAME_test.lua", run->mod_path);
}

static bool test_mod(test_run *run, const char *path, pronk_error *error) {
  const bool is_one_file = path_has_extension(path, "_test.lua") && g_file_test(path, G_FILE_TEST_IS_REGULAR);
  g_autofree char *file = g_canonicalize_filename(path, nullptr), *name = g_path_get_basename(path);
  g_autofree char *tests = g_path_get_dirname(file), *mod = g_path_get_dirname(tests);
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
  run->mod_path = is_one_file ? mod : path;
  run->only = is_one_file ? name : nullptr;
  run->files = files;
  if (!list_files(run, error)) return false;

  lua_State *lua = lua_newstate(allocate, run);
  lua_pushcfunction(lua, run_files);
  const bool ran = lua_pcall(lua, 0, 0, 0) == LUA_OK || error_set(error, "%s: %s", path, lua_tostring(lua, -1));
  lua_close(lua);
  return ran;
}

static exit_status test(const command_line *line) {
  test_run run = {.line = line};
  pronk_error error;
  g_autoptr(GPtrArray) paths = mod_paths((const char *const *)line->operands, line->operand_count);
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *heading = printable(paths->pdata[i]);
    if (paths->len > 1) printf("%s:\n", heading);
    if (!test_mod(&run, paths->pdata[i], &error)) return report_bad_input(&error);
  }
  printf("%d passed, %d failed\n", run.passed, run.failed);
  return run.failed || !run.passed ? STATUS_FAILED : STATUS_SUCCESS;
}

static const command_option test_options[] = {
    {"only", "TEXT", "Run only the tests whose names contain this"},
    {0},
};

const command test_command = {
    .name = "test",
    .operands = "PATH...",
    .summary = "Run mods' tests",
    .details = "A PATH is a mod's folder, or one of its tests/*_test.lua. Name the mods that it depends on with --mod.",
    .shared_options = OPTIONS_MODS,
    .own_options = test_options,
    .run = test,
};
