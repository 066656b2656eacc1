// Owners for vulkan.h, whose contracts apply, and one call from an embedded container to its
// launchers. C++17; link with clc::vulkan. A failure throws PackError.
//
//   clc::vulkan::Device device;
//   auto kernels = clc::vulkan::load<filters::vulkan::Kernels>(device);
//   clc::vulkan::Buffer<float> values(device, {1, 2, 3});
//   kernels.scale(device, values.size(), values, 0.5f);
//   std::vector<float> result = values.read();
//
// An engine loads with its clc_vk_device instead, and launches into Commands.

#ifndef CLC_TOOLS_VULKAN_HPP
#define CLC_TOOLS_VULKAN_HPP

#include "clc-tools/load_options.hpp"
#include "clc-tools/vulkan.h"

#include <initializer_list>
#include <type_traits>
#include <utility>
#include <vector>

namespace clc::vulkan {
namespace detail {

/// Calls a function of vulkan.h whose last parameter is the error.
template <typename Function, typename... Arguments>
void call(Function function, Arguments... arguments) {
  clc_error error;
  error.message[0] = '\0';
  if (clc_status status = function(arguments..., &error))
    throw PackError(status, *error.message ? error.message : clc_status_string(status));
}

inline const clc_vk_kernel *present(const clc_vk_kernel *kernel) {
  if (!kernel)
    throw PackError(CLC_NOT_FOUND, "the device's build does not have this kernel");
  return kernel;
}

using Context = std::shared_ptr<clc_vk_context>;

/// Lets pending launches end before they lose what they use. If that fails, the next call does too.
template <typename T>
struct ReleaseAfterFinish {
  void operator()(T *object) const {
    if (context)
      clc_vk_context_finish(context.get(), nullptr);
    release(object);
  }

  Context context;
  void (*release)(T *);
};

template <typename T>
using Owner = std::unique_ptr<T, ReleaseAfterFinish<T>>;

} // namespace detail

/// One to three global sizes, and then perhaps more: Range(w, h).local(8, 8).offset(0, 16).
class Range {
public:
  template <typename... T, typename = std::enable_if_t<sizeof...(T) >= 1 && sizeof...(T) <= 3 &&
                                                       (std::is_integral_v<T> && ...)>>
  Range(T... sizes) : range{sizeof...(T), {static_cast<size_t>(sizes)...}, {}, {}} {}

  Range &local(size_t x, size_t y = 1, size_t z = 1) { return set(range.local, x, y, z); }
  Range &offset(size_t x, size_t y = 0, size_t z = 0) { return set(range.offset, x, y, z); }

  const clc_vk_range *get() const { return &range; }

private:
  Range &set(size_t *sizes, size_t x, size_t y, size_t z) {
    sizes[0] = x;
    sizes[1] = y;
    sizes[2] = z;
    return *this;
  }

  clc_vk_range range;
};

//===-- What launchers launch into --------------------------------------------------------===//

/// A command buffer of the application's, and its batch. It borrows both.
struct Commands {
  using Argument = clc_vk_argument;

  void launch(const clc_vk_kernel *kernel, const Range &range, const Argument *arguments,
              uint32_t count) const {
    detail::call(clc_vk_launch, batch, buffer, detail::present(kernel), range.get(), arguments,
                 count);
  }

  clc_vk_batch *batch;
  VkCommandBuffer buffer;
};

/// A clc_vk_context, for a program that only computes. Copies, buffers and programs share it, so
/// they may be destroyed in any order. One thread at a time may use them.
class Device {
public:
  using Argument = clc_vk_argument;

  /// As clc_vk_context_create.
  explicit Device(const char *name = nullptr) {
    clc_vk_context *made = nullptr;
    detail::call(clc_vk_context_create, name, &made);
    context.reset(made, clc_vk_context_release);
  }

  const clc_vk_device *get() const { return clc_vk_context_device(context.get()); }
  const char *name() const { return clc_vk_device_name(get()); }

  void launch(const clc_vk_kernel *kernel, const Range &range, const Argument *arguments,
              uint32_t count) const {
    detail::call(clc_vk_context_launch, context.get(), detail::present(kernel), range.get(),
                 arguments, count);
  }

  /// Runs the launches so far, and waits for them. Reading or writing a buffer does too.
  void finish() const { detail::call(clc_vk_context_finish, context.get()); }

private:
  template <typename T>
  friend class Buffer;
  friend struct DeviceRef;

  detail::Context context;
};

/// Elements in a Device's memory. It can be moved.
template <typename T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>);

public:
  /// Their values are unspecified.
  Buffer(const Device &device, size_t elements)
      : handle(nullptr, {device.context, clc_vk_buffer_release}), count(elements) {
    clc_vk_buffer *made = nullptr;
    detail::call(clc_vk_buffer_create, device.context.get(),
                 count > SIZE_MAX / sizeof(T) ? SIZE_MAX : count * sizeof(T), &made);
    handle.reset(made);
  }
  Buffer(const Device &device, const std::vector<T> &values) : Buffer(device, values.size()) {
    write(values);
  }
  Buffer(const Device &device, std::initializer_list<T> values)
      : Buffer(device, std::vector<T>(values)) {}

  size_t size() const { return count; }
  VkDeviceAddress address() const { return clc_vk_buffer_address(handle.get()); }

  /// From its start.
  void write(const std::vector<T> &values) {
    detail::call(clc_vk_buffer_write, handle.get(), size_t{0}, values.size() * sizeof(T),
                 values.data());
  }

  std::vector<T> read() const {
    std::vector<T> values(count);
    detail::call(clc_vk_buffer_read, handle.get(), size_t{0}, count * sizeof(T), values.data());
    return values;
  }

private:
  detail::Owner<clc_vk_buffer> handle;
  size_t count;
};

//===-- Programs --------------------------------------------------------------------------===//

/// A Device, or the application's clc_vk_device, which must then outlive its programs.
struct DeviceRef {
  DeviceRef(const clc_vk_device *borrowed) : device(borrowed) {}
  DeviceRef(const Device &own) : device(own.get()), context(own.context) {}

  const clc_vk_device *device;
  detail::Context context;
};

/// One module of a container, for one device. The binary cache is on. It can be moved.
class Program {
public:
  /// `module` is an index. The container must outlive this.
  Program(const DeviceRef &device, const Pack &pack, uint32_t module = 0)
      : handle(nullptr, {device.context, clc_vk_program_release}) {
    clc_vk_program *made = nullptr;
    detail::call(clc_vk_program_create, device.device, pack.get(), module, &made);
    handle.reset(made);
    clc_vk_program_use_cache(made, nullptr);
  }
  Program(const DeviceRef &, const Pack &&, uint32_t = 0) = delete;

  /// For the calls of vulkan.h, and the setters of generated headers.
  clc_vk_program *get() const { return handle.get(); }

  bool hasKernel(const std::string &name) const {
    for (uint32_t i = 0; const char *own = clc_vk_program_kernel_name(get(), i); ++i)
      if (name == own)
        return true;
    return false;
  }

  const clc_vk_kernel *kernel(const std::string &name) const {
    const clc_vk_kernel *found = nullptr;
    detail::call(clc_vk_program_kernel, get(), name.c_str(), &found);
    return found;
  }

private:
  detail::Owner<clc_vk_program> handle;
};

/// Takes a variant, constants and a folder for the cache.
class LoadOptions : public clc::detail::LoadOptionsOf<LoadOptions> {
public:
  /// Otherwise `{}` would construct the base by itself, which Clang refuses.
  LoadOptions() noexcept {}

  /// `required` is the only variant that will do, or null.
  Program createProgram(const DeviceRef &device, const Pack &pack, const char *required) const {
    uint32_t index = chooseModule(pack, required);
    Program program(device, pack, index);
    if (folder)
      clc_vk_program_use_cache(program.get(), folder->c_str());
    for (const Setting &setting : settings) {
      if (!applies(setting, pack, index))
        continue;
      // Only another variant may have it.
      clc_status status = clc_vk_program_set_constant_by_id(
          program.get(), setting.id, setting.bytes.size(), setting.bytes.data());
      clc::detail::throwUnlessOk(status == CLC_NOT_FOUND ? CLC_OK : status);
    }
    return program;
  }
};

namespace detail {

struct Owners {
  Owners(Pack opened, const char *variant, const DeviceRef &device, const LoadOptions &options)
      : pack(std::move(opened)), program(options.createProgram(device, pack, variant)) {}

  Pack pack;
  Program program;
};

} // namespace detail

/// The launchers of a generated header, with their program and container, which it releases. It can
/// be moved. Several threads may launch at once, each into its own Commands.
template <typename Kernels>
class Loaded : public Kernels {
public:
  Loaded(const Kernels &launchers, std::unique_ptr<detail::Owners> owners)
      : Kernels(launchers), launchOwners(std::move(owners)) {}

  const Program &program() const { return launchOwners->program; }

private:
  std::unique_ptr<detail::Owners> launchOwners;
};

/// Takes the build of an embedded container that the device can run. `Kernels` is a struct in the
/// namespace `vulkan` of the generated header.
template <typename Kernels>
Loaded<Kernels> load(const DeviceRef &device, const LoadOptions &options = {}) {
  auto source = Kernels::load_source();
  auto owners = std::make_unique<detail::Owners>(Pack::openMemory(source.data, source.size),
                                                 source.variant, device, options);
  Kernels launchers = Kernels::load_kernels([&](const char *name) {
    return owners->program.hasKernel(name) ? owners->program.kernel(name) : nullptr;
  });
  return {launchers, std::move(owners)};
}

} // namespace clc::vulkan

#endif
