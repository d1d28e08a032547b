// The recording file, as docs/recordings.md describes it.
#pragma once

#define RECORDING_MAGIC "PRONKREC"

enum {
  RECORDING_VERSION = 1,
  RECORDING_MAX_BYTES = 256 << 20, ///< Of the file, and of its chunks unpacked.
};

/// Actions, files, mods and levels are each numbered from 0 in the order in which they come.
typedef enum {
  RECORD_ACTION,
  RECORD_FILE,
  RECORD_MOD,
  RECORD_LEVEL,
  RECORD_START,
  RECORD_CUT,
  RECORD_FRAMES,
  RECORD_EDIT,
  RECORD_END,
  RECORD_KINDS,
} record_kind;
