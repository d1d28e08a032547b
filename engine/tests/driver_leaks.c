// Linked into pronk-window under AddressSanitizer. Blocks that the GL driver keeps for good would look leaked once it
// was unloaded, so nothing is.
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle) {
  (void)handle;
  return 0;
}
