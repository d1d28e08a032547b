#include "script/slots.h"

slot *slots_of(lua_State *lua, int index) { return ((const table_layout *)lua_topointer(lua, index))->slots; }

int slots_find(lua_State *lua, int index, const char *key) {
  const table_layout *table = lua_topointer(lua, index);
  lua_pushstring(lua, key);
  const void *wanted = lua_topointer(lua, -1);
  lua_pop(lua, 1);
  for (int i = 0; i < 1 << table->log_slot_count; i++)
    if (table->slots[i].key == wanted && (table->slots[i].key_tag & SLOT_IS_OBJECT)) return i;
  return -1;
}

static bool has_tag(lua_State *lua, const char *key, int tag) {
  const int at = slots_find(lua, -1, key);
  return at >= 0 && slots_of(lua, -1)[at].tag == tag;
}

bool slots_check_layout(lua_State *lua) {
  lua_createtable(lua, 0, 8);
  lua_pushnumber(lua, 1.5);
  lua_setfield(lua, -2, "float");
  lua_pushinteger(lua, 7);
  lua_setfield(lua, -2, "integer");
  lua_pushboolean(lua, true);
  lua_setfield(lua, -2, "true");
  lua_pushboolean(lua, false);
  lua_setfield(lua, -2, "false");
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, "table");

  const table_layout *table = lua_topointer(lua, -1);
  const bool known = table->tag == LUA_TTABLE && table->log_slot_count == 3 && !table->array &&
                     has_tag(lua, "float", SLOT_FLOAT) && has_tag(lua, "integer", SLOT_INTEGER) &&
                     has_tag(lua, "true", SLOT_TRUE) && has_tag(lua, "false", SLOT_FALSE) &&
                     has_tag(lua, "table", SLOT_TABLE) && table->slots[slots_find(lua, -1, "float")].number == 1.5;
  lua_pop(lua, 1);
  return known;
}

/// The start of Lua's global_State, which shares a block with the main thread.
typedef struct {
  lua_Alloc allocate;
  void *context;
  ptrdiff_t total_bytes, collector[3];
  void *strings[2], *registry[2], *nil[2];
  unsigned seed;
} state_layout;

typedef struct {
  lua_Alloc allocate;
  void *context;
  char *first_block;
  size_t first_size;
} birth;

enum { HASH_SEED = 1 };

// Lua has picked its seed by its second allocation, and has not yet made a string.
static void *allocate_at_birth(void *context, void *block, size_t old_size, size_t size) {
  birth *making = context;
  for (size_t at = 0; at + sizeof(state_layout) <= making->first_size; at += sizeof(void *)) {
    state_layout *state = (state_layout *)(making->first_block + at);
    if (state->allocate == allocate_at_birth && state->context == making &&
        state->total_bytes == (ptrdiff_t)making->first_size && !state->strings[0])
      state->seed = HASH_SEED;
  }
  void *made = making->allocate(making->context, block, old_size, size);
  making->first_size = making->first_block ? 0 : size;
  if (!making->first_block) making->first_block = made;
  return made;
}

lua_State *slots_new_state(lua_Alloc allocate, void *context) {
  birth making = {.allocate = allocate, .context = context};
  lua_State *lua = lua_newstate(allocate_at_birth, &making);
  lua_setallocf(lua, allocate, context);
  return lua;
}
