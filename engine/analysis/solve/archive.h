// All that a search has reached, as a tree of moves, and the choice of where to go on from.
//
// A moment is kept if its *cell* (position, velocity and situation, finely) is new or was reached more cheaply. Cells
// lie in *regions* a couple of units wide, and it is regions that are chosen: by how near they seem to the goal or a
// prize, and by how little they have been tried.
#pragma once

#include "analysis/chance.h"
#include "analysis/moves.h"

/// Two ways to divide moments into regions.
typedef enum {
  BY_PLACE,     ///< With the player's abilities, and the lifts and crates nearby.
  BY_SITUATION, ///< With all that mods and entities remember, which may be a key or mere noise.
  DIVISIONS,
} division;

/// How things stand with a set of prizes.
typedef struct {
  int taken;
  int target; ///< The guide's, for the nearest that is left. GUIDE_GOAL when none is.
  float distance;
} quest;

typedef struct {
  uint64_t cell;
  uint64_t regions[DIVISIONS]; ///< 0 for none.
  quest quests[DIVISIONS];     ///< Rare prizes go with places, and common ones with situations.
  float to_goal;               ///< By the guide.
  bool grounded;
} sighting;

typedef uint32_t node_id;
enum { ROOT_NODE = 0 };

typedef struct {
  move step; ///< From the parent.
  node_id parent;
  uint32_t cost; ///< Ticks from the root, and some more for each line of input.
  uint32_t tries;
} node;

typedef struct {
  node_id from;
  uint32_t region;
  int target;       ///< The guide's.
  bool is_stubborn; ///< It is in mid-air, and has been tried often.
} errand;

typedef struct archive archive;

archive *archive_create(const sighting *root);
void archive_destroy(archive *tree);

// ---- Safe on many threads, while nothing is being added or chosen ----

const node *archive_node(const archive *tree, node_id id);

/// What a move adds to the cost.
uint32_t archive_cost(move before, move step);
bool archive_wants(const archive *tree, const sighting *seen, uint32_t cost);
bool archive_knows_place(const archive *tree, const sighting *seen);

// ---- On one thread ----

node_id archive_extend(archive *tree, node_id parent, move step);

/// Makes a node one to go on from.
void archive_keep(archive *tree, node_id id, const sighting *seen);

/// Each `turn` in a row asks for another kind of promise.
errand archive_choose(archive *tree, uint64_t turn, chance *dice);

/// Every try from there ended in death.
void archive_discourage(archive *tree, errand tried);

GArray *archive_route(const archive *tree, node_id id);
size_t archive_places(const archive *tree);
size_t archive_bytes(const archive *tree);
