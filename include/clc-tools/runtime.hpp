// Owners for runtime.h, whose contracts apply, and one call from an embedded container to its
// launchers. C++17; link with clc::runtime.
//
//   auto kernels = clc::load<filters::Kernels>(context);
//   kernels.blur(queue, {width, height}, source, target, params);
//
// A context or a device is a C handle, or anything whose get() gives one, as in opencl.hpp. A
// failure throws PackError, which has the driver's log if there is one.

#ifndef CLC_TOOLS_RUNTIME_HPP
#define CLC_TOOLS_RUNTIME_HPP

#include "clc-tools/load_options.hpp"
#include "clc-tools/runtime.h"

#include <map>
#include <type_traits>
#include <utility>
#include <vector>

namespace clc {
namespace detail {

template <typename Handle>
struct Borrowed {
  Borrowed(Handle handle = nullptr) : value(handle) {}
  template <typename Owner, typename = std::enable_if_t<std::is_convertible_v<
                                decltype(std::declval<const Owner &>().get()), Handle>>>
  Borrowed(const Owner &owner) : value(owner.get()) {}

  Handle value;
};

struct Owners;

struct Release {
  void operator()(cl_kernel kernel) const { clReleaseKernel(kernel); }
  void operator()(clc_program *program) const { clc_program_release(program); }
};

inline cl_device_id firstDeviceOf(cl_context context) {
  size_t size = 0;
  cl_int status = clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, nullptr, &size);
  std::vector<cl_device_id> devices(size / sizeof(cl_device_id));
  if (status == CL_SUCCESS)
    status = clGetContextInfo(context, CL_CONTEXT_DEVICES, size,
                              static_cast<void *>(devices.data()), nullptr);
  if (status != CL_SUCCESS || devices.empty())
    throw PackError(CLC_OPENCL_ERROR,
                    "cannot list the context's devices: error " + std::to_string(status));
  return devices.front();
}

} // namespace detail

/// Releases its kernel, which may outlive the program.
using UniqueKernel = std::unique_ptr<std::remove_pointer_t<cl_kernel>, detail::Release>;

/// One module of a container, for one device. The binary cache is on. One that was moved from may
/// only be assigned to or destroyed.
class Program {
public:
  /// `module` is an index. The container must outlive this.
  explicit Program(const Pack &pack, uint32_t module = 0) {
    clc_program *created = nullptr;
    detail::throwUnlessOk(clc_program_create(pack.get(), module, &created));
    handle.reset(created);
    detail::throwUnlessOk(clc_program_use_cache(created, nullptr));
  }
  explicit Program(const Pack &&, uint32_t = 0) = delete;

  /// For the calls of runtime.h, and the setters of generated headers.
  clc_program *get() const { return handle.get(); }

  /// Without a device, for the first of the context.
  void build(detail::Borrowed<cl_context> context, detail::Borrowed<cl_device_id> device = {},
             const std::string &options = {}) {
    cl_device_id chosen = device.value ? device.value : detail::firstDeviceOf(context.value);
    if (clc_status status = clc_program_build(get(), context.value, chosen, options.c_str()))
      throw PackError(status, clc_status_string(status) + (": " + log()));
  }

  bool hasKernel(const std::string &name) const {
    return clc_program_has_kernel(get(), name.c_str());
  }

  UniqueKernel createKernel(const std::string &name) const {
    cl_kernel kernel = nullptr;
    if (clc_status status = clc_program_create_kernel(get(), name.c_str(), &kernel))
      throw PackError(status, "kernel '" + name + "': " + clc_status_string(status));
    return UniqueKernel(kernel);
  }

  std::string log() const { return clc_program_log(get()); }

private:
  std::unique_ptr<clc_program, detail::Release> handle;
};

/// The modules of a container, for one device. Each is built when it is first used, and only once,
/// so one that the driver fails on costs only itself. One thread at a time may use it.
class Bundle {
public:
  /// The container and the context must outlive this. Without a device, for the context's first.
  Bundle(const Pack &pack, detail::Borrowed<cl_context> context,
         detail::Borrowed<cl_device_id> device = {})
      : container(&pack), contextId(context.value),
        deviceId(device.value ? device.value : detail::firstDeviceOf(context.value)) {}
  Bundle(const Pack &&, detail::Borrowed<cl_context>, detail::Borrowed<cl_device_id> = {}) = delete;

  /// Whether the device would be given a build of the module that has the kernel. It builds
  /// nothing.
  bool has(const std::string &module, const std::string &kernel) const {
    clc_kernel found;
    return clc_pack_find_kernel(container->get(), kernel.c_str(), module.c_str(), &found) ==
               CLC_OK &&
           clc_device_has_kernel(container->get(), found.ordinal, deviceId);
  }

  /// After a failed build, every call for that module throws the same error.
  const Program &program(const std::string &module) {
    if (auto failed = failures.find(module); failed != failures.end())
      throw PackError(failed->second);
    if (auto built = programs.find(module); built != programs.end())
      return built->second;
    std::optional<clc_module> found = container->findModule(module.c_str());
    if (!found)
      throw PackError(CLC_NOT_FOUND, "no module named '" + module + "'");
    Program made(*container, found->index);
    try {
      made.build(contextId, deviceId);
    } catch (const PackError &error) {
      failures.emplace(module, error);
      throw;
    }
    return programs.emplace(module, std::move(made)).first->second;
  }

  UniqueKernel createKernel(const std::string &module, const std::string &kernel) {
    return program(module).createKernel(kernel);
  }

private:
  const Pack *container;
  cl_context contextId;
  cl_device_id deviceId;
  std::map<std::string, Program> programs;
  std::map<std::string, PackError> failures;
};

/// Also takes a variant, constants and a folder for the cache.
class LoadOptions : public detail::LoadOptionsOf<LoadOptions> {
public:
  /// By default the first of the context.
  LoadOptions &device(detail::Borrowed<cl_device_id> chosen) {
    deviceId = chosen.value;
    return *this;
  }
  /// For the driver, as clc_program_build takes them.
  LoadOptions &buildOptions(std::string text) {
    options = std::move(text);
    return *this;
  }

private:
  friend struct detail::Owners;

  /// `required` is the only variant that will do, or null.
  Program build(const Pack &pack, const char *required, cl_context context) const {
    uint32_t index = chooseModule(pack, required);
    Program program(pack, index);
    if (folder)
      detail::throwUnlessOk(clc_program_use_cache(program.get(), folder->c_str()));
    for (const Setting &setting : settings)
      if (applies(setting, pack, index))
        detail::throwUnlessOk(clc_program_offer_constant(
            program.get(), setting.id, setting.bytes.size(), setting.bytes.data()));
    clc_program_require_arguments(program.get());
    program.build(context, deviceId, options);
    return program;
  }

  cl_device_id deviceId = nullptr;
  std::string options;
};

struct detail::Owners {
  Owners(Pack opened, const char *variant, cl_context context, const LoadOptions &options)
      : pack(std::move(opened)), program(options.build(pack, variant, context)) {}

  Pack pack;
  Program program;
  std::vector<UniqueKernel> kernels;
};

/// The launchers of a generated header, with their kernels, program and container, which it
/// releases. It can be moved. As with any cl_kernel, one thread at a time may use a launcher.
template <typename Kernels>
class Loaded : public Kernels {
public:
  Loaded(const Kernels &launchers, std::unique_ptr<detail::Owners> owners)
      : Kernels(launchers), launchOwners(std::move(owners)) {}

  const Program &program() const { return launchOwners->program; }

private:
  std::unique_ptr<detail::Owners> launchOwners;
};

/// Builds the best that the device can use of an embedded container, and creates its kernels.
/// `Kernels` is a struct of the generated header. The launcher of a kernel that only other builds
/// have holds null.
template <typename Kernels>
Loaded<Kernels> load(detail::Borrowed<cl_context> context, const LoadOptions &options = {}) {
  auto source = Kernels::load_source();
  auto owners = std::make_unique<detail::Owners>(Pack::openMemory(source.data, source.size),
                                                 source.variant, context.value, options);
  Kernels launchers = Kernels::load_kernels([&](const char *name) -> cl_kernel {
    if (!owners->program.hasKernel(name))
      return nullptr;
    return owners->kernels.emplace_back(owners->program.createKernel(name)).get();
  });
  return {launchers, std::move(owners)};
}

} // namespace clc

#endif
