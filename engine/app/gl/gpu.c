#include "app/gl/gpu.h"

#include "support/error.h"

typedef struct {
  GLuint texture, array, buffers[2];
} upload;

static void free_upload(void *data) {
  upload *held = data;
  glDeleteTextures(1, &held->texture);
  glDeleteVertexArrays(1, &held->array);
  glDeleteBuffers(2, held->buffers);
  g_free(held);
}

void gpu_open(gpu *card) {
  *card = (gpu){.uploads = g_hash_table_new_full(nullptr, nullptr, resource_release, free_upload)};
}

void gpu_close(gpu *card) { g_hash_table_unref(card->uploads); }

static gboolean is_abandoned(void *key, void *, void *) { return g_atomic_int_get(&((resource *)key)->shares) == 1; }

void gpu_sweep(gpu *card) { g_hash_table_foreach_remove(card->uploads, is_abandoned, nullptr); }

static void attach_stage(gpu *card, GLuint program, GLenum stage, const char *source, const char *defines) {
  const char *parts[] = {"#version 330 core\n",
                         stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define PASSED out\n" : "#define PASSED in\n",
                         defines, "#line 1\n", source};
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, G_N_ELEMENTS(parts), parts, nullptr);
  glCompileShader(shader);
  GLint compiled;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    char log[512];
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    error_set(&card->error, "the graphics driver refused a shader: %s", log);
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

GLuint gpu_program(gpu *card, const char *source, const char *defines) {
  const GLuint program = glCreateProgram();
  attach_stage(card, program, GL_VERTEX_SHADER, source, defines);
  attach_stage(card, program, GL_FRAGMENT_SHADER, source, defines);
  glLinkProgram(program);
  GLint linked;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (!linked && !*card->error.message) {
    char log[512];
    glGetProgramInfoLog(program, sizeof log, nullptr, log);
    error_set(&card->error, "the graphics driver could not link a shader: %s", log);
  }
  return program;
}

static upload *add_upload(gpu *card, resource *shared) {
  upload *held = g_new0(upload, 1);
  g_hash_table_insert(card->uploads, resource_retain(shared), held);
  return held;
}

void gpu_bind_texture(gpu *card, texture *image) {
  upload *held = g_hash_table_lookup(card->uploads, image);
  if (held) {
    glBindTexture(GL_TEXTURE_2D, held->texture);
    return;
  }
  held = add_upload(card, &image->base);
  glGenTextures(1, &held->texture);
  glBindTexture(GL_TEXTURE_2D, held->texture);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, image->pixels->pitch / 4);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
               image->pixels->pixels);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void gpu_attribute(GLuint location, int floats, size_t stride, size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, floats ? floats : 4, floats ? GL_FLOAT : GL_UNSIGNED_BYTE, !floats, (GLsizei)stride,
                        gpu_offset(offset));
}

void gpu_bind_mesh(gpu *card, mesh *triangles) {
  upload *held = g_hash_table_lookup(card->uploads, triangles);
  if (held) {
    glBindVertexArray(held->array);
    return;
  }
  held = add_upload(card, &triangles->base);
  glGenVertexArrays(1, &held->array);
  glBindVertexArray(held->array);
  glGenBuffers(2, held->buffers);
  glBindBuffer(GL_ARRAY_BUFFER, held->buffers[0]);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(triangles->vertices->len * sizeof(mesh_vertex)), triangles->vertices->data,
               GL_STATIC_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, held->buffers[1]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(triangles->indices->len * sizeof(uint32_t)),
               triangles->indices->data, GL_STATIC_DRAW);
  gpu_attribute(0, 3, sizeof(mesh_vertex), offsetof(mesh_vertex, position));
  gpu_attribute(1, 2, sizeof(mesh_vertex), offsetof(mesh_vertex, uv));
  gpu_attribute(2, 0, sizeof(mesh_vertex), offsetof(mesh_vertex, color));
}
