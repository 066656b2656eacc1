// The arithmetic of memory layouts.

#ifndef CLC_SUPPORT_ALIGN_H
#define CLC_SUPPORT_ALIGN_H

#include <cstdint>

namespace clc {

constexpr std::uint64_t alignUp(std::uint64_t offset, std::uint64_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

} // namespace clc

#endif
