#pragma once

#include <lua.h>

/// Finds this tick's contacts, and tells the actors that listen for them.
void contacts_deliver(lua_State *lua);
