#include "Reflection/Half.h"

#include <algorithm>
#include <cmath>

namespace clc {

double halfValue(std::uint64_t bits) {
  int exponent = static_cast<int>(bits >> 10 & 0x1f);
  auto fraction = static_cast<double>(bits & 0x3ff);
  double magnitude = std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 0)
    magnitude = std::ldexp(fraction, -24);
  else if (exponent == 0x1f)
    magnitude = fraction == 0 ? INFINITY : NAN;
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

std::optional<std::uint64_t> halfBits(double value) {
  constexpr int fractionBits = 10;
  constexpr int lowestExponent = -14;
  constexpr std::uint64_t infinity = 0x7c00;
  constexpr std::uint64_t quietNan = 0x7e00;
  if (value == 0)
    return 0;
  if (!std::isfinite(value))
    return std::isnan(value) ? quietNan : infinity;
  int exponent = std::max(std::ilogb(value), lowestExponent);
  // The significand's leading bit, and any carry from rounding, add to the exponent field.
  auto significand =
      static_cast<std::uint64_t>(std::nearbyint(std::ldexp(value, fractionBits - exponent)));
  std::uint64_t bits = (std::uint64_t(exponent - lowestExponent) << fractionBits) + significand;
  if (bits == 0 || bits >= infinity)
    return std::nullopt;
  return bits;
}

} // namespace clc
