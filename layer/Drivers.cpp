#include "layer/Drivers.h"

#include "runtime/opencl/Device.h"
#include "runtime/opencl/DriverBinary.h"

namespace clc::layer {
namespace {

std::string platformOf(const Request &request) {
  Owned<char *, std::free> name(clc_platform_text(request.devices[0], CL_PLATFORM_NAME));
  return name ? name.get() : "";
}

} // namespace

Status checkBinaryIsFaithful(const Request &request, const std::string &name) {
  std::string platform = platformOf(request);
  bool isIntel = platform.starts_with("Intel(R) OpenCL");
  // Intel's CPU runtime 2026 skips such a build, and fails all that follow a failure.
  const History &history = request.history;
  if (auto same = history.names.find(request.order.options);
      same != history.names.end() && same->second != name)
    return inputError({}, "the program was built with these options before, and a driver may keep "
                          "that result");
  if (history.hasFailed && platform == "Intel(R) OpenCL")
    return inputError({}, "an earlier build of the program has failed");
  // rusticl 25.0 gives the SPIR-V as it was given.
  if (!request.order.source.constants.empty() && !isIntel && !clc_is_pocl(request.devices[0]))
    return inputError({}, "this driver's binaries may lack the values of specialization constants");
  // It takes that right from the options of the inputs, which binaries don't have.
  if (request.order.step != Step::Build && isIntel && platform.ends_with("Graphics"))
    return inputError({}, "this driver's linked binaries lose non-uniform work-groups");
  return ok();
}

Status checkEntryIsFree(const Request &request) {
  if (clc_is_pocl(request.devices[0]))
    return inputError({}, "PoCL would compile every kernel to give a binary, so second starts are "
                          "left to its own cache");
  if (platformOf(request) == "ARM Platform")
    return inputError({}, "Mali's driver would compile every kernel to describe it");
  return ok();
}

} // namespace clc::layer
