// The process's one Vulkan instance and its first GPU, under the validation layer unless
// CLC_VULKAN_VALIDATE is 0.

#ifndef CLC_TEST_VULKANDRIVER_INSTANCE_H
#define CLC_TEST_VULKANDRIVER_INSTANCE_H

#include <clc-tools/vulkan.h>

#include <memory>

namespace onvulkan {

// All of these throw a std::runtime_error on failure.

const clc_vk_gpu &gpu();

/// These also fail if the validation layer has said anything since the last check.
void check(VkResult result);
void check(clc_status status, const clc_error &error = {});

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T *)>;

} // namespace onvulkan

#endif
