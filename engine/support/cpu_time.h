#pragma once

#include <time.h>

/// The processor time that this thread has used, which a busy machine does not add to.
static inline double thread_seconds() {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
