// Everything that came from outside: a frame of bytes for each tick, and the edits between them.
//
// It holds one line of play in flat arrays. A snapshot may belong to a line that has since been cut away, so each cut
// that a snapshot could notice leaves behind an edition: the removed tail, and a link to the edition that replaced it.
// Links lead only toward the present, so an edition lives exactly as long as a snapshot can reach it.
#pragma once

#include "timeline/edit.h"
#include "timeline/frames.h"

/// How many ticks, bytes and edits come before a point.
typedef struct {
  int64_t tick;
  size_t offset, edits;
} journal_place;

/// For two places on one line.
static inline bool place_before(journal_place one, journal_place other) {
  return one.tick < other.tick || (one.tick == other.tick && one.edits < other.edits);
}

static inline journal_place place_earlier(journal_place one, journal_place other) {
  return place_before(one, other) ? one : other;
}

typedef struct journal_edition journal_edition;

typedef struct {
  journal_place start, end; ///< What came before `start` is forgotten.
  GString *frames;
  GPtrArray *edits;
  size_t edit_weight;
  journal_edition *edition;
} journal;

journal journal_new();
void journal_clear(journal *log);
size_t journal_weight(const journal *log);

/// Fills an empty journal with checked frames, which it takes over, and edits.
void journal_fill(journal *log, int64_t ticks, GString *frames, const GPtrArray *edits);

/// As frame_write().
void journal_add_tick(journal *log, pronk_input *inputs, const pronk_input *next, int players, uint64_t digest);

/// As frame_read(), for the tick after `at`, which moves past it.
frame_digest journal_read_tick(const journal *log, journal_place *at, pronk_input *inputs, int players);

/// The bytes of all frames from a place on.
wire journal_frames(const journal *log, journal_place from);

edit *journal_edit(const journal *log, size_t index);

/// The place after a tick and before the edits that follow it. Its `offset` is not filled in.
journal_place journal_after_tick(const journal *log, int64_t tick);

/// The edit that comes at this place, or NULL when a tick or nothing does.
edit *journal_edit_at(const journal *log, journal_place at);

/// Puts an edit at a place, in front of the one there or, with `replace`, instead of it.
void journal_insert(journal *log, journal_place at, edit *change, bool replace);

void journal_forget_after(journal *log, journal_place at);
void journal_forget_before(journal *log, journal_place at);

/// Forgets everything, and goes on from this place.
void journal_restart(journal *log, journal_place at);

/// A share of the line as it is now.
journal_edition *journal_bookmark(journal *log);
void journal_edition_release(journal_edition *edition);

/// Brings back a bookmarked line up to `end`, and lowers `common` to the last place that did not change. Returns false,
/// with nothing done, if the line parted from this one in the forgotten past.
bool journal_return(journal *log, journal_edition *edition, journal_place end, journal_place *common);
