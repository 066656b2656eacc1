#include "Driver/Forms.h"

#include "Driver/DeviceChoice.h"

#include <fmt/core.h>

namespace clc {
namespace {

std::string vendorOf(const Device &device) {
  DeviceFacts facts = factsOf(device);
  return clc_vendor_of(&facts).name;
}

/// AMD's compiler is Clang, and names a device as Clang names its processor: "gfx90a:xnack-".
std::vector<std::string> macrosOfAmd(std::string_view name) {
  std::vector<std::string> macros = {"__AMD__=1", "__AMDGCN__=1", "__AMDGPU__=1"};
  std::string_view processor = name.substr(0, name.find(':'));
  if (processor.starts_with("gfx") && isIdentifier(processor))
    macros.push_back(fmt::format("__{}__=1", processor));
  return macros;
}

/// What a driver's compiler predefines beyond the specification.
std::vector<std::string> driverMacrosOf(const Device &device) {
  std::string vendor = vendorOf(device);
  if (vendor == "amd")
    return macrosOfAmd(device.target.deviceName);
  if (vendor == "nvidia")
    return {"__NV_CL_C_VERSION=120", "__NVPTX__=1", "__PTX__=1"};
  return {};
}

} // namespace

Result<DeviceBuild> planBuild(const Device &device, bool mayEmbedSource) {
  const Target &target = device.target;
  if (!target.spirvCeiling && !mayEmbedSource)
    return inputError({}, fmt::format("device '{}' takes no SPIR-V, so its build would be the "
                                      "source; allow that with --embed-source",
                                      printable(target.deviceName)));
  return DeviceBuild{target.deviceName, vendorOf(device), target.spirvCeiling,
                     target.spirvCeiling ? SpirvForm : SourceForm};
}

void fitJobToForm(Job &job, const Device &device, BuildForm form) {
  job.wantsFlatSource = form == SourceForm;
  if (form != SourceForm)
    return;
  job.driverMacros = driverMacrosOf(device);
  // The optimiser would take what stands in for the driver's code at its word.
  job.options.optLevel = OptLevel::O0;
  job.options.debugInfo = false;
  job.target.spirvVersion.reset();
}

} // namespace clc
