#include "input/input_file.h"

#include <string.h>

#include "support/decimal.h"
#include "support/error.h"
#include "support/files.h"

enum { MAX_FILE_BYTES = 64 << 20, MAX_WORD_BYTES = 63 };

typedef struct {
  char text[MAX_WORD_BYTES + 1];
  size_t size;
  int line, action;
} action_word;

// Lines are parsed again as they are played, so a file takes no more memory than its text.
typedef struct {
  text_span rest;
  int line;
  int64_t first_tick, last_tick;
  pronk_input input;
} cursor;

struct input_file {
  char *name;
  GBytes *bytes;
  text_span text;
  int64_t ticks;
  cursor at;
  action_word words[PRONK_MAX_ACTIONS];
  int word_count;
};

static const struct {
  const char *word;
  int x, y;
} directions[] = {{"left", -1, 0}, {"right", 1, 0}, {"up", 0, 1}, {"down", 0, -1}};

// ---- Words ----

static bool is_word(text_span word, const char *text, size_t size) {
  return word.size == size && g_ascii_strncasecmp(word.start, text, size) == 0;
}

static bool take_prefix(text_span *word, const char *prefix) {
  const size_t size = strlen(prefix);
  if (word->size < size || g_ascii_strncasecmp(word->start, prefix, size) != 0) return false;
  *word = (text_span){word->start + size, word->size - size};
  return true;
}

// Text pasted from a web page has no-break spaces.
static size_t space_at(const char *at, const char *end) {
  if (g_ascii_isspace(*at)) return 1;
  return end - at >= 2 && memcmp(at, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

static bool next_word(text_span *line, text_span *word) {
  const char *start = line->start, *end = start + line->size;
  while (start < end && space_at(start, end)) start += space_at(start, end);
  const char *after = start;
  while (after < end && *after != '#' && !space_at(after, end)) after++;
  *word = (text_span){start, (size_t)(after - start)};
  *line = (text_span){after, (size_t)(end - after)};
  return word->size > 0;
}

static bool refuse(const input_file *file, text_span word, const char *cause, pronk_error *error) {
  g_autofree char *shown = g_utf8_make_valid(word.start, (gssize)MIN(word.size, MAX_WORD_BYTES));
  return error_set(error, "%s:%d: \"%s\" %s", file->name, file->at.line, shown, cause);
}

// ---- Lines ----

static bool read_action(input_file *file, text_span word, pronk_actions *set, pronk_error *error) {
  action_word *known = file->words, *end = known + file->word_count;
  while (known < end && !is_word(word, known->text, known->size)) known++;
  if (known == end) {
    if (word.size > MAX_WORD_BYTES) return refuse(file, word, "is too long for an action, which has 63 bytes", error);
    if (file->word_count == PRONK_MAX_ACTIONS) return refuse(file, word, "is past the limit of 256 actions", error);
    *known = (action_word){.size = word.size, .line = file->at.line, .action = -1};
    memcpy(known->text, word.start, word.size);
    file->word_count++;
  }
  if (known->action >= 0) pronk_actions_add(set, known->action);
  return true;
}

static bool read_pair(text_span text, double *x, double *y) {
  double pair[2];
  if (decimal_read_list(text, pair, 2) != 2) return false;
  *x += pair[0];
  *y += pair[1];
  return true;
}

static bool read_setting(input_file *file, text_span word, pronk_error *error) {
  pronk_input *input = &file->at.input;
  text_span value = word;
  if (take_prefix(&value, "move="))
    return read_pair(value, &input->move_x, &input->move_y) ||
           refuse(file, word, "needs two numbers and no space, as in move=0.5,-1", error);
  if (take_prefix(&value, "aim="))
    return read_pair(value, &input->aim_x, &input->aim_y) ||
           refuse(file, word, "needs two numbers and no space, as in aim=3,4", error);
  if (take_prefix(&value, "yaw="))
    return decimal_read_list(value, &input->yaw, 1) || refuse(file, word, "needs degrees, as in yaw=90", error);
  if (take_prefix(&value, "pitch="))
    return decimal_read_list(value, &input->pitch, 1) || refuse(file, word, "needs degrees, as in pitch=-20", error);
  if (take_prefix(&value, "tap=") && value.size) return read_action(file, value, &input->tapped, error);
  return refuse(file, word, "is none of move=X,Y, aim=X,Y, yaw=DEGREES, pitch=DEGREES and tap=ACTION", error);
}

static bool read_word(input_file *file, text_span word, unsigned *directions_held, pronk_error *error) {
  if (memchr(word.start, '=', word.size)) return read_setting(file, word, error);
  for (size_t i = 0; i < G_N_ELEMENTS(directions); i++) {
    if (!is_word(word, directions[i].word, strlen(directions[i].word))) continue;
    if (!(*directions_held & 1U << i)) {
      file->at.input.move_x += directions[i].x;
      file->at.input.move_y += directions[i].y;
    }
    *directions_held |= 1U << i;
    return true;
  }
  return read_action(file, word, &file->at.input.held, error);
}

static bool read_count(input_file *file, text_span word, pronk_error *error) {
  int64_t count = 0;
  for (size_t i = 0; i < word.size; i++) {
    if (!g_ascii_isdigit(word.start[i]))
      return refuse(file, word, "is not a whole number of ticks; a line starts with one, as in \"30 right\"", error);
    count = count * 10 + (word.start[i] - '0');
    if (file->at.last_tick + count > INPUT_FILE_MAX_TICKS)
      return refuse(file, word, "ticks take the file past the limit of 10^15", error);
  }
  file->at.last_tick += count;
  return true;
}

static void let_go(cursor *at) {
  at->first_tick = at->last_tick + 1;
  at->input = (pronk_input){.yaw = at->input.yaw, .pitch = at->input.pitch};
}

static bool read_line(input_file *file, text_span line, pronk_error *error) {
  text_span word;
  file->at.line++;
  if (!next_word(&line, &word)) return true;
  let_go(&file->at);
  if (!read_count(file, word, error)) return false;
  unsigned directions_held = 0;
  while (next_word(&line, &word))
    if (!read_word(file, word, &directions_held, error)) return false;
  return true;
}

// ---- Files ----

static void start_over(input_file *file) { file->at = (cursor){.rest = file->text}; }

static input_file *open_bytes(const char *name, GBytes *bytes, pronk_error *error) {
  input_file *file = g_new0(input_file, 1);
  file->name = g_strdup(name);
  file->bytes = bytes;
  file->text.start = g_bytes_get_data(bytes, &file->text.size);
  bool sound = text_open(name, &file->text, error);
  start_over(file);
  for (text_span line; sound && text_next_line(&file->at.rest, &line);) sound = read_line(file, line, error);
  file->ticks = file->at.last_tick;
  start_over(file);
  if (!sound) g_clear_pointer(&file, input_file_free);
  return file;
}

input_file *input_file_read(const char *path, pronk_error *error) {
  GBytes *bytes = file_read(path, MAX_FILE_BYTES, error);
  return bytes ? open_bytes(path, bytes, error) : nullptr;
}

input_file *input_file_from_text(const char *name, const char *text, size_t size, pronk_error *error) {
  return open_bytes(name, g_bytes_new(text, size), error);
}

void input_file_free(input_file *file) {
  if (!file) return;
  g_bytes_unref(file->bytes);
  g_free(file->name);
  g_free(file);
}

int64_t input_file_ticks(const input_file *file) { return file->ticks; }

pronk_input input_file_at(input_file *file, int64_t tick) {
  cursor *at = &file->at;
  if (tick < at->first_tick) start_over(file);
  for (text_span line; tick > at->last_tick && text_next_line(&at->rest, &line);) read_line(file, line, nullptr);
  if (tick > at->last_tick) let_go(at);
  pronk_input input = at->input;
  if (tick != at->first_tick) input.tapped = (pronk_actions){};
  return input;
}

// ---- Actions ----

static int find_action(const action_names *actions, const char *word) {
  int found = -1;
  for (int i = 0; i < PRONK_MAX_ACTIONS; i++) {
    if (!actions->names[i] || g_ascii_strcasecmp(actions->names[i], word) != 0) continue;
    if (found < 0 || strcmp(actions->names[i], word) == 0) found = i;
  }
  return found;
}

static const char *nearest_word(const action_names *actions, const char *word) {
  const char *nearest = directions[0].word;
  for (size_t i = 1; i < G_N_ELEMENTS(directions) + PRONK_MAX_ACTIONS; i++) {
    const char *other =
        i < G_N_ELEMENTS(directions) ? directions[i].word : actions->names[i - G_N_ELEMENTS(directions)];
    if (other && text_distance(word, other) <= text_distance(word, nearest)) nearest = other;
  }
  return nearest;
}

input_binding input_file_bind(input_file *file, const action_names *actions, pronk_error *error) {
  input_binding worst = INPUT_BOUND;
  for (action_word *word = file->words; word < file->words + file->word_count; word++) {
    word->action = find_action(actions, word->text);
    if (word->action >= 0 || worst == INPUT_MISSPELT) continue;
    const char *nearest = nearest_word(actions, word->text);
    const input_binding found = text_distance(word->text, nearest) <= 1 ? INPUT_MISSPELT : INPUT_UNKNOWN_ACTION;
    if (found == worst) continue;
    worst = found;
    g_autofree char *shown = g_utf8_make_valid(word->text, -1);
    error_set(error, "%s:%d: \"%s\" is not an action or a direction; the nearest is \"%s\"", file->name, word->line,
              shown, nearest);
  }
  start_over(file);
  return worst;
}
