// From a module for Vulkan to the records of its kernels, through NonSemantic.ClspvReflection.

#ifndef CLC_SPIRV_REFLECT_VULKAN_H
#define CLC_SPIRV_REFLECT_VULKAN_H

#include "SPIRV/Module.h"
#include "Support/Diagnostics.h"

namespace clc::spirv {

struct VulkanReflection {
  Reflection tables; ///< Without the constants that the host sets by itself.
  std::map<std::string, std::uint64_t> pushConstantBytes; ///< By kernel.
};

/// Whether it is a shader with those instructions, as ours and clspv's are.
bool describesVulkanKernels(const Module &module);

/// The module need not be valid.
Result<VulkanReflection> reflectVulkan(const Module &module, std::string_view file);

} // namespace clc::spirv

#endif
