#include "analysis/check/mentions.h"

#include "script/mod.h"
#include "support/files.h"

void mentions_collect(const pronk_mod *mod, const char *method, GHashTable *names) {
  // Comments are matched only to be passed over.
  g_autofree char *pattern = g_strdup_printf(
      "--[^\\n]*+(*SKIP)(*FAIL)|[:.]%s\\b\\s*+\\(?\\s*+(?:[\"']([^\"'\\\\\\n]++)[\"'](?!\\s*+\\.\\.))?", method);
  g_autoptr(GRegex) call = g_regex_new(pattern, G_REGEX_RAW, 0, nullptr);
  for (size_t i = 0; mod && i < mod->file_count; i++) {
    size_t size;
    const char *source = g_bytes_get_data(mod->files[i].bytes, &size);
    if (!size || !(mod->single || path_has_extension(mod->files[i].path, ".lua"))) continue;
    g_autoptr(GMatchInfo) match = nullptr;
    g_regex_match_full(call, source, (gssize)size, 0, 0, &match, nullptr);
    for (; g_match_info_matches(match); g_match_info_next(match, nullptr)) {
      g_autofree char *name = g_match_info_fetch(match, 1);
      names_add(names, name ? name : COMPUTED_NAME);
    }
  }
}

void mentions_collect_all(pilot *own, const char *method, GHashTable *names) {
  json_auto_t *mods = pilot_report(own, "mods");
  size_t i;
  json_t *mod;
  json_array_foreach(mods, i, mod) mentions_collect(pronk_world_mod(own->world, text_in(mod, "source")), method, names);
}
