#include "analysis/solve/archive.h"

#include "analysis/heap.h"
#include "analysis/solve/guide.h"
#include "support/exact.h"

enum {
  LINE_COST = 12,    ///< A line of input is as bad as this many ticks.
  WORTH_SAVING = 30, ///< A known cell is kept again if it is reached this much more cheaply.
  TRY_COST = 40,     ///< Within a region, a node's earlier try counts as this much cost.
  CONTENDERS = 3,
  MOST_MEMBERS = 48,
  DOUBLING_DISTANCE = 10, ///< A region this much nearer is tried twice as often.
  AIR_HANDICAP = 2,
  STUBBORN_EFFORT = 8,
  PRIZE_WORTH = 200, ///< As a distance.
};

typedef enum {
  NEAR_GOAL,
  NEAR_GOAL_WITH_PRIZES, ///< Or the way back from a distant prize would wait for all that is nearer to the goal.
  NEAR_PRIZE,
  NEAR_COMMON_PRIZE,
  FRESH_PLACE,
  FRESH_SITUATION,
  AGENDAS,
} agenda;

static const agenda rota[] = {NEAR_GOAL,   FRESH_PLACE,       NEAR_PRIZE, NEAR_GOAL_WITH_PRIZES,
                              FRESH_PLACE, NEAR_COMMON_PRIZE, NEAR_PRIZE, FRESH_SITUATION};

typedef struct {
  float to_goal, effort;
  quest prizes;
  bool grounded;
  GArray *members; ///< Of `node_id`.
} region;

struct archive {
  GArray *nodes, *regions;
  GHashTable *cell_costs;
  GHashTable *region_numbers[DIVISIONS]; ///< Each is 1 more than its index.
  GArray *agendas[AGENDAS];              ///< Heaps of regions. A score is out of date if there has been effort since.
  size_t member_count;
  chance dice;
};

static void *as_key(uint64_t hash) { return GSIZE_TO_POINTER(hash); }
static node *node_at(const archive *tree, node_id id) { return &g_array_index(tree->nodes, node, id); }
static region *region_at(const archive *tree, uint32_t index) { return &g_array_index(tree->regions, region, index); }

static bool seeks_prize(agenda list) { return list == NEAR_PRIZE || list == NEAR_COMMON_PRIZE; }

static float score(const region *area, agenda list) {
  const double effort = area->grounded ? area->effort : (area->effort + 0.25) * AIR_HANDICAP;
  if (list == FRESH_PLACE || list == FRESH_SITUATION) return (float)(effort + area->to_goal / (area->to_goal + 200));
  const double distance = seeks_prize(list) ? area->prizes.distance : area->to_goal;
  const int worth = list == NEAR_GOAL ? 0 : area->prizes.taken * PRIZE_WORTH;
  return (float)(distance - worth + DOUBLING_DISTANCE * exact_log2(1 + effort));
}

archive *archive_create(const sighting *root) {
  archive *tree = g_new0(archive, 1);
  tree->nodes = g_array_new(FALSE, FALSE, sizeof(node));
  tree->regions = g_array_new(FALSE, FALSE, sizeof(region));
  tree->cell_costs = g_hash_table_new(nullptr, nullptr);
  for (int i = 0; i < DIVISIONS; i++) tree->region_numbers[i] = g_hash_table_new(nullptr, nullptr);
  for (int i = 0; i < AGENDAS; i++) tree->agendas[i] = heap_new();
  const node first = {.step = move_idle(0)};
  g_array_append_val(tree->nodes, first);
  archive_keep(tree, ROOT_NODE, root);
  return tree;
}

void archive_destroy(archive *tree) {
  if (!tree) return;
  for (guint i = 0; i < tree->regions->len; i++) g_array_unref(region_at(tree, i)->members);
  for (int i = 0; i < DIVISIONS; i++) g_hash_table_unref(tree->region_numbers[i]);
  for (int i = 0; i < AGENDAS; i++) g_array_unref(tree->agendas[i]);
  g_hash_table_unref(tree->cell_costs);
  g_array_unref(tree->regions);
  g_array_unref(tree->nodes);
  g_free(tree);
}

const node *archive_node(const archive *tree, node_id id) { return node_at(tree, id); }

uint32_t archive_cost(move before, move step) { return step.ticks + (move_continues(before, step) ? 0 : LINE_COST); }

static bool knows(const archive *tree, const sighting *seen, division by) {
  return !seen->regions[by] || g_hash_table_contains(tree->region_numbers[by], as_key(seen->regions[by]));
}

bool archive_knows_place(const archive *tree, const sighting *seen) { return knows(tree, seen, BY_PLACE); }

bool archive_wants(const archive *tree, const sighting *seen, uint32_t cost) {
  void *best;
  return !g_hash_table_lookup_extended(tree->cell_costs, as_key(seen->cell), nullptr, &best) ||
         cost + WORTH_SAVING < GPOINTER_TO_UINT(best) || !knows(tree, seen, BY_PLACE) ||
         !knows(tree, seen, BY_SITUATION);
}

node_id archive_extend(archive *tree, node_id parent, move step) {
  const node *before = node_at(tree, parent);
  const node added = {.step = step, .parent = parent, .cost = before->cost + archive_cost(before->step, step)};
  g_array_append_val(tree->nodes, added);
  return tree->nodes->len - 1;
}

static void enlist(archive *tree, agenda list, uint32_t index) {
  heap_push(tree->agendas[list], score(region_at(tree, index), list), index);
}

static region *region_for(archive *tree, const sighting *seen, division by) {
  void *key = as_key(seen->regions[by]);
  const guint number = GPOINTER_TO_UINT(g_hash_table_lookup(tree->region_numbers[by], key));
  if (number) return region_at(tree, number - 1);
  const uint32_t index = tree->regions->len;
  const region added = {.to_goal = seen->to_goal,
                        .prizes = seen->quests[by],
                        .grounded = seen->grounded,
                        .members = g_array_new(FALSE, FALSE, sizeof(node_id))};
  g_array_append_val(tree->regions, added);
  g_hash_table_insert(tree->region_numbers[by], key, GUINT_TO_POINTER(index + 1));
  enlist(tree, by == BY_PLACE ? FRESH_PLACE : FRESH_SITUATION, index);
  if (by == BY_PLACE) enlist(tree, NEAR_GOAL, index);
  if (by == BY_PLACE && added.prizes.taken) enlist(tree, NEAR_GOAL_WITH_PRIZES, index);
  if (added.prizes.target != GUIDE_GOAL) enlist(tree, by == BY_PLACE ? NEAR_PRIZE : NEAR_COMMON_PRIZE, index);
  return region_at(tree, index);
}

// Of a few members drawn by lot, the cheapest and least tried; or with `way` -1, the worst.
static node_id *contest(const archive *tree, const region *area, int way, chance *dice) {
  node_id *winner = nullptr;
  int64_t best = INT64_MAX;
  for (int i = 0; i < CONTENDERS; i++) {
    node_id *member = &g_array_index(area->members, node_id, chance_below(dice, (int)area->members->len));
    const node *contender = node_at(tree, *member);
    const int64_t burden = way * (contender->cost + (int64_t)contender->tries * TRY_COST);
    if (!winner || burden < best) best = burden, winner = member;
  }
  return winner;
}

void archive_keep(archive *tree, node_id id, const sighting *seen) {
  g_hash_table_insert(tree->cell_costs, as_key(seen->cell), GUINT_TO_POINTER(node_at(tree, id)->cost));
  for (division by = 0; by < DIVISIONS; by++) {
    if (!seen->regions[by]) continue;
    region *area = region_for(tree, seen, by);
    if (area->members->len == MOST_MEMBERS) {
      *contest(tree, area, -1, &tree->dice) = id;
    } else {
      g_array_append_val(area->members, id);
      tree->member_count++;
    }
  }
}

errand archive_choose(archive *tree, uint64_t turn, chance *dice) {
  agenda list = rota[turn % G_N_ELEMENTS(rota)];
  if (!tree->agendas[list]->len) list = tree->agendas[NEAR_GOAL_WITH_PRIZES]->len ? NEAR_GOAL_WITH_PRIZES : NEAR_GOAL;
  heap_entry first = heap_pop(tree->agendas[list]);
  for (; first.score != score(region_at(tree, first.item), list); first = heap_pop(tree->agendas[list]))
    enlist(tree, list, first.item);
  region *area = region_at(tree, first.item);
  area->effort++;
  enlist(tree, list, first.item);
  const node_id from = *contest(tree, area, 1, dice);
  node_at(tree, from)->tries++;
  return (errand){from, first.item, seeks_prize(list) ? area->prizes.target : GUIDE_GOAL,
                  !area->grounded && area->effort > STUBBORN_EFFORT};
}

void archive_discourage(archive *tree, errand tried) {
  region *area = region_at(tree, tried.region);
  if (area->grounded) return;
  area->effort += 2 + MIN(area->effort / 4, 16);
  node_at(tree, tried.from)->tries += 4;
}

GArray *archive_route(const archive *tree, node_id id) {
  g_autoptr(GArray) backward = moves_new();
  for (; id != ROOT_NODE; id = node_at(tree, id)->parent) moves_add(backward, node_at(tree, id)->step);
  GArray *route = moves_new();
  for (guint i = backward->len; i-- > 0;) moves_add(route, *moves_at(backward, i));
  return route;
}

size_t archive_places(const archive *tree) { return g_hash_table_size(tree->region_numbers[BY_PLACE]); }

// Arrays and tables double as they grow, so each entry is counted at about twice its size.
size_t archive_bytes(const archive *tree) {
  enum { TABLE_ENTRY = 48, REGION_EXTRA = 160 };
  return 2 * (tree->nodes->len * sizeof(node) + tree->member_count * sizeof(node_id)) +
         (size_t)g_hash_table_size(tree->cell_costs) * TABLE_ENTRY +
         tree->regions->len * (2 * sizeof(region) + REGION_EXTRA);
}
