// A driver's binary of a module, as a container holds it.

#ifndef CLC_REFLECTION_BAKEDBINARY_H
#define CLC_REFLECTION_BAKEDBINARY_H

#include "Support/Text.h"
#include "clc-tools/reflection.hpp"

#include <map>
#include <span>

namespace clc {

struct DriverInfo {
  std::string platform, platformVersion;
  std::string vendor, device, deviceVersion, driverVersion;
  std::string variables; ///< A line "NAME=VALUE" for each that changes the driver's code.
  std::uint32_t addressBits = 0;

  bool operator==(const DriverInfo &) const = default;
};

/// Bit patterns by the id of the specialization constant.
using ConstantBits = std::map<std::uint32_t, std::uint64_t>;

struct BakedBinary {
  DriverInfo driver;
  std::string options; ///< The application's.
  ConstantBits constants;
  bool isFromSource = false;
  std::string storedOptions; ///< The container's, which the driver gets before the application's.
  std::string bytes;
  std::uint32_t build = 0; ///< 0 for the generic one, and from 1 for the module's others.

  bool operator==(const BakedBinary &) const = default;
};

/// One list for each module, or no list at all.
using BinariesByModule = std::vector<std::span<const BakedBinary>>;

inline std::vector<std::string> variablesOf(const DriverInfo &driver) {
  std::vector<std::string_view> lines = split(driver.variables, "\n");
  return {lines.begin(), lines.end()};
}

/// The constants that were set for a module's binary, each with that value as its default.
inline std::vector<SpecConstantInfo> constantsOf(const BakedBinary &binary, std::uint32_t module,
                                                 const Reflection &reflection) {
  std::vector<SpecConstantInfo> constants;
  for (const SpecConstantInfo &constant : reflection.specConstants)
    if (constant.module == module && binary.constants.contains(constant.id))
      constants.emplace_back(constant).defaultBits = binary.constants.at(constant.id);
  return constants;
}

} // namespace clc

#endif
