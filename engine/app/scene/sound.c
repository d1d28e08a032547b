#include "app/scene/sound.h"

#include <glib.h>

#include "support/error.h"
#include "support/vec3.h"

enum { RATE = 44100, BUFFER_FRAMES = 512, VOICES = 24, MAX_SECONDS = 60 };

static constexpr double ATTACK_SECONDS = 0.004;
static constexpr double LOUDNESS = 0.45;

bool sound_open() {
  // No change of format is allowed, so SDL converts, and synthesised samples suit every device.
  if (Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, nullptr, 0) != 0) return false;
  Mix_AllocateChannels(VOICES);
  return true;
}

void sound_close() {
  Mix_CloseAudio();
  Mix_Quit();
}

typedef enum { WAVE_SINE, WAVE_SQUARE, WAVE_TRIANGLE, WAVE_SAW, WAVE_NOISE } wave_kind;

static wave_kind wave_named(const char *name) {
  static const char *const NAMES[] = {"sine", "square", "triangle", "saw", "noise"};
  for (wave_kind kind = 0; kind < G_N_ELEMENTS(NAMES); kind++)
    if (strcmp(name, NAMES[kind]) == 0) return kind;
  return WAVE_SINE;
}

// The harsher waves are quieter, so that all sound about as loud.
static double wave_at(wave_kind kind, double cycles) {
  const double phase = cycles - floor(cycles);
  uint32_t bits = (uint32_t)(cycles * 4) * 0x9E3779B1U;
  switch (kind) {
  case WAVE_SQUARE: return phase < 0.5 ? 0.5 : -0.5;
  case WAVE_TRIANGLE: return 4 * fabs(phase - 0.5) - 1;
  case WAVE_SAW: return 1.2 * phase - 0.6;
  case WAVE_NOISE: bits = (bits ^ bits >> 15) * 0x85EBCA6BU; return (bits >> 16) / 40960.0 - 0.8;
  default: return sin(2 * G_PI * phase);
  }
}

Mix_Chunk *sound_synthesise(tone shape) {
  const wave_kind kind = wave_named(shape.wave);
  const int count = (int)(clamped(shape.seconds, 0.01, MAX_SECONDS) * RATE);
  const double from = clamped(shape.pitch, 1, RATE / 2.0), to = clamped(shape.to_pitch, 1, RATE / 2.0);
  const double glide = pow(to / from, 1.0 / count);
  Sint16(*frames)[2] = SDL_malloc((size_t)count * sizeof *frames);
  Mix_Chunk *sound = SDL_malloc(sizeof *sound);
  if (!frames || !sound) {
    SDL_free(frames);
    SDL_free(sound);
    return nullptr;
  }
  *sound = (Mix_Chunk){.allocated = 1,
                       .abuf = (Uint8 *)frames,
                       .alen = (Uint32)((size_t)count * sizeof *frames),
                       .volume = MIX_MAX_VOLUME};
  double pitch = from, cycles = 0, mellow = 0;
  for (int i = 0; i < count; i++) {
    const double left = 1 - (double)i / count, envelope = lesser(i / (ATTACK_SECONDS * RATE), 1) * left * sqrt(left);
    mellow += 0.45 * (wave_at(kind, cycles) - mellow);
    frames[i][0] = frames[i][1] = (Sint16)(mellow * envelope * LOUDNESS * SDL_MAX_SINT16);
    cycles += pitch / RATE;
    pitch *= glide;
  }
  return sound;
}

// The length is asked for first, since a small Ogg file can unpack to hours.
static double seconds_in(const void *bytes, int size) {
  Mix_Music *stream = Mix_LoadMUS_RW(SDL_RWFromConstMem(bytes, size), 1);
  const double seconds = stream ? Mix_MusicDuration(stream) : -1;
  if (stream) Mix_FreeMusic(stream);
  return seconds;
}

Mix_Chunk *sound_decode(const char *name, const void *bytes, size_t size, pronk_error *error) {
  if (size < 4 || size > INT_MAX || (memcmp(bytes, "RIFF", 4) != 0 && memcmp(bytes, "OggS", 4) != 0)) {
    error_set(error, "%s: a sound must be a WAV or an Ogg file", name);
    return nullptr;
  }
  if (seconds_in(bytes, (int)size) > MAX_SECONDS) {
    error_set(error, "%s: the sound is longer than the limit of %d seconds", name, MAX_SECONDS);
    return nullptr;
  }
  Mix_Chunk *sound = Mix_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), 1);
  if (!sound) error_set(error, "%s: cannot be read as a sound: %s", name, Mix_GetError());
  return sound;
}

void sound_play(Mix_Chunk *sound, double volume, double pan) {
  int voice = Mix_GroupAvailable(-1);
  if (voice < 0) voice = Mix_GroupOldest(-1);
  Mix_HaltChannel(voice);
  Mix_Volume(voice, (int)(clamped(volume, 0, 1) * MIX_MAX_VOLUME));
  Mix_SetPanning(voice, (Uint8)(255 * clamped(1 - pan, 0, 1)), (Uint8)(255 * clamped(1 + pan, 0, 1)));
  Mix_PlayChannel(voice, sound, 0);
}
