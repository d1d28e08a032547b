// Any bytes are refused, or give a journal that can be read to its end. They are tried as a file, and also as the
// records of one sound chunk, since a checksum would otherwise keep every change from the reader behind it.
#include <zstd.h>

#include "timeline/recording.h"
#include "timeline/recording_reader.h"

static void read_through(GBytes *file) {
  const pronk_world_def def = pronk_default_world_def();
  pronk_world *world = world_allocate(&def);
  pronk_error error;
  if (recording_read(world, "fuzz", file, &error) != RECORDING_REFUSED) {
    pronk_input *inputs = g_new0(pronk_input, (size_t)world->origin.players);
    g_autoptr(loadout) kit = loadout_retain(world->origin.loadout);
    for (journal_place at = world->log.start; place_before(at, world->log.end);) {
      edit *change = journal_edit_at(&world->log, at);
      if (change)
        loadout_replace(&kit, loadout_after(kit, change));
      else
        journal_read_tick(&world->log, &at, inputs, world->origin.players);
      at.edits += change != nullptr;
    }
    g_free(inputs);
    level_version_level(kit->level, &error);
  }
  pronk_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) as_file = g_bytes_new_static(data, size);
  read_through(as_file);

  GString *file = g_string_new(RECORDING_MAGIC);
  put_number(file, RECORDING_VERSION);
  const size_t heading = file->len;
  g_string_set_size(file, heading + ZSTD_compressBound(size));
  g_string_truncate(file, heading + ZSTD_compress(file->str + heading, file->len - heading, data, size, 1));
  g_autoptr(GBytes) as_chunk = g_string_free_to_bytes(file);
  read_through(as_chunk);
  return 0;
}
