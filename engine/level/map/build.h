// The steps from a filled map to a draft, in the order that map_finish() takes them.
#pragma once

#include "level/map/map.h"

/// Fills in the hints and told meanings of every label.
void map_read_labels(map *sheet);

/// Decides which layers are solid, what each object means, and the scale.
void map_decide(map *sheet);

/// What a tile means in a layer. `unshaped_is_scenery` is for a layer where most cells have collision shapes.
meaning map_cell_meaning(const map *sheet, const map_layer *layer, const map_tile *tile, bool unshaped_is_scenery);

void map_build_cells(map *sheet, const map_layer *layer);
void map_build_objects(map *sheet, const map_layer *layer);
void map_build_art(map *sheet);

/// From a layer's pixels to the world.
level_point map_to_world(const map *sheet, const map_layer *layer, level_point pixel);

/// An object just begun, with the place and size of a box in the world.
level_object map_begin_object(level_draft *draft, map_box box);

/// What to call something in messages, and to offer to entities: its type, else its name.
const char *map_label_text(const map_label *label);
