// The options that choose a target, which compiling and linking share.

#ifndef CLC_TARGET_TARGETOPTIONS_H
#define CLC_TARGET_TARGETOPTIONS_H

#include "Support/Arguments.h"
#include "Target/Device.h"

namespace clc {

struct TargetOptions {
  std::string device; ///< "FILE[:N]", a stock name, or empty.
  bool hasSecondDevice = false;
  std::optional<unsigned> addressBits;
  std::optional<SpirvVersion> spirvVersion;
  std::vector<std::string> featureChanges; ///< "+NAME" and "-NAME", in order.
  std::vector<unsigned> generations;       ///< Of GPUs, the newest first.
};

inline constexpr OptionSpec deviceOption = {
    "--device", "FILE[:N]", "Target a device, stock or from clinfo or vulkaninfo, and check"};
inline constexpr OptionSpec spirvVersionOption = {
    "--spirv-version", "1.N", "Write exactly this version (default: the lowest possible)"};
inline constexpr OptionSpec addressBitsOption = {"--address-bits", "32|64",
                                                 "The width of pointers (default: 64)"};
inline constexpr OptionSpec featuresOption = {
    "-cl-ext=", "+A,-B", "Turn features and extensions on or off; 'all' names every one", true};

/// Records one of the four options above. Returns false for any other.
Result<bool> takeTargetOption(const ParsedOption &option, TargetOptions &options);

/// `device` is the one that the options name, or null. They may not ask for what it lacks.
Result<Target> makeTarget(const TargetOptions &options, const Device *device);

} // namespace clc

#endif
