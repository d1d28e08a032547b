#include "host/trace.h"

#include <glib.h>
#include <jansson.h>
#include <string.h>

#include "support/decimal.h"
#include "support/stream.h"

enum { BUFFER_BYTES = 1 << 16 };

struct trace {
  stream *file;
  GString *text;
  bool live;
};

trace *trace_open(const char *path, bool live, pronk_error *error) {
  stream *file = strcmp(path, "-") == 0 ? stream_standard_output() : stream_open(path, error);
  if (!file) return nullptr;
  trace *out = g_new(trace, 1);
  *out = (trace){file, g_string_sized_new(2 * (size_t)BUFFER_BYTES), live};
  return out;
}

static void add_name(GString *text, const char *name) {
  const char *end = name;
  while (g_ascii_isprint(*end) && *end != '"' && *end != '\\') end++;
  if (!*end) {
    g_string_append_c(text, '"');
    g_string_append_len(text, name, end - name);
    g_string_append_c(text, '"');
    return;
  }
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  json_auto_t *string = json_string(valid);
  char *quoted = json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
  g_string_append(text, quoted ? quoted : "\"\"");
  free(quoted);
}

static void add_motion(GString *text, int64_t tick, const pronk_actor *player) {
  char line[8 * (DECIMAL_ROOM + 12)];
  char *end = decimal_write_whole(stpcpy(line, "{\"tick\":"), (uint64_t)tick);
  end = decimal_write(stpcpy(end, ",\"x\":"), player->position.x);
  end = decimal_write(stpcpy(end, ",\"y\":"), player->position.y);
  end = decimal_write(stpcpy(end, ",\"z\":"), player->position.z);
  end = decimal_write(stpcpy(end, ",\"vx\":"), player->velocity.x);
  end = decimal_write(stpcpy(end, ",\"vy\":"), player->velocity.y);
  end = decimal_write(stpcpy(end, ",\"vz\":"), player->velocity.z);
  end = stpcpy(end, ",\"state\":");
  g_string_append_len(text, line, end - line);
}

static void add_events(GString *text, const pronk_world *world, pronk_actor_id player) {
  size_t count, added = 0;
  const pronk_event *events = pronk_world_events(world, &count);
  for (size_t i = 0; i < count; i++) {
    if (events[i].actor.index != player.index || events[i].actor.generation != player.generation) continue;
    if (added++) g_string_append_c(text, ',');
    add_name(text, events[i].name);
  }
}

static bool flush(trace *out, bool publish, pronk_error *error) {
  const bool written = stream_write(out->file, out->text->str, out->text->len, error);
  g_string_truncate(out->text, 0);
  return written && (!publish || stream_publish(out->file, error));
}

bool trace_write(trace *out, const pronk_world *world, pronk_error *error) {
  pronk_actor player;
  if (!pronk_world_actor(world, pronk_world_player(world, 0), &player)) player = (pronk_actor){.state = ""};
  add_motion(out->text, pronk_world_tick(world), &player);
  add_name(out->text, player.state);
  g_string_append(out->text, player.grounded ? ",\"grounded\":true,\"events\":[" : ",\"grounded\":false,\"events\":[");
  add_events(out->text, world, player.id);
  g_string_append(out->text, "]}\n");
  return (!out->live && out->text->len < BUFFER_BYTES) || flush(out, out->live, error);
}

bool trace_close(trace *out, pronk_error *error) {
  const bool written = !out || flush(out, true, error);
  trace_discard(out);
  return written;
}

void trace_discard(trace *out) {
  if (!out) return;
  stream_close(out->file);
  g_string_free(out->text, TRUE);
  g_free(out);
}
