// Bakes pipelines on the Vulkan GPUs of this machine.

#ifndef CLC_BAKE_VULKAN_H
#define CLC_BAKE_VULKAN_H

#include "Bake/Devices.h"
#include "clc-tools/reader.hpp"

#include <set>

namespace clc {

std::vector<LocalDevice> findVulkanDevices();

/// Makes a pipeline of each kernel for its required size; else for its hint, `localSizes` and the
/// sizes that the runtime chooses for large ranges. Throws a PackError, whose status is
/// CLC_UNSUPPORTED_DEVICE if there is nothing to bake.
BakedBinary bakePipelines(const Pack &pack, std::uint32_t module, const LocalDevice &device,
                          const ConstantBits &constants, const std::set<WorkGroupSize> &localSizes);

} // namespace clc

#endif
