// Each program has a Vulkan device of its own, so that nothing is enabled but what the runtime asks
// for its module. Buffers therefore live on the host, and have a copy on each device that uses
// them.

#ifndef CLC_TEST_VULKANDRIVER_DEVICE_H
#define CLC_TEST_VULKANDRIVER_DEVICE_H

#include "Icd/Driver.h"
#include "Instance.h"

#include <chrono>
#include <cstdint>
#include <functional>

namespace onvulkan {

using Recorder = std::function<void(VkCommandBuffer)>;

class Device {
public:
  explicit Device(const std::string &module);
  Device(const Device &) = delete;
  ~Device();

  /// The caller frees it.
  VkDeviceMemory allocate(const VkMemoryRequirements &needs, VkMemoryPropertyFlags flags) const;
  /// Runs what `record` records, and lets the host read the results.
  void run(const Recorder &record) const;
  /// Runs it so many times, and returns the shortest by the device's clock.
  std::chrono::nanoseconds time(const Recorder &record, unsigned times) const;

  VkDevice handle = nullptr;
  clc_vk_device *runtime = nullptr;

private:
  std::uint32_t family = 0;
};

struct Buffer {
  Buffer(std::shared_ptr<Device> device, std::size_t size, VkMemoryPropertyFlags flags);
  Buffer(const Buffer &) = delete;
  ~Buffer();

  std::shared_ptr<Device> device;
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceMemory memory = VK_NULL_HANDLE;
};

/// A buffer in a device's own memory. It keeps its address, so kernels may store pointers into it.
class Mirror : public Buffer {
public:
  Mirror(const std::shared_ptr<Device> &owner, std::size_t size);

  void recordUpload(VkCommandBuffer commands, const icd::Bytes &bytes) const;
  void recordDownload(VkCommandBuffer commands) const;
  /// Once that has run. Fails if a kernel has written past the end.
  void finishDownload(icd::Bytes &bytes) const;

  VkDeviceAddress address = 0;

private:
  VkBufferCopy whole;
  Buffer staging;
  unsigned char *mapped = nullptr;
};

struct Memory : icd::Memory {
  std::map<const Device *, Mirror> mirrors;
};

/// What memory holds before it is written.
constexpr unsigned char garbage = 0xcd;

/// Makes all earlier commands' writes visible to all later ones, and to the host.
void barrier(VkCommandBuffer commands);

} // namespace onvulkan

#endif
