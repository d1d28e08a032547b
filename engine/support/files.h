// Whole files in and out. Errors name the path and the cause.
#pragma once

#include <glib.h>

#include "pronk.h"

/// Refuses a file of more than `limit` bytes. A zero byte follows the contents, outside their size.
GBytes *file_read(const char *path, size_t limit, pronk_error *error);

/// Replaces a file whole or not at all. Links and permissions are kept, and a device or pipe is written through.
bool file_write(const char *path, const void *data, size_t size, pronk_error *error);

/// Tells before long work what file_write() would most likely say after it.
bool file_is_writable(const char *path, pronk_error *error);

/// Whether the path ends with `extension`, such as ".txt", in any letter case.
bool path_has_extension(const char *path, const char *extension);

/// Whether both paths lead to one file or folder that exists.
bool path_is_same_file(const char *first, const char *second);
