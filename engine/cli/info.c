// `pronk info`: what was read from a level, what was guessed and what was left out.
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "host/messages.h"
#include "host/setup.h"
#include "level/level.h"

static json_t *vector_json(vec3 vector) { return json_pack("[fff]", vector.x, vector.y, vector.z); }

static json_t *text_json(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return json_string(valid);
}

static json_t *texts_json(const char **texts, size_t count) {
  json_t *list = json_array();
  for (size_t i = 0; i < count; i++) json_array_append_new(list, text_json(texts[i]));
  return list;
}

static json_t *notes_json(const pronk_level *level, level_note_kind kind) {
  json_t *list = json_array();
  for (size_t i = 0; i < level->note_count; i++)
    if (level->notes[i].kind == kind) json_array_append_new(list, text_json(level->notes[i].text));
  return list;
}

static json_t *solids_json(const pronk_level *level) {
  json_int_t cells = 0;
  for (size_t i = 0; i < (size_t)level->grid.width * (size_t)level->grid.height; i++)
    cells += level->grid.tiles[i] != 0;
  if (level->dimensions == 3) return json_pack("{sI}", "triangles", (json_int_t)level->triangle_count);
  return json_pack("{sIsI}", "cells", cells, "outlines", (json_int_t)level->outline_count);
}

// How many objects there are under each label, of those that the world claims or of those that it does not.
static json_t *objects_json(const pronk_level *level, const pronk_world *world, bool claimed) {
  json_t *counts = json_object();
  for (size_t i = 0; i < level->object_count; i++) {
    const level_object *object = &level->objects[i];
    const char *label = *object->type ? object->type : *object->name ? object->name : object->glyph;
    if (!label || pronk_world_claims_object(world, i) != claimed) continue;
    json_t *count = json_object_get(counts, label);
    if (count)
      json_integer_set(count, json_integer_value(count) + 1);
    else
      json_object_set_new(counts, label, json_integer(1));
  }
  return counts;
}

static json_t *describe(const pronk_level *level, const pronk_world *world) {
  json_t *info = json_object(), *materials = json_array();
  for (size_t i = 0; i < level->fact_count; i++)
    json_object_set_new(info, level->facts[i].key, json_loads(level->facts[i].value, JSON_DECODE_ANY, nullptr));
  json_object_set_new(info, "dimensions", json_integer(level->dimensions));
  json_object_set_new(info, "extent",
                      json_pack("[oo]", vector_json(level->bounds.low), vector_json(level->bounds.high)));
  json_object_set_new(info, "solids", solids_json(level));
  pronk_actor player;
  if (pronk_world_actor(world, pronk_world_player(world, 0), &player))
    json_object_set_new(info, "spawn", vector_json(player.position));
  g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = 0; i < level->material_count; i++)
    if (g_hash_table_add(listed, (char *)level->materials[i].name))
      json_array_append_new(materials, text_json(level->materials[i].name));
  json_object_set_new(info, "materials", materials);
  json_object_set_new(info, "art_layers", json_integer((json_int_t)level->art_count));
  json_object_set_new(info, "entities", objects_json(level, world, true));
  json_object_set_new(info, "unclaimed", objects_json(level, world, false));
  json_object_set_new(info, "told", notes_json(level, LEVEL_NOTE_TOLD));
  json_object_set_new(info, "guessed", notes_json(level, LEVEL_NOTE_GUESSED));
  json_object_set_new(info, "ignored", notes_json(level, LEVEL_NOTE_IGNORED));
  json_object_set_new(info, "warnings", texts_json(level->warnings, level->warning_count));
  json_object_set_new(info, "files", texts_json(level->files, level->file_count));
  return info;
}

static void append_value(GString *line, json_t *value, bool is_nested) {
  const char *key, *separator = "";
  size_t index;
  json_t *member;
  if (json_is_string(value)) g_string_append(line, json_string_value(value));
  if (json_is_integer(value)) g_string_append_printf(line, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
  if (json_is_real(value)) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(line,
                    g_ascii_formatd(text, sizeof text, "%.7g", round(json_real_value(value) * 1000) / 1000 + 0.0));
  }
  json_object_foreach(value, key, member) {
    g_string_append_printf(line, "%s%s (%" JSON_INTEGER_FORMAT ")", separator, key, json_integer_value(member));
    separator = ", ";
  }
  if (json_is_array(value) && is_nested) g_string_append_c(line, '(');
  json_array_foreach(value, index, member) {
    g_string_append(line, index == 0 ? "" : json_is_array(member) ? " to " : ", ");
    append_value(line, member, true);
  }
  if (json_is_array(value) && is_nested) g_string_append_c(line, ')');
}

static void print_row(const char *heading, json_t *value) {
  g_autoptr(GString) line = g_string_new(nullptr);
  append_value(line, value, false);
  g_autofree char *shown = printable(line->str);
  if (*shown) printf("%-12s %s\n", heading, shown);
}

// The world has already put the warnings on standard error.
static void print_readable(json_t *info) {
  static const char *const one_a_line[] = {"told", "guessed", "ignored", "files", nullptr};
  const char *key;
  json_t *value;
  json_object_del(info, "warnings");
  json_object_foreach(info, key, value) {
    if (!g_strv_contains(one_a_line, key))
      print_row(key, value);
    else
      for (size_t i = 0; i < json_array_size(value); i++) print_row(i ? "" : key, json_array_get(value, i));
  }
}

static exit_status show(const command_line *line, const pronk_world *world) {
  json_t *info = describe(pronk_world_level(world), world);
  if (command_value(line, "json")) {
    json_dumpf(info, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    putchar('\n');
  } else {
    print_readable(info);
  }
  json_decref(info);
  return pronk_world_fault_count(world) ? STATUS_FAILED : STATUS_SUCCESS;
}

static exit_status info(const command_line *line) {
  world_setup setup;
  pronk_error error;
  const bool is_read = setup_read(&setup, &line->options, SETUP_WITH_LEVEL, &error);
  pronk_world *world = is_read ? pronk_world_create(&setup.def, &error) : nullptr;
  const exit_status status = world ? show(line, world) : report_bad_input(&error);
  if (world) pronk_world_destroy(world);
  setup_clear(&setup);
  return status;
}

const command info_command = {
    .name = "info",
    .operands = "LEVEL",
    .summary = "Show what was read from a level, what was guessed and what was ignored",
    .details = "Where a guess is wrong, a file STEM.level.lua beside the level can say what its names mean.",
    .shared_options = OPTIONS_LEVEL | OPTIONS_MODS,
    .own_options = (const command_option[]){{"json", nullptr, "Print it as JSON"}, {0}},
    .run = info,
};
