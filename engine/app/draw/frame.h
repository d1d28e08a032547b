// One picture as plain data. The game fills it in without touching OpenGL, and the painter's thread then draws it, so
// a slow graphics driver holds up no tick. In 3D the stage is drawn first; the quads go over it in order.
#pragma once

#include "app/draw/resource.h"
#include "app/draw/view.h"

/// `softness` for a quad that shows an image.
#define QUAD_IMAGE (-1.0F)

/// A quad is an image, a rounded box or soil.
typedef struct {
  float x, y, depth; ///< In pixels.
  float softness;    ///< Of a box's edge, in pixels.
  float u, v;        ///< Image: texels. Box: pixels from its middle. Soil: world units.
  /// Image: the texels' left, top, right and bottom. Box: half its width and height, its corners' radius and its
  /// outline's width. Soil: how far underground the cell's corners are, in rows from the lower left.
  float box[4];
  uint32_t color; ///< Multiplied in.
  uint32_t tint;  ///< Image: mixed over it by this alpha. Box: the outline's colour.
} quad_vertex;

typedef enum {
  PAINT_PLAIN,       ///< Images and boxes.
  PAINT_SOIL,        ///< Patterned ground.
  PAINT_MASK,        ///< Nothing visible: marks the inside of anticlockwise fans of triangles.
  PAINT_MASKED_SOIL, ///< Soil, only where that is marked.
} paint_kind;

typedef struct {
  int x, y, width, height;
} pixel_box;

/// Quads that one call can draw.
typedef struct {
  paint_kind kind;
  texture *image;
  pixel_box clip;
  uint32_t first, count;
} quad_batch;

typedef enum { MODEL_BOX, MODEL_SPHERE, MODEL_CAPSULE, MODEL_GEM, MODEL_CONE, MODEL_CYLINDER, MODEL_COUNT } model_kind;

/// A model, which fills a unit cube around its origin, put in place.
typedef struct {
  float axes[3][3], centre[3]; ///< From the eye.
  uint32_t color, tint;
  model_kind model;
  bool shadowless;
  texture *image;
} solid;

/// A run of the level mesh's indices.
typedef struct {
  uint32_t first, count;
  texture *image;
} mesh_range;

typedef struct {
  mesh *ground;
  pronk_vec3 ground_origin;
  GArray *seen, *casting; ///< Of mesh_range: what is in view, and what is near enough to cast a shadow.
  GArray *solids;
  pronk_vec3 focus; ///< The middle of the area that has shadows.
  /// The mark under the player: the point where it would land, the height of its feet, and its radius.
  pronk_vec3 landing;
  double feet, landing_radius;
} frame_stage;

#define SHADOW_REACH 36.0 ///< From the focus.
#define SUN_DIRECTION 0.42, 0.82, 0.389

typedef struct {
  view view;
  uint32_t background;
  frame_stage stage;
  quad_vertex *vertices; ///< Four for each quad.
  uint32_t quad_count, quad_room;
  GArray *batches;
  pixel_box clip;
  GHashTable *shares; ///< Keeps the resources alive that the rest points to.
} frame;

frame *frame_create();
void frame_destroy(frame *picture);

/// Empties it.
void frame_begin(frame *picture, const view *from, uint32_t background);

void frame_keep(frame *picture, resource *shared);

/// Gives the four corners of a new quad to fill in, in order around it. `image` may be NULL.
quad_vertex *frame_add_quad(frame *picture, paint_kind kind, texture *image);

/// Ends the batch, so that large boxes before it are not slowed by an image after it.
void frame_end_batch(frame *picture);
