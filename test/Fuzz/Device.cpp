// Device descriptions, and the check of kernels against them.

#include "Target/Device.h"
#include "Container/Samples.h"
#include "Fuzz.h"
#include "Support/Text.h"
#include "Target/TargetOptions.h"

namespace clc::test {

void fuzzOne(std::string_view input) {
  Result<std::string> text = decodeText("file", std::string(input));
  if (!accepted(text))
    return;
  Result<Device> device = parseDevice("file", *text);
  if (!accepted(device))
    return;
  require(!device->target.deviceName.empty(), "a device has a name");
  accepted(makeTarget({}, &*device));
  for (bool hasSource : {false, true})
    accepted(checkDevice(*device, sampleContainer().reflection, "file", hasSource));
}

} // namespace clc::test
