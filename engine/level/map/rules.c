// The default rules for what is solid, deadly or the spawn, and for the scale. The mapping file comes before them all.
#include "level/map/build.h"
#include "level/words.h"

// A player drawn taller than this many tiles means that the tiles are small, and not that the player is.
static constexpr double TALLEST_PLAYER = 2.25;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments make a declaration.
#define FOR_EACH_LAYER(layer, sheet)                                                                                   \
  for (map_layer **layer##_at = (map_layer **)(sheet)->layers->pdata, *layer;                                          \
       layer##_at && layer##_at < (map_layer **)(sheet)->layers->pdata + (sheet)->layers->len &&                       \
       (layer = *layer##_at);                                                                                          \
       layer##_at++)
// NOLINTEND(bugprone-macro-parentheses)

// ---- Layers ----

typedef enum { TIER_TOLD, TIER_SAYS_SOLID, TIER_GROUND, TIER_NOT_SCENERY, TIER_ANY_CELLS, TIER_NEVER } layer_tier;

static bool has_cells(const map_layer *layer) {
  FOR_EACH_IN(map_patch, patch, layer->patches) {
    for (size_t i = 0; i < (size_t)patch->width * (size_t)patch->height; i++)
      if (patch->cells[i]) return true;
  }
  return false;
}

static bool has_shapes(const map_layer *layer) {
  FOR_EACH_IN(map_object, object, layer->objects) {
    if (object->shapes.count) return true;
  }
  return false;
}

static bool is_in_plane(const map_layer *layer) { return layer->parallax.x == 1 && layer->parallax.y == 1; }

// The best tier that any layer reaches is the one whose layers are solid.
static layer_tier tier_of(const map_layer *layer) {
  const unsigned hints = layer->label.hints;
  if (layer->told.role) return layer->told.role == ROLE_SOLID ? TIER_TOLD : TIER_NEVER;
  if (layer->kind == LAYER_ART || hints & HINT_NOT_SOLID || !is_in_plane(layer)) return TIER_NEVER;
  const bool is_cells = has_cells(layer);
  if ((!is_cells && !has_shapes(layer)) || hints & HINT_ONE_WAY) return TIER_NEVER;
  if (hints & (HINT_DEADLY | HINT_LADDER | HINT_WATER) && !(hints & (HINT_SOLID | HINT_GROUND))) return TIER_NEVER;
  if (hints & HINT_SOLID) return hints & HINT_DEADLY ? TIER_NEVER : TIER_SAYS_SOLID;
  if (hints & HINT_GROUND && !(hints & HINT_SCENERY)) return hints & HINT_DEADLY ? TIER_NEVER : TIER_GROUND;
  return !is_cells ? TIER_NEVER : hints & (HINT_SCENERY | HINT_FRONT) ? TIER_ANY_CELLS : TIER_NOT_SCENERY;
}

static void note_layer(level_draft *draft, const map_layer *layer, layer_tier tier) {
  static const char *const reasons[] = {[TIER_SAYS_SOLID] = "its name or a property says so",
                                        [TIER_GROUND] = "it is named like ground",
                                        [TIER_NOT_SCENERY] =
                                            "no layer is named as solid, and it is not named as scenery",
                                        [TIER_ANY_CELLS] = "every layer is named as scenery"};
  const char *name = layer->label.name;
  if (layer->told.role || layer->kind == LAYER_GROUP) return;
  if (layer->is_solid)
    draft_note(draft, LEVEL_NOTE_GUESSED, "the layer '%s' is solid: %s", name, reasons[tier]);
  else if (layer->label.hints & HINT_ONE_WAY)
    draft_note(draft, LEVEL_NOTE_GUESSED, "the layer '%s' is one_way", name);
  else if (!(layer->label.hints & (HINT_DEADLY | HINT_LADDER | HINT_WATER)) && *name &&
           (has_cells(layer) || layer->stamps->len))
    draft_note(draft, LEVEL_NOTE_IGNORED, "the layer '%s' is not solid", name);
}

static void choose_solid_layers(map *sheet) {
  layer_tier best = TIER_ANY_CELLS;
  layer_tier *tiers = g_new(layer_tier, sheet->layers->len + 1);
  for (guint i = 0; i < sheet->layers->len; i++) {
    tiers[i] = tier_of(sheet->layers->pdata[i]);
    best = MIN(best, tiers[i]);
  }
  for (guint i = 0; i < sheet->layers->len; i++) {
    map_layer *layer = sheet->layers->pdata[i];
    layer->is_solid = tiers[i] == best;
    note_layer(sheet->draft, layer, best);
  }
  g_free(tiers);
}

// ---- Cells and objects ----

static meaning guessed(meaning base, meaning_role role, const char *type) {
  return (meaning){.role = role, .type = type, .material = base.material};
}

// `own` is what the mapping file says of the thing itself; `blocks` is whether it is solid when nothing else applies.
static meaning judge(const map_layer *layer, const map_label *label, const meaning *own, bool blocks) {
  const meaning told = meaning_over(own, &layer->told);
  if (layer->told.role == ROLE_IGNORED) return layer->told;
  if (own->role || (told.role && told.role != ROLE_SOLID && told.role != ROLE_ONE_WAY)) return told;
  if (layer->kind == LAYER_ART && !told.role) return guessed(told, ROLE_IGNORED, nullptr);

  const unsigned hints =
      label->hints | (told.role || layer->is_solid ? layer->label.hints & HINT_ONE_WAY : layer->label.hints);
  const bool is_here = is_in_plane(layer) || told.role;
  if (is_here && hints & HINT_DEADLY) return guessed(told, ROLE_DEADLY, LEVEL_HAZARD);
  if (is_here && hints & (HINT_LADDER | HINT_WATER) && !(label->hints & (HINT_SOLID | HINT_ONE_WAY)))
    return guessed(told, ROLE_ENTITY, hints & HINT_LADDER ? "ladder" : "water");
  const bool is_one_way_layer = told.role ? told.role == ROLE_ONE_WAY : (layer->label.hints & HINT_ONE_WAY) && is_here;
  if (label->hints & (HINT_NOT_SOLID | HINT_MOVING) || !(blocks || is_one_way_layer))
    return guessed(told, ROLE_UNTOLD, nullptr);
  return guessed(told, is_one_way_layer || label->hints & HINT_ONE_WAY ? ROLE_ONE_WAY : ROLE_SOLID, nullptr);
}

meaning map_cell_meaning(const map *sheet, const map_layer *layer, const map_tile *tile, bool unshaped_is_scenery) {
  const unsigned hints = tile->label.hints;
  const bool is_marked = hints & (HINT_SOLID | HINT_ONE_WAY | HINT_GROUND);
  const bool is_scenery =
      hints & HINT_SCENERY || (unshaped_is_scenery && !tile->shapes.count && !is_marked && !layer->told.role);
  meaning meant = judge(layer, &tile->label, &tile->told, layer->is_solid && !is_scenery);
  const bool blocks = meant.role == ROLE_SOLID || meant.role == ROLE_ONE_WAY;
  if (blocks && !meant.material) meant.material = draft_named_material(sheet->draft, tile->label.type);
  return meant;
}

// Outside a solid layer, only a whole type such as `wall` counts: a `WallTorch` is not a wall.
static bool says_it_blocks(const map_label *label) {
  const char *text = map_label_text(label);
  return label->hints & HINT_SOLID || words_say_one_way(text) ||
         (label->hints & HINT_GROUND && words_are(text, "ground terrain platform wall floor"));
}

static void judge_objects(map *sheet) {
  bool has_static = false;
  FOR_EACH_LAYER(layer, sheet) {
    FOR_EACH_IN(map_object, object, layer->objects) has_static |= (object->label.hints & HINT_STATIC) != 0;
  }
  if (has_static) draft_note(sheet->draft, LEVEL_NOTE_GUESSED, "the solid objects are those whose bodyType is static");
  FOR_EACH_LAYER(layer, sheet) {
    FOR_EACH_IN(map_object, object, layer->objects) {
      const bool by_habit =
          has_static ? object->label.hints & HINT_STATIC : layer->is_solid || says_it_blocks(&object->label);
      object->meant = judge(layer, &object->label, &object->meant, layer->told.role == ROLE_SOLID || by_habit);
    }
  }
}

// ---- The spawn and the scale ----

enum { RANK_TOLD, RANK_PLAYER, RANK_SPAWN, RANK_MENTIONS_SPAWN, RANK_LAYER, RANK_NONE };

static int rank_of_name(const char *name) {
  if (words_have(name, "player hero$ heroine$")) return RANK_PLAYER;
  if (words_start_with(name, "spawner")) return RANK_NONE;
  return words_start_with(name, "start spawn")     ? RANK_SPAWN
         : words_have(name, "start spawn$ spawnp") ? RANK_MENTIONS_SPAWN
                                                   : RANK_NONE;
}

static int spawn_rank(map *sheet, const map_layer *layer, const map_object *object) {
  const map_label *label = &object->label;
  if (object->meant.role == ROLE_SPAWN) return RANK_TOLD;
  const bool is_told = mapping_find(sheet->told, MAPPED_TYPES, label->type)->role ||
                       mapping_find(sheet->told, MAPPED_TYPES, label->name)->role;
  if (is_told || object->meant.role == ROLE_IGNORED || object->meant.role == ROLE_DEADLY) return RANK_NONE;
  if (!*label->name && !*label->type)
    return words_start_with(layer->label.name, "player start spawn") ? RANK_LAYER : RANK_NONE;
  const int by_name = rank_of_name(label->name), by_type = rank_of_name(label->type);
  return MIN(by_name, by_type);
}

// Gives the first. Those of other areas are marked too, so that they are not taken for scenery or entities.
static const map_object *choose_spawns(map *sheet) {
  const map_object *first = nullptr;
  int best = RANK_NONE;
  FOR_EACH_LAYER(layer, sheet) {
    FOR_EACH_IN(map_object, object, layer->objects) {
      const int rank = layer->area == sheet->start_area ? spawn_rank(sheet, layer, object) : RANK_NONE;
      if (rank < best) first = object;
      best = MIN(best, rank);
    }
  }
  FOR_EACH_LAYER(layer, sheet) {
    FOR_EACH_IN(map_object, object, layer->objects) {
      const int rank = spawn_rank(sheet, layer, object);
      if (layer->area == sheet->start_area ? rank == best && first : rank <= RANK_PLAYER)
        object->meant = (meaning){.role = ROLE_SPAWN};
    }
  }
  if (first && best != RANK_TOLD && sheet->draft->spawns->len == 0)
    draft_note(sheet->draft, LEVEL_NOTE_GUESSED, "the player starts at the object '%s'", map_label_text(&first->label));
  return first;
}

bool map_names_player(mapping *told, const char *name) {
  const meaning_role role = mapping_find(told, MAPPED_TYPES, name)->role;
  return role ? role == ROLE_SPAWN : rank_of_name(name) <= RANK_SPAWN;
}

// A region to start in may be any size, so only something named as the player tells how big the player is.
static double choose_unit(map *sheet, const map_object *spawn) {
  if (mapping_scale(sheet->told)) return mapping_scale(sheet->told);
  const bool is_player = spawn && (spawn->stamp.tile || rank_of_name(spawn->label.name) == RANK_PLAYER ||
                                   rank_of_name(spawn->label.type) == RANK_PLAYER);
  const double tiles_tall = is_player ? (spawn->box.high.y - spawn->box.low.y) / sheet->tile_size : 0;
  if (!(tiles_tall > TALLEST_PLAYER && tiles_tall < 1000)) return sheet->tile_size;
  draft_note(sheet->draft, LEVEL_NOTE_GUESSED, "one unit is %d tiles, since the player is drawn that tall",
             (int)tiles_tall);
  return floor(tiles_tall) * sheet->tile_size;
}

void map_decide(map *sheet) {
  choose_solid_layers(sheet);
  judge_objects(sheet);
  sheet->unit = choose_unit(sheet, choose_spawns(sheet));
}
