// The buffer that a kernel takes as a last argument if it is compiled with -fcheck-bounds. The
// layer of clc-run fills in one for each launch, and reads it afterwards.

#ifndef CLC_SUPPORT_BOUNDSCHECK_H
#define CLC_SUPPORT_BOUNDSCHECK_H

#include <cstdint>

namespace clc::bounds {

constexpr const char *argumentName = "__clc_check";
/// The file of the accesses of a module that has no lines. Their line only tells them apart.
constexpr const char *fileWithoutLines = "<spirv>";

enum class Access : std::uint64_t { Read, Write, Atomic, ImageWrite };

/// The first bad access that a launch made at one place of the source.
struct Record {
  Access access;
  std::uint64_t line, column;
  /// In bytes from the start of the object. For an image, these are a coordinate and its bound.
  std::uint64_t offset, size;
  std::uint64_t bytes; ///< Of the access; for an image, the coordinate's number.
  std::uint64_t workItem[3];
  char file[160], object[64]; ///< Each ends with a NUL.
};

constexpr unsigned recordCount = 32;

/// Starts as zeros. An Extent for each of the kernel's own arguments follows.
struct Header {
  std::uint32_t places[recordCount]; ///< Not zero for a record that is taken.
  std::uint32_t hasOverflowed;
  std::uint32_t untracedAccesses; ///< How many in the kernel's code are not checked.
  Record records[recordCount];
};

/// Where a pointer argument lies in its object. The default allows any access.
struct Extent {
  std::uint64_t offset = std::uint64_t{1} << 62, size = std::uint64_t{1} << 63;
};

} // namespace clc::bounds

#endif
