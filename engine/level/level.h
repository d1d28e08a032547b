// The one description that every level reader gives. It is immutable once read, and in world units with y up.
#pragma once

#include <glib.h>

#include "support/vec3.h"

typedef struct {
  const char *name; ///< What scripts see as `material`. The first material is "default".
  uint32_t color;   ///< 0xRRGGBBAA, or 0 for the renderer's own.
  int image;        ///< A base-colour texture, or -1.
  bool one_way;     ///< For triangles: they block only what comes down on them.
} level_material;

/// Unit cells, bottom row first. Cell (0, 0) has its lower left corner at (`left`, `bottom`).
typedef struct {
  int32_t left, bottom, width, height;
  uint8_t *tiles;     ///< pronk_tile values.
  uint8_t *materials; ///< One for each cell, or NULL when all are the first.
} level_grid;

typedef struct {
  double x, y;
} level_point;

/// 2D geometry that is not whole cells. A closed one is solid inside, in either winding, and may be concave.
/// An open one is a line that blocks from both sides. A one-way one blocks only on the edges that face up.
typedef struct {
  uint32_t first_point, point_count;
  uint16_t material;
  bool closed, one_way;
} level_outline;

/// Solid from both sides.
typedef struct {
  uint32_t corners[3];
  uint32_t material;
} level_triangle;

typedef struct {
  const char *key, *value; ///< Numbers and booleans as their text.
} level_property;

/// Something that may be an entity. Which are depends on the loaded mods, so that is settled when a world claims it.
typedef struct {
  const char *glyph;       ///< One UTF-8 character of a text level, or NULL.
  const char *type, *name; ///< Matched in this order against entity names; "" when absent. A glyph is matched last.
  vec3 position;           ///< The centre of its bottom.
  vec3 size;               ///< The size that it was drawn with, or zero to leave the entity its own.
  bool is_cell;            ///< One cell of the grid, which `merge` may join with its neighbours.
  int line;                ///< In the level's file, or 0.
  uint32_t first_property, property_count;
  /// Its outlines (2D) or triangles (3D), which are solid unless it is claimed. A node's include its children's.
  uint32_t first_shape, shape_count;
} level_object;

/// An image file's bytes, still encoded, so that a recording needs no other file.
typedef struct {
  const char *name;
  const uint8_t *bytes; ///< NULL when the file was missing.
  size_t size;
  uint32_t transparent; ///< Pixels of this colour, 0xRRGGBBFF, are not drawn; or 0.
} level_image;

/// A rectangle of an image in pixels from its top left, and how it lies when it is put in a cell.
typedef struct {
  int image;
  int32_t x, y, width, height;
  float offset_x, offset_y; ///< From the cell's lower left corner to the picture's, in units.
  float world_width, world_height;
} level_picture;

/// One step of a picture's animation. Those of one picture are together and in order, and then start again.
typedef struct {
  uint32_t picture, shown; ///< Indices: the one that is animated, and the one that takes its place.
  uint32_t until;          ///< In milliseconds from the start of the first step.
} level_frame;

/// The top bits of a picture reference. Swapping the axes is done first, in the image's own y-down space.
#define LEVEL_FLIP_X 0x80000000U
#define LEVEL_FLIP_Y 0x40000000U
#define LEVEL_SWAP_AXES 0x20000000U
#define LEVEL_PICTURE_MASK 0x0FFFFFFFU

/// A picture placed freely.
typedef struct {
  uint32_t picture;       ///< 1 + its index, and flips.
  level_point corners[4]; ///< Of the picture's lower left, lower right, upper right and upper left.
  float opacity;
  int32_t object; ///< The object that it shows, whose entity draws itself when claimed; or -1.
} level_decal;

/// One layer of art: a grid of pictures, decals, or both.
typedef struct {
  level_point origin, cell_size; ///< The grid's lower left corner, and one cell.
  int32_t width, height;
  uint32_t *pictures; ///< Bottom row first: 0 for none, or 1 + an index, and flips.
  level_decal *decals;
  size_t decal_count;
  level_point parallax;        ///< 1 moves with the world, 0 stays on the screen.
  level_point parallax_origin; ///< With the camera's centre here, the layer is not shifted.
  uint32_t tint;               ///< 0xRRGGBBAA, multiplied in; the alpha is the opacity.
  bool in_front;               ///< Drawn over the actors.
} level_art_layer;

typedef enum { LEVEL_NOTE_TOLD, LEVEL_NOTE_GUESSED, LEVEL_NOTE_IGNORED } level_note_kind;

/// One decision of a reader, in words: what the mapping file told it, what it guessed, or what it left out.
typedef struct {
  level_note_kind kind;
  const char *text;
} level_note;

/// The type of cells and objects that a reader takes to be deadly.
#define LEVEL_HAZARD "hazard"

struct pronk_level {
  const char *name; ///< The path as given, for messages.
  int dimensions;
  pronk_bounds bounds; ///< Of geometry, objects and spawns.
  level_material *materials;
  size_t material_count;

  level_grid grid;
  level_point *points;
  size_t point_count;
  level_outline *outlines;
  size_t outline_count;

  vec3 *vertices;
  float (*texture_points)[2]; ///< One for each vertex, from the image's top left; or NULL.
  uint32_t *vertex_colors;    ///< Likewise, as 0xRRGGBBAA to multiply in, or 0 for none; or NULL.
  size_t vertex_count;
  level_triangle *triangles;
  size_t triangle_count;

  vec3 *spawns; ///< Feet; the first is the player's. They may be inside a solid, and there may be none.
  size_t spawn_count;
  pronk_bounds start_area; ///< Where to look for a floor when there is no spawn; all zeros for anywhere.
  level_object *objects;
  size_t object_count;
  level_property *properties;
  size_t property_count;

  level_image *images;
  size_t image_count;
  level_picture *pictures;
  size_t picture_count;
  level_frame *frames;
  size_t frame_count;
  level_art_layer *art; ///< Back to front. With none, the geometry itself is drawn.
  size_t art_count;
  bool shows_geometry; ///< The art does not show all that is solid or deadly, so the geometry is drawn over it.
  uint32_t background; ///< 0xRRGGBBAA, or 0 for the renderer's own.

  const char **warnings; ///< Each `file:line: what`.
  size_t warning_count;
  const char **files; ///< Every path whose saving should reload the level, whether or not it exists yet.
  size_t file_count;
  level_property *facts; ///< About the file as it was saved, `format` first. Each value is JSON text.
  size_t fact_count;
  level_note *notes;
  size_t note_count;
};

/// Takes another share, from any thread.
pronk_level *level_retain(const pronk_level *level);

/// The description as bytes, for recordings, without its warnings, files, facts and notes.
/// level_unpack() trusts nothing in them.
GBytes *level_pack(const pronk_level *level);
pronk_level *level_unpack(const char *name, const void *bytes, size_t size, pronk_error *error);
