#pragma once

#include <jansson.h>
#include <lua.h>

/// Converts the report on top of the stack. A table with string keys is an object, and any other a list.
json_t *json_from_lua(lua_State *lua);
