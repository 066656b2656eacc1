// Lower.h for the one form that it needs: PTX, for NVIDIA's driver.

#include "layer/Lower.h"

#include "layer/Tools.h"
#include "runtime/opencl/Device.h"
#include "runtime/opencl/Ptx.h"

#include <cstring>

namespace clc::layer {

bool canLowerFor(cl_device_id device) {
  DeviceFacts facts = clc_ask_device(device);
  bool isNvidia = std::string_view(clc_vendor_of(&facts).name) == "nvidia";
  clc_free_facts(&facts);
  return isNvidia;
}

bool buildLowered(const Request &request, Outcome &outcome) {
  if (request.order.step != Step::Build) {
    outcome.entries[0].log =
        "error: for this driver SPIR-V can be built, but not compiled to be linked\n";
    return false;
  }
  Made made = runBackEnd(request, "--emit-ptx");
  for (const auto &[id, value] : request.order.source.constants) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, value.data(), std::min(value.size(), sizeof bits));
    clc_set_ptx_constant(made.bytes.data(), id, bits);
  }
  std::ranges::fill(outcome.entries, Entry{.log = made.messages, .binary = made.bytes});
  if (!made.bytes.empty())
    outcome.twin = loadEntries(request.order, request.context, outcome.devices, outcome.entries);
  return bool(outcome.twin);
}

Diagnostic refusalOfChecks() {
  return inputError({}, "this driver takes neither SPIR-V nor PTX, so it can run no checked code");
}

} // namespace clc::layer
