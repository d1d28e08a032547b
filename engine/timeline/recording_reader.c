#include "timeline/recording_reader.h"

#include <inttypes.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "support/error.h"
#include "timeline/recording.h"

// A record of a few bytes can stand for a few hundred in memory, so those are counted too.
enum { MOST_ITEMS = 2000000, MOST_NAMES = 4096 };

#define MOST_ARENA_BYTES ((size_t)2 << 30)

typedef struct {
  pronk_world *world;
  GPtrArray *files, *mods, *levels; ///< Of mod_file, pronk_mod and level_version.
  GString *frames;
  GPtrArray *edits;
  size_t items, unpacked_bytes;
  bool ended, too_large;
  GBytes *chunk; ///< The one being read.
  wire in;
} reader;

static void spend(reader *file, size_t items) {
  file->items += items;
  if (file->items > MOST_ITEMS) wire_fail(&file->in);
}

static size_t take_count(reader *file, size_t most) {
  const size_t count = take_below(&file->in, most + 1);
  spend(file, count);
  return file->in.failed ? 0 : count;
}

static void *take_from(reader *file, const GPtrArray *numbered) {
  const size_t number = take_below(&file->in, numbered->len);
  return file->in.failed ? nullptr : numbered->pdata[number];
}

static GBytes *take_blob(reader *file) {
  size_t size;
  const uint8_t *bytes = take_bytes(&file->in, &size);
  return g_bytes_new_from_bytes(file->chunk, (size_t)(bytes - (const uint8_t *)g_bytes_get_data(file->chunk, nullptr)),
                                size);
}

// ---- Records ----

static void read_action(reader *file) {
  action_table *actions = &file->world->actions;
  g_autofree char *name = take_text(&file->in);
  if (actions->count == PRONK_MAX_ACTIONS)
    wire_fail(&file->in);
  else
    g_strlcpy(actions->names[actions->count++], name, sizeof actions->names[0]);
}

static void free_file(void *item) {
  g_bytes_unref(((mod_file *)item)->bytes);
  g_free(item);
}

static void read_file(reader *file) {
  mod_file *contents = g_new0(mod_file, 1);
  contents->bytes = take_blob(file);
  contents->hash = mod_hash_bytes(contents->bytes);
  g_ptr_array_add(file->files, contents);
}

static void read_mod(reader *file) {
  g_autofree char *name = take_text(&file->in);
  const bool single = take_below(&file->in, 2);
  const size_t count = take_count(file, single ? 1 : MOD_MAX_FILES);
  g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  mod_file *files = g_new0(mod_file, count + 1);
  for (size_t i = 0; i < count && !file->in.failed; i++) {
    char *path = take_text(&file->in);
    char *label = take_text(&file->in);
    const mod_file *contents = take_from(file, file->files);
    if (!g_hash_table_replace(paths, path, label) || !contents)
      wire_fail(&file->in);
    else
      files[i] = (mod_file){path, label, contents->bytes, contents->hash};
  }
  if (!file->in.failed) g_ptr_array_add(file->mods, mod_from_files(name, single, files, count));
  g_free(files);
}

static void read_level(reader *file) {
  g_autofree char *name = take_text(&file->in);
  g_autoptr(GBytes) packed = take_blob(file);
  g_ptr_array_add(file->levels, level_version_from_packed(&file->world->levels, name, packed));
  spend(file, MOST_ITEMS / 20000);
}

static mod_set *take_mods(reader *file) {
  mod_set *mods = mod_set_new();
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t count = take_count(file, MAX_MODS); count > 0; count--) {
    const pronk_mod *mod = take_from(file, file->mods);
    if (mod && g_hash_table_add(names, mod->name))
      g_ptr_array_add(mods, mod_retain(mod));
    else
      wire_fail(&file->in);
  }
  return mods;
}

static void take_names(reader *file, GPtrArray *names) {
  for (size_t count = take_count(file, MOST_NAMES); count > 0; count--) g_ptr_array_add(names, take_text(&file->in));
}

static void read_start(reader *file) {
  wire *in = &file->in;
  world_origin *origin = &file->world->origin;
  origin->seed = take_number(in);
  const uint64_t arena_bytes = take_number(in);
  origin->arena_bytes = CLAMP(arena_bytes, SMALLEST_ARENA, MOST_ARENA_BYTES);
  origin->players = (int)take_below(in, PRONK_MAX_PLAYERS + 1);
  origin->bots = (int)take_below(in, PRONK_MAX_BOTS + 1);
  origin->has_spawn = take_below(in, 2);
  origin->spawn.x = take_real(in);
  origin->spawn.y = take_real(in);
  origin->spawn.z = take_real(in);
  take_names(file, origin->granted);
  take_names(file, origin->withheld);
  g_autoptr(GPtrArray) mods = take_mods(file);
  level_version *level = take_from(file, file->levels);
  if (origin->loadout || !level || !origin->players || !spawn_is_sound(origin->spawn)) {
    wire_fail(in);
    return;
  }
  origin->loadout = loadout_new(mods, level);
  for (size_t count = take_count(file, MOST_NAMES); count > 0; count--) {
    g_autofree char *key = take_text(in);
    g_autofree char *value = take_text(in);
    g_ptr_array_add(origin->loadout->settings, edit_of_text(EDIT_TUNE, key, value));
  }
}

static void read_cut(reader *file) {
  g_string_truncate(file->frames, take_below(&file->in, file->frames->len + 1));
  g_ptr_array_set_size(file->edits, (int)take_below(&file->in, file->edits->len + 1));
}

static void read_frames(reader *file) {
  size_t size;
  const uint8_t *bytes = take_bytes(&file->in, &size);
  g_string_append_len(file->frames, (const char *)bytes, (gssize)size);
}

static edit *take_edit(reader *file, edit_kind kind) {
  if (kind == EDIT_MODS) {
    g_autoptr(GPtrArray) mods = take_mods(file);
    return edit_of_mods(mods);
  }
  if (kind == EDIT_LEVEL) {
    level_version *level = take_from(file, file->levels);
    return level ? edit_of_level(level) : edit_of_text(EDIT_NOTHING, nullptr, nullptr);
  }
  const bool needs_detail = edit_suspends(kind) || kind == EDIT_FAULT;
  g_autofree char *subject = kind == EDIT_NOTHING ? take_optional_text(&file->in) : take_text(&file->in);
  g_autofree char *detail = needs_detail ? take_text(&file->in) : take_optional_text(&file->in);
  return edit_of_text(kind, subject, detail);
}

static void read_edit(reader *file) {
  const int64_t tick = (int64_t)take_below(&file->in, RECORDING_MAX_BYTES);
  edit *change = take_edit(file, take_below(&file->in, EDIT_KINDS));
  change->tick = tick;
  g_ptr_array_add(file->edits, change);
}

static void read_end(reader *file) { file->ended = true; }

static bool read_records(reader *file, GBytes *chunk) {
  static void (*const readers[RECORD_KINDS])(reader *) = {
      [RECORD_ACTION] = read_action, [RECORD_FILE] = read_file,   [RECORD_MOD] = read_mod,
      [RECORD_LEVEL] = read_level,   [RECORD_START] = read_start, [RECORD_CUT] = read_cut,
      [RECORD_FRAMES] = read_frames, [RECORD_EDIT] = read_edit,   [RECORD_END] = read_end};
  const uint8_t *bytes = g_bytes_get_data(chunk, nullptr);
  file->chunk = chunk;
  file->in = (wire){.at = bytes, .end = bytes + g_bytes_get_size(chunk)};
  while (file->in.at < file->in.end) {
    const record_kind kind = take_below(&file->in, RECORD_KINDS);
    spend(file, 1);
    if (!file->in.failed) readers[kind](file);
  }
  return !file->in.failed;
}

// ---- The file ----

static recording_condition read_chunks(reader *file, wire rest) {
  ZSTD_DCtx *unpacker = ZSTD_createDCtx();
  recording_condition condition = RECORDING_CUT_SHORT;
  while (rest.at < rest.end && condition == RECORDING_CUT_SHORT) {
    const size_t size = ZSTD_findFrameCompressedSize(rest.at, (size_t)(rest.end - rest.at));
    if (ZSTD_getErrorCode(size) == ZSTD_error_srcSize_wrong) break;
    const unsigned long long plain_size = ZSTD_isError(size) ? 0 : ZSTD_getFrameContentSize(rest.at, size);
    const bool fits = plain_size > 0 && plain_size <= RECORDING_MAX_BYTES - file->unpacked_bytes;
    file->too_large = !fits && plain_size > 0 && plain_size < ZSTD_CONTENTSIZE_ERROR;
    void *plain = fits ? g_malloc(plain_size) : nullptr;
    g_autoptr(GBytes) chunk = g_bytes_new_take(plain, fits ? plain_size : 0);
    if (!fits || ZSTD_decompressDCtx(unpacker, plain, plain_size, rest.at, size) != plain_size) {
      condition = RECORDING_DAMAGED;
      break;
    }
    file->unpacked_bytes += plain_size;
    rest.at += size;
    if (!read_records(file, chunk))
      condition = RECORDING_REFUSED;
    else if (file->ended)
      condition = RECORDING_WHOLE;
  }
  ZSTD_freeDCtx(unpacker);
  return condition;
}

// Checks every frame and edit, so that playing them needs no checks.
static bool fill_journal(reader *file) {
  const int players = file->world->origin.players;
  pronk_input *inputs = g_new0(pronk_input, (size_t)players);
  const uint8_t *bytes = (const uint8_t *)file->frames->str;
  wire in = {.at = bytes, .end = bytes + file->frames->len};
  int64_t ticks = 0;
  for (; in.at < in.end; ticks++) frame_read(&in, inputs, players);
  g_free(inputs);
  int64_t earliest = 0;
  for (guint i = 0; i < file->edits->len; i++) {
    const edit *change = file->edits->pdata[i];
    if (change->tick < earliest || change->tick > ticks) return false;
    earliest = change->tick;
  }
  if (!in.failed) journal_fill(&file->world->log, ticks, g_steal_pointer(&file->frames), file->edits);
  return !in.failed;
}

static bool read_heading(const char *name, wire *in, pronk_error *error) {
  const size_t length = strlen(RECORDING_MAGIC);
  if ((size_t)(in->end - in->at) <= length || memcmp(in->at, RECORDING_MAGIC, length) != 0)
    return error_set(error, "%s: this is not a Pronk recording", name);
  in->at += length;
  const uint64_t version = take_number(in);
  return version == RECORDING_VERSION ||
         error_set(error, "%s: the recording is in format %" PRIu64 ", and this version of Pronk reads format %d", name,
                   version, RECORDING_VERSION);
}

static void release_level(void *level) { level_version_release(level); }

recording_condition recording_read(pronk_world *world, const char *name, GBytes *file, pronk_error *error) {
  const uint8_t *bytes = g_bytes_get_size(file) ? g_bytes_get_data(file, nullptr) : (const uint8_t *)"";
  wire in = {.at = bytes, .end = bytes + g_bytes_get_size(file)};
  if (!read_heading(name, &in, error)) return RECORDING_REFUSED;

  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_file);
  g_autoptr(GPtrArray) mods = mod_set_new();
  g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func(release_level);
  g_autoptr(GPtrArray) edits = edit_list_new();
  reader state = {
      .world = world, .files = files, .mods = mods, .levels = levels, .frames = g_string_new(nullptr), .edits = edits};
  recording_condition condition = read_chunks(&state, in);
  if (condition == RECORDING_REFUSED || !world->origin.loadout || !fill_journal(&state)) {
    error_set(error, "%s: the recording %s", name,
              state.items > MOST_ITEMS ? "has more than the limit of two million records"
              : state.too_large        ? "unpacks to more than the limit of 256 MiB"
                                       : "is damaged");
    condition = RECORDING_REFUSED;
  }
  if (state.frames) g_string_free(state.frames, TRUE);
  return condition;
}
