#include "Engine.h"

#include <cstring>
#include <map>
#include <mutex>
#include <string_view>

namespace clc::test {

Hooks hooks;
clc_vk_context *Engine::context;

namespace {

using vulkan::detail::call;

constexpr std::string_view madeUpCode = "some machine code";
std::mutex mutex;
std::map<VkPipelineCache, bool> hasCode;

template <auto Real, typename... Arguments>
VkResult unlessLost(Arguments... arguments) {
  bool isLost = hooks.successesLeft == 0;
  if (hooks.successesLeft >= 0)
    --hooks.successesLeft;
  return isLost ? VK_ERROR_DEVICE_LOST : Real(arguments...);
}

VkResult createCache(VkDevice device, const VkPipelineCacheCreateInfo *info,
                     const VkAllocationCallbacks *, VkPipelineCache *cache) {
  VkPipelineCacheCreateInfo empty = {info->sType};
  VkResult result = vkCreatePipelineCache(device, &empty, nullptr, cache);
  std::scoped_lock lock(mutex);
  hasCode[*cache] =
      std::string_view(static_cast<const char *>(info->pInitialData), info->initialDataSize)
          .ends_with(madeUpCode);
  return result;
}

VkResult getCacheData(VkDevice, VkPipelineCache, size_t *size, void *data) {
  std::string bytes = std::string(sizeof(VkPipelineCacheHeaderVersionOne), 0).append(madeUpCode);
  *size = bytes.size();
  if (data)
    bytes.copy(static_cast<char *>(data), bytes.size());
  return VK_SUCCESS;
}

VkResult createPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                         const VkComputePipelineCreateInfo *info, const VkAllocationCallbacks *,
                         VkPipeline *pipeline) {
  {
    std::scoped_lock lock(mutex);
    if (hasCode[cache] && hooks.refusesCode)
      return VK_ERROR_UNKNOWN;
    hooks.compiles += !hasCode[cache];
  }
  return unlessLost<vkCreateComputePipelines>(device, cache, count, info, nullptr, pipeline);
}

void getProperties(VkPhysicalDevice gpu, VkPhysicalDeviceProperties *properties) {
  vkGetPhysicalDeviceProperties(gpu, properties);
  if (hooks.properties)
    hooks.properties(*properties);
}

void getFeatures(VkPhysicalDevice gpu, VkPhysicalDeviceFeatures2 *features) {
  vkGetPhysicalDeviceFeatures2(gpu, features);
  features->features.shaderInt64 &= !hooks.lacksInt64;
}

#define CLC_HOOK(name, ...)                                                                        \
  {                                                                                                \
#name, reinterpret_cast < PFN_vkVoidFunction>(PFN_##name(__VA_ARGS__))                         \
  }
#define CLC_MAY_FAIL(name) CLC_HOOK(name, unlessLost<name>)

PFN_vkVoidFunction findForDevice(VkDevice device, const char *name) {
  static const std::map<std::string_view, PFN_vkVoidFunction> own = {
      CLC_HOOK(vkCreateComputePipelines, createPipelines),
      CLC_HOOK(vkCreatePipelineCache, createCache),
      CLC_HOOK(vkGetPipelineCacheData, getCacheData),
      CLC_MAY_FAIL(vkAllocateDescriptorSets),
      CLC_MAY_FAIL(vkAllocateMemory),
      CLC_MAY_FAIL(vkBindBufferMemory),
      CLC_MAY_FAIL(vkCreateBuffer),
      CLC_MAY_FAIL(vkCreateDescriptorPool),
      CLC_MAY_FAIL(vkCreateDescriptorSetLayout),
      CLC_MAY_FAIL(vkCreatePipelineLayout),
      CLC_MAY_FAIL(vkCreateSampler),
      CLC_MAY_FAIL(vkCreateShaderModule),
      CLC_MAY_FAIL(vkMapMemory)};
  return own.contains(name) ? own.at(name) : vkGetDeviceProcAddr(device, name);
}

PFN_vkVoidFunction findForInstance(VkInstance instance, const char *name) {
  static const std::map<std::string_view, PFN_vkVoidFunction> own = {
      CLC_HOOK(vkGetDeviceProcAddr, findForDevice),
      CLC_HOOK(vkGetPhysicalDeviceFeatures2, getFeatures),
      CLC_HOOK(vkGetPhysicalDeviceProperties, getProperties)};
  return own.contains(name) ? own.at(name) : vkGetInstanceProcAddr(instance, name);
}

} // namespace

void Engine::SetUpTestSuite() { call(clc_vk_context_create, nullptr, &context); }

void Engine::TearDownTestSuite() { clc_vk_context_release(context); }

void Engine::SetUp() {
  hooks = {};
  gpu = context->gpu;
  gpu.get_instance_proc_addr = findForInstance;
  connect();
}

Owned<clc_vk_features> Engine::features() const {
  clc_vk_features *made = nullptr;
  call(clc_vk_features_create, &gpu, &made);
  return {made, clc_vk_features_release};
}

void Engine::connect(const clc_vk_allocator *allocator) {
  Owned<clc_vk_features> all = features();
  clc_vk_features_add_all(all.get());
  VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO};
  clc_vk_features_enable(all.get(), &info);
  clc_vk_device *made = nullptr;
  call(clc_vk_device_create, &gpu, context->handle, &info, allocator, &made);
  program.reset();
  device.reset(made);
}

Owned<clc_vk_program> Engine::createProgram() const {
  clc_vk_program *made = nullptr;
  call(clc_vk_program_create, device.get(), pack.get(), 0U, &made);
  return {made, clc_vk_program_release};
}

const clc_vk_kernel *Engine::kernel(const char *name) {
  if (!program)
    program = createProgram();
  const clc_vk_kernel *found = nullptr;
  call(clc_vk_program_kernel, program.get(), name, &found);
  return found;
}

VkDeviceAddress Engine::zeros(size_t count) {
  clc_vk_buffer *made = nullptr;
  call(clc_vk_buffer_create, context, bufferSize = count * sizeof(int), &made);
  buffer.reset(made);
  call(clc_vk_buffer_write, made, 0U, bufferSize, std::vector<int>(count).data());
  return clc_vk_buffer_address(made);
}

std::vector<int> Engine::result() const {
  std::vector<int> values(bufferSize / sizeof(int));
  call(clc_vk_buffer_read, buffer.get(), 0U, bufferSize, values.data());
  return values;
}

Engine::Recorder::Recorder(Engine &engine) : context(*Engine::context) {
  VkCommandPoolCreateInfo poolInfo = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  vkCreateCommandPool(context.handle, &poolInfo, nullptr, &pool);
  VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool,
                                      VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  vkAllocateCommandBuffers(context.handle, &info, &commands);
  clc_vk_batch_create(engine.device.get(), &batch);
  reset();
}

Engine::Recorder::~Recorder() {
  vkDestroyCommandPool(context.handle, pool, nullptr);
  clc_vk_batch_release(batch);
}

void Engine::Recorder::reset() {
  vkResetCommandPool(context.handle, pool, 0);
  clc_vk_batch_reset(batch);
  VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  vkBeginCommandBuffer(commands, &info);
  hasEnded = false;
}

std::string Engine::Recorder::tryLaunch(const clc_vk_kernel *kernel, const vulkan::Range &range,
                                        std::initializer_list<Argument> arguments) {
  std::vector<clc_vk_argument> list(arguments.begin(), arguments.end());
  clc_error error = {"no message"};
  if (clc_vk_launch(batch, commands, kernel, range.get(), list.data(), list.size(), &error))
    return error.message;
  VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                             VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, nullptr, 0, nullptr);
  return "";
}

void Engine::Recorder::submit() {
  if (!std::exchange(hasEnded, true))
    vkEndCommandBuffer(commands);
  VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                       .commandBufferCount = 1,
                       .pCommandBuffers = &commands};
  EXPECT_EQ(vkQueueSubmit(context.queue, 1, &info, VK_NULL_HANDLE), VK_SUCCESS);
  EXPECT_EQ(vkQueueWaitIdle(context.queue), VK_SUCCESS);
}

} // namespace clc::test

// So that LeakSanitizer reports only the runtime, which is C. What a driver's variables point to
// would look lost once it is unloaded, and its C++ leaks a little.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
__attribute__((visibility("default"))) int dlclose(void *) noexcept { return 0; }
__attribute__((visibility("default"))) const char *__lsan_default_suppressions() {
  return "leak:operator new";
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
