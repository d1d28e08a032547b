#include "host/options.h"

host_options host_options_new() {
  return (host_options){.mods = g_ptr_array_new(),
                        .settings = g_ptr_array_new(),
                        .granted = g_ptr_array_new(),
                        .withheld = g_ptr_array_new(),
                        .ticks = -1,
                        .seed = pronk_default_world_def().seed};
}

void host_options_clear(host_options *options) {
  g_ptr_array_unref(options->mods);
  g_ptr_array_unref(options->settings);
  g_ptr_array_unref(options->granted);
  g_ptr_array_unref(options->withheld);
}
