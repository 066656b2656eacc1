#include "Bake/Vulkan.h"

#include "clc-tools/vulkan.hpp"
#include "runtime/vulkan/Context.h"
#include "runtime/vulkan/Program.h"

#include <fmt/core.h>

namespace clc {
namespace {

clc_vk_range rangeOf(const std::uint32_t *size) {
  return {size[2] > 1   ? 3U
          : size[1] > 1 ? 2U
                        : 1U,
          {size[0], size[1], size[2]},
          {size[0], size[1], size[2]}};
}

std::vector<clc_vk_range> rangesFor(const Kernel &kernel, const std::set<WorkGroupSize> &sizes) {
  if (kernel.requiredSize[0])
    return {rangeOf(kernel.requiredSize)};
  std::vector<clc_vk_range> ranges;
  if (kernel.hintedSize[0])
    ranges = {rangeOf(kernel.hintedSize)};
  else if (sizes.empty())
    ranges = {{1, {1024}}, {2, {1024, 1024}}};
  for (const WorkGroupSize &size : sizes)
    ranges.push_back(rangeOf(size.data()));
  return ranges;
}

void prepareKernel(const vulkan::Program &program, const Kernel &kernel,
                   const std::set<WorkGroupSize> &sizes) {
  const clc_vk_kernel *handle = program.kernel(kernel.name);
  for (const clc_vk_range &range : rangesFor(kernel, sizes)) {
    clc_error error;
    clc_status status = clc_vk_prepare(handle, &range, nullptr, 0, &error);
    // No launch can have a size that is too large for this device.
    if (status != CLC_OK && status != CLC_INVALID_ARGUMENT)
      throw PackError(status, error.message);
  }
}

} // namespace

std::vector<LocalDevice> findVulkanDevices() {
  std::vector<LocalDevice> devices;
  for (std::uint32_t index = 0;; ++index) {
    clc_vk_context *context;
    if (clc_vk_context_for_baking(index, &context) == CLC_OUT_OF_RANGE)
      return devices;
    if (!context)
      continue;
    const Gpu &gpu = context->device->gpu;
    devices.push_back(
        {.driver = {.platform = CLC_VULKAN_PLATFORM,
                    .platformVersion = fmt::format("1.{}", VK_VERSION_MINOR(gpu.version)),
                    .vendor = fmt::format("{:#x}", gpu.properties.vendorID),
                    .device = gpu.properties.deviceName,
                    .driverVersion = clc_vk_identify_driver(&gpu).text,
                    .addressBits = 64},
         .vulkan = {context, clc_vk_context_release}});
  }
}

BakedBinary bakePipelines(const Pack &pack, std::uint32_t module, const LocalDevice &device,
                          const ConstantBits &constants,
                          const std::set<WorkGroupSize> &localSizes) {
  device.vulkan->device->isBaking = true;
  vulkan::Program owner(device.vulkan->device, pack, module);
  clc_vk_program &program = *owner.get();
  clc_vk_program_use_cache(&program, "");
  for (auto [id, bits] : constants) {
    clc_constant constant = {};
    clc_pack_find_constant_by_id(pack.get(), module, id, &constant);
    detail::throwUnlessOk(clc_vk_program_set_constant_by_id(&program, id, constant.size, &bits));
  }
  // Only a launch knows the size of an argument in local memory.
  for (const Kernel &kernel : std::span(program.module.kernels, program.module.kernelCount))
    if (kernel.localCount == 0)
      prepareKernel(owner, kernel, localSizes);

  Bytes baked = program.store.baked;
  if (baked.size == 0)
    throw PackError(CLC_UNSUPPORTED_DEVICE,
                    program.store.counts.compiled > 0
                        ? "the driver keeps no code in a pipeline cache"
                        : "each kernel takes local memory, or a larger group than the device has");
  return {.driver = device.driver,
          .constants = constants,
          .bytes = {baked.data, baked.data + baked.size},
          .build = program.build.number};
}

} // namespace clc
