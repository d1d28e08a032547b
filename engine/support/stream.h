// A file that is written bit by bit. An earlier file of that name stays until stream_publish() replaces it.
#pragma once

#include "pronk.h"

typedef struct stream stream;

stream *stream_open(const char *path, pronk_error *error);
stream *stream_standard_output();

/// For a file that is of no use in part: even a new one appears only with stream_publish().
stream *stream_open_whole(const char *path, pronk_error *error);

/// Hands the bytes to the system at once. After one failure, every later call fails in the same way.
bool stream_write(stream *file, const void *bytes, size_t size, pronk_error *error);

/// Puts what is written so far in the earlier file's place. Later writes go on adding to it.
bool stream_publish(stream *file, pronk_error *error);

/// Without a stream_publish(), the earlier file is left as it was.
void stream_close(stream *file);
