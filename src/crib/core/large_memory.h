/* calloc for many megabytes. Huge pages are quicker both to touch first and to walk. */
#include <stdint.h>
#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

static inline void *calloc_large(size_t size) {
  char *memory = (char *)calloc(1, size);
#ifdef MADV_HUGEPAGE
  size_t page = 1 << 16, skipped = -(uintptr_t)memory % page; /* a multiple of any page */
  if (memory && size > 32 * page) madvise(memory + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
#endif
  return memory;
}
