#include "Device.h"

#include <cmath>
#include <cstring>
#include <stdexcept>

namespace onvulkan {
namespace {

constexpr std::size_t guardSize = 256;

std::uint32_t computeFamily() {
  std::array<VkQueueFamilyProperties, 16> families;
  std::uint32_t count = families.size();
  vkGetPhysicalDeviceQueueFamilyProperties(gpu().physical_device, &count, families.data());
  for (std::uint32_t i = 0; i < count; ++i)
    if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT)
      return i;
  throw std::runtime_error("the device has no queue that computes");
}

/// Destroys an object of the device at the end of a scope.
template <typename Handle, auto Destroy>
struct Scoped {
  ~Scoped() { Destroy(device, handle, nullptr); }
  VkDevice device;
  Handle handle;
};

} // namespace

Device::Device(const std::string &module) : family(computeFamily()) {
  clc_error error = {};
  clc_vk_features *features;
  check(clc_vk_features_create(&gpu(), &features, &error), error);
  Owned<clc_vk_features> owner(features, clc_vk_features_release);
  check(clc_vk_features_add_module(features, module.data(), module.size(), &error), error);
  float priority = 1;
  VkDeviceQueueCreateInfo queue = {
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family, 1, &priority};
  VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue};
  check(clc_vk_features_enable(features, &info));
  check(vkCreateDevice(gpu().physical_device, &info, nullptr, &handle));
  check(clc_vk_device_create(&gpu(), handle, &info, nullptr, &runtime, &error), error);
}

Device::~Device() {
  clc_vk_device_release(runtime);
  vkDestroyDevice(handle, nullptr);
}

VkDeviceMemory Device::allocate(const VkMemoryRequirements &needs,
                                VkMemoryPropertyFlags flags) const {
  VkPhysicalDeviceMemoryProperties types;
  vkGetPhysicalDeviceMemoryProperties(gpu().physical_device, &types);
  VkMemoryAllocateFlagsInfo addresses = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                         VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  for (std::uint32_t type = 0; type < types.memoryTypeCount; ++type)
    if (needs.memoryTypeBits >> type & 1 &&
        (types.memoryTypes[type].propertyFlags & flags) == flags) {
      VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &addresses, needs.size,
                                   type};
      VkDeviceMemory memory;
      check(vkAllocateMemory(handle, &info, nullptr, &memory));
      return memory;
    }
  throw std::runtime_error("the device has no such memory");
}

void Device::run(const Recorder &record) const {
  Scoped<VkCommandPool, vkDestroyCommandPool> pool = {handle};
  VkCommandPoolCreateInfo poolInfo = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0,
                                      family};
  check(vkCreateCommandPool(handle, &poolInfo, nullptr, &pool.handle));
  VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                      pool.handle, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  VkCommandBuffer commands;
  check(vkAllocateCommandBuffers(handle, &info, &commands));
  VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin));
  record(commands);
  barrier(commands);
  check(vkEndCommandBuffer(commands));
  VkQueue queue;
  vkGetDeviceQueue(handle, family, 0, &queue);
  VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &commands};
  check(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
  check(vkQueueWaitIdle(queue));
}

std::chrono::nanoseconds Device::time(const Recorder &record, unsigned times) const {
  Scoped<VkQueryPool, vkDestroyQueryPool> pool = {handle};
  VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0,
                                VK_QUERY_TYPE_TIMESTAMP, 2 * times};
  check(vkCreateQueryPool(handle, &info, nullptr, &pool.handle));
  run([&](VkCommandBuffer commands) {
    vkCmdResetQueryPool(commands, pool.handle, 0, 2 * times);
    for (unsigned i = 0; i < times; ++i) {
      barrier(commands);
      vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool.handle, 2 * i);
      record(commands);
      vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool.handle, 2 * i + 1);
    }
  });
  std::vector<std::array<std::uint64_t, 2>> stamps(times);
  check(vkGetQueryPoolResults(handle, pool.handle, 0, 2 * times, times * sizeof stamps[0],
                              stamps.data(), sizeof stamps[0][0], VK_QUERY_RESULT_64_BIT));
  std::uint64_t ticks = UINT64_MAX;
  for (auto [start, end] : stamps)
    ticks = std::min(ticks, end - start);
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(gpu().physical_device, &properties);
  return std::chrono::nanoseconds(std::llround(ticks * double{properties.limits.timestampPeriod}));
}

Buffer::Buffer(std::shared_ptr<Device> owner, std::size_t size, VkMemoryPropertyFlags flags)
    : device(std::move(owner)) {
  VkBufferCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = size,
      .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
               VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT};
  check(vkCreateBuffer(device->handle, &info, nullptr, &buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device->handle, buffer, &needs);
  memory = device->allocate(needs, flags);
  check(vkBindBufferMemory(device->handle, buffer, memory, 0));
}

Buffer::~Buffer() {
  vkDestroyBuffer(device->handle, buffer, nullptr);
  vkFreeMemory(device->handle, memory, nullptr);
}

Mirror::Mirror(const std::shared_ptr<Device> &owner, std::size_t size)
    : Buffer(owner, size + guardSize, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), whole{0, 0,
                                                                                  size + guardSize},
      staging(owner, whole.size,
              VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT |
                  VK_MEMORY_PROPERTY_HOST_CACHED_BIT) {
  check(vkMapMemory(device->handle, staging.memory, 0, VK_WHOLE_SIZE, 0,
                    reinterpret_cast<void **>(&mapped)));
  VkBufferDeviceAddressInfo query = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, buffer};
  address = vkGetBufferDeviceAddress(device->handle, &query);
}

void Mirror::recordUpload(VkCommandBuffer commands, const icd::Bytes &bytes) const {
  std::fill_n(std::ranges::copy(bytes, mapped).out, guardSize, garbage);
  vkCmdCopyBuffer(commands, staging.buffer, buffer, 1, &whole);
}

void Mirror::recordDownload(VkCommandBuffer commands) const {
  vkCmdCopyBuffer(commands, buffer, staging.buffer, 1, &whole);
}

void Mirror::finishDownload(icd::Bytes &bytes) const {
  std::copy_n(mapped, bytes.size(), bytes.data());
  if (std::count(mapped + bytes.size(), mapped + bytes.size() + guardSize, garbage) != guardSize)
    throw std::runtime_error("a kernel wrote past the end of a buffer of " +
                             std::to_string(bytes.size()) + " bytes");
}

void barrier(VkCommandBuffer commands) {
  VkMemoryBarrier all = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                         VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all,
                       0, nullptr, 0, nullptr);
}

} // namespace onvulkan
