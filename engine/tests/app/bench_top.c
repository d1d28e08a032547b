#include "bench_top.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <unistd.h>

static void keep_message(void *context, const pronk_message *message) {
  bench_top *top = context;
  g_string_append_printf(top->said, "%s\n", message->text);
  top->reloads += message->kind == PRONK_MESSAGE_RELOAD;
}

int bench_top_open(void **state) {
  bench_top *top = *state = g_new(bench_top, 1);
  *top = (bench_top){
      g_dir_make_tmp("pronk-XXXXXX", nullptr), g_get_current_dir(), g_string_new(nullptr), 0, {keep_message, top}};
  return chdir(top->folder);
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) { return remove(path); }

int bench_top_close(void **state) {
  bench_top *top = *state;
  const int failed = chdir(top->home) || nftw(top->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  g_free(top->folder);
  g_free(top->home);
  g_string_free(top->said, TRUE);
  g_free(top);
  return failed;
}

void write_text(const char *path, const char *text) {
  g_autofree char *folder = g_path_get_dirname(path);
  assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
  FILE *file = fopen(path, "w"); // In place, and cut short first, which older GLib's own call leaves out.
  if (!file) abort();
  const bool written = fputs(text, file) >= 0;
  assert_true(fclose(file) == 0 && written);
}

int times_said(const bench_top *top, const char *text) {
  int count = 0;
  for (const char *at = top->said->str; (at = strstr(at, text)); at++) count++;
  return count;
}
