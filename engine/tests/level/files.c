#include "files.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static GPtrArray *loaded;

int enter_folder(void **state) {
  loaded = g_ptr_array_new_with_free_func((GDestroyNotify)pronk_level_release);
  *state = g_dir_make_tmp("pronk-level-XXXXXX", nullptr);
  return *state ? chdir(*state) : -1;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) { return remove(path); }

int leave_folder(void **state) {
  g_autofree char *folder = *state;
  g_ptr_array_unref(loaded);
  return chdir("/") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void put_bytes(const char *path, const void *bytes, size_t size) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0700);
  (void)remove(path);
  assert_true(g_file_set_contents(path, bytes, (gssize)size, nullptr));
}

void put(const char *path, const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_autofree char *text = g_strdelimit(g_strdup_vprintf(format, values), "`", '"');
  va_end(values);
  put_bytes(path, text, strlen(text));
}

void put_image(const char *path, int width, int height) {
  const uint8_t gif[] = {
      'G', 'I', 'F', '8', '9', 'a', (uint8_t)width, (uint8_t)(width >> 8), (uint8_t)height, (uint8_t)(height >> 8),
      0,   0,   0,   ';'};
  put_bytes(path, gif, sizeof gif);
}

const pronk_level *load_at(const char *path, const char *start) {
  pronk_error error;
  pronk_level *level = pronk_level_read(path, start, &error);
  if (!level) fail_msg("%s", error.message);
  g_ptr_array_add(loaded, level);
  return level;
}

const pronk_level *load(const char *path) { return load_at(path, nullptr); }

void assert_contains(const char *text, const char *expected) {
  if (!strstr(text, expected)) fail_msg("'%s' is not in '%s'", expected, text);
}

void assert_refused(const char *path, const char *expected) {
  pronk_error error = {"the level loaded"};
  pronk_level_release(pronk_level_read(path, nullptr, &error));
  assert_contains(error.message, expected);
}

void assert_grid(const pronk_level *level, const char *expected) {
  const level_grid *grid = &level->grid;
  g_autoptr(GString) text = g_string_new(nullptr);
  for (int row = grid->height - 1; row >= 0; row--) {
    for (int column = 0; column < grid->width; column++)
      g_string_append_c(text, ".#-/\\"[grid->tiles[row * grid->width + column]]);
    if (row) g_string_append_c(text, '|');
  }
  assert_string_equal(text->str, expected);
}

void assert_vector(vec3 vector, double x, double y, double z) {
  assert_near(vector.x, x, 1e-6);
  assert_near(vector.y, y, 1e-6);
  assert_near(vector.z, z, 1e-6);
}

void assert_outline_bounds(const pronk_level *level, size_t outline, double left, double bottom, double right,
                           double top) {
  assert_true(outline < level->outline_count);
  vec3 low = {INFINITY, INFINITY, 0}, high = {-INFINITY, -INFINITY, 0};
  for (uint32_t i = 0; i < level->outlines[outline].point_count; i++) {
    const level_point point = level->points[level->outlines[outline].first_point + i];
    low = vec3_min(low, (vec3){point.x, point.y, 0});
    high = vec3_max(high, (vec3){point.x, point.y, 0});
  }
  assert_vector(low, left, bottom, 0);
  assert_vector(high, right, top, 0);
}

void assert_same_level(const pronk_level *level, const pronk_level *other) {
  g_autoptr(GBytes) one = level_pack(level);
  g_autoptr(GBytes) another = level_pack(other);
  assert_true(g_bytes_equal(one, another));
}

static const char *value_in(const level_property *list, size_t first, size_t count, const char *key) {
  for (size_t i = first; i < first + count; i++)
    if (strcmp(list[i].key, key) == 0) return list[i].value;
  return "";
}

const char *property_of(const pronk_level *level, size_t object, const char *key) {
  assert_true(object < level->object_count);
  return value_in(level->properties, level->objects[object].first_property, level->objects[object].property_count, key);
}

const char *fact_of(const pronk_level *level, const char *key) {
  return value_in(level->facts, 0, level->fact_count, key);
}

bool watches(const pronk_level *level, const char *path) {
  for (size_t i = 0; i < level->file_count; i++)
    if (strcmp(level->files[i], path) == 0) return true;
  return false;
}
