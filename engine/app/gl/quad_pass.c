#include "app/gl/quad_pass.h"

// The word __TIME__ makes ccache run the preprocessor; without that it misses a change in what is embedded.
static const char SOURCE[] = {
#embed "shaders/quad.glsl" suffix(, 0)
};

void quad_pass_open(quad_pass *pass, gpu *card) {
  // Three programs, since a software renderer pays for every branch of a shader whether it is taken or not.
  *pass = (quad_pass){.boxes = gpu_program(card, SOURCE, ""),
                      .images = gpu_program(card, SOURCE, "#define IMAGES\n"),
                      .soil = gpu_program(card, SOURCE, "#define SOIL\n")};
  glGenVertexArrays(1, &pass->array);
  glBindVertexArray(pass->array);
  glGenBuffers(2, pass->buffers);
  glBindBuffer(GL_ARRAY_BUFFER, pass->buffers[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->buffers[1]);
  gpu_attribute(0, 4, sizeof(quad_vertex), offsetof(quad_vertex, x));
  gpu_attribute(1, 2, sizeof(quad_vertex), offsetof(quad_vertex, u));
  gpu_attribute(2, 4, sizeof(quad_vertex), offsetof(quad_vertex, box));
  gpu_attribute(3, 0, sizeof(quad_vertex), offsetof(quad_vertex, color));
  gpu_attribute(4, 0, sizeof(quad_vertex), offsetof(quad_vertex, tint));
}

static void upload_quads(quad_pass *pass, const frame *picture) {
  glBindVertexArray(pass->array);
  glBindBuffer(GL_ARRAY_BUFFER, pass->buffers[0]);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(quad_vertex) * 4 * picture->quad_count), picture->vertices,
               GL_STREAM_DRAW);
  if (pass->indexed_quads >= picture->quad_room) return;

  static const uint32_t CORNERS[6] = {0, 1, 2, 0, 2, 3};
  const uint32_t count = 6 * picture->quad_room;
  g_autofree uint32_t *indices = g_new(uint32_t, count);
  for (uint32_t i = 0; i < count; i++) indices[i] = i / 6 * 4 + CORNERS[i % 6];
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices, GL_STATIC_DRAW);
  pass->indexed_quads = picture->quad_room;
}

// The mask counts windings, so that concave and overlapping outlines need no triangulation.
static void set_mask(paint_kind kind) {
  const bool marking = kind == PAINT_MASK;
  (marking || kind == PAINT_MASKED_SOIL ? glEnable : glDisable)(GL_STENCIL_TEST);
  glColorMask(!marking, !marking, !marking, !marking);
  glStencilFunc(marking ? GL_ALWAYS : GL_NOTEQUAL, 0, 0xFF);
  glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, marking ? GL_INCR_WRAP : GL_ZERO);
  glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, marking ? GL_DECR_WRAP : GL_ZERO);
}

void quad_pass_draw(quad_pass *pass, gpu *card, const frame *picture) {
  upload_quads(pass, picture);
  glEnable(GL_BLEND);
  glEnable(GL_SCISSOR_TEST);
  glDepthMask(GL_FALSE);
  for (guint i = 0; i < picture->batches->len; i++) {
    const quad_batch *batch = &g_array_index(picture->batches, quad_batch, i);
    if (batch->count == 0) continue;
    const bool soil = batch->kind == PAINT_SOIL || batch->kind == PAINT_MASKED_SOIL;
    const GLuint program = soil ? pass->soil : batch->image ? pass->images : pass->boxes;
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "window"), (float)picture->view.width, (float)picture->view.height);
    if (batch->image) gpu_bind_texture(card, batch->image);
    set_mask(batch->kind);
    glScissor(batch->clip.x, (int)picture->view.height - batch->clip.y - batch->clip.height, batch->clip.width,
              batch->clip.height);
    glDrawElements(GL_TRIANGLES, (GLsizei)(6 * batch->count), GL_UNSIGNED_INT,
                   gpu_offset(sizeof(uint32_t) * 6 * batch->first));
    card->draw_calls++;
  }
  set_mask(PAINT_PLAIN);
  glDepthMask(GL_TRUE);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
}
