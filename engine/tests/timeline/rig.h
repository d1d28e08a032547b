// A world on a long floor, with its messages collected, and shorthands for playing and saving.
#pragma once

#include "testing.h"

#include <glib.h>
#include <string.h>

#include "pronk.h"

/// Shares the first line of a mod, so that its line numbers are as written.
#define LUA(source) "local pronk = require('pronk') " source
#define SPEED(value) "pronk.tune({ ['run.speed'] = " #value " }) "

/// An ability that counts ticks in `self.n` and then runs `body`.
#define EACH_TICK(name, body)                                                                                          \
  "pronk.ability('" name "', { data = { n = 0 } }):on('tick', function(self, actor) self.n = self.n + 1 " body " end)" \
  " "

/// Moves the player by upvalues, a coroutine, table order and chance.
#define CHAOS                                                                                                          \
  "local bag, turns = {}, 0 for i = 1, 5 do bag['k' .. i], bag[{}] = i, -i end "                                       \
  "local count = coroutine.wrap(function() for i = 1, math.maxinteger do coroutine.yield(i) end end) " EACH_TICK(      \
      "chaos", "turns = turns + 1 local mix = turns + count() "                                                        \
               "for _, v in pairs(bag) do mix = (mix * 31 + v) % 1009 end "                                            \
               "actor.vx = actor.vx + mix / 1009 - math.random()")

typedef struct {
  pronk_world *world;
  GString *said; ///< Each message's text and source line, one message a line.
  int counts[PRONK_MESSAGE_FAULT + 1];
} rig;

/// The player stands at (100.5, 1). `wall` is the column of a wall, or 0.
pronk_level *floor_level(int wall);

/// The default definition, sending its messages to the rig.
pronk_world_def rig_def(rig *game);

/// Starts a world on the floor with these mods, which it releases. NULL ends the list.
void rig_start_from(rig *game, pronk_world_def def, pronk_mod **mods);
#define rig_start(game, ...) rig_start_from(game, rig_def(game), (pronk_mod *[]){__VA_ARGS__, nullptr})
void rig_stop(rig *game);

pronk_mod *one_file(const char *name, const char *source);

/// Takes paths and sources in turn.
pronk_mod *folder_from(const char *name, const char *const *files);
#define folder(name, ...) folder_from(name, (const char *[]){__VA_ARGS__, nullptr})

/// Loads a mod and releases it.
bool save(rig *game, pronk_mod *mod);

/// Plays the text of an input file.
void play(rig *game, const char *keys);
pronk_input random_input(const pronk_world *world, uint64_t *seed);

pronk_actor player_of(const rig *game);
bool has_event(const rig *game, const char *name);

#define assert_said(game, text) assert_non_null(strstr((game)->said->str, text))
#define assert_runs_at(game, speed) (play(game, "20 right"), assert_near(player_of(game).velocity.x, speed, 1e-9))

/// A path in a folder that is removed, with its contents, when the program ends.
char *scratch_path(const char *name);
