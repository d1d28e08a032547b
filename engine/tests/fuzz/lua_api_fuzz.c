// Any bytes become declarations and calls of the modders' API, some right and some wrong; see lua_api_caller.lua.
// Whatever they do, the world goes on, its actors stay finite, it can be described, and its past plays back the same.
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "pronk.h"

enum { TICKS = 6, OUTCOMES = 1 << 14 };

// libFuzzer cannot see into Lua, so each wording of a message counts as a branch.
__attribute__((section("__libfuzzer_extra_counters"), used)) static uint8_t outcomes[OUTCOMES];

static struct {
  pronk_world *world;
  pronk_snapshot *start;
} stages[2];

static void count_outcome(void *context, const pronk_message *message) {
  unsigned hash = 0;
  for (const char *at = message->text; *at && *at != '"'; at++)
    if (g_ascii_isalpha(*at)) hash = hash * 31 + (unsigned)*at;
  outcomes[hash % OUTCOMES] = 1;
  if (context) g_printerr("%s\n", message->text);
}

static void append_file(GString *text, const char *path) {
  g_autofree char *whole = g_build_filename(PRONK_SOURCE_DIR, path, nullptr), *contents = nullptr;
  if (!g_file_get_contents(whole, &contents, nullptr, nullptr)) abort();
  g_string_append(text, contents);
}

static pronk_mod *read_caller() {
  const char *const files[] = {"init", "ability", "actor", "cues", "queries", "meta/options", "meta/values"};
  g_autoptr(GString) text = g_string_new(nullptr);
  append_file(text, "engine/tests/fuzz/lua_api_caller.lua");
  g_string_truncate(text, (gsize)(g_strrstr(text->str, "return caller") - text->str));
  g_string_append(text, "caller.study([====[\n");
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *path = g_strdup_printf("scripts/pronk/%s.lua", files[i]);
    append_file(text, path);
  }
  g_string_append(text, "]====]) return caller");
  return pronk_mod_from_text("caller", text->str, text->len, nullptr);
}

static void set_stages() {
  const char map[] = "#  --  *  #\n#e @ c /#o#\n###########\n";
  const pronk_vec3 corners[] = {{-9, 1, -9}, {-9, 1, 9}, {9, 1, 9}, {9, 1, -9}, {6, 1, -9}, {6, 1, 9}, {8, 5, 0}};
  const uint32_t triangles[] = {0, 1, 2, 0, 2, 3, 4, 5, 6};
  pronk_level *levels[] = {pronk_level_from_text("map", map, strlen(map), nullptr),
                           pronk_level_from_triangles(corners, 7, triangles, 3, (pronk_vec3){3, 1, 0}, nullptr)};
  pronk_mod *caller = read_caller();
  for (int i = 0; i < 2; i++) {
    pronk_world_def def = pronk_default_world_def();
    def.level = levels[i];
    def.mods = &caller;
    def.mod_count = 1;
    def.bots = 1;
    def.cues = true;
    def.on_message = count_outcome;
    def.context = getenv("PRONK_FUZZ_SHOW");
    pronk_world *world = stages[i].world = pronk_world_create(&def, nullptr);
    pronk_world_show_queries(world, true);
    if (!pronk_world_step(world, nullptr) || pronk_world_fault_count(world) > 0) abort();
    stages[i].start = pronk_world_snapshot(world);
    pronk_level_release(levels[i]);
  }
  pronk_mod_release(caller);
}

static char *call_with_bytes(const char *function, const uint8_t *data, size_t size) {
  GString *text = g_string_new(nullptr);
  g_string_printf(text, "require('caller').%s('", function);
  for (size_t i = 0; i < size; i++) g_string_append_printf(text, "\\%d", data[i]);
  return g_string_free(g_string_append(text, "')"), FALSE);
}

static void require_finite(pronk_vec3 v) {
  if (!isfinite(v.x) || !isfinite(v.y) || !isfinite(v.z)) abort();
}

static void look_around(pronk_world *world) {
  for (pronk_actor actor = {}; pronk_world_next_actor(world, &actor);) {
    require_finite(actor.position);
    require_finite(actor.velocity);
    require_finite(actor.size);
    require_finite(actor.facing);
    if (!g_strcmp0(actor.kind, "") || !actor.state) abort();
  }
  size_t count;
  for (const pronk_cue *cue = pronk_world_cues(world, &count); count--; cue++) {
    require_finite(cue->at);
    require_finite(cue->to);
    if (!isfinite(cue->value)) abort();
  }
}

static void describe(pronk_world *world, unsigned choice) {
  const char *const topics[] = {"actor", "tuning", "actions", "assets", "mods", "graph"};
  char *text = pronk_world_report(world, topics[choice % G_N_ELEMENTS(topics)], pronk_world_player(world, 0), nullptr);
  if (!text) abort();
  pronk_free(text);
}

// The first byte chooses the world and the report, and the second how many of the rest are for declarations.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!stages[0].world) set_stages();
  if (size < 2) return 0;
  pronk_world *world = stages[data[0] % 2].world;
  pronk_world_restore(world, stages[data[0] % 2].start);

  const size_t declared = MIN(data[1], size - 2);
  if (declared > 0) {
    g_autofree char *source = call_with_bytes("declare", data + 2, declared);
    pronk_mod *mod = pronk_mod_from_text("declared", source, strlen(source), nullptr);
    pronk_world_load_mods(world, &mod, 1);
    pronk_mod_release(mod);
  }
  g_autofree char *line = call_with_bytes("feed", data + 2 + declared, size - 2 - declared);
  if (!pronk_world_console(world, line, nullptr)) abort();

  for (int tick = 0; tick < TICKS; tick++) {
    if (!pronk_world_step(world, &(pronk_input){.move_x = 1, .held.bits = {tick == 2 ? data[0] : 0}})) break;
    look_around(world);
  }
  const uint64_t digest = pronk_world_digest(world);
  const int64_t last = pronk_world_tick(world);
  describe(world, data[0] / 2);
  if (last > 1 && !(pronk_world_seek(world, 0) && pronk_world_seek(world, last))) abort();
  if (pronk_world_digest(world) != digest) abort();
  return 0;
}
