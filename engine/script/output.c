#include "script/output.h"

#include <string.h>

#include "script/actors.h"

enum { MOST_EVENTS = 250000, MOST_CUES = 20000, MOST_NOTES = 200, LONGEST_TEXT = 2000, TEXT_BYTES = 4 << 20 };

struct output {
  bool open, keeps_cues, keeps_queries;
  size_t event_count, cue_count, note_count, event_text_used, other_text_used;
  pronk_event events[MOST_EVENTS];
  pronk_cue cues[MOST_CUES];
  script_note notes[MOST_NOTES];
  char event_text[TEXT_BYTES], other_text[TEXT_BYTES];
};

// The system hands over its pages only as they are used.
output *output_create() { return g_try_new0(output, 1); }
void output_destroy(output *out) { g_free(out); }

void output_begin(output *out, bool open) {
  out->open = open;
  if (open) out->event_count = out->cue_count = out->note_count = out->event_text_used = out->other_text_used = 0;
}

bool output_keeps_cues(const output *out) { return out->open && out->keeps_cues; }

script_output script_last_output(const script *simulation) {
  const output *out = simulation->output;
  return (script_output){out->events, out->cues, out->notes, out->event_count, out->cue_count, out->note_count};
}

void script_keep_cues(script *simulation, bool cues, bool queries) {
  simulation->output->keeps_cues = cues;
  simulation->output->keeps_queries = queries;
}

// Gives NULL when there is no room.
static const char *keep_text(lua_State *lua, int index, char *store, size_t *used) {
  size_t size;
  const char *text = luaL_optlstring(lua, index, "", &size);
  size = MIN(size, LONGEST_TEXT);
  if (size >= TEXT_BYTES - *used) return nullptr;
  char *kept = memcpy(store + *used, text, size);
  kept[size] = '\0';
  *used += size + 1;
  return kept;
}

static int add_event(lua_State *lua) {
  const script *simulation = script_of(lua);
  output *out = simulation->output;
  if (!out->open) return 0;
  const char *name = keep_text(lua, 2, out->event_text, &out->event_text_used);
  if (!name || out->event_count == MOST_EVENTS)
    return luaL_error(lua, "too many events in one tick; the limit is %d, with 4 MiB of names", MOST_EVENTS);
  out->events[out->event_count++] = (pronk_event){actor_id(simulation->state, check_actor(lua, 1)), name};
  return 0;
}

// Cues and notes past their limits are dropped, since a run without a window must go the same way.
static int add_cue(lua_State *lua) {
  const script *simulation = script_of(lua);
  output *out = simulation->output;
  if (!output_keeps_cues(out) || out->cue_count == MOST_CUES) return 0;
  const pronk_cue cue = {
      .kind = (pronk_cue_kind)luaL_checkinteger(lua, 1),
      .actor = actor_id(simulation->state, check_actor(lua, 2)),
      .asset = (int)luaL_checkinteger(lua, 3),
      .color = (uint32_t)luaL_checkinteger(lua, 4),
      .value = luaL_checknumber(lua, 5),
      .text = keep_text(lua, 6, out->other_text, &out->other_text_used),
      .at = check_vec3(lua, 7),
      .to = check_vec3(lua, 10),
  };
  if (cue.text) out->cues[out->cue_count++] = cue;
  return 0;
}

void output_query(const script *simulation, body_index asker, const pronk_shape *shape, vec3 from, vec3 to, bool hit) {
  output *out = simulation->output;
  if (!out->open || !out->keeps_queries || out->cue_count == MOST_CUES) return;
  out->cues[out->cue_count++] = (pronk_cue){.kind = PRONK_CUE_QUERY,
                                            .actor = actor_id(simulation->state, asker),
                                            .at = from,
                                            .to = to,
                                            .size = vec3_scale(shape->half, 2),
                                            .value = hit,
                                            .text = ""};
}

static int add_note(lua_State *lua) {
  static const char *const kinds[] = {
      [PRONK_MESSAGE_PRINT] = "print", [PRONK_MESSAGE_RELOAD] = "reload", [PRONK_MESSAGE_WARNING] = "warning", nullptr};
  output *out = script_of(lua)->output;
  if (!out->open || out->note_count == MOST_NOTES) return 0;
  script_note note = {(pronk_message_kind)luaL_checkoption(lua, 1, nullptr, kinds),
                      keep_text(lua, 2, out->other_text, &out->other_text_used)};
  if (out->note_count == MOST_NOTES - 1) note = (script_note){PRONK_MESSAGE_WARNING, "too many lines at once to show"};
  if (note.text) out->notes[out->note_count++] = note;
  return 0;
}

void open_output_natives(lua_State *lua) {
  static const luaL_Reg functions[] = {{"event", add_event}, {"cue", add_cue}, {"note", add_note}, {nullptr, nullptr}};
  luaL_setfuncs(lua, functions, 0);
}
