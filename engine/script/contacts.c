#include "script/contacts.h"

#include "script/actors.h"

static unsigned wanted_by(const actor *listener, const actor *other) {
  return listener->hears & HEARS_PLAYERS_ONLY && !other->is_player ? 0 : listener->hears;
}

// A handler may add actors, which moves their array, or change what an actor hears. So nothing is kept between calls.
static void tell(lua_State *lua, unsigned event, body_index index, body_index other, vec3 normal) {
  const actor *actors = script_of(lua)->state->actors;
  if (!(wanted_by(&actors[index], &actors[other]) & event)) return;
  push_entry(lua, ENTRY_contact);
  lua_pushinteger(lua, event);
  lua_pushinteger(lua, index);
  lua_pushinteger(lua, other);
  lua_call(lua, 3 + push_vec3(lua, normal), 0);
}

static void tell_both(lua_State *lua, unsigned event, const world_contact *contact) {
  tell(lua, event, contact->first, contact->second, contact->normal);
  tell(lua, event, contact->second, contact->first, vec3_sub((vec3){}, contact->normal));
}

// The runtime keeps track of who must get `leave` if the other is removed.
static void note(lua_State *lua, body_index index, body_index other, bool touches) {
  const actor *actors = script_of(lua)->state->actors;
  if (touches && !(wanted_by(&actors[index], &actors[other]) & HEARS_LEAVE)) return;
  push_entry(lua, ENTRY_note_contact);
  lua_pushinteger(lua, index);
  lua_pushinteger(lua, other);
  lua_pushboolean(lua, touches);
  lua_call(lua, 3, 0);
}

// All of them are found first, so that one bounce cannot turn a second stomp into a hit.
void contacts_deliver(lua_State *lua) {
  const simulation_state *state = script_of(lua)->state;
  size_t count;
  const world_contact *contacts = world_find_contacts(state->bodies, &count);
  for (size_t i = 0; i < count; i++) {
    const world_contact *contact = &contacts[i];
    const actor *first = &state->actors[contact->first], *second = &state->actors[contact->second];
    if (!(first->hears | second->hears) || !first->body || !second->body || first->is_leaving || second->is_leaving)
      continue;
    if (contact->phase != CONTACT_HELD) {
      const bool began = contact->phase == CONTACT_BEGAN;
      note(lua, contact->first, contact->second, began);
      note(lua, contact->second, contact->first, began);
      tell_both(lua, began ? HEARS_TOUCH : HEARS_LEAVE, contact);
    }
    if (contact->phase != CONTACT_ENDED) tell_both(lua, HEARS_TOUCHING, contact);
  }
}
