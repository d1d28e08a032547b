// Linked into pronk-window under AddressSanitizer. Blocks that the GL driver keeps for good would look leaked once it
// was unloaded, so nothing is.
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle) {
  (void)handle;
  return 0;
}

// SDL leaves a few blocks in these two as it starts on X11.
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) { return "leak:libdbus-1.so\nleak:libX11.so\n"; }

__attribute__((visibility("default"))) const char *__lsan_default_options(void);
const char *__lsan_default_options(void) { return "print_suppressions=0"; }
