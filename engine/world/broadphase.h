// Finds the bodies near a place. Each is listed once, in the cell that holds its centre, in a hashed grid whose cells
// suit its size. Each kind of body has grids of its own, so a search pays nothing for the kinds that it leaves out.
#pragma once

#include "physics/body.h"
#include "world/list.h"

enum { BODY_KINDS = PRONK_BODY_TRIGGER + 1, GRID_SIZES = 16 };

#define COMPANY_REACH 1.0

typedef struct {
  body_index next, previous;
} proxy_links;

/// Each proxy is in two chains.
enum { IN_BUCKET, IN_GRID };

typedef struct {
  pronk_bounds bounds;
  uint64_t cell; ///< A hash of its grid and place, wide enough to tell cells apart.
  proxy_links chains[2];
  bool is_listed;
  uint8_t kind, grid;
  uint8_t company; ///< A bit for each kind that may be listed within COMPANY_REACH of it.
} proxy;

typedef struct {
  uint32_t population;
  body_index first;
  double per_unit; ///< Cells to a unit.
  vec3 reach;      ///< No body here stands out further from its centre.
} proxy_grid;

typedef struct {
  LIST(proxy) proxies; ///< By body index.
  body_index *buckets;
  int bucket_bits;
  unsigned kinds;            ///< A bit for each kind of which there is a body.
  unsigned used[BODY_KINDS]; ///< A bit for each grid that holds one.
  proxy_grid grids[BODY_KINDS][GRID_SIZES];
} broadphase;

/// Returns false to end the search. It must not place or remove bodies.
typedef bool proxy_visitor(void *context, body_index index);

static inline bool bounds_meet(const pronk_bounds *a, const pronk_bounds *b) {
  return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.z <= b->high.z && b->low.z <= a->high.z &&
         a->low.y <= b->high.y && b->low.y <= a->high.y;
}

static inline pronk_bounds bounds_grown(pronk_bounds bounds, double by) {
  return (pronk_bounds){vec3_sub(bounds.low, (vec3){by, by, by}), vec3_add(bounds.high, (vec3){by, by, by})};
}

/// The bounds together with where `motion` takes them.
static inline pronk_bounds bounds_swept(pronk_bounds bounds, vec3 motion) {
  return (pronk_bounds){vec3_min(bounds.low, vec3_add(bounds.low, motion)),
                        vec3_max(bounds.high, vec3_add(bounds.high, motion))};
}

/// Makes room for the bodies up to this index.
void broadphase_reserve(broadphase *broad, arena *memory, body_index index);

void broadphase_place(broadphase *broad, body_index index, pronk_body_kind kind, const pronk_bounds *bounds);
void broadphase_remove(broadphase *broad, body_index index);

/// Visits, once each, the bodies of these kinds (PRONK_LAYER_ bits) whose bounds meet `area`.
void broadphase_visit(const broadphase *broad, unsigned kinds, const pronk_bounds *area, proxy_visitor *visit,
                      void *context);

/// The kinds that may be in an area around a listed body, itself aside. Most bodies are alone, and need no search.
static inline unsigned broadphase_company(const broadphase *broad, body_index index, const pronk_bounds *area) {
  const proxy *entry = &broad->proxies.items[index];
  const vec3 beyond = vec3_max(vec3_sub(entry->bounds.low, area->low), vec3_sub(area->high, entry->bounds.high));
  return greater(beyond.x, greater(beyond.y, beyond.z)) < 0.99 * COMPANY_REACH ? entry->company : ~0U;
}
