#include "app/scene/asset_cache.h"

#include <inttypes.h>
#include <xxhash.h>

#include "support/error.h"

enum { BUDGET_MIB = 512 };

typedef struct {
  texture *image;
  Mix_Chunk *sound;
} decoded;

static void free_decoded(void *data) {
  decoded *entry = data;
  resource_release(entry->image);
  if (entry->sound) Mix_FreeChunk(entry->sound);
  g_free(entry);
}

static GHashTable *new_table() { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_decoded); }

asset_cache asset_cache_open(messenger messages) { return (asset_cache){new_table(), new_table(), 0, messages}; }

void asset_cache_close(asset_cache *cache) {
  g_hash_table_unref(cache->kept);
  g_hash_table_unref(cache->stale);
}

void asset_cache_sweep(asset_cache *cache) {
  g_hash_table_unref(cache->stale);
  *cache = (asset_cache){new_table(), cache->kept, 0, cache->messages};
}

static void charge(asset_cache *cache, const decoded *entry) {
  if (entry->image) cache->bytes += (size_t)entry->image->width * (size_t)entry->image->height * 4;
  if (entry->sound) cache->bytes += entry->sound->alen;
}

// Takes over `key`. Returns true if the entry is new, and so empty.
static bool find_entry(asset_cache *cache, char *key, decoded **entry) {
  *entry = g_hash_table_lookup(cache->kept, key);
  if (*entry) {
    g_free(key);
    return false;
  }
  void *old_key = nullptr, *old = nullptr;
  g_hash_table_steal_extended(cache->stale, key, &old_key, &old);
  g_free(old_key);
  *entry = old ? old : g_new0(decoded, 1);
  g_hash_table_insert(cache->kept, key, *entry);
  charge(cache, *entry);
  return !old;
}

static bool has_room(const asset_cache *cache) { return cache->bytes < (size_t)BUDGET_MIB << 20; }

static const decoded *decode_file(asset_cache *cache, asset_file file, bool is_sound) {
  const uint64_t hash = file.bytes ? XXH3_64bits(file.bytes, file.size) : 0;
  decoded *entry;
  char *key =
      g_strdup_printf("%d %d %x %" PRIx64 " %s", is_sound, file.drawing_height, file.transparent, hash, file.name);
  if (!find_entry(cache, key, &entry)) return entry;

  pronk_error error;
  if (!file.bytes)
    error_set(&error, "%s: there is no such file", file.name);
  else if (!has_room(cache))
    error_set(&error, "%s: images and sounds are past their limit of %d MiB in all", file.name, BUDGET_MIB);
  else if (is_sound)
    entry->sound = sound_decode(file.name, file.bytes, file.size, &error);
  else
    entry->image = texture_decode(file, &error);
  if (!entry->image && !entry->sound)
    messenger_say(cache->messages, PRONK_MESSAGE_WARNING, is_sound ? "It is not played." : "It is drawn plain.", "%s",
                  error.message);
  charge(cache, entry);
  return entry;
}

texture *asset_cache_image(asset_cache *cache, asset_file file) { return decode_file(cache, file, false)->image; }

Mix_Chunk *asset_cache_sound(asset_cache *cache, asset_file file) { return decode_file(cache, file, true)->sound; }

Mix_Chunk *asset_cache_tone(asset_cache *cache, tone shape) {
  decoded *entry;
  if (find_entry(cache, g_strdup_printf("%s %a %a %a", shape.wave, shape.pitch, shape.to_pitch, shape.seconds),
                 &entry) &&
      has_room(cache)) {
    entry->sound = sound_synthesise(shape);
    charge(cache, entry);
  }
  return entry->sound;
}
