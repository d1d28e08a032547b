#include "physics/mesh/pages.h"

#include <sys/mman.h>

enum { WORTH_HUGE_PAGES = 2 << 20 };

void *pages_reserve(size_t bytes) {
  void *pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
  // With small pages, most steps of a query would miss the address cache as well.
  if (bytes >= WORTH_HUGE_PAGES) madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return pages;
}

void pages_release(void *pages, size_t bytes) {
  if (pages) munmap(pages, bytes);
}
