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
constexpr std::size_t reflectionSize = 256 * mebibyte;
constexpr std::size_t fieldsPerArgument = 65536;
constexpr std::size_t deviceFileSize = 4 * mebibyte;
constexpr std::size_t workerStackSize = 256 * mebibyte;
constexpr unsigned typeNesting = 255;
constexpr unsigned responseFileNesting = 16;
constexpr std::size_t responseFileCount = 10000;
constexpr std::size_t responseFileSize = 16 * mebibyte; ///< Of all files together.

// Time grows with the square of these.
constexpr std::size_t kernelsPerModule = 16384;
constexpr std::size_t callDepth = 8192;
constexpr std::size_t backEndCallDepth = 1024;
constexpr std::size_t blocks = 65536; ///< Of one function.
constexpr std::size_t backEndBlocks = 32768;
constexpr unsigned logicalOperators = 8192; ///< Of one statement.

} // namespace clc::limits

#endif
