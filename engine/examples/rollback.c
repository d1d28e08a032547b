// Rollback netcode in small. Two peers each run the same two-player world and hear the other's input late. Each plays
// on with a guess; when the guess was wrong, it goes back and plays again. They must end in the same state.
#include <inttypes.h>
#include <pronk.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS = 2, TICKS = 600, DELAY = 6 };

static const char map[] = "#..............................#\n"
                          "#...........---................#\n"
                          "#.@...c.........e.......c....@.#\n"
                          "################################\n";

typedef struct {
  pronk_world *world;
  int own, other;
  pronk_input inputs[TICKS][PLAYERS]; ///< The other's are guesses until they arrive.
  int rollbacks;
} peer;

static void fail(const char *why) {
  fprintf(stderr, "%s\n", why);
  exit(EXIT_FAILURE);
}

// Stands in for the person at the controls.
static pronk_input read_controls(const peer *self, int tick) {
  pronk_input input = {.move_x = tick / (45 + 20 * self->own) % 2 == self->own ? 1 : -1};
  if (tick % (50 + 13 * self->own) > 35) pronk_actions_add(&input.held, pronk_world_action(self->world, "jump"));
  return input;
}

static void play_until(peer *self, int tick) {
  while (pronk_world_tick(self->world) < tick)
    if (!pronk_world_step(self->world, self->inputs[pronk_world_tick(self->world)])) fail("a tick failed");
}

static void receive(peer *self, int tick, const pronk_input *input) {
  const pronk_input *guess = &self->inputs[tick][self->other];
  if (guess->move_x == input->move_x && memcmp(&guess->held, &input->held, sizeof input->held) == 0) return;
  // The best guess is that they go on doing the same.
  for (int later = tick; later < TICKS; later++) self->inputs[later][self->other] = *input;
  if (!pronk_world_rewind(self->world, tick)) fail("a rewind failed");
  self->rollbacks++;
}

int main() {
  static peer peers[PLAYERS] = {{.own = 0, .other = 1}, {.own = 1, .other = 0}};
  pronk_error error;
  pronk_world_def def = pronk_default_world_def();
  def.players = PLAYERS;
  def.level = pronk_level_from_text("arena", map, strlen(map), &error);
  for (peer *self = peers; self < peers + PLAYERS; self++)
    if (!def.level || !(self->world = pronk_world_create(&def, &error))) fail(error.message);
  pronk_level_release(def.level);

  for (int now = 0; now < TICKS + DELAY; now++) {
    for (peer *self = peers; self < peers + PLAYERS; self++) {
      if (now < TICKS) self->inputs[now][self->own] = read_controls(self, now);
      if (now >= DELAY) receive(self, now - DELAY, &peers[self->other].inputs[now - DELAY][self->other]);
      play_until(self, now < TICKS ? now + 1 : TICKS);
    }
  }

  const bool agree = pronk_world_digest(peers[0].world) == pronk_world_digest(peers[1].world);
  for (peer *self = peers; self < peers + PLAYERS; self++) {
    printf("peer %d: %d rollbacks, digest %016" PRIx64 "\n", self->own, self->rollbacks,
           pronk_world_digest(self->world));
    pronk_world_destroy(self->world);
  }
  return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
