#include "world/broadphase.h"

#include <string.h>

#define FINEST_CELL 4.0

// Areas are cut to this, which is far beyond any body.
#define OUTERMOST 0x1p38

// A grid with this few bodies is searched body by body.
enum { FEW_BODIES = 12 };

// A cell's hash is a sum of these, so that its neighbour's is one addition away.
static constexpr uint64_t PER_GRID = 0xD6E8FEB86659FD93U;
static constexpr uint64_t PER_X = 0x9E3779B97F4A7C15U;
static constexpr uint64_t PER_Y = 0xC13FA9A902A6328FU;
static constexpr uint64_t PER_Z = 0x91E10DA5C79E7B1DU;

// The offset makes truncation round down. Its half cell keeps z = 0, where all of a 2D world is, clear of a border.
static int64_t cell_along(double coordinate, double per_unit) {
  return (int64_t)(coordinate * per_unit + (0x1p40 + 0.5));
}

static uint64_t cell_hash(unsigned kind, unsigned grid, uint64_t x, uint64_t y, uint64_t z) {
  return (kind * GRID_SIZES + grid) * PER_GRID + x * PER_X + y * PER_Y + z * PER_Z;
}

static pronk_bounds within_reach(const pronk_bounds *area) {
  const vec3 most = {OUTERMOST, OUTERMOST, OUTERMOST}, least = vec3_scale(most, -1);
  return (pronk_bounds){vec3_min(vec3_max(area->low, least), most), vec3_min(vec3_max(area->high, least), most)};
}

static body_index *bucket_of(const broadphase *broad, uint64_t cell) {
  return &broad->buckets[cell >> (64 - broad->bucket_bits)];
}

// Proxy 0 is there to take the writes at a chain's end.
static void join_chain(proxy *proxies, int chain, body_index *head, body_index index) {
  proxies[index].chains[chain] = (proxy_links){.next = *head};
  proxies[*head].chains[chain].previous = index;
  *head = index;
}

static void leave_chain(proxy *proxies, int chain, body_index *head, body_index index) {
  const proxy_links links = proxies[index].chains[chain];
  *(links.previous ? &proxies[links.previous].chains[chain].next : head) = links.next;
  proxies[links.next].chains[chain].previous = links.previous;
}

void broadphase_reserve(broadphase *broad, arena *memory, body_index index) {
  while (broad->proxies.count <= index) *list_push(memory, &broad->proxies) = (proxy){};
  if (8 * (size_t)broad->proxies.count <= (size_t)1 << broad->bucket_bits) return;
  if (broad->buckets) arena_free(memory, broad->buckets);
  broad->bucket_bits = broad->bucket_bits > 0 ? broad->bucket_bits + 1 : 6;
  const size_t bytes = sizeof(body_index) << broad->bucket_bits;
  broad->buckets = memset(arena_alloc(memory, bytes), 0, bytes);
  proxy *proxies = broad->proxies.items;
  for (body_index each = 1; each < broad->proxies.count; each++) {
    if (proxies[each].is_listed) join_chain(proxies, IN_BUCKET, bucket_of(broad, proxies[each].cell), each);
  }
}

void broadphase_remove(broadphase *broad, body_index index) {
  proxy *proxies = broad->proxies.items, *entry = &proxies[index];
  if (!entry->is_listed) return;
  proxy_grid *home = &broad->grids[entry->kind][entry->grid];
  leave_chain(proxies, IN_BUCKET, bucket_of(broad, entry->cell), index);
  leave_chain(proxies, IN_GRID, &home->first, index);
  entry->is_listed = false;
  if (--home->population > 0) return;
  *home = (proxy_grid){};
  broad->used[entry->kind] &= ~(1U << entry->grid);
  if (!broad->used[entry->kind]) broad->kinds &= ~(1U << entry->kind);
}

typedef struct {
  proxy *proxies;
  body_index newcomer;
} arrival;

static bool introduce(void *context, body_index index) {
  const arrival *came = context;
  if (index == came->newcomer) return true;
  came->proxies[index].company |= 1U << came->proxies[came->newcomer].kind;
  came->proxies[came->newcomer].company |= 1U << came->proxies[index].kind;
  return true;
}

static void find_company(broadphase *broad, body_index index) {
  proxy *entry = &broad->proxies.items[index];
  // Players never look for each other, and may be in heaps, so they just assume it.
  entry->company = entry->kind == PRONK_BODY_PLAYER ? PRONK_LAYER_PLAYER : 0;
  const unsigned kinds = broad->kinds & ~entry->company;
  if (!kinds) return;
  const pronk_bounds area = bounds_grown(entry->bounds, COMPANY_REACH);
  broadphase_visit(broad, kinds, &area, introduce, &(arrival){broad->proxies.items, index});
}

void broadphase_place(broadphase *broad, body_index index, pronk_body_kind kind, const pronk_bounds *bounds) {
  const vec3 half = vec3_scale(vec3_sub(bounds->high, bounds->low), 0.5), centre = vec3_add(bounds->low, half);
  const double extent = 2 * greater(greater(half.x, half.y), half.z);
  unsigned grid = 0;
  double per_unit = 1 / FINEST_CELL;
  for (; extent * per_unit > 1 && grid < GRID_SIZES - 1; grid++) per_unit /= 4;
  const uint64_t cell = cell_hash(kind, grid, cell_along(centre.x, per_unit), cell_along(centre.y, per_unit),
                                  cell_along(centre.z, per_unit));
  proxy *proxies = broad->proxies.items, *entry = &proxies[index];
  proxy_grid *home = &broad->grids[kind][grid];
  if (!entry->is_listed || entry->grid != grid) {
    broadphase_remove(broad, index);
    *entry = (proxy){.is_listed = true, .kind = (uint8_t)kind, .grid = (uint8_t)grid};
    join_chain(proxies, IN_GRID, &home->first, index);
    join_chain(proxies, IN_BUCKET, bucket_of(broad, cell), index);
    home->population++;
    home->per_unit = per_unit;
    broad->used[kind] |= 1U << grid;
    broad->kinds |= 1U << kind;
  } else if (cell != entry->cell) {
    leave_chain(proxies, IN_BUCKET, bucket_of(broad, entry->cell), index);
    join_chain(proxies, IN_BUCKET, bucket_of(broad, cell), index);
  }
  entry->cell = cell;
  entry->bounds = *bounds;
  home->reach = vec3_max(home->reach, half);
  find_company(broad, index);
}

// ---- Searches. Each part returns false once the visitor has ----

typedef struct {
  const broadphase *broad;
  pronk_bounds area;
  proxy_visitor *visit;
  void *context;
} search;

static bool search_cell(const search *asked, uint64_t cell) {
  const proxy *proxies = asked->broad->proxies.items;
  for (body_index index = *bucket_of(asked->broad, cell); index; index = proxies[index].chains[IN_BUCKET].next) {
    if (proxies[index].cell != cell || !bounds_meet(&proxies[index].bounds, &asked->area)) continue;
    if (!asked->visit(asked->context, index)) return false;
  }
  return true;
}

static bool search_every_body(const search *asked, const proxy_grid *home) {
  const proxy *proxies = asked->broad->proxies.items;
  for (body_index index = home->first; index; index = proxies[index].chains[IN_GRID].next) {
    if (bounds_meet(&proxies[index].bounds, &asked->area) && !asked->visit(asked->context, index)) return false;
  }
  return true;
}

static bool search_grid(const search *asked, unsigned kind, unsigned grid) {
  const proxy_grid *home = &asked->broad->grids[kind][grid];
  if (home->population <= FEW_BODIES) return search_every_body(asked, home);
  const vec3 low = vec3_sub(asked->area.low, home->reach), high = vec3_add(asked->area.high, home->reach);
  const double per_unit = home->per_unit;
  const int64_t left = cell_along(low.x, per_unit), columns = cell_along(high.x, per_unit) - left + 1;
  const int64_t bottom = cell_along(low.y, per_unit), rows = cell_along(high.y, per_unit) - bottom + 1;
  const int64_t back = cell_along(low.z, per_unit), layers = cell_along(high.z, per_unit) - back + 1;
  if ((double)columns * (double)rows * (double)layers > home->population) return search_every_body(asked, home);
  const uint64_t corner = cell_hash(kind, grid, left, bottom, back);
  for (int64_t z = 0; z < layers; z++) {
    for (int64_t y = 0; y < rows; y++) {
      uint64_t cell = corner + z * PER_Z + y * PER_Y;
      for (int64_t x = 0; x < columns; x++, cell += PER_X) {
        if (!search_cell(asked, cell)) return false;
      }
    }
  }
  return true;
}

void broadphase_visit(const broadphase *broad, unsigned kinds, const pronk_bounds *area, proxy_visitor *visit,
                      void *context) {
  const search asked = {broad, within_reach(area), visit, context};
  for (kinds &= broad->kinds; kinds; kinds &= kinds - 1) {
    const unsigned kind = __builtin_ctz(kinds);
    for (unsigned grids = broad->used[kind]; grids; grids &= grids - 1) {
      if (!search_grid(&asked, kind, __builtin_ctz(grids))) return;
    }
  }
}
