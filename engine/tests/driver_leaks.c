// Linked into pronk-window under AddressSanitizer. Blocks that the GL driver keeps for good would look leaked once it
// was unloaded, so nothing is.
#include <dlfcn.h>

[[gnu::visibility("default")]] int dlclose(void *) { return 0; }

// SDL leaves a few blocks in these two as it starts on X11.
[[gnu::visibility("default")]] const char *__lsan_default_suppressions();
const char *__lsan_default_suppressions() { return "leak:libdbus-1.so\nleak:libX11.so\n"; }

[[gnu::visibility("default")]] const char *__lsan_default_options();
const char *__lsan_default_options() { return "print_suppressions=0"; }
