// Source, for a driver that takes no SPIR-V, or none that can say what the source does.

#include "Compiler/Forms/Rows.h"
#include "Support/Text.h"

#include <fmt/core.h>

namespace clc {
namespace {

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
  return vendor == "nvidia" ? macrosOfNvidia() : std::vector<std::string>();
}

void fitJobToSource(Job &job, const Device *device) {
  job.wantsFlatSource = true;
  job.driverMacros = driverMacrosOf(*device);
  // The optimiser would take what stands in for the driver's code at its word.
  job.options.optLevel = OptLevel::O0;
  job.options.debugInfo = false;
  job.target.spirvVersion.reset();
  job.target.spirvCeiling.reset();
}

} // namespace

Form sourceRow() {
  return {SourceForm,
          {"source", "source"},
          [](const Device &device) { return !device.target.spirvCeiling && !onlyFormOf(device); },
          fitJobToSource};
}

} // namespace clc
