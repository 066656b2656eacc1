#include "Support/Buffer.h"

#include "Support/Limits.h"

#include <cstdint>
#include <sys/mman.h>
#include <unistd.h>

namespace clc {

std::string makeBuffer(std::size_t size) {
  constexpr std::size_t largeSize = limits::mebibyte / 8;
  std::string buffer;
  if (size >= largeSize) {
    buffer.reserve(size);
    auto pageSize = static_cast<std::size_t>(getpagesize());
    std::size_t skipped = -reinterpret_cast<std::uintptr_t>(buffer.data()) % pageSize;
    std::size_t wholePages = (size - skipped) / pageSize * pageSize;
    // Both are only advice.
    madvise(buffer.data() + skipped, wholePages, MADV_HUGEPAGE);
#ifdef MADV_POPULATE_WRITE
    madvise(buffer.data() + skipped, wholePages, MADV_POPULATE_WRITE);
#endif
  }
  buffer.resize(size);
  return buffer;
}

} // namespace clc
