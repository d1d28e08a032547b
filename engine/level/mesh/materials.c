#include <assimp/material.h>
#include <string.h>

#include "level/mesh/import.h"
#include "level/sources.h"
#include "level/words.h"
#include "support/exact.h"

// glTF's colours are linear; those of OBJ, like Pronk's, are as the screen shows them.
static uint32_t channel(double value, bool is_linear) {
  value = clamped(value, 0, 1);
  if (is_linear) value = value <= 0.0031308 ? 12.92 * value : 1.055 * exact_pow(value, 1 / 2.4) - 0.055;
  return (uint32_t)(value * 255 + 0.5);
}

uint32_t mesh_color(const mesh_file *file, struct aiColor4D color) {
  const bool is_linear = file->is_gltf;
  return channel(color.r, is_linear) << 24 | channel(color.g, is_linear) << 16 | channel(color.b, is_linear) << 8 |
         0xFF;
}

static uint32_t color_of(const mesh_file *file, const struct aiMaterial *material, bool has_texture) {
  struct aiColor4D color;
  if (aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color) != aiReturn_SUCCESS) return 0;
  const float unset = file->is_gltf ? 1.0F : 0.6F;
  if (color.r == unset && color.g == unset && color.b == unset) return has_texture ? UINT32_MAX : 0;
  return mesh_color(file, color);
}

static int image_of(const mesh_file *file, const struct aiScene *scene, const struct aiMaterial *material) {
  struct aiString path;
  if (aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &path) != aiReturn_SUCCESS) return -1;
  guint64 number;
  if (path.data[0] == '*' && scene->mNumTextures &&
      g_ascii_string_to_unsigned(path.data + 1, 10, 0, scene->mNumTextures - 1, &number, nullptr)) {
    const struct aiTexture *texture = scene->mTextures[number];
    return texture->pcData ? source_image_bytes(file->draft, path.data, texture->pcData, texture->mWidth).index : -1;
  }
  g_autofree char *reference = mesh_reference(file, path.data);
  return source_image_file(file->draft, file->draft->name, reference, 0).index;
}

level_material mesh_material(const mesh_file *file, const struct aiScene *scene, unsigned index) {
  const struct aiMaterial *material = scene->mMaterials[index];
  struct aiString name = {};
  aiGetMaterialString(material, AI_MATKEY_NAME, &name);
  const bool is_named = name.length && strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0;
  const int image = image_of(file, scene, material);
  return (level_material){.name = draft_string(file->draft, is_named ? name.data : "default"),
                          .color = color_of(file, material, image >= 0),
                          .image = image,
                          .one_way = words_say_one_way(name.data)};
}
