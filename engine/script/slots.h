// Direct access to the fields of a Lua table.
//
// Actors are plain tables, because scripts read those fastest. Copying their fields through Lua's stack would cost
// more than moving the bodies, so C keeps pointers into the tables instead. That is sound because the arena never
// moves and these tables never gain a key, which is all that makes Lua move their fields. This file alone knows how
// Lua 5.4 lays out its memory, and slots_check_layout() confirms it on the library that is in use.
#pragma once

#include <lua.h>
#include <stdint.h>

typedef struct {
  union {
    const void *object;
    lua_Integer integer;
    lua_Number number;
  };
  uint8_t tag, key_tag;
  int next;
  const void *key;
} slot;

typedef struct {
  void *next;
  uint8_t tag, marks, flags, log_slot_count;
  unsigned array_limit;
  void *array;
  slot *slots;
} table_layout;

enum {
  SLOT_FALSE = LUA_TBOOLEAN,
  SLOT_TRUE = LUA_TBOOLEAN | 16,
  SLOT_INTEGER = LUA_TNUMBER,
  SLOT_FLOAT = LUA_TNUMBER | 16,
  SLOT_IS_OBJECT = 64,
  SLOT_TABLE = LUA_TTABLE | SLOT_IS_OBJECT,
};

bool slots_check_layout(lua_State *lua);

/// As lua_newstate(), but strings hash alike in every process. Where keys collide decides when a table grows, and so
/// what `#` gives for a list with holes.
lua_State *slots_new_state(lua_Alloc allocate, void *context);

/// The fields of the table at `index`, in an order that is the same for all tables built the same way.
slot *slots_of(lua_State *lua, int index);

/// The place of a field among slots_of(), or -1.
int slots_find(lua_State *lua, int index, const char *key);

/// NaN for anything but a number.
static inline double slot_number(const slot *field) {
  if (__builtin_expect(field->tag == SLOT_FLOAT, 1)) return field->number;
  return field->tag == SLOT_INTEGER ? (double)field->integer : __builtin_nan("");
}

static inline bool slot_holds(const slot *field, const void *object) {
  return field->object == object && (field->tag & SLOT_IS_OBJECT);
}

/// A field that a script set to nil may have lost its key, so it must stay nil.
static inline bool slot_is_live(const slot *field) { return (field->tag & 15) != LUA_TNIL; }

static inline void slot_set_number(slot *field, double value) {
  field->number = value;
  if (__builtin_expect(field->tag != SLOT_FLOAT, 0) && slot_is_live(field)) field->tag = SLOT_FLOAT;
}

static inline void slot_set_boolean(slot *field, bool value) {
  if (slot_is_live(field)) field->tag = value ? SLOT_TRUE : SLOT_FALSE;
}

/// The collector is not told, so something else must keep the table alive.
static inline void slot_set_table(slot *field, const void *table) {
  field->object = table;
  if (slot_is_live(field)) field->tag = SLOT_TABLE;
}
