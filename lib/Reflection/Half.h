// Between the bits of a half and its value, since C++20 has no such type.

#ifndef CLC_REFLECTION_HALF_H
#define CLC_REFLECTION_HALF_H

#include <cstdint>
#include <optional>

namespace clc {

constexpr double largestHalf = 65504;
constexpr double smallestNormalHalf = 0x1p-14;

double halfValue(std::uint64_t bits);

/// The nearest half to a value that is not negative; nothing if it rounds to infinity or zero.
std::optional<std::uint64_t> halfBits(double value);

} // namespace clc

#endif
