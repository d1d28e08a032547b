#include "timeline/journal.h"

typedef struct {
  journal_place start, end;
  char *frames;
  GPtrArray *edits; ///< NULL when there are none.
} journal_tail;

struct journal_edition {
  size_t shares;
  journal_edition *successor; ///< This line is the successor's up to `tail.start`, and then `tail`.
  journal_tail tail;
};

static journal_edition *new_edition() {
  journal_edition *edition = g_new0(journal_edition, 1);
  edition->shares = 1;
  return edition;
}

journal journal_new() {
  return (journal){.frames = g_string_new(nullptr), .edits = edit_list_new(), .edition = new_edition()};
}

void journal_clear(journal *log) {
  g_string_free(log->frames, TRUE);
  g_ptr_array_unref(log->edits);
  journal_edition_release(log->edition);
}

size_t journal_weight(const journal *log) { return log->frames->len + log->edit_weight; }

// ---- Reading and adding ----

void journal_add_tick(journal *log, pronk_input *inputs, const pronk_input *next, int players, uint64_t digest) {
  frame_write(log->frames, inputs, next, players, ++log->end.tick, digest);
  log->end.offset = log->start.offset + log->frames->len;
}

wire journal_frames(const journal *log, journal_place from) {
  const uint8_t *bytes = (const uint8_t *)log->frames->str;
  return (wire){.at = bytes + (from.offset - log->start.offset), .end = bytes + log->frames->len};
}

frame_digest journal_read_tick(const journal *log, journal_place *at, pronk_input *inputs, int players) {
  wire in = journal_frames(log, *at);
  const frame_digest digest = frame_read(&in, inputs, players);
  at->offset = log->end.offset - (size_t)(in.end - in.at);
  at->tick++;
  return digest;
}

edit *journal_edit(const journal *log, size_t index) { return log->edits->pdata[index - log->start.edits]; }

journal_place journal_after_tick(const journal *log, int64_t tick) {
  size_t low = log->start.edits, high = log->end.edits;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if (journal_edit(log, middle)->tick < tick)
      low = middle + 1;
    else
      high = middle;
  }
  return (journal_place){.tick = tick, .edits = low};
}

edit *journal_edit_at(const journal *log, journal_place at) {
  edit *next = at.edits < log->end.edits ? journal_edit(log, at.edits) : nullptr;
  return next && next->tick == at.tick ? next : nullptr;
}

static void add_edit(journal *log, edit *change) {
  g_ptr_array_add(log->edits, edit_retain(change));
  log->edit_weight += change->weight;
  log->end.edits++;
}

void journal_fill(journal *log, int64_t ticks, GString *frames, const GPtrArray *edits) {
  g_string_free(log->frames, TRUE);
  log->frames = frames;
  log->end = (journal_place){.tick = ticks, .offset = frames->len};
  for (guint i = 0; i < edits->len; i++) add_edit(log, edits->pdata[i]);
}

static void remove_edits(journal *log, size_t first, size_t end) {
  for (size_t i = first; i < end; i++) log->edit_weight -= journal_edit(log, i)->weight;
  if (end > first) g_ptr_array_remove_range(log->edits, (guint)(first - log->start.edits), (guint)(end - first));
}

// ---- Tails ----

static journal_tail copy_tail(const journal *log, journal_place from) {
  const wire frames = journal_frames(log, from);
  journal_tail tail = {from, log->end, g_memdup2(frames.at, log->end.offset - from.offset), nullptr};
  if (from.edits < log->end.edits) tail.edits = edit_list_new();
  for (size_t i = from.edits; i < log->end.edits; i++) g_ptr_array_add(tail.edits, edit_retain(journal_edit(log, i)));
  return tail;
}

static void clear_tail(journal_tail *tail) {
  g_clear_pointer(&tail->frames, g_free);
  g_clear_pointer(&tail->edits, g_ptr_array_unref);
}

static void drop_tail(journal *log, journal_place from) {
  remove_edits(log, from.edits, log->end.edits);
  g_string_truncate(log->frames, from.offset - log->start.offset);
  log->end = from;
}

static void attach_tail(journal *log, journal_tail *tail, guint first_edit) {
  g_string_append_len(log->frames, tail->frames, (gssize)(tail->end.offset - tail->start.offset));
  for (guint i = first_edit; tail->edits && i < tail->edits->len; i++) add_edit(log, tail->edits->pdata[i]);
  log->end.tick = tail->end.tick;
  log->end.offset = tail->end.offset;
  clear_tail(tail);
}

// Cuts the line and makes `successor` the current edition, taking over the caller's share of it.
static void hand_over(journal *log, journal_place at, journal_edition *successor) {
  journal_edition *old = log->edition;
  if (old->shares > 1) {
    old->tail = copy_tail(log, at);
    old->successor = successor;
    successor->shares++;
  }
  journal_edition_release(old);
  log->edition = successor;
  drop_tail(log, at);
}

void journal_forget_after(journal *log, journal_place at) {
  if (place_before(at, log->end)) hand_over(log, at, new_edition());
}

void journal_insert(journal *log, journal_place at, edit *change, bool replace) {
  change->tick = at.tick;
  journal_tail rest = copy_tail(log, at);
  journal_forget_after(log, at);
  add_edit(log, change);
  attach_tail(log, &rest, replace);
}

void journal_forget_before(journal *log, journal_place at) {
  remove_edits(log, log->start.edits, at.edits);
  g_string_erase(log->frames, 0, (gssize)(at.offset - log->start.offset));
  log->start = at;
}

void journal_restart(journal *log, journal_place at) {
  drop_tail(log, log->start);
  log->start = log->end = at;
  if (log->edition->shares == 1) return;
  journal_edition_release(log->edition);
  log->edition = new_edition();
}

// ---- Editions ----

journal_edition *journal_bookmark(journal *log) {
  log->edition->shares++;
  return log->edition;
}

void journal_edition_release(journal_edition *edition) {
  while (edition && --edition->shares == 0) {
    journal_edition *successor = edition->successor;
    clear_tail(&edition->tail);
    g_free(edition);
    edition = successor;
  }
}

// Swaps the current edition with one that it succeeded, so that their link points the other way.
static void step_back(journal *log, journal_edition *older) {
  journal_edition_release(g_steal_pointer(&older->successor));
  older->shares++;
  hand_over(log, older->tail.start, older);
  attach_tail(log, &older->tail, 0);
}

bool journal_return(journal *log, journal_edition *edition, journal_place end, journal_place *common) {
  g_autoptr(GPtrArray) path = g_ptr_array_new();
  journal_place parting = end;
  for (; edition && edition != log->edition; edition = edition->successor) {
    g_ptr_array_add(path, edition);
    parting = place_earlier(parting, edition->tail.start);
  }
  if (!edition || place_before(parting, log->start)) return false;
  for (guint i = path->len; i-- > 0;) step_back(log, path->pdata[i]);
  journal_forget_after(log, end);
  *common = place_earlier(*common, parting);
  return true;
}
