// Device descriptions, and the choice of a build for them.

#include "Target/Device.h"
#include "Compiler/Devices/DeviceCheck.h"
#include "Compiler/Devices/DeviceChoice.h"
#include "Compiler/Session.h"
#include "Container/Samples.h"
#include "Fuzz.h"
#include "Support/Text.h"
#include "Target/TargetOptions.h"
#include "Target/VulkanDevice.h"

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
  accepted(checkLanguage(*device, "CL2.0", SourceForm, "file"));

  if (device->target.vulkan) {
    Result<Device> again = parseDevice("file", describeVulkanDevice(*device));
    require(again && serialize(again->target.vulkan) == serialize(device->target.vulkan),
            "a container keeps all that the back end knows of a device");
  }

  static const Container container = sampleContainerWithBuilds();
  static const std::string bytes = *writeContainer("file", container);
  // With no worker, a source is refused rather than parsed.
  static Session session({.useCache = false, .workerPath = "none"});
  DeviceChoice choice =
      chooseBuild(session, *device, Pack::openMemory(bytes.data(), bytes.size()), container, 1);
  require(choice.build || !choice.reasons.empty(), "a device gets a build or a reason");
}

} // namespace clc::test
