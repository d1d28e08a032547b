// Writing recordings.
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#include "support/error.h"
#include "support/stream.h"
#include "timeline/recording.h"
#include "timeline/state.h"

// An earlier file is kept this long, so a quick run that fills the disk has not yet replaced it.
static const int64_t keep_earlier_microseconds = 500000;

struct recorder {
  char *path;
  stream *file;
  int64_t opened_at;
  ZSTD_CCtx *compressor;
  GString *chunk, *packed;
  size_t total_bytes;
  journal_place written; ///< The file agrees with the journal up to here.
  bool has_cut;          ///< It goes on past `written`, along a line that was taken back.
  int steps, actions;
  GHashTable *files, *mods, *levels; ///< From a hash or version to its number in the file, plus 1.
};

static void recorder_free(recorder *out) {
  stream_close(out->file);
  ZSTD_freeCCtx(out->compressor);
  g_string_free(out->chunk, TRUE);
  g_string_free(out->packed, TRUE);
  g_hash_table_unref(out->files);
  g_hash_table_unref(out->mods);
  g_hash_table_unref(out->levels);
  g_free(out->path);
  g_free(out);
}

static recorder *recorder_new(const char *path) {
  recorder *out = g_new0(recorder, 1);
  out->path = g_strdup(path);
  out->opened_at = g_get_monotonic_time();
  out->compressor = ZSTD_createCCtx();
  ZSTD_CCtx_setParameter(out->compressor, ZSTD_c_checksumFlag, 1);
  out->chunk = g_string_new(nullptr);
  out->packed = g_string_new(nullptr);
  out->files = g_hash_table_new(nullptr, nullptr);
  out->mods = g_hash_table_new(nullptr, nullptr);
  out->levels = g_hash_table_new(nullptr, nullptr);
  return out;
}

// ---- Records that are written once and then named by number ----

// Returns true the first time, when the caller must write the record.
static bool is_new(GHashTable *numbers, uint64_t key, size_t *number) {
  *number = GPOINTER_TO_SIZE(g_hash_table_lookup(numbers, GSIZE_TO_POINTER(key)));
  const bool absent = *number == 0;
  if (absent) {
    *number = g_hash_table_size(numbers) + 1;
    g_hash_table_insert(numbers, GSIZE_TO_POINTER(key), GSIZE_TO_POINTER(*number));
  }
  --*number;
  return absent;
}

static void put_blob(GString *out, GBytes *bytes) {
  put_bytes(out, g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes));
}

static size_t file_number(recorder *out, const mod_file *file) {
  size_t number;
  if (is_new(out->files, file->hash, &number)) {
    put_number(out->chunk, RECORD_FILE);
    put_blob(out->chunk, file->bytes);
  }
  return number;
}

static size_t mod_number(recorder *out, const pronk_mod *mod) {
  g_autoptr(GString) record = g_string_new(nullptr);
  put_number(record, RECORD_MOD);
  put_text(record, mod->name);
  put_number(record, mod->single);
  put_number(record, mod->file_count);
  for (const mod_file *file = mod->files; file < mod->files + mod->file_count; file++) {
    put_text(record, file->path);
    put_text(record, file->label);
    put_number(record, file_number(out, file));
  }
  size_t number;
  if (is_new(out->mods, XXH3_64bits(record->str, record->len), &number))
    g_string_append_len(out->chunk, record->str, (gssize)record->len);
  return number;
}

static size_t level_number(recorder *out, level_version *level) {
  size_t number;
  if (is_new(out->levels, level_version_number(level), &number)) {
    put_number(out->chunk, RECORD_LEVEL);
    put_text(out->chunk, level_version_name(level));
    put_blob(out->chunk, level_version_packed(level));
  }
  return number;
}

// ---- Records that name those. Each is put together aside, so that what it names comes first ----

static void put_mods(recorder *out, GString *record, const mod_set *mods) {
  put_number(record, mods->len);
  for (guint i = 0; i < mods->len; i++) put_number(record, mod_number(out, mods->pdata[i]));
}

static void put_names(GString *record, const GPtrArray *names) {
  put_number(record, names->len);
  for (guint i = 0; i < names->len; i++) put_text(record, names->pdata[i]);
}

static void add_start(recorder *out, const world_origin *origin) {
  g_autoptr(GString) record = g_string_new(nullptr);
  const uint64_t numbers[] = {RECORD_START,           origin->seed,     origin->arena_bytes, (uint64_t)origin->players,
                              (uint64_t)origin->bots, origin->has_spawn};
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) put_number(record, numbers[i]);
  put_real(record, origin->spawn.x);
  put_real(record, origin->spawn.y);
  put_real(record, origin->spawn.z);
  put_names(record, origin->granted);
  put_names(record, origin->withheld);
  put_mods(out, record, origin->loadout->mods);
  put_number(record, level_number(out, origin->loadout->level));
  put_number(record, origin->loadout->settings->len);
  for (guint i = 0; i < origin->loadout->settings->len; i++) {
    const edit *setting = origin->loadout->settings->pdata[i];
    put_text(record, setting->subject);
    put_text(record, setting->detail);
  }
  g_string_append_len(out->chunk, record->str, (gssize)record->len);
}

static void add_edit(recorder *out, const edit *change) {
  g_autoptr(GString) record = g_string_new(nullptr);
  put_number(record, RECORD_EDIT);
  put_number(record, (uint64_t)change->tick);
  put_number(record, change->kind);
  if (change->mods)
    put_mods(out, record, change->mods);
  else if (change->level)
    put_number(record, level_number(out, change->level));
  else {
    put_text(record, change->subject);
    put_text(record, change->detail);
  }
  g_string_append_len(out->chunk, record->str, (gssize)record->len);
}

static void add_news(recorder *out, const pronk_world *world) {
  const journal *log = &world->log;
  for (; out->actions < world->actions.count; out->actions++) {
    put_number(out->chunk, RECORD_ACTION);
    put_text(out->chunk, world->actions.names[out->actions]);
  }
  if (out->has_cut) {
    put_number(out->chunk, RECORD_CUT);
    put_number(out->chunk, out->written.offset);
    put_number(out->chunk, out->written.edits);
  }
  if (out->written.offset < log->end.offset) {
    put_number(out->chunk, RECORD_FRAMES);
    put_bytes(out->chunk, journal_frames(log, out->written).at, log->end.offset - out->written.offset);
  }
  for (size_t i = out->written.edits; i < log->end.edits; i++) add_edit(out, journal_edit(log, i));
  out->written = log->end;
  out->has_cut = false;
  out->steps = 0;
}

// ---- Chunks ----

static bool write_chunk(recorder *out, const pronk_world *world, bool is_last, pronk_error *error) {
  if (place_before(out->written, world->log.start))
    return error_set(error, "%s: the world went back further than its history, which the recording needs", out->path);
  add_news(out, world);
  if (is_last) put_number(out->chunk, RECORD_END);
  if (!out->chunk->len) return true;
  g_string_set_size(out->packed, ZSTD_compressBound(out->chunk->len));
  const size_t size =
      ZSTD_compress2(out->compressor, out->packed->str, out->packed->len, out->chunk->str, out->chunk->len);
  if (ZSTD_isError(size)) return error_set(error, "%s: cannot be written: %s", out->path, ZSTD_getErrorName(size));
  out->total_bytes += MAX(size, out->chunk->len);
  g_string_truncate(out->chunk, 0);
  if (out->total_bytes >= RECORDING_MAX_BYTES)
    return error_set(error, "%s: the recording would pass the limit of %d MiB", out->path, RECORDING_MAX_BYTES >> 20);
  const bool publish = is_last || g_get_monotonic_time() - out->opened_at > keep_earlier_microseconds;
  return stream_write(out->file, out->packed->str, size, error) && (!publish || stream_publish(out->file, error));
}

static bool write_beginning(recorder *out, const pronk_world *world, bool is_last, pronk_error *error) {
  out->file = stream_open(out->path, error);
  g_string_assign(out->packed, RECORDING_MAGIC);
  put_number(out->packed, RECORDING_VERSION);
  out->total_bytes = out->packed->len;
  if (!out->file || !stream_write(out->file, out->packed->str, out->packed->len, error)) return false;
  add_start(out, &world->origin);
  return write_chunk(out, world, is_last, error);
}

bool pronk_world_record(pronk_world *world, const char *path, bool follow, pronk_error *error) {
  if (!world->origin.loadout)
    return error_set(error, "%s: cannot be written: the start of this game is no longer in its history", path);
  if (follow) pronk_world_stop_recording(world);
  recorder *out = recorder_new(path);
  const bool written = write_beginning(out, world, !follow, error);
  if (written && follow) {
    world->recorder = out;
    world->recording_failed = false;
  } else {
    recorder_free(out);
  }
  return written;
}

static void write_or_stop(pronk_world *world, bool is_last) {
  pronk_error error;
  world->recording_failed = !write_chunk(world->recorder, world, is_last, &error);
  if (world->recording_failed) say(world, PRONK_MESSAGE_WARNING, error.message, "The recording has stopped.");
  if (world->recording_failed || is_last) g_clear_pointer(&world->recorder, recorder_free);
}

void recorder_follow(pronk_world *world, bool now) {
  if (world->recorder && (now || ++world->recorder->steps >= PRONK_TICKS_PER_SECOND)) write_or_stop(world, false);
}

void recorder_take_back(recorder *file, journal_place place) {
  if (!place_before(place, file->written)) return;
  file->written = place;
  file->has_cut = true;
}

bool pronk_world_stop_recording(pronk_world *world) {
  if (world->recorder) write_or_stop(world, true);
  return !world->recording_failed;
}
