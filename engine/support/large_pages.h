#pragma once

#include <stdint.h>
#include <sys/mman.h>

/// For a large buffer that is about to be filled: faulting it in a small page at a time takes longer than the filling.
static inline void ask_for_large_pages(char *start, size_t size) {
  const size_t page = 2 << 20, skipped = -(uintptr_t)start % page;
  if (size > skipped + page) (void)madvise(start + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
}
