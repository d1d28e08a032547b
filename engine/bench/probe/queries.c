// Lists of queries against the level alone, which is all that the peers hold.
#include <math.h>
#include <stdio.h>

#include "probe.h"

typedef struct {
  pronk_vec3 from, delta;
} query;

static const pronk_shape box = {PRONK_SHAPE_BOX, {0.4, 0.8, 0}}, sphere = {PRONK_SHAPE_SPHERE, {0.35, 0.35, 0.35}};

static pronk_vec3 read_vector(char **text, int dimensions) {
  double axes[3] = {};
  for (int i = 0; i < dimensions; i++) axes[i] = g_ascii_strtod(*text, text);
  return (pronk_vec3){axes[0], axes[1], axes[2]};
}

static GArray *read_queries(const char *path, int dimensions, bool moving) {
  g_autofree char *text = nullptr;
  GError *error = nullptr;
  if (!g_file_get_contents(path, &text, nullptr, &error)) probe_fail(error->message);
  GArray *queries = g_array_new(FALSE, FALSE, sizeof(query));
  for (char *rest = text; *rest; rest++) {
    query next = {.from = read_vector(&rest, dimensions)};
    if (moving) next.delta = read_vector(&rest, dimensions);
    if (*rest != '\n') probe_fail("a line of queries has the wrong number of values");
    g_array_append_val(queries, next);
  }
  return queries;
}

typedef struct {
  int hits;
  double fractions;
} checksum;

static checksum cast_all(const pronk_world *world, pronk_shape shape, const query *queries, size_t count) {
  checksum sum = {};
  for (size_t i = 0; i < count; i++) {
    pronk_hit hit;
    if (!pronk_world_cast(world, shape, queries[i].from, queries[i].delta, PRONK_LAYER_LEVEL, &hit)) continue;
    sum.hits++;
    sum.fractions += hit.fraction;
  }
  return sum;
}

static checksum overlap_all(const pronk_world *world, pronk_shape shape, const query *queries, size_t count) {
  checksum sum = {};
  for (size_t i = 0; i < count; i++) sum.hits += pronk_world_overlaps(world, shape, queries[i].from, PRONK_LAYER_LEVEL);
  return sum;
}

static void measure(const probe *setup, bool solid, bool moving) {
  pronk_world *world = probe_world(setup);
  int dimensions = pronk_world_dimensions(world);
  pronk_shape shape = {.kind = PRONK_SHAPE_POINT};
  if (solid) shape = dimensions == 2 ? box : sphere;
  // The peers count touching as overlapping, and Pronk does not. Queries have four decimals, so this asks what they do.
  if (!moving) shape.half = (pronk_vec3){shape.half.x + 1e-5, shape.half.y + 1e-5, shape.half.z};
  g_autoptr(GArray) list = read_queries(setup->files[0], dimensions, moving);

  checksum sum = {};
  double best = INFINITY;
  for (int pass = 0; pass < setup->passes; pass++) {
    double start = probe_cpu_ns();
    sum = (moving ? cast_all : overlap_all)(world, shape, &g_array_index(list, query, 0), list->len);
    best = fmin(best, probe_cpu_ns() - start);
  }
  printf("query_ns %.1f\nhits %d\n", best / list->len, sum.hits);
  if (moving) printf("fractions %.0f\n", sum.fractions);
  pronk_world_destroy(world);
}

void probe_rays(const probe *setup) { measure(setup, false, true); }
void probe_sweeps(const probe *setup) { measure(setup, true, true); }
void probe_overlaps(const probe *setup) { measure(setup, true, false); }
