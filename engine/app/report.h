// Reading the world's reports (docs/reports.md).
#pragma once

#include <glib.h>
#include <jansson.h>

#include "pronk.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/// An actor's report is about the first player. Gives NULL if there is none, which jansson reads as empty.
json_t *report_read(pronk_world *world, const char *topic);

/// "" when the key is absent.
const char *report_text(const json_t *object, const char *key);
double report_number(const json_t *object, const char *key, double otherwise);

/// Where the window's own parts send what they have to say.
typedef struct {
  void (*on_message)(void *context, const pronk_message *message);
  void *context;
} messenger;

[[gnu::format(printf, 4, 5)]] void messenger_say(messenger to, pronk_message_kind kind, const char *outcome,
                                                 const char *format, ...);
