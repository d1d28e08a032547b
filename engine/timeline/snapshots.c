#include "timeline/state.h"

struct pronk_snapshot {
  moment *now;
  journal_edition *edition; ///< NULL when the world kept no history.
  journal_place end, proven;
  loadout *today;
  mod_wishes wishes;
  bool is_replay;
  snapshot_tally *tally;
};

pronk_snapshot *pronk_world_snapshot(pronk_world *world) {
  const bool has_past = keeps_history(world) || place_before(world->at, world->log.end);
  pronk_snapshot *snapshot = g_new(pronk_snapshot, 1);
  *snapshot = (pronk_snapshot){.now = moment_retain(present(world)),
                               .edition = has_past ? journal_bookmark(&world->log) : nullptr,
                               .end = world->log.end,
                               .proven = world->proven,
                               .today = loadout_retain(world->today),
                               .wishes = wishes_share(&world->wishes),
                               .is_replay = world->is_replay,
                               .tally = g_rc_box_acquire(world->snapshots)};
  snapshot->tally->count++;
  snapshot->tally->bytes += arena_snapshot_bytes(snapshot->now->memory);
  return snapshot;
}

static bool restore_journal(pronk_world *world, const pronk_snapshot *snapshot) {
  journal_place common = world->log.end;
  if (!snapshot->edition || place_before(snapshot->now->place, world->log.start) ||
      !journal_return(&world->log, snapshot->edition, snapshot->end, &common))
    return false;
  journal_changed_after(world, common);
  world->proven = snapshot->proven;
  loadout_replace(&world->today, loadout_retain(snapshot->today));
  return true;
}

// The snapshot's past was never kept or has been forgotten, so history starts again from it.
static void restart_journal(pronk_world *world, moment *now) {
  journal_changed_after(world, (journal_place){.tick = -1});
  journal_restart(&world->log, now->place);
  g_ptr_array_add(world->keyframes, moment_retain(now));
  world->proven = now->place;
  loadout_replace(&world->today, loadout_retain(now->loadout));
  loadout_replace(&world->origin.loadout, nullptr);
}

void pronk_world_restore(pronk_world *world, const pronk_snapshot *snapshot) {
  g_return_if_fail(snapshot->tally == world->snapshots);
  if (!restore_journal(world, snapshot)) restart_journal(world, snapshot->now);
  wishes_clear(&world->wishes);
  world->wishes = wishes_share(&snapshot->wishes);
  world->is_replay = snapshot->is_replay;
  world->stuck_at = 0;
  return_to(world, snapshot->now);
}

size_t pronk_snapshot_bytes(const pronk_snapshot *snapshot) {
  return sizeof *snapshot + snapshot->now->bytes + arena_snapshot_bytes(snapshot->now->memory);
}

void pronk_snapshot_free(pronk_snapshot *snapshot) {
  if (!snapshot) return;
  snapshot->tally->count--;
  snapshot->tally->bytes -= arena_snapshot_bytes(snapshot->now->memory);
  g_rc_box_release(snapshot->tally);
  moment_release(snapshot->now);
  journal_edition_release(snapshot->edition);
  loadout_release(snapshot->today);
  wishes_clear(&snapshot->wishes);
  g_free(snapshot);
}
