// What the launchers for Vulkan share. Only their callers need <clc-tools/vulkan.hpp>.
#ifndef CLC_BINDINGS_VULKAN_PRELUDE
#define CLC_BINDINGS_VULKAN_PRELUDE

struct clc_vk_image;
struct clc_vk_kernel;
namespace clc::vulkan {
class Range;
} // namespace clc::vulkan

namespace clc_bindings {

using VulkanRange = ::clc::vulkan::Range;

// A VkDeviceAddress, or that of anything that has address().
struct Address {
  template <typename T, If<std::is_same_v<T, std::uint64_t>> = 0>
  Address(T address) : value(address) {}
  template <typename T,
            If<std::is_same_v<decltype(std::declval<const T &>().address()), std::uint64_t>> = 0>
  Address(const T &buffer) : value(buffer.address()) {}
  template <typename T, If<std::is_null_pointer_v<T>> = 0>
  Address(T) : value(0) {}
  std::uint64_t value;
};

template <typename Argument, typename T>
Argument vulkan_argument(const T &arg) {
  if constexpr (std::is_same_v<T, Local>)
    return {arg.size, nullptr};
  else
    return {sizeof arg, &arg};
}

template <typename Target, typename... T>
void launch_on_vulkan(const Target &target, const ::clc_vk_kernel *kernel, const VulkanRange &range,
                      const T &...args) {
  using Argument = typename Target::Argument;
  const Argument list[] = {clc_bindings::vulkan_argument<Argument>(args)..., Argument{}};
  target.launch(kernel, range, list, sizeof...(T));
}

} // namespace clc_bindings

#endif
