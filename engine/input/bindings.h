// Which sources drive which action, and the player's file of changes to that.
//
// Each line of the file is `name = key:space, pad:a`. An action that the file does not name keeps its defaults, and a
// line for an action that no loaded mod declares is kept for the day that one does.
#pragma once

#include <glib.h>

#include "input/devices.h"
#include "pronk.h"

enum { BINDING_MAX_SOURCES = 16 };

/// The rows that every table starts with. The actions follow.
typedef enum {
  BINDING_LEFT,
  BINDING_RIGHT,
  BINDING_UP,
  BINDING_DOWN,
  BINDING_LOOK_LEFT,
  BINDING_LOOK_RIGHT,
  BINDING_LOOK_UP,
  BINDING_LOOK_DOWN,
  BINDING_FIRST_ACTION,
} binding_direction;

typedef struct {
  int items[BINDING_MAX_SOURCES];
  int count;
} source_list;

/// Does nothing if the source is there already. Returns false if the list is full.
bool source_list_add(source_list *list, int source);

/// The host's words for sources.
typedef struct {
  /// Adds what a name such as `key:shift` stands for, which may be several sources. Returns false if it is unknown.
  bool (*parse)(const char *name, source_list *list);
  /// One word, with no comma or `#`, that `parse` takes back. The caller frees it.
  char *(*format)(int source);
} source_words;

typedef struct {
  char *name;          ///< The action's, or one such as `move.left` or `look.up`.
  int action;          ///< Its number in the world, or -1 for a direction.
  source_list sources; ///< In force.
  source_list defaults;
} binding;

typedef struct bindings bindings;

bindings *bindings_create(source_words words);
void bindings_destroy(bindings *table);

/// Rows are borrowed until the actions next change.
size_t bindings_count(const bindings *table);
const binding *bindings_row(const bindings *table, size_t row);

/// How many rows a source drives.
int bindings_users(const bindings *table, int source);

void bindings_clear_actions(bindings *table);
void bindings_add_action(bindings *table, const char *name, int action, const source_list *defaults);

/// Gives a row the player's own sources, or with NULL its defaults again.
void bindings_rebind(bindings *table, size_t row, const source_list *sources);

/// Takes the player's changes from text that messages call `name`, whole or not at all.
bool bindings_parse(bindings *table, const char *name, const char *text, size_t size, pronk_error *error);

/// The text of the player's file, which the caller frees. Rows at their defaults are there as comments.
char *bindings_format(const bindings *table);

/// A file that does not exist is no error.
bool bindings_load(bindings *table, const char *path, pronk_error *error);

/// Replaces the file whole or not at all, and never one that cannot be understood.
bool bindings_save(const bindings *table, const char *path, pronk_error *error);

/// How far one direction is pushed against its opposite, from -1 to 1.
double bindings_axis(const bindings *table, const devices *all, binding_direction negative, binding_direction positive);

/// The stick and the actions for one tick. It uses up the taps.
pronk_input bindings_read(const bindings *table, devices *all);
