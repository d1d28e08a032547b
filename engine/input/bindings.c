#include "input/bindings_private.h"

#include <math.h>

#include "support/vec3.h"

// A stick moves in steps of this much, so that its trembling does not fill a recording.
static constexpr double STICK_STEP = 1.0 / 128;

static const struct {
  const char *name, *defaults[4];
} DIRECTIONS[BINDING_FIRST_ACTION] = {
    {"move.left", {"key:a", "key:left", "pad:leftx-", "pad:dpleft"}},
    {"move.right", {"key:d", "key:right", "pad:leftx+", "pad:dpright"}},
    {"move.up", {"key:w", "key:up", "pad:lefty-", "pad:dpup"}},
    {"move.down", {"key:s", "key:down", "pad:lefty+", "pad:dpdown"}},
    {"look.left", {"pad:rightx-"}},
    {"look.right", {"pad:rightx+"}},
    {"look.up", {"pad:righty-"}},
    {"look.down", {"pad:righty+"}},
};

bool source_list_add(source_list *list, int source) {
  for (int i = 0; i < list->count; i++)
    if (list->items[i] == source) return true;
  if (list->count == BINDING_MAX_SOURCES) return false;
  list->items[list->count++] = source;
  return true;
}

static int compare_names(const void *a, const void *b, void *) { return g_ascii_strcasecmp(a, b); }

GTree *bindings_new_choices() { return g_tree_new_full(compare_names, nullptr, g_free, g_free); }

static void clear_row(void *row) { g_free(((binding *)row)->name); }

bindings *bindings_create(source_words words) {
  bindings *table = g_new(bindings, 1);
  *table = (bindings){words, g_array_new(FALSE, FALSE, sizeof(binding)), bindings_new_choices()};
  g_array_set_clear_func(table->rows, clear_row);
  for (int row = 0; row < BINDING_FIRST_ACTION; row++) {
    source_list defaults = {};
    for (size_t i = 0; i < G_N_ELEMENTS(DIRECTIONS[row].defaults) && DIRECTIONS[row].defaults[i]; i++)
      words.parse(DIRECTIONS[row].defaults[i], &defaults);
    bindings_add_action(table, DIRECTIONS[row].name, -1, &defaults);
  }
  return table;
}

void bindings_destroy(bindings *table) {
  if (!table) return;
  g_array_unref(table->rows);
  g_tree_unref(table->chosen);
  g_free(table);
}

size_t bindings_count(const bindings *table) { return table->rows->len; }

const binding *bindings_row(const bindings *table, size_t row) { return &g_array_index(table->rows, binding, row); }

static void apply_choice(const bindings *table, binding *row) {
  const source_list *chosen = g_tree_lookup(table->chosen, row->name);
  row->sources = chosen ? *chosen : row->defaults;
}

void bindings_apply_choices(bindings *table) {
  for (guint row = 0; row < table->rows->len; row++) apply_choice(table, &g_array_index(table->rows, binding, row));
}

int bindings_users(const bindings *table, int source) {
  int users = 0;
  for (size_t row = 0; row < bindings_count(table); row++) {
    const source_list *sources = &bindings_row(table, row)->sources;
    for (int i = 0; i < sources->count; i++) users += sources->items[i] == source;
  }
  return users;
}

void bindings_clear_actions(bindings *table) { g_array_set_size(table->rows, BINDING_FIRST_ACTION); }

void bindings_add_action(bindings *table, const char *name, int action, const source_list *defaults) {
  binding row = {.name = g_strdup(name), .action = action, .defaults = *defaults};
  apply_choice(table, &row);
  g_array_append_val(table->rows, row);
}

void bindings_rebind(bindings *table, size_t row, const source_list *sources) {
  const char *name = bindings_row(table, row)->name;
  if (sources)
    g_tree_replace(table->chosen, g_strdup(name), g_memdup2(sources, sizeof *sources));
  else
    g_tree_remove(table->chosen, name);
  bindings_apply_choices(table);
}

static double push(const bindings *table, const devices *all, binding_direction direction) {
  const source_list *sources = &bindings_row(table, direction)->sources;
  double most = 0;
  for (int i = 0; i < sources->count; i++) {
    const int source = sources->items[i];
    // A button that came and went within the tick counts for that tick.
    most = greater(most, source < SOURCE_PAD_AXES && all->tapped[source] ? 1 : devices_amount(all, source));
  }
  return most;
}

double bindings_axis(const bindings *table, const devices *all, binding_direction negative,
                     binding_direction positive) {
  return push(table, all, positive) - push(table, all, negative);
}

// Each axis goes to the nearest step, unless that would make a stick that is not on keys longer than 1.
static void quantise_stick(pronk_input *input) {
  double x = round(input->move_x / STICK_STEP) * STICK_STEP, y = round(input->move_y / STICK_STEP) * STICK_STEP;
  if (x * x + y * y > 1) {
    x = trunc(input->move_x / STICK_STEP) * STICK_STEP;
    y = trunc(input->move_y / STICK_STEP) * STICK_STEP;
  }
  input->move_x = x + 0.0; // Never -0, which a recording would take for a change.
  input->move_y = y + 0.0;
}

pronk_input bindings_read(const bindings *table, devices *all) {
  pronk_input input = {.move_x = bindings_axis(table, all, BINDING_LEFT, BINDING_RIGHT),
                       .move_y = bindings_axis(table, all, BINDING_DOWN, BINDING_UP)};
  quantise_stick(&input);
  for (size_t index = BINDING_FIRST_ACTION; index < bindings_count(table); index++) {
    const binding *row = bindings_row(table, index);
    for (int i = 0; i < row->sources.count; i++) {
      if (devices_held(all, row->sources.items[i])) pronk_actions_add(&input.held, row->action);
      if (all->tapped[row->sources.items[i]]) pronk_actions_add(&input.tapped, row->action);
    }
  }
  devices_forget_taps(all);
  return input;
}
