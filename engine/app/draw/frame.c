#include "app/draw/frame.h"

// Past this, later quads replace the last one, so that nothing a mod asks for can use up the memory.
enum { MAX_QUADS = 1 << 19 };

frame *frame_create() {
  frame *picture = g_new0(frame, 1);
  picture->stage.seen = g_array_new(FALSE, FALSE, sizeof(mesh_range));
  picture->stage.casting = g_array_new(FALSE, FALSE, sizeof(mesh_range));
  picture->stage.solids = g_array_new(FALSE, FALSE, sizeof(solid));
  picture->batches = g_array_new(FALSE, FALSE, sizeof(quad_batch));
  picture->shares = g_hash_table_new_full(nullptr, nullptr, resource_release, nullptr);
  return picture;
}

void frame_destroy(frame *picture) {
  if (!picture) return;
  g_array_unref(picture->stage.seen);
  g_array_unref(picture->stage.casting);
  g_array_unref(picture->stage.solids);
  g_array_unref(picture->batches);
  g_hash_table_unref(picture->shares);
  g_free(picture->vertices);
  g_free(picture);
}

void frame_begin(frame *picture, const view *from, uint32_t background) {
  picture->view = *from;
  picture->background = background;
  picture->clip = (pixel_box){0, 0, (int)from->width, (int)from->height};
  picture->quad_count = 0;
  picture->stage = (frame_stage){.seen = g_array_set_size(picture->stage.seen, 0),
                                 .casting = g_array_set_size(picture->stage.casting, 0),
                                 .solids = g_array_set_size(picture->stage.solids, 0)};
  g_array_set_size(picture->batches, 0);
  g_hash_table_remove_all(picture->shares);
  frame_end_batch(picture);
}

void frame_keep(frame *picture, resource *shared) {
  if (!g_hash_table_contains(picture->shares, shared)) g_hash_table_add(picture->shares, resource_retain(shared));
}

static quad_batch *last_batch(const frame *picture) {
  return &g_array_index(picture->batches, quad_batch, picture->batches->len - 1);
}

void frame_end_batch(frame *picture) {
  const quad_batch empty = {.first = picture->quad_count};
  if (picture->batches->len == 0 || last_batch(picture)->count > 0) g_array_append_val(picture->batches, empty);
}

quad_vertex *frame_add_quad(frame *picture, paint_kind kind, texture *image) {
  if (picture->quad_count == MAX_QUADS) return &picture->vertices[(size_t)4 * (MAX_QUADS - 1)];
  quad_batch *batch = last_batch(picture);
  if (batch->count == 0 || batch->kind != kind || (image && batch->image && batch->image != image) ||
      memcmp(&batch->clip, &picture->clip, sizeof batch->clip) != 0) {
    frame_end_batch(picture);
    batch = last_batch(picture);
    batch->kind = kind;
    batch->clip = picture->clip;
  }
  if (image && !batch->image) {
    batch->image = image;
    frame_keep(picture, &image->base);
  }
  if (picture->quad_count == picture->quad_room) {
    picture->quad_room = MAX(4096, 2 * picture->quad_room);
    picture->vertices = g_renew(quad_vertex, picture->vertices, (size_t)4 * picture->quad_room);
  }
  batch->count++;
  return &picture->vertices[(size_t)4 * picture->quad_count++];
}
