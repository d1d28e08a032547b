// Decoded files by their contents, kept for as long as each round of use asks for them again.
#pragma once

#include "app/draw/resource.h"
#include "app/report.h"
#include "app/scene/sound.h"

typedef struct {
  GHashTable *kept, *stale;
  size_t bytes; ///< In use in this round.
  messenger messages;
} asset_cache;

asset_cache asset_cache_open(messenger messages);
void asset_cache_close(asset_cache *cache);

/// Frees what has not been asked for since the last sweep.
void asset_cache_sweep(asset_cache *cache);

/// These give NULL on failure, and warn of it the first time.
texture *asset_cache_image(asset_cache *cache, asset_file file);
Mix_Chunk *asset_cache_sound(asset_cache *cache, asset_file file);
Mix_Chunk *asset_cache_tone(asset_cache *cache, tone shape);
