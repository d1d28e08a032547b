#include "world/broadphase.h"

#include <string.h>

// A cell's key is a set top bit, the kind, the grid, and three coordinates that wrap round.
enum { AXIS_BITS = 18, GRID_SHIFT = 3 * AXIS_BITS, KIND_SHIFT = GRID_SHIFT + 4 };

#define FINEST_CELL 4.0

static double cell_size(unsigned grid) { return FINEST_CELL * (double)(1U << 2 * grid); }

// The offset makes truncation round down. Its half cell keeps z = 0, where all of a 2D world is, clear of a border.
static int64_t cell_along(double coordinate, double per_unit) {
  return (int64_t)(clamped(coordinate * per_unit, -0x1p39, 0x1p39) + (0x1p40 + 0.5));
}

static uint64_t cell_key(unsigned kind, unsigned grid, uint64_t x, uint64_t y, uint64_t z) {
  const uint64_t mask = (1U << AXIS_BITS) - 1;
  return 1ULL << 63 | (uint64_t)kind << KIND_SHIFT | (uint64_t)grid << GRID_SHIFT | (z & mask) << 2 * AXIS_BITS |
         (y & mask) << AXIS_BITS | (x & mask);
}

static unsigned kind_of(uint64_t cell) { return cell >> KIND_SHIFT & 7; }
static unsigned grid_of(uint64_t cell) { return cell >> GRID_SHIFT & (GRID_SIZES - 1); }

static body_index *bucket_of(const broadphase *broad, uint64_t cell) {
  return &broad->buckets[cell * 0x9E3779B97F4A7C15U >> (64 - broad->bucket_bits)];
}

static void link_proxy(broadphase *broad, body_index index) {
  proxy *entry = &broad->proxies.items[index];
  body_index *head = bucket_of(broad, entry->cell);
  entry->previous = 0;
  entry->next = *head;
  broad->proxies.items[*head].previous = index; // Proxy 0 is there to take this write.
  *head = index;
}

void broadphase_reserve(broadphase *broad, arena *memory, body_index index) {
  while (broad->proxies.count <= index) *list_push(memory, &broad->proxies) = (proxy){0};
  if (4 * (size_t)broad->proxies.count <= (size_t)1 << broad->bucket_bits) return;
  if (broad->buckets) arena_free(memory, broad->buckets);
  broad->bucket_bits = broad->bucket_bits > 0 ? broad->bucket_bits + 1 : 6;
  const size_t bytes = sizeof(body_index) << broad->bucket_bits;
  broad->buckets = memset(arena_alloc(memory, bytes), 0, bytes);
  for (body_index each = 1; each < broad->proxies.count; each++) {
    if (broad->proxies.items[each].cell) link_proxy(broad, each);
  }
}

void broadphase_remove(broadphase *broad, body_index index) {
  proxy *proxies = broad->proxies.items, *entry = &proxies[index];
  if (!entry->cell) return;
  *(entry->previous ? &proxies[entry->previous].next : bucket_of(broad, entry->cell)) = entry->next;
  proxies[entry->next].previous = entry->previous;
  const unsigned kind = kind_of(entry->cell), grid = grid_of(entry->cell);
  entry->cell = 0;
  if (--broad->grids[kind][grid].population > 0) return;
  broad->grids[kind][grid] = (proxy_grid){0};
  broad->used[kind] &= ~(1U << grid);
  if (!broad->used[kind]) broad->kinds &= ~(1U << kind);
}

void broadphase_place(broadphase *broad, body_index index, pronk_body_kind kind, const pronk_bounds *bounds) {
  const vec3 half = vec3_scale(vec3_sub(bounds->high, bounds->low), 0.5), centre = vec3_add(bounds->low, half);
  const double extent = 2 * greater(greater(half.x, half.y), half.z);
  unsigned grid = 0;
  double per_unit = 1 / FINEST_CELL;
  for (; extent * per_unit > 1 && grid < GRID_SIZES - 1; grid++) per_unit /= 4;
  const uint64_t cell = cell_key(kind, grid, cell_along(centre.x, per_unit), cell_along(centre.y, per_unit),
                                 cell_along(centre.z, per_unit));
  proxy *entry = &broad->proxies.items[index];
  proxy_grid *home = &broad->grids[kind][grid];
  if (cell != entry->cell) {
    broadphase_remove(broad, index);
    entry->cell = cell;
    link_proxy(broad, index);
    home->population++;
    broad->used[kind] |= 1U << grid;
    broad->kinds |= 1U << kind;
  }
  entry->bounds = *bounds;
  home->reach = vec3_max(home->reach, half);
}

// ---- Searches. Each part returns false once the visitor has ----

typedef struct {
  const broadphase *broad;
  const pronk_bounds *area;
  proxy_visitor *visit;
  void *context;
} search;

static bool search_cell(const search *asked, uint64_t cell) {
  const proxy *proxies = asked->broad->proxies.items;
  for (body_index index = *bucket_of(asked->broad, cell); index; index = proxies[index].next) {
    if (proxies[index].cell != cell || !bounds_meet(&proxies[index].bounds, asked->area)) continue;
    if (!asked->visit(asked->context, index)) return false;
  }
  return true;
}

static bool search_every_body(const search *asked, unsigned kind, unsigned grid) {
  for (body_index index = 1; index < asked->broad->proxies.count; index++) {
    const proxy *entry = &asked->broad->proxies.items[index];
    if (!entry->cell || kind_of(entry->cell) != kind || grid_of(entry->cell) != grid) continue;
    if (bounds_meet(&entry->bounds, asked->area) && !asked->visit(asked->context, index)) return false;
  }
  return true;
}

static bool search_grid(const search *asked, unsigned kind, unsigned grid) {
  const vec3 reach = asked->broad->grids[kind][grid].reach;
  const vec3 low = vec3_sub(asked->area->low, reach), high = vec3_add(asked->area->high, reach);
  const double per_unit = 1 / cell_size(grid);
  const int64_t left = cell_along(low.x, per_unit), right = cell_along(high.x, per_unit);
  const int64_t bottom = cell_along(low.y, per_unit), top = cell_along(high.y, per_unit);
  const int64_t back = cell_along(low.z, per_unit), front = cell_along(high.z, per_unit);
  const double cells = (double)(right - left + 1) * (double)(top - bottom + 1) * (double)(front - back + 1);
  if (cells > lesser(asked->broad->proxies.count, 1U << AXIS_BITS)) return search_every_body(asked, kind, grid);
  for (int64_t z = back; z <= front; z++) {
    for (int64_t y = bottom; y <= top; y++) {
      for (int64_t x = left; x <= right; x++) {
        if (!search_cell(asked, cell_key(kind, grid, x, y, z))) return false;
      }
    }
  }
  return true;
}

void broadphase_visit(const broadphase *broad, unsigned kinds, const pronk_bounds *area, proxy_visitor *visit,
                      void *context) {
  const search asked = {broad, area, visit, context};
  for (kinds &= broad->kinds; kinds; kinds &= kinds - 1) {
    const unsigned kind = __builtin_ctz(kinds);
    for (unsigned grids = broad->used[kind]; grids; grids &= grids - 1) {
      if (!search_grid(&asked, kind, __builtin_ctz(grids))) return;
    }
  }
}
