// Between the bits of a half and its value.

#ifndef CLC_REFLECTION_HALF_H
#define CLC_REFLECTION_HALF_H

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

namespace clc {

constexpr double largestHalf = 65504;
constexpr double smallestNormalHalf = 0x1p-14;

inline double halfValue(std::uint64_t bits) {
  return std::bit_cast<_Float16>(static_cast<std::uint16_t>(bits));
}

/// The nearest half; nothing if rounding makes the value infinity or zero.
inline std::optional<std::uint64_t> halfBits(double value) {
  auto half = static_cast<_Float16>(value);
  double rounded = half;
  if (rounded != value && (rounded == 0 || std::isinf(rounded)))
    return std::nullopt;
  return std::bit_cast<std::uint16_t>(half);
}

} // namespace clc

#endif
