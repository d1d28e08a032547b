// Casts and overlaps, for scripts and for the host.
#include "script/queries.h"

#include "script/actors.h"
#include "script/output.h"

enum { MOST_LAYERS = 64 };

static const char *material_of(const script *simulation, const world_hit *hit) {
  return simulation->level->materials[hit->body ? 0 : hit->surface.material].name;
}

int push_hit(lua_State *lua, const world_hit *hit, double length) {
  lua_pushnumber(lua, hit->surface.fraction * length);
  lua_pushinteger(lua, hit->body);
  lua_pushstring(lua, material_of(script_of(lua), hit));
  return 3 + push_vec3(lua, hit->surface.point) + push_vec3(lua, hit->surface.normal);
}

typedef struct {
  body_index asker;
  pronk_shape shape;
  vec3 from;
  world_filter filter;
  uint16_t layers[MOST_LAYERS];
} query;

// The arguments that casts and overlaps share. A nil shape is the asker's own, and a nil start is its centre.
enum { ASKER = 1, KINDS, LAYERS, SHAPE, HALF, FROM = HALF + 3, DIRECTION = FROM + 3, LENGTH = DIRECTION + 3 };

static void check_query(lua_State *lua, query *asked) {
  const script *simulation = script_of(lua);
  const simulation_state *state = simulation->state;
  asked->asker = check_actor(lua, ASKER);
  actor_take(lua, asked->asker);
  const world_body *body = state->actors[asked->asker].body;
  asked->shape = lua_isnil(lua, SHAPE)
                     ? world_body_shape(state->bodies, asked->asker)
                     : (pronk_shape){(pronk_shape_kind)luaL_checkinteger(lua, SHAPE), check_vec3(lua, HALF)};
  asked->from =
      lua_isnoneornil(lua, FROM) ? vec3_add(body->position, (vec3){0, body->size.y / 2, 0}) : check_vec3(lua, FROM);
  if (simulation->def.dimensions == 2) asked->from.z = 0;

  const size_t layer_count = lua_istable(lua, LAYERS) ? lua_rawlen(lua, LAYERS) : 0;
  if (layer_count > MOST_LAYERS) luaL_error(lua, "these layers name more than %d entities", MOST_LAYERS);
  for (size_t i = 0; i < layer_count; i++) {
    lua_rawgeti(lua, LAYERS, (lua_Integer)i + 1);
    asked->layers[i] = (uint16_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
  }
  asked->filter = (world_filter){(unsigned)luaL_checkinteger(lua, KINDS), asked->layers, layer_count, asked->asker};
}

static int cast(lua_State *lua) {
  const script *simulation = script_of(lua);
  query asked;
  check_query(lua, &asked);
  vec3 direction = check_vec3(lua, DIRECTION);
  if (simulation->def.dimensions == 2) direction.z = 0;
  const double length = luaL_checknumber(lua, LENGTH);
  const vec3 delta = vec3_scale(vec3_unit(direction), length);
  world_hit hit;
  const bool found = !vec3_is_zero(delta) &&
                     world_cast(simulation->state->bodies, &asked.shape, asked.from, delta, &asked.filter, &hit);
  const vec3 end = vec3_add_scaled(asked.from, delta, found ? hit.surface.fraction : 1);
  output_query(simulation, asked.asker, &asked.shape, asked.from, end, found);
  return found ? push_hit(lua, &hit, length) : 0;
}

static bool list_overlap(void *context, body_index index) {
  lua_State *lua = context;
  lua_pushinteger(lua, index);
  lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
  return true;
}

// Gives a list of indices, and the centre of the shape.
static int overlap(lua_State *lua) {
  const script *simulation = script_of(lua);
  query asked;
  check_query(lua, &asked);
  lua_newtable(lua);
  world_overlap(simulation->state->bodies, &asked.shape, asked.from, &asked.filter, list_overlap, lua);
  output_query(simulation, asked.asker, &asked.shape, asked.from, asked.from, lua_rawlen(lua, -1) > 0);
  return 1 + push_vec3(lua, asked.from);
}

void open_query_natives(lua_State *lua) {
  static const luaL_Reg functions[] = {{"cast", cast}, {"overlap", overlap}, {nullptr, nullptr}};
  luaL_setfuncs(lua, functions, 0);
}

static bool is_sound_vector(vec3 v) { return is_sound(fabs(v.x) + fabs(v.y) + fabs(v.z)); }

// Scripts' numbers are checked as they are read. The host's are checked here.
static bool can_ask(const pronk_shape *shape, vec3 at) {
  const vec3 half = shape->half;
  return (unsigned)shape->kind <= PRONK_SHAPE_CAPSULE && is_sound_vector(at) && is_sound_vector(half) &&
         lesser(half.x, lesser(half.y, half.z)) >= 0;
}

bool script_cast(const script *simulation, const pronk_shape *shape, vec3 from, vec3 delta, unsigned layers,
                 pronk_hit *hit) {
  if (!can_ask(shape, from) || !is_sound_vector(delta)) return false;
  world_hit found;
  if (!world_cast(simulation->state->bodies, shape, from, delta, &(world_filter){.kinds = layers}, &found))
    return false;
  if (hit)
    *hit = (pronk_hit){found.surface.fraction, found.surface.point, found.surface.normal,
                       material_of(simulation, &found), actor_id(simulation->state, found.body)};
  return true;
}

bool script_overlaps(const script *simulation, const pronk_shape *shape, vec3 at, unsigned layers) {
  return can_ask(shape, at) && world_overlaps(simulation->state->bodies, shape, at, &(world_filter){.kinds = layers});
}
