#include <glib.h>

#include "pronk.h"

const char *pronk_version() { return PRONK_VERSION; }

void pronk_free(void *memory) { g_free(memory); }
