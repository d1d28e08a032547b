#include "script/blame.h"

#include <stdio.h>
#include <string.h>

#include "script/guard.h"

enum { DEEPEST_SEARCH = 200, TRACEBACK_CALLS = 10 };

static bool read_frame(lua_State *thread, int level, lua_Debug *frame) {
  return level < DEEPEST_SEARCH && lua_getstack(thread, level, frame) && lua_getinfo(thread, "Sl", frame);
}

bool blame_find_mod_frame(lua_State *thread, int level, lua_Debug *frame) {
  for (; read_frame(thread, level, frame); level++)
    if (frame->source[0] == '@') return true;
  return false;
}

static const char *place_of(const script *simulation, int owner) {
  const simulation_state *state = simulation->state;
  return owner > 0 && (uint32_t)owner < state->owner_capacity ? state->owner_places[owner] : nullptr;
}

static size_t folder_length(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (size_t)(slash - path) : 0;
}

static bool in_one_folder(const char *a, const char *b) {
  return folder_length(a) == folder_length(b) && strncmp(a, b, folder_length(a)) == 0;
}

void blame_name_caller(const script *simulation, lua_State *thread, int level, char *text, size_t size) {
  const simulation_state *state = simulation->state;
  const char *place = place_of(simulation, state->now_owner ? (int)state->now_owner->integer : 0);
  bool in_helper = false;
  text[0] = '\0';
  for (lua_Debug frame; place && read_frame(thread, level, &frame); level++) {
    if (frame.source[0] != '@') continue;
    if (in_one_folder(frame.source + 1, place)) {
      if (in_helper) (void)snprintf(text, size, "%s:%d: in a call to ", frame.source + 1, frame.currentline);
      return;
    }
    in_helper = true;
  }
}

void blame_running(const script *simulation, script_fault_kind kind, script_fault *fault) {
  const simulation_state *state = simulation->state;
  fault->kind = kind;
  fault->owner = state->now_owner ? (int)state->now_owner->integer : 0;
  fault->mod = state->now_mod ? (int)state->now_mod->integer - 1 : -1;
  fault->actor = 0;
  fault->message[0] = fault->traceback[0] = '\0';
}

static void write_traceback(lua_State *thread, script_fault *fault) {
  lua_Debug frame;
  size_t used = 0;
  for (int level = 0, shown = 0; shown < TRACEBACK_CALLS && read_frame(thread, level, &frame); level++) {
    if (frame.source[0] != '@' || used >= sizeof fault->traceback) continue;
    // Only a name that the mod gave means anything; the runtime calls callbacks by names of its own.
    lua_Debug caller;
    const bool named = lua_getinfo(thread, "n", &frame) && frame.name && read_frame(thread, level + 1, &caller) &&
                       caller.source[0] == '@';
    const char *what = named ? frame.name : strcmp(frame.what, "main") == 0 ? "the file's top level" : "a callback";
    used += (size_t)snprintf(fault->traceback + used, sizeof fault->traceback - used, "%s%s:%d: in %s",
                             shown++ ? "\n" : "", frame.source + 1, frame.currentline, what);
  }
}

static void describe_at_owner(const script *simulation, const char *what, script_fault *fault) {
  const char *place = place_of(simulation, fault->owner);
  (void)snprintf(fault->message, sizeof fault->message, "%s%s%s", place ? place : "", place ? ": " : "", what);
}

void blame_describe(const script *simulation, lua_State *thread, const char *what, script_fault *fault) {
  lua_Debug frame;
  if (thread && blame_find_mod_frame(thread, 0, &frame)) {
    (void)snprintf(fault->message, sizeof fault->message, "%s:%d: %s", frame.source + 1, frame.currentline, what);
    write_traceback(thread, fault);
  } else {
    describe_at_owner(simulation, what, fault);
  }
}

// Gives what follows a leading `name.lua:12: `, or NULL.
static const char *after_place(const char *message) {
  for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
    const size_t digits = strspn(colon + 1, "0123456789");
    if (digits > 0 && colon - message >= 4 && g_ascii_strncasecmp(colon - 4, ".lua", 4) == 0 &&
        g_str_has_prefix(colon + 1 + digits, ": "))
      return colon + digits + 3;
  }
  return nullptr;
}

// Lua cuts a long file name short in its messages.
static void describe_with_whole_name(lua_State *thread, const char *message, script_fault *fault) {
  lua_Debug frame;
  const char *name = "";
  for (int level = 0; !*name && read_frame(thread, level, &frame); level++) {
    if (frame.source[0] != '@' || !g_str_has_prefix(message, frame.short_src)) continue;
    name = frame.source + 1;
    message += strlen(frame.short_src);
  }
  (void)snprintf(fault->message, sizeof fault->message, "%s%s", name, message);
  write_traceback(thread, fault);
}

void blame_describe_error(const script *simulation, lua_State *thread, script_fault *fault) {
  char other[80];
  (void)snprintf(other, sizeof other, "an error was raised with a %s in place of a message", luaL_typename(thread, -1));
  const char *message = lua_isstring(thread, -1) ? lua_tostring(thread, -1) : other;
  while (g_str_has_prefix(message, RUNTIME_MARK) && after_place(message)) message = after_place(message);
  // The runtime's messages quote other places, but never start with one unless it is the place of the mistake.
  const char *rest = after_place(message), *quote = strpbrk(message, "\"\n");
  if (rest && (!quote || quote >= rest))
    describe_with_whole_name(thread, message, fault);
  else
    blame_describe(simulation, thread, message, fault);

  char whole[sizeof fault->message];
  blame_name_caller(simulation, thread, 0, whole, sizeof whole);
  g_strlcat(whole, fault->message, sizeof whole);
  g_strlcpy(fault->message, whole, sizeof fault->message);
}

static void blame_biggest(const script *simulation, lua_State *thread, const size_t amounts[ARENA_MAX_OWNERS],
                          const char *what, script_fault *fault) {
  const int running = fault->owner;
  // A load is one mod's doing, whoever holds more.
  for (int owner = 1; owner < ARENA_MAX_OWNERS && fault->mod < 0; owner++)
    if (amounts[owner] > (fault->owner ? amounts[fault->owner] : 0)) fault->owner = owner;
  blame_describe(simulation, fault->owner == running ? thread : nullptr, what, fault);
}

void blame_overrun(const script *simulation, lua_State *thread, size_t wanted, script_fault *fault) {
  blame_running(simulation, FAULT_MEMORY, fault);
  size_t bytes[ARENA_MAX_OWNERS];
  arena_count_owners(simulation->memory, bytes);
  bytes[fault->owner] += MIN(wanted, simulation->def.arena_bytes);
  char what[120];
  (void)snprintf(what, sizeof what, "out of memory: scripts and actors need more than the limit of %zu MiB",
                 simulation->def.arena_bytes >> 20);
  blame_biggest(simulation, thread, bytes, what, fault);
}

void blame_hang(const script *simulation, lua_State *thread, size_t samples[ARENA_MAX_OWNERS], script_fault *fault) {
  blame_running(simulation, FAULT_HANG, fault);
  blame_biggest(simulation, thread, samples, "this ran too long and was stopped; is it an endless loop?", fault);
}
