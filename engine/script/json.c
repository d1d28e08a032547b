#include "script/json.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static json_t *string_from(const char *text, size_t size) {
  g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
  return json_string(valid);
}

static json_t *list_from(lua_State *lua) {
  json_t *list = json_array();
  for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
    json_array_append_new(list, json_from_lua(lua));
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  return list;
}

static int compare_keys(const void *a, const void *b, void *) { return strcmp(a, b); }

static gboolean add_member(void *key, void *value, void *object) {
  json_object_set_new(object, key, value);
  return FALSE;
}

// Lua's own order of keys differs between processes.
static json_t *table_from(lua_State *lua) {
  g_autoptr(GTree) members = g_tree_new_with_data(compare_keys, nullptr);
  for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
    if (lua_type(lua, -2) == LUA_TSTRING) g_tree_insert(members, (void *)lua_tostring(lua, -2), json_from_lua(lua));
  if (g_tree_nnodes(members) == 0) return list_from(lua);
  json_t *object = json_object();
  g_tree_foreach(members, add_member, object);
  return object;
}

// Reports are the runtime's own trees, a few levels deep, so the stack that Lua guarantees is enough.
json_t *json_from_lua(lua_State *lua) {
  size_t size;
  switch (lua_type(lua, -1)) {
  case LUA_TBOOLEAN: return json_boolean(lua_toboolean(lua, -1));
  case LUA_TTABLE: return table_from(lua);
  case LUA_TSTRING: {
    const char *text = lua_tolstring(lua, -1, &size);
    return string_from(text, size);
  }
  case LUA_TNUMBER:
    if (lua_isinteger(lua, -1)) return json_integer(lua_tointeger(lua, -1));
    return isfinite(lua_tonumber(lua, -1)) ? json_real(lua_tonumber(lua, -1)) : json_null();
  default: return json_null();
  }
}
