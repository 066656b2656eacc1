#include "Target/TargetOptions.h"

#include "Support/Text.h"

#include <fmt/core.h>

namespace clc {
namespace {

constexpr SpirvVersion highestVersion = {1, 6};

Status takeFeatureChanges(std::string_view list, TargetOptions &options) {
  for (std::string_view change : split(list, ", ")) {
    bool hasSign = change.starts_with('+') || change.starts_with('-');
    if (!isIdentifier(change.substr(hasSign ? 1 : 0)))
      return usageError(fmt::format("-cl-ext takes a list such as +cl_khr_fp16,-cl_khr_fp64; '{}' "
                                    "is not a name",
                                    change));
    options.featureChanges.push_back((hasSign ? "" : "+") + std::string(change));
  }
  return ok();
}

Diagnostic unknownFeature(std::string_view name) {
  if (hasUndeclaredFunctions(name))
    return warning(
        {},
        fmt::format("the functions of '{}' are not supported, so its macro stays undefined", name));
  std::vector<std::string_view> known;
  for (const Feature &feature : allFeatures())
    known.push_back(feature.name);
  return warning({}, fmt::format("unknown feature '{}' in -cl-ext, which only changes its macro{}",
                                 name, didYouMean(name, known)));
}

Diagnostics changeFeatures(FeatureSet &features, const std::vector<std::string> &changes) {
  Diagnostics warnings;
  for (std::string_view change : changes) {
    std::string_view name = change.substr(1);
    if (name != "all" && !findFeature(name) && !features.contains(name))
      warnings.push_back(unknownFeature(name));
    if (change == "-all")
      features.clear();
    else if (change == "+all")
      for (const Feature &feature : allFeatures())
        features.emplace(feature.name);
    else if (change.starts_with('+'))
      enableFeature(features, name);
    else
      disableFeature(features, name);
    if (change.starts_with('+'))
      enableParts(features, name);
  }
  return warnings;
}

} // namespace

Result<bool> takeTargetOption(const ParsedOption &option, TargetOptions &options) {
  const auto &[name, value] = option;
  if (name == deviceOption.name) {
    if (value.empty())
      return usageError("--device needs the name of a file");
    options.hasSecondDevice |= !options.device.empty() && options.device != value;
    options.device = value;
  } else if (name == addressBitsOption.name) {
    if (value != "32" && value != "64")
      return usageError(fmt::format("--address-bits takes 32 or 64, not '{}'", value));
    options.addressBits = value == "32" ? 32 : 64;
  } else if (name == spirvVersionOption.name) {
    options.spirvVersion = parseVersion(value);
    if (options.spirvVersion < SpirvVersion{} || options.spirvVersion > highestVersion)
      return usageError(
          fmt::format("--spirv-version takes 1.0 to 1.{}, not '{}'", highestVersion.minor, value));
  } else if (name == featuresOption.name) {
    if (Status taken = takeFeatureChanges(value, options); !taken)
      return taken.diagnostics();
  } else {
    return false;
  }
  return true;
}

Result<Target> makeTarget(const TargetOptions &options, const Device *device) {
  Target target = device ? device->target : Target{.features = defaultFeatures()};
  if (device && options.addressBits && options.addressBits != target.addressBits)
    return inputError({}, fmt::format("--address-bits={} does not suit device '{}', which has {}",
                                      *options.addressBits, target.deviceName, target.addressBits));
  if (target.spirvCeiling && options.spirvVersion > target.spirvCeiling)
    return inputError({}, fmt::format("--spirv-version=1.{} does not suit device '{}', which takes "
                                      "SPIR-V up to 1.{}",
                                      options.spirvVersion->minor, target.deviceName,
                                      target.spirvCeiling->minor));
  target.addressBits = options.addressBits.value_or(target.addressBits);
  target.spirvVersion = options.spirvVersion;
  Diagnostics warnings = changeFeatures(target.features, options.featureChanges);
  if (options.hasSecondDevice)
    warnings.push_back(
        warning({}, fmt::format("only the last --device counts, '{}'; for a build for "
                                "each device, give clc-compile --for",
                                printable(options.device))));
  return {std::move(target), std::move(warnings)};
}

} // namespace clc
