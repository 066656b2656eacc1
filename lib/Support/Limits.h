// Bounds on input, far above real use. docs/limits.md states them.

#ifndef CLC_SUPPORT_LIMITS_H
#define CLC_SUPPORT_LIMITS_H

#include <cstddef>

namespace clc::limits {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

constexpr std::size_t sourceSize = 64 * mebibyte;
constexpr std::size_t moduleSize = 256 * mebibyte;
constexpr std::size_t containerSize = 1024 * mebibyte;
constexpr std::size_t cacheEntrySize = 512 * mebibyte;
constexpr unsigned typeNesting = 255;
constexpr unsigned responseFileNesting = 16;

} // namespace clc::limits

#endif
