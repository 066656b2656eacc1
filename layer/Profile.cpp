// clc-run --profile. Every queue gets profiling and every command an event, unseen by the
// application.

#include "layer/Hooks.h"
#include "layer/Watch.h"
#include "layer/keys/KernelFacts.h"

#include <chrono>

namespace clc::layer {
namespace {

//===-- Queues ----------------------------------------------------------------------------===//

struct ProfiledQueue {
  std::uint32_t number = 0;
  bool hidesProfiling = false;
  std::vector<cl_queue_properties> properties; ///< As the application gave them.
  /// The host's time less the device's. One value for the whole queue keeps its commands apart.
  std::optional<std::uint64_t> clockOffset;
};

class ProfiledQueues {
public:
  /// A handle that the driver uses again takes the place of its earlier queue.
  std::shared_ptr<ProfiledQueue> add(cl_command_queue handle, ProfiledQueue queue) {
    std::lock_guard lock(mutex);
    queue.number = ++count;
    return all[handle] = std::make_shared<ProfiledQueue>(std::move(queue));
  }

  /// One that an extension has made is added now.
  std::shared_ptr<ProfiledQueue> find(cl_command_queue handle) {
    std::unique_lock lock(mutex);
    if (auto found = all.find(handle); found != all.end())
      return found->second;
    lock.unlock();
    return add(handle, {});
  }

private:
  std::mutex mutex;
  std::map<cl_command_queue, std::shared_ptr<ProfiledQueue>> all;
  std::uint32_t count = 0;
};

ProfiledQueues &profiledQueues() {
  static auto *const instance = new ProfiledQueues;
  return *instance;
}

cl_command_queue CL_API_CALL createQueue(cl_context context, cl_device_id device,
                                         cl_command_queue_properties flags, cl_int *code) {
  cl_command_queue queue =
      clCreateCommandQueue(context, device, flags | CL_QUEUE_PROFILING_ENABLE, code);
  if (queue)
    profiledQueues().add(queue, {.hidesProfiling = !(flags & CL_QUEUE_PROFILING_ENABLE)});
  return queue;
}

cl_command_queue CL_API_CALL createQueueFromList(cl_context context, cl_device_id device,
                                                 const cl_queue_properties *list, cl_int *code) {
  std::vector<cl_queue_properties> given, changed;
  cl_queue_properties flags = 0;
  for (const cl_queue_properties *pair = list; pair && pair[0]; pair += 2) {
    given.insert(given.end(), pair, pair + 2);
    if (pair[0] == CL_QUEUE_PROPERTIES)
      flags = pair[1];
    else
      changed.insert(changed.end(), pair, pair + 2);
  }
  if (list)
    given.push_back(0);
  bool isLeftAlone = flags & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE);
  changed.insert(changed.end(), {CL_QUEUE_PROPERTIES, flags | CL_QUEUE_PROFILING_ENABLE, 0});
  cl_command_queue queue = clCreateCommandQueueWithProperties(
      context, device, isLeftAlone ? list : changed.data(), code);
  if (queue)
    profiledQueues().add(queue, {.hidesProfiling = !isLeftAlone, .properties = std::move(given)});
  return queue;
}

cl_int CL_API_CALL getQueueInfo(cl_command_queue handle, cl_command_queue_info query,
                                size_t capacity, void *value, size_t *size) {
  std::shared_ptr<ProfiledQueue> queue = profiledQueues().find(handle);
  if (queue->hidesProfiling && query == CL_QUEUE_PROPERTIES_ARRAY &&
      clGetCommandQueueInfo(handle, query, 0, nullptr, size) == CL_SUCCESS)
    return Reply{capacity, value, size}.bytes(
        {reinterpret_cast<const char *>(queue->properties.data()),
         queue->properties.size() * sizeof(cl_queue_properties)});
  cl_int code = clGetCommandQueueInfo(handle, query, capacity, value, size);
  if (queue->hidesProfiling && query == CL_QUEUE_PROPERTIES && code == CL_SUCCESS && value)
    *static_cast<cl_command_queue_properties *>(value) &= ~CL_QUEUE_PROFILING_ENABLE;
  return code;
}

cl_int CL_API_CALL getEventTime(cl_event event, cl_profiling_info query, size_t capacity,
                                void *value, size_t *size) {
  cl_command_queue queue = nullptr;
  clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue),
                 static_cast<void *>(&queue), nullptr);
  return queue && profiledQueues().find(queue)->hidesProfiling
             ? CL_PROFILING_INFO_NOT_AVAILABLE
             : clGetEventProfilingInfo(event, query, capacity, value, size);
}

//===-- Commands --------------------------------------------------------------------------===//

std::uint64_t hostTime() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void watchCommand(cl_command_queue handle, OwnedEvent event, std::uint64_t enqueued,
                  Command command) {
  auto conclude = [queue = profiledQueues().find(handle), enqueued,
                   command = std::move(command)](cl_event ended, Observations &seen) mutable {
    cl_ulong queued = 0, start = 0, end = 0;
    auto read = [&](cl_profiling_info query, cl_ulong &time) {
      return clGetEventProfilingInfo(ended, query, sizeof time, &time, nullptr) == CL_SUCCESS;
    };
    if (!read(CL_PROFILING_COMMAND_QUEUED, queued) || !read(CL_PROFILING_COMMAND_START, start) ||
        !read(CL_PROFILING_COMMAND_END, end))
      return seen.problems.push_back(
          warning({}, "the driver gives no times of '" + command.name + "'"));
    queue->clockOffset = queue->clockOffset.value_or(enqueued - queued);
    command.queue = queue->number;
    command.start = start + *queue->clockOffset;
    command.duration = end - std::min(start, end);
    seen.commands.push_back(std::move(command));
  };
  watch(handle, {.event = std::move(event), .conclude = std::move(conclude)});
}

Command describeLaunch(cl_command_queue queue, cl_kernel kernel) {
  // Of cl_intel_required_subgroup_size, and of Intel's GPU driver.
  constexpr cl_kernel_work_group_info spillQuery = 0x4109, registerQuery = 0x425b;
  cl_device_id device = nullptr;
  clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), static_cast<void *>(&device),
                        nullptr);
  auto number = [&](cl_kernel_work_group_info query, auto value) -> std::optional<std::uint64_t> {
    cl_int code = clGetKernelWorkGroupInfo(kernel, device, query, sizeof value, &value, nullptr);
    return code == CL_SUCCESS ? std::optional<std::uint64_t>(value) : std::nullopt;
  };
  Command command = {.name = nameOf(kernel),
                     .isKernel = true,
                     .privateMemory = number(CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong{}),
                     .localMemory = number(CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong{})};
  // A query that a driver doesn't know may reach the application's callback for errors.
  cl_uint vendor = 0;
  cl_device_type type = 0;
  clGetDeviceInfo(device, CL_DEVICE_VENDOR_ID, sizeof vendor, &vendor, nullptr);
  clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
  if (constexpr cl_uint intel = 0x8086; vendor == intel && type & CL_DEVICE_TYPE_GPU) {
    command.registers = number(registerQuery, cl_uint{});
    command.spills = number(spillQuery, cl_ulong{});
  }
  return command;
}

cl_int CL_API_CALL timeLaunch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waitCount, const cl_event *waits, cl_event *event) {
  EventTap tap(event);
  std::uint64_t now = hostTime();
  cl_int code = clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waitCount,
                                       waits, tap.place());
  if (code != CL_SUCCESS)
    return code;
  OwnedEvent ours = tap.take();
  Command command = describeLaunch(queue, kernel);
  if (global)
    command.globalSize.assign(global, global + dimensions);
  if (local)
    command.localSize.assign(local, local + dimensions);
  watchCommand(queue, std::move(ours), now, std::move(command));
  return code;
}

std::uint64_t bytesIn(std::size_t size, cl_mem) { return size; }

/// The region is one of bytes, unless there is an image.
std::uint64_t bytesIn(const std::size_t *region, cl_mem image) {
  std::size_t pixel = 1;
  if (image)
    clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof pixel, &pixel, nullptr);
  return std::uint64_t{pixel} * region[0] * region[1] * region[2];
}

/// The hook of a transfer. `Size` and `Image` are the numbers of parameters, or 0 for none.
template <Name Label, auto Call, std::size_t Size, std::size_t Image, typename = decltype(Call)>
struct Transfer;

template <Name Label, auto Call, std::size_t Size, std::size_t Image, typename Value,
          typename... Parameters>
struct Transfer<Label, Call, Size, Image, Value(CL_API_CALL *)(Parameters...)> {
  static Value CL_API_CALL call(Parameters... given) {
    std::tuple<Parameters...> arguments(given...);
    auto &event = std::get<cl_event *>(arguments);
    EventTap tap(event);
    event = tap.place();
    std::uint64_t now = hostTime();
    Value result = std::apply(Call, arguments);
    if (std::is_pointer_v<Value> ? !result : !!result)
      return result;
    OwnedEvent ours = tap.take();
    Command command = {.name = Label.text};
    cl_mem image = nullptr;
    if constexpr (Image > 0)
      image = std::get<Image>(arguments);
    if constexpr (Size > 0)
      command.bytes = bytesIn(std::get<Size>(arguments), image);
    watchCommand(std::get<0>(arguments), std::move(ours), now, std::move(command));
    return result;
  }
};

template <Name Label, auto Call, std::size_t Size = 0, std::size_t Image = 0>
constexpr auto timed = guarded<Transfer<Label, Call, Size, Image>::call>;

} // namespace

void hookProfile(cl_icd_dispatch &calls) {
  calls.clCreateCommandQueue = guarded<createQueue>;
  calls.clCreateCommandQueueWithProperties = guarded<createQueueFromList>;
  calls.clGetCommandQueueInfo = guarded<getQueueInfo>;
  calls.clGetEventProfilingInfo = guarded<getEventTime>;
  calls.clEnqueueNDRangeKernel = guarded<timeLaunch>;
  calls.clEnqueueTask = guarded<launchAsRange<timeLaunch>>;

  calls.clEnqueueReadBuffer = timed<"read buffer", clEnqueueReadBuffer, 4>;
  calls.clEnqueueWriteBuffer = timed<"write buffer", clEnqueueWriteBuffer, 4>;
  calls.clEnqueueCopyBuffer = timed<"copy buffer", clEnqueueCopyBuffer, 5>;
  calls.clEnqueueFillBuffer = timed<"fill buffer", clEnqueueFillBuffer, 5>;
  calls.clEnqueueMapBuffer = timed<"map buffer", clEnqueueMapBuffer, 5>;
  calls.clEnqueueReadBufferRect = timed<"read rectangle", clEnqueueReadBufferRect, 5>;
  calls.clEnqueueWriteBufferRect = timed<"write rectangle", clEnqueueWriteBufferRect, 5>;
  calls.clEnqueueCopyBufferRect = timed<"copy rectangle", clEnqueueCopyBufferRect, 5>;
  calls.clEnqueueReadImage = timed<"read image", clEnqueueReadImage, 4, 1>;
  calls.clEnqueueWriteImage = timed<"write image", clEnqueueWriteImage, 4, 1>;
  calls.clEnqueueCopyImage = timed<"copy image", clEnqueueCopyImage, 5, 1>;
  calls.clEnqueueFillImage = timed<"fill image", clEnqueueFillImage, 4, 1>;
  calls.clEnqueueMapImage = timed<"map image", clEnqueueMapImage, 5, 1>;
  calls.clEnqueueCopyImageToBuffer = timed<"image to buffer", clEnqueueCopyImageToBuffer, 4, 1>;
  calls.clEnqueueCopyBufferToImage = timed<"buffer to image", clEnqueueCopyBufferToImage, 5, 2>;
  calls.clEnqueueUnmapMemObject = timed<"unmap", clEnqueueUnmapMemObject>;
  calls.clEnqueueMigrateMemObjects = timed<"migrate", clEnqueueMigrateMemObjects>;
  calls.clEnqueueSVMMemcpy = timed<"copy SVM", clEnqueueSVMMemcpy, 4>;
  calls.clEnqueueSVMMemFill = timed<"fill SVM", clEnqueueSVMMemFill, 4>;
  calls.clEnqueueSVMMap = timed<"map SVM", clEnqueueSVMMap, 4>;
  calls.clEnqueueSVMUnmap = timed<"unmap SVM", clEnqueueSVMUnmap>;
}

} // namespace clc::layer
