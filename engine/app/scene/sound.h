// Short sounds, from files or made up on the spot.
#pragma once

#include <SDL_mixer.h>

#include "pronk.h"

/// Returns false when there is no sound device. The rest needs one.
bool sound_open();
void sound_close();

typedef struct {
  const char *wave;       ///< `sine`, `square`, `triangle`, `saw` or `noise`.
  double pitch, to_pitch; ///< In hertz.
  double seconds;
} tone;

/// Free these with Mix_FreeChunk(). Messages call the file `name`.
Mix_Chunk *sound_synthesise(tone shape);
Mix_Chunk *sound_decode(const char *name, const void *bytes, size_t size, pronk_error *error);

/// `volume` is from 0 to 1, and `pan` from -1 (left) to 1.
void sound_play(Mix_Chunk *sound, double volume, double pan);
