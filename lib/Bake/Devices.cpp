#include "Bake/Devices.h"

#include "Bake/Vulkan.h"
#include "Container/Container.h"
#include "layer/keys/ListOf.h"
#include "runtime/opencl/DriverIdentity.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace clc {
namespace {

std::vector<LocalDevice> findOpenCLDevices() {
  std::vector<LocalDevice> devices;
  for (cl_platform_id platform : listOf<cl_platform_id>(clGetPlatformIDs)) {
    auto getDevices = std::bind_front(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL);
    for (cl_device_id id : listOf<cl_device_id>(getDevices)) {
      DeviceIdentity identity;
      if (clc_identify_device(id, &identity)) {
        DriverInfo driver = driverInfoOf(identity.fields, identity.addressBits);
        if (std::ranges::count(devices, driver, &LocalDevice::driver) == 0)
          devices.push_back({id, std::move(driver)});
      }
      clc_free_identity(&identity);
    }
  }
  return devices;
}

bool matches(const LocalDevice &device, std::string_view pattern) {
  auto lower = [](unsigned char c) { return std::tolower(c); };
  std::string name = device.name();
  return !std::ranges::search(name, pattern, {}, lower, lower).empty();
}

} // namespace

std::string LocalDevice::name() const {
  return printable(fmt::format("{} ({})", driver.device, driver.platform));
}

Result<std::vector<LocalDevice>> findDevices(const std::vector<std::string> &patterns, Apis apis) {
  if (clc_error error; clc_load_opencl(&error) != CLC_OK)
    return inputError({}, error.message);
  std::vector<LocalDevice> devices = apis.openCL ? findOpenCLDevices() : std::vector<LocalDevice>();
  for (LocalDevice &device : apis.vulkan ? findVulkanDevices() : std::vector<LocalDevice>())
    if (std::ranges::count(devices, device.driver, &LocalDevice::driver) == 0)
      devices.push_back(std::move(device));
  if (devices.empty())
    return inputError({}, fmt::format("this machine has no {} to bake for; install its driver",
                                      !apis.vulkan  ? "OpenCL device"
                                      : apis.openCL ? "OpenCL device or Vulkan GPU"
                                                    : "Vulkan GPU"));
  for (const std::string &pattern : patterns) {
    if (std::ranges::any_of(devices, [&](auto &device) { return matches(device, pattern); }))
      continue;
    Diagnostics errors = {
        inputError({}, fmt::format("no device has '{}' in its name", printable(pattern)))};
    for (const LocalDevice &device : devices)
      errors.push_back(note({}, "this machine has " + device.name()));
    return errors;
  }
  if (!patterns.empty())
    std::erase_if(devices, [&](const LocalDevice &device) {
      return std::ranges::none_of(patterns, std::bind_front(matches, device));
    });
  return devices;
}

} // namespace clc
