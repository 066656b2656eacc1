#ifndef CLC_TEST_VULKANDRIVER_LOWER_H
#define CLC_TEST_VULKANDRIVER_LOWER_H

#include <string>

namespace onvulkan {

/// Has the clc-link on the PATH turn SPIR-V for OpenCL into a module for Vulkan, with the math
/// options among `options`, and with those of CLC_VULKAN_OPTIONS. Throws its messages on failure.
std::string lower(const std::string &spirv, const std::string &options);

} // namespace onvulkan

#endif
