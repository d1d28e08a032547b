// Finding the line at which a script put something senseless into an actor.
//
// A write to a plain table cannot be watched, so it is noticed later, when C reads the actor. The tick is then run
// again with a hook that looks after every line.
#include <stdio.h>
#include <string.h>

#include "script/actors.h"
#include "script/blame.h"
#include "script/guard.h"
#include "script/tick.h"

static bool say(char *what, size_t size, actor_field field, const char *problem) {
  if (what) (void)snprintf(what, size, "actor.%s %s", actor_field_name(field), problem);
  return true;
}

static const char *number_problem(const slot *field) {
  if (field->tag != SLOT_FLOAT && field->tag != SLOT_INTEGER) return "was set to something that is not a number";
  const double value = slot_number(field);
  if (isnan(value)) return "was set to NaN (not a number); was zero divided by zero?";
  // A third of the limit, since the three speeds are checked by their sum.
  if (isinf(value)) return "was set to infinity; was something divided by zero?";
  return fabs(value) > LARGEST_VALUE / 3 ? "was set past the limit of 300,000,000" : nullptr;
}

static bool has_bad_number(const simulation_state *state, const actor *subject, char *what, size_t size) {
  const vec3 published = subject->published;
  const double kept[] = {[FIELD_X] = published.x, [FIELD_Y] = published.y, [FIELD_Z] = published.z};
  for (actor_field field = FIELD_X; field <= FIELD_SPIN; field++) {
    const slot *value = actor_slot(state, subject, field);
    if (field <= FIELD_Z && slot_number(value) == kept[field]) continue;
    if (field == FIELD_MAX_FALL && !isnan(slot_number(value))) continue;
    if (number_problem(value)) return say(what, size, field, number_problem(value));
    if (field == FIELD_UP && fabs(slot_number(value)) != 1) return say(what, size, field, "must be 1 or -1");
  }
  return false;
}

// An entity's `wish` and `aim` are its own business; a player's are read by everyone.
static bool has_bad_vector(const simulation_state *state, const actor *subject, char *what, size_t size) {
  for (actor_field field = FIELD_WISH; field <= FIELD_START; field++) {
    if ((field == FIELD_WISH || field == FIELD_AIM) && !subject->is_player) continue;
    for (unsigned axis = 0; axis < 3; axis++) {
      const char *problem = number_problem(axis_slot(state, ((const table_layout *)subject->seen[field])->slots, axis));
      if (problem && what) (void)snprintf(what, size, "actor.%s.%c %s", actor_field_name(field), "xyz"[axis], problem);
      if (problem) return true;
    }
  }
  return false;
}

static const char *advice_for(actor_field field) {
  if (field == FIELD_STATE) return "cannot be set; call actor:go(state)";
  if (field >= FIELD_WISH && field <= FIELD_START) return "cannot be replaced; set its x, y and z";
  return "cannot be set";
}

bool actor_is_spoilt(const simulation_state *state, body_index index, char *what, size_t size) {
  const actor *subject = &state->actors[index];
  if (!subject->is_handed_out) return false;
  if (has_bad_number(state, subject, what, size)) return true;

  const int grounded = actor_slot(state, subject, FIELD_GROUNDED)->tag;
  if (grounded != SLOT_FALSE && !(grounded == SLOT_TRUE && subject->published_grounded))
    return say(what, size, FIELD_GROUNDED, "can only be set to false, which leaves the ground");
  const double sizes[] = {subject->body->size.x, subject->body->size.y, subject->body->size.z};
  for (actor_field field = FIELD_WIDTH; field <= FIELD_DEPTH; field++)
    if (slot_number(actor_slot(state, subject, field)) != sizes[field - FIELD_WIDTH])
      return say(what, size, field, "cannot be set; call actor:resize(width, height)");
  if (slot_number(actor_slot(state, subject, FIELD_YAW)) != ((slot){.object = subject->seen[FIELD_YAW]}).number)
    return say(what, size, FIELD_YAW, "cannot be set; a solid turns by its spin");
  for (actor_field field = FIELD_GROUND; field <= FIELD_CEILING; field++) {
    const slot *value = actor_slot(state, subject, field);
    const int which = (int)field - FIELD_GROUND;
    if (subject->shows[which] ? !slot_holds(value, subject->surfaces[which].table) : value->tag != SLOT_FALSE)
      return say(what, size, field, "cannot be set");
  }
  for (actor_field field = FIRST_FIXED_FIELD; field < FIELD_COUNT; field++)
    if (!actor_field_is_as_seen(state, subject, field)) return say(what, size, field, advice_for(field));
  return has_bad_vector(state, subject, what, size);
}

body_index actors_find_spoilt(const simulation_state *state) {
  for (body_index index = 1; index < state->actor_end; index++)
    if (actor_is_spoilt(state, index, nullptr, 0)) return index;
  return 0;
}

void actor_fail(lua_State *lua, body_index index) {
  script *simulation = script_of(lua);
  script_fault *fault = guard_fault(simulation);
  char what[160] = "an actor has a value that makes no sense";
  (void)actor_is_spoilt(simulation->state, index, what, sizeof what);
  blame_running(simulation, FAULT_BAD_VALUE, fault);
  blame_describe(simulation, lua, what, fault);
  fault->actor = index;
  guard_escape(simulation);
}

typedef struct {
  const pronk_input *inputs;
  body_index suspect;
  bool found;
  int owner, line; ///< Of the last line of a mod that began.
  char file[512], caller[256];
} search;

static void remember_line(lua_State *lua, search *hunt, int level) {
  lua_Debug frame;
  if (!lua_getstack(lua, level, &frame) || !lua_getinfo(lua, "Sl", &frame) || frame.source[0] != '@') return;
  hunt->owner = (int)script_of(lua)->state->now_owner->integer;
  hunt->line = frame.currentline;
  g_strlcpy(hunt->file, frame.source + 1, sizeof hunt->file);
  blame_name_caller(script_of(lua), lua, level, hunt->caller, sizeof hunt->caller);
}

static void watch_line(lua_State *lua, lua_Debug *event) {
  script *simulation = script_of(lua);
  search *hunt = guard_arguments(lua);
  char what[160];
  if (hunt->line && hunt->suspect < simulation->state->actor_end &&
      actor_is_spoilt(simulation->state, hunt->suspect, what, sizeof what)) {
    script_fault *fault = guard_fault(simulation);
    blame_running(simulation, FAULT_BAD_VALUE, fault);
    fault->owner = hunt->owner;
    (void)snprintf(fault->message, sizeof fault->message, "%s%s:%d: %s", hunt->caller, hunt->file, hunt->line, what);
    hunt->found = true;
    guard_escape(simulation);
  }
  // After a return, the caller's line goes on, and may store what was returned.
  remember_line(lua, hunt, event->event == LUA_HOOKRET ? 1 : 0);
}

static int tick_while_watching(lua_State *lua) {
  lua_sethook(lua, watch_line, LUA_MASKLINE | LUA_MASKRET, 0);
  tick_run(lua, ((const search *)guard_arguments(lua))->inputs);
  return 0;
}

void script_locate(script *simulation, const pronk_input *inputs, script_fault *fault) {
  // An error with no traceback came from a call in tail position, which leaves no frame to name.
  const bool lacks_line = fault->kind == FAULT_ERROR && fault->owner && !fault->traceback[0];
  if (!fault->actor && !lacks_line) return;
  search hunt = {.inputs = inputs, .suspect = fault->actor};
  script_fault again;
  if (guard_run(simulation, RUN_LOCATING, tick_while_watching, &hunt, &again)) return;
  const char *place = lacks_line ? simulation->state->owner_places[fault->owner] : nullptr;
  if (hunt.found) {
    *fault = again;
  } else if (place && hunt.line && g_str_has_prefix(again.message, place)) {
    (void)snprintf(fault->message, sizeof fault->message, "%s:%d%.400s", hunt.file, hunt.line,
                   again.message + strlen(place));
  }
}
