#include "app/gl/stage_pass.h"

#include <cglm/cglm.h>

#include "app/draw/palette.h"
#include "app/gl/models.h"

// The word __TIME__ makes ccache run the preprocessor; without that it misses a change in what is embedded.
static const char SOURCE[] = {
#embed "shaders/stage.glsl" suffix(, 0)
};

enum { SHADOW_SIZE = 2048, SHADOW_UNIT = 1, FIRST_POSE_ATTRIBUTE = 5 };

typedef struct {
  mat4 to_clip, to_shadow;
} transforms;

static GLint uniform(GLuint program, const char *name) { return glGetUniformLocation(program, name); }

static GLuint lit_program(gpu *card, const char *defines) {
  static const struct {
    const char *name;
    uint32_t color;
  } COLORS[] = {{"zenith", COLOR_ZENITH},   {"sky", COLOR_SKY},
                {"horizon", COLOR_HORIZON}, {"sun_color", COLOR_SUN},
                {"grass", COLOR_GRASS},     {"far_hills", COLOR_FAR_HILLS},
                {"soil", COLOR_SOIL},       {"middle_hills", COLOR_MIDDLE_HILLS},
                {"ink", COLOR_INK}};
  const GLuint program = gpu_program(card, SOURCE, defines);
  glUseProgram(program);
  for (size_t i = 0; i < G_N_ELEMENTS(COLORS); i++)
    glUniform3f(uniform(program, COLORS[i].name), color_channel(COLORS[i].color, 0), color_channel(COLORS[i].color, 1),
                color_channel(COLORS[i].color, 2));
  glUniform3fv(uniform(program, "sun"), 1, (vec3){SUN_DIRECTION});
  glUniform1i(uniform(program, "shadows"), SHADOW_UNIT);
  return program;
}

static void open_shadow_map(stage_pass *pass) {
  glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
  glGenTextures(1, &pass->shadow_map);
  glBindTexture(GL_TEXTURE_2D, pass->shadow_map);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, SHADOW_SIZE, SHADOW_SIZE, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
               nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glActiveTexture(GL_TEXTURE0);
  glGenFramebuffers(1, &pass->shadow_target);
  glBindFramebuffer(GL_FRAMEBUFFER, pass->shadow_target);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, pass->shadow_map, 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
}

static void open_models(stage_pass *pass) {
  g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(model_vertex));
  for (model_kind kind = 0; kind < MODEL_COUNT; kind++) {
    model_build(kind, vertices);
    pass->model_starts[kind + 1] = (GLint)vertices->len;
  }
  glGenVertexArrays(1, &pass->model_array);
  glBindVertexArray(pass->model_array);
  glGenBuffers(1, &pass->model_buffer);
  glGenBuffers(1, &pass->solid_buffer);
  glBindBuffer(GL_ARRAY_BUFFER, pass->model_buffer);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->len * sizeof(model_vertex)), vertices->data, GL_STATIC_DRAW);
  gpu_attribute(0, 3, sizeof(model_vertex), offsetof(model_vertex, position));
  gpu_attribute(1, 2, sizeof(model_vertex), offsetof(model_vertex, uv));
  gpu_attribute(3, 3, sizeof(model_vertex), offsetof(model_vertex, normal));
  glVertexAttribDivisor(2, 1);
  for (GLuint location = 4; location < FIRST_POSE_ATTRIBUTE + 4; location++) glVertexAttribDivisor(location, 1);
}

void stage_pass_open(stage_pass *pass, gpu *card) {
  *pass = (stage_pass){.ground = lit_program(card, ""),
                       .solids = lit_program(card, "#define SOLIDS\n"),
                       .sky = lit_program(card, "#define SKY\n"),
                       .ground_casting = gpu_program(card, SOURCE, "#define CASTING\n"),
                       .solids_casting = gpu_program(card, SOURCE, "#define CASTING\n#define SOLIDS\n")};
  open_shadow_map(pass);
  open_models(pass);
}

static void narrow(pronk_vec3 from, double scale, vec3 to) {
  glm_vec3_copy((vec3){(float)(from.x * scale), (float)(from.y * scale), (float)(from.z * scale)}, to);
}

static void from_eye(const frame *picture, pronk_vec3 place, vec3 to) {
  const pronk_vec3 eye = picture->view.eye;
  narrow((pronk_vec3){place.x - eye.x, place.y - eye.y, place.z - eye.z}, 1, to);
}

static void find_transforms(const frame *picture, transforms *out) {
  const view *from = &picture->view;
  vec3 forward, up, focus;
  mat4 turn, lens;
  narrow(from->forward, 1, forward);
  narrow(from->up, 1, up);
  glm_look(GLM_VEC3_ZERO, forward, up, turn);
  glm_perspective((float)(2 * atan(from->height / 2 / from->scale)), (float)(from->width / from->height),
                  (float)VIEW_NEAR, (float)from->far, lens);
  lens[2][0] = (float)(-2 * from->shift_x / from->width);
  lens[2][1] = (float)(2 * from->shift_y / from->height);
  glm_mat4_mul(lens, turn, out->to_clip);

  // The shadow map moves by whole texels of the world, or the shadows' edges would crawl.
  glm_vec3_negate_to((vec3){SUN_DIRECTION}, forward);
  glm_look(GLM_VEC3_ZERO, forward, GLM_YUP, turn);
  from_eye(picture, picture->stage.focus, focus);
  glm_mat4_mulv3(turn, focus, 1, focus);
  const pronk_vec3 at = picture->stage.focus;
  for (int axis = 0; axis < 2; axis++)
    focus[axis] -=
        (float)fmod(turn[0][axis] * at.x + turn[1][axis] * at.y + turn[2][axis] * at.z, 2 * SHADOW_REACH / SHADOW_SIZE);
  const float reach = (float)SHADOW_REACH;
  glm_ortho(focus[0] - reach, focus[0] + reach, focus[1] - reach, focus[1] + reach, -focus[2] - 2 * reach,
            -focus[2] + 4 * reach, lens);
  glm_mat4_mul(lens, turn, out->to_shadow);
}

static void use_program(GLuint program, const frame *picture, mat4 to_clip, mat4 to_shadow) {
  const frame_stage *stage = &picture->stage;
  const pronk_vec3 eye = picture->view.eye;
  vec3 origin, landing;
  from_eye(picture, stage->ground_origin, origin);
  from_eye(picture, stage->landing, landing);
  glUseProgram(program);
  glUniformMatrix4fv(uniform(program, "to_clip"), 1, GL_FALSE, to_clip[0]);
  glUniformMatrix4fv(uniform(program, "to_shadow"), 1, GL_FALSE, to_shadow[0]);
  glUniform3fv(uniform(program, "ground_origin"), 1, origin);
  glUniform3f(uniform(program, "eye"), (float)fmod(eye.x, 2), (float)fmod(eye.y, 2), (float)fmod(eye.z, 2));
  glUniform4f(uniform(program, "landing"), landing[0], landing[1], landing[2], (float)stage->landing_radius);
  glUniform1f(uniform(program, "feet"), (float)(stage->feet - eye.y));
  glUniform1f(uniform(program, "far"), (float)picture->view.far);
}

static void use_surface(gpu *card, GLuint program, texture *image, bool marked) {
  glUniform1i(uniform(program, "textured"), image != nullptr);
  glUniform1i(uniform(program, "marked"), marked);
  if (image) gpu_bind_texture(card, image);
}

// One call for each image.
static void draw_ground(gpu *card, GLuint program, const frame_stage *stage, const GArray *ranges) {
  if (ranges->len == 0) return;
  gpu_bind_mesh(card, stage->ground);
  const mesh_range *all = &g_array_index(ranges, mesh_range, 0);
  g_autofree GLsizei *counts = g_new(GLsizei, ranges->len);
  g_autofree const void **starts = g_new(const void *, ranges->len);
  for (guint first = 0, i = 0; i < ranges->len; i++) {
    counts[i] = (GLsizei)all[i].count;
    starts[i] = gpu_offset(all[i].first * sizeof(uint32_t));
    if (i + 1 < ranges->len && all[i + 1].image == all[i].image) continue;
    use_surface(card, program, all[i].image, stage->landing_radius > 0);
    glMultiDrawElements(GL_TRIANGLES, counts + first, GL_UNSIGNED_INT, starts + first, (GLsizei)(i + 1 - first));
    card->draw_calls++;
    first = i + 1;
  }
}

static bool is_clear(const solid *one) { return (one->color & 0xFF) < 0xFF; }

// Those that can be seen through come last. Solids that compare equal are drawn by one call.
static int compare_solids(const void *first, const void *second) {
  const solid *a = first, *b = second;
  if (is_clear(a) != is_clear(b)) return is_clear(a) - is_clear(b);
  if (a->shadowless != b->shadowless) return a->shadowless - b->shadowless;
  if (a->model != b->model) return (int)a->model - (int)b->model;
  return ((uintptr_t)a->image > (uintptr_t)b->image) - ((uintptr_t)a->image < (uintptr_t)b->image);
}

static void draw_solids(const stage_pass *pass, gpu *card, GLuint program, const frame_stage *stage) {
  glBindVertexArray(pass->model_array);
  glBindBuffer(GL_ARRAY_BUFFER, pass->solid_buffer);
  glEnable(GL_CULL_FACE);
  for (guint first = 0, i = 0; i < stage->solids->len; i++) {
    const solid *one = &g_array_index(stage->solids, solid, i);
    if (i + 1 < stage->solids->len && compare_solids(one, one + 1) == 0) continue;
    if (program == pass->solids_casting && (one->shadowless || is_clear(one))) break;
    const size_t start = first * sizeof(solid);
    gpu_attribute(2, 0, sizeof(solid), start + offsetof(solid, color));
    gpu_attribute(4, 0, sizeof(solid), start + offsetof(solid, tint));
    for (GLuint column = 0; column < 4; column++)
      gpu_attribute(FIRST_POSE_ATTRIBUTE + column, 3, sizeof(solid), start + column * sizeof(vec3));
    use_surface(card, program, one->image, !one->shadowless && stage->landing_radius > 0);
    (is_clear(one) ? glEnable : glDisable)(GL_BLEND);
    glDepthMask(!is_clear(one));
    const GLint *starts = &pass->model_starts[one->model];
    glDrawArraysInstanced(GL_TRIANGLES, starts[0], starts[1] - starts[0], (GLsizei)(i + 1 - first));
    card->draw_calls++;
    first = i + 1;
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_CULL_FACE);
}

static void draw_sky(const stage_pass *pass, gpu *card, const view *from) {
  mat3 window_to_ray;
  narrow(from->right, from->width / 2 / from->scale, window_to_ray[0]);
  narrow(from->up, from->height / 2 / from->scale, window_to_ray[1]);
  narrow(from->forward, 1, window_to_ray[2]);
  glm_vec3_muladds(window_to_ray[0], (float)(-2 * from->shift_x / from->width), window_to_ray[2]);
  glm_vec3_muladds(window_to_ray[1], (float)(2 * from->shift_y / from->height), window_to_ray[2]);
  glUseProgram(pass->sky);
  glUniformMatrix3fv(uniform(pass->sky, "window_to_ray"), 1, GL_FALSE, window_to_ray[0]);
  glBindVertexArray(pass->model_array);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  card->draw_calls++;
}

void stage_pass_draw(stage_pass *pass, gpu *card, frame *picture, GLuint target) {
  const frame_stage *stage = &picture->stage;
  transforms to;
  find_transforms(picture, &to);
  g_array_sort(stage->solids, compare_solids);
  glBindBuffer(GL_ARRAY_BUFFER, pass->solid_buffer);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(stage->solids->len * sizeof(solid)), stage->solids->data, GL_STREAM_DRAW);

  glBindFramebuffer(GL_FRAMEBUFFER, pass->shadow_target);
  glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1.5F, 4);
  use_program(pass->ground_casting, picture, to.to_shadow, to.to_shadow);
  draw_ground(card, pass->ground_casting, stage, stage->casting);
  use_program(pass->solids_casting, picture, to.to_shadow, to.to_shadow);
  draw_solids(pass, card, pass->solids_casting, stage);
  glDisable(GL_POLYGON_OFFSET_FILL);

  glBindFramebuffer(GL_FRAMEBUFFER, target);
  glViewport(0, 0, (GLsizei)picture->view.width, (GLsizei)picture->view.height);
  use_program(pass->ground, picture, to.to_clip, to.to_shadow);
  draw_ground(card, pass->ground, stage, stage->seen);
  draw_sky(pass, card, &picture->view);
  use_program(pass->solids, picture, to.to_clip, to.to_shadow);
  draw_solids(pass, card, pass->solids, stage);
}
