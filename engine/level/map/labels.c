// What names and properties suggest. Neither editor has a notion of solid, so these are the habits of real maps.
#include <string.h>

#include "level/map/build.h"
#include "level/words.h"

#define SOLID_WORDS "colli solid"
#define GROUND_WORDS "ground terrain platform wall$ walls$ floor"
#define SCENERY_WORDS "back bg fore$ foreg fg$ deco"
#define FRONT_WORDS "fore$ foreg fg$ front above overlay"
#define DEADLY_WORDS "spike lava lethal kill death deadly hazard"

static unsigned hint_if(bool holds, map_hint hint) { return holds ? (unsigned)hint : 0; }

static unsigned hints_in_name(const char *name) {
  if (!*name) return 0;
  const bool is_denied = words_have(name, "no$ non$ not$ nocolli noncolli nonsolid");
  const bool is_scenery = words_have(name, SCENERY_WORDS);
  const bool names_solid = words_have(name, SOLID_WORDS " nocolli noncolli nonsolid");
  const unsigned hints = hint_if(names_solid, is_denied ? HINT_NOT_SOLID : HINT_SOLID) |
                         hint_if(is_scenery, HINT_SCENERY) | hint_if(words_have(name, FRONT_WORDS), HINT_FRONT);
  if (is_denied || is_scenery) return hints;
  return hints | hint_if(words_have(name, GROUND_WORDS), HINT_GROUND) | hint_if(words_say_one_way(name), HINT_ONE_WAY) |
         hint_if(words_have(name, DEADLY_WORDS), HINT_DEADLY) | hint_if(words_have(name, "ladder"), HINT_LADDER) |
         hint_if(words_have(name, "water"), HINT_WATER);
}

static bool is_flag(const char *value, const char *word, const char *digit) {
  return g_ascii_strcasecmp(value, word) == 0 || strcmp(value, digit) == 0;
}

static unsigned hints_in_property(const char *key, const char *value) {
  if (g_ascii_strcasecmp(key, "bodyType") == 0)
    return g_ascii_strcasecmp(value, "static") == 0 ? HINT_STATIC : HINT_MOVING;
  if (is_flag(value, "true", "1")) return hints_in_name(key) & ~(unsigned)(HINT_GROUND | HINT_SCENERY | HINT_FRONT);
  return hint_if(is_flag(value, "false", "0") && (hints_in_name(key) & HINT_SOLID), HINT_NOT_SOLID);
}

static unsigned hints_in_properties(const map_label *label) {
  unsigned hints = 0;
  const char *key;
  json_t *value;
  json_object_foreach(label->properties, key, value) { hints |= hints_in_property(key, json_string_value(value)); }
  return hints;
}

static void read_hints(map_label *label, bool is_layer) {
  const unsigned named = hints_in_name(label->name) | hints_in_name(label->type), stated = hints_in_properties(label);
  label->hints = named | stated;
  if (stated & HINT_SOLID && !(stated & HINT_NOT_SOLID)) label->hints &= ~(unsigned)HINT_NOT_SOLID;
  // A layer of platforms is just a level's ground, but one thing that is called a platform can be jumped through.
  if (!is_layer && words_have(label->type, "platform")) label->hints |= HINT_ONE_WAY;
}

static meaning told_of(map *sheet, const map_label *label, mapped_kind kind, const meaning *below) {
  const meaning by_name = meaning_over(mapping_find(sheet->told, kind, label->name), below);
  meaning meant = meaning_over(mapping_find(sheet->told, kind, label->type), &by_name);
  if (!meant.material) meant.material = draft_named_material(sheet->draft, field_text(label->properties, "material"));
  return meant;
}

static void read_tile(map *sheet, map_tile *tile) {
  read_hints(&tile->label, false);
  char number[16];
  (void)g_snprintf(number, sizeof number, "%u", tile->number);
  const meaning by_type = told_of(sheet, &tile->label, MAPPED_TYPES, &(meaning){});
  const meaning by_name = meaning_over(mapping_find(sheet->told, MAPPED_VALUES, tile->label.type), &by_type);
  tile->told = tile->number ? meaning_over(mapping_find(sheet->told, MAPPED_VALUES, number), &by_name) : by_name;
}

static void read_layer(map *sheet, map_layer *layer) {
  read_hints(&layer->label, true);
  layer->told = told_of(sheet, &layer->label, MAPPED_LAYERS, layer->group ? &layer->group->told : &(meaning){});
  // A group called "Lava caves" or "Water world" is a place, and not what its layers are made of.
  if (layer->group)
    layer->label.hints |= layer->group->label.hints & ~(unsigned)(HINT_DEADLY | HINT_WATER | HINT_LADDER);
  if (layer->group && words_are(layer->group->label.name, DEADLY_WORDS)) layer->label.hints |= HINT_DEADLY;
  FOR_EACH_IN(map_object, object, layer->objects) {
    read_hints(&object->label, false);
    object->meant = told_of(sheet, &object->label, MAPPED_TYPES, &(meaning){});
  }
}

void map_read_labels(map *sheet) {
  FOR_EACH_IN(map_tile, tile, sheet->tiles) read_tile(sheet, tile);
  for (guint i = 0; i < sheet->layers->len; i++) read_layer(sheet, sheet->layers->pdata[i]);
}
