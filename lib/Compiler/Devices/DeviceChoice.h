// What the runtime would give a described device, by the runtime's own rules.

#ifndef CLC_COMPILER_DEVICES_DEVICECHOICE_H
#define CLC_COMPILER_DEVICES_DEVICECHOICE_H

#include "Container/Container.h"
#include "Target/Device.h"
#include "clc-tools/reader.hpp"

namespace clc {

class Session;

/// The result points into `device`.
DeviceFacts factsOf(const Device &device);

struct DeviceChoice {
  struct Build {
    std::uint32_t number; ///< 0 for the generic one, and from 1 for the module's others.
    std::string device;   ///< Empty for the generic one, in any version of SPIR-V.
    BuildForm form;
    SpirvVersion spirvVersion;
    bool isOnlyBaked = false; ///< Nothing is left of it but a binary for this very driver.
    unsigned generation = 0;
  };

  std::optional<Build> build;
  std::vector<std::string> reasons; ///< Why not each better one, or why none.
  bool isMeant = true;              ///< False if all builds are for other vendors or another API.
};

/// `container` is what readContainer has made of `pack`. The session parses source as the device's
/// driver would.
DeviceChoice chooseBuild(Session &session, const Device &device, const Pack &pack,
                         const Container &container, std::uint32_t module);

/// The SPIR-V, sources and options of a module's build.
inline const ModuleContents *codeOf(const ModuleContents &module, std::uint32_t number) {
  return number == 0 ? &module : &module.builds[number - 1].code;
}

} // namespace clc

#endif
