#include "Bake/Bake.h"

#include "Bake/Cubin.h"
#include "Bake/Repeat.h"
#include "Bake/Vulkan.h"
#include "Support/Parallel.h"
#include "Support/Text.h"
#include "clc-tools/reader.hpp"
#include "layer/keys/ListOf.h"
#include "runtime/opencl/Device.h"
#include "runtime/opencl/DriverBinary.h"
#include "runtime/opencl/DriverIdentity.h"
#include "runtime/opencl/Program.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>

namespace clc {
namespace {

struct Job {
  std::uint32_t module;
  const LocalDevice *device;
  const ConstantBits *constants;
  bool isNeedless = false;
};

struct Outcome {
  clc_status status = CLC_OK;
  std::string log;
  BakedBinary binary;
};

template <auto Release>
auto own(auto *handle) {
  return std::unique_ptr<std::remove_pointer_t<decltype(handle)>, decltype(Release)>(handle,
                                                                                     Release);
}

Outcome failedCall(std::string_view call, cl_int code) {
  return {CLC_OPENCL_ERROR, fmt::format("{} failed with error {}", call, code)};
}

clc_status setConstant(clc_program *program, std::uint32_t id, std::uint64_t bits) {
  auto set = [&](auto value) {
    return clc_program_set_constant_by_id(program, id, sizeof value, &value);
  };
  clc_constant constant = {};
  clc_pack_find_constant_by_id(program->pack, program->module.index, id, &constant);
  switch (constant.size) {
  case 1:
    return set(static_cast<std::uint8_t>(bits));
  case 2:
    return set(static_cast<std::uint16_t>(bits));
  case 4:
    return set(static_cast<std::uint32_t>(bits));
  default:
    return set(bits);
  }
}

std::string storedOptionsOf(clc_program *program, const std::string &options) {
  Build build = {.program = program,
                 .device = program->device,
                 .options = options.c_str(),
                 .facts = clc_ask_device(program->device)};
  auto stored = own<std::free>(clc_options_for_binary(&build, &program->chosen));
  clc_free_facts(&build.facts);
  if (!stored)
    throw std::bad_alloc();
  return stored.get();
}

Outcome takeBinary(clc_program *program, cl_context context, const Job &job,
                   const std::string &options) {
  // Mali's driver compiles a kernel only when it is created.
  for (cl_kernel kernel :
       listOf<cl_kernel>(std::bind_front(clCreateKernelsInProgram, program->handle)))
    clReleaseKernel(kernel);
  Bytes fetched;
  if (cl_int code = clc_fetch_binary(program->handle, job.device->id, &fetched); code != CL_SUCCESS)
    return failedCall("clGetProgramInfo", code);
  auto data = own<std::free>(fetched.data);
  BakedBinary binary = {.driver = job.device->driver,
                        .options = options,
                        .isFromSource = program->chosen.form == SourceForm,
                        .storedOptions = storedOptionsOf(program, options),
                        .bytes = {data.get(), data.get() + fetched.size},
                        .build = program->chosen.number};
  binary.bytes = preferCubin(context, job.device->id, std::move(binary.bytes),
                             options + " " + binary.storedOptions);
  for (const Setting &setting : std::span(program->settings, program->settingCount))
    if (changesBuild(&setting, &program->chosen))
      binary.constants[setting.id] = bitsOf(&setting);
  return {.binary = std::move(binary)};
}

Outcome build(const Pack &pack, const Job &job, const std::string &options) {
  // PoCL compiles one program of a context at a time, so each job has its own.
  cl_int code = CL_SUCCESS;
  auto context =
      own<clReleaseContext>(clCreateContext(nullptr, 1, &job.device->id, nullptr, nullptr, &code));
  if (code != CL_SUCCESS)
    return failedCall("clCreateContext", code);
  clc_program *created = nullptr;
  clc_status status = clc_program_create(pack.get(), job.module, &created);
  auto program = own<clc_program_release>(created);
  if (status == CLC_OK)
    status = clc_program_use_cache(created, "");
  for (auto [id, bits] : *job.constants)
    if (status == CLC_OK)
      status = setConstant(created, id, bits);
  if (status != CLC_OK)
    return {status, clc_status_string(status)};

  // Launchers take only a binary whose source has passed their check.
  clc_program_require_arguments(created);
  status = clc_program_build(created, context.get(), job.device->id, options.c_str());
  if (status == CLC_BUILD_FAILED && created->chosen.form == SourceForm) {
    created->checksArguments = false;
    status = clc_program_build(created, context.get(), job.device->id, options.c_str());
  }
  if (status != CLC_OK)
    return {status, clc_program_log(created)};
  Outcome outcome = takeBinary(created, context.get(), job, options);
  if (!created->checksArguments)
    outcome.binary.storedOptions += " " CLC_OTHER_ARGUMENTS_OPTION;
  return outcome;
}

Outcome buildPipelines(const Pack &pack, const Job &job, const std::set<WorkGroupSize> &sizes) try {
  return {.binary = bakePipelines(pack, job.module, *job.device, *job.constants, sizes)};
} catch (const PackError &error) {
  return {error.status(), error.what()};
}

Outcome repeat(const Container &container, const Job &job) {
  if (container.contents[job.module].sources.empty())
    return {CLC_UNSUPPORTED_DEVICE, "the recording has no source of it; record it with "
                                    "clc-run --record FILE --embed-source"};
  Result<layer::Entry> entry = repeatFromSource(container, job.module, job.device->id);
  if (!entry)
    return {CLC_BUILD_FAILED, entry.diagnostics()[0].message};
  return {.binary = {.driver = job.device->driver,
                     .options = layer::entryVersion,
                     .isFromSource = true,
                     .bytes = serialize(*entry)}};
}

/// PoCL compiles a kernel anew for each local size that it is launched with, apart from those that
/// were in this variable when it made the binary. It has other code for grids of 65,535 work-items
/// or more in a dimension, but 3.1 to 7.1 make only one of the two for a size.
constexpr const char *poclSizesVariable = "POCL_BINARY_SPECIALIZE_WG";

std::string poclSizesFor(const Container &container, std::uint32_t module,
                         std::set<WorkGroupSize> sizes) {
  for (const KernelInfo &kernel : container.reflection.kernels)
    for (const auto &size : {kernel.reqdWorkGroupSize, kernel.workGroupSizeHint})
      if (kernel.module == module && size)
        sizes.insert(*size);
  for (const DeviceBuild &build : container.contents[module].builds)
    for (const KernelShape &shape : build.shapes)
      for (const auto &size : {shape.reqdWorkGroupSize, shape.workGroupSizeHint})
        if (size && build.vendor.starts_with("pocl"))
          sizes.insert(*size);
  std::vector<std::string> entries;
  entries.reserve(sizes.size());
  for (auto [x, y, z] : sizes)
    entries.push_back(fmt::format("{}-{}-{}-goffs0-smallgrid", x, y, z));
  return join(entries, ",");
}

/// As the runtime judges it, for which a binary need not state the driver's digest.
bool serves(const DriverInfo &baked, DriverInfo driver) {
  if (std::size_t at = driver.variables.rfind(CLC_DRIVER_LINE);
      baked != driver && at != std::string::npos)
    driver.variables.erase(at);
  return baked == driver;
}

class Baker {
public:
  Baker(Container &container, const BakeRequest &request)
      : container(container), request(request) {}

  Status run() {
    // The old binaries would answer the builds.
    Container bare = container;
    for (ModuleContents &contents : bare.contents)
      contents.binaries.clear();
    Result<std::string> bytes = writeContainer(request.file, bare);
    if (!bytes)
      return bytes.diagnostics();
    Pack pack = Pack::openMemory(bytes->data(), bytes->size());

    for (const auto &[sizes, jobs] : jobsByPoclSizes()) {
      if (sizes.empty())
        ::unsetenv(poclSizesVariable);
      else
        ::setenv(poclSizesVariable, sizes.c_str(), /*overwrite=*/1);
      std::vector<Outcome> outcomes(jobs.size());
      runInParallel(
          jobs.size(), request.jobs, [&](std::size_t i) { outcomes[i] = work(pack, jobs[i]); },
          [&](std::size_t i) { finish(jobs[i], std::move(outcomes[i])); });
    }
    if (served == 0 && !hasErrors(diagnostics))
      diagnostics.push_back(inputError(request.file, "no device here can run any of its modules"));
    return hasErrors(diagnostics) ? Status(diagnostics) : ok(diagnostics);
  }

private:
  bool isRecorded(const Job &job) const {
    return container.reflection.modules[job.module].name.starts_with(layer::namePrefix);
  }

  std::string nameOf(const Job &job) const {
    return fmt::format("'{}' for {}", printable(container.reflection.modules[job.module].name),
                       job.device->name());
  }

  Outcome work(const Pack &pack, const Job &job) {
    if (job.isNeedless)
      return {CLC_UNSUPPORTED_DEVICE};
    auto change = [&](auto how) {
      std::scoped_lock lock(mutex);
      how();
      request.announce(join(underWay, ", "));
    };
    change([&] { underWay.push_back(nameOf(job)); });
    Outcome outcome = job.device->vulkan ? buildPipelines(pack, job, request.localSizes)
                      : isRecorded(job)  ? repeat(container, job)
                                         : build(pack, job, request.options);
    change([&] { underWay.erase(std::ranges::find(underWay, nameOf(job))); });
    return outcome;
  }

  std::map<std::string, std::vector<Job>> jobsByPoclSizes() {
    std::map<std::string, std::vector<Job>> groups;
    for (const LocalDevice &device : request.devices)
      for (std::uint32_t module = 0; module < container.contents.size(); ++module) {
        std::string sizes = device.id && clc_is_pocl(device.id)
                                ? poclSizesFor(container, module, request.localSizes)
                                : "";
        for (const ConstantBits &constants : request.constants[module]) {
          Job &job = groups[sizes].emplace_back(Job{module, &device, &constants});
          // A recorded binary has the kernels as the application launched them.
          job.isNeedless = isRecorded(job) && request.localSizes.empty() &&
                           std::ranges::count(container.contents[module].binaries, device.driver,
                                              &BakedBinary::driver) > 0;
          ++total;
        }
      }
    return groups;
  }

  void finish(const Job &job, Outcome outcome) {
    std::string what = nameOf(job);
    std::string options = job.device->vulkan ? ""
                          : isRecorded(job)  ? layer::entryVersion
                                             : request.options;
    std::vector<BakedBinary> &binaries = container.contents[job.module].binaries;
    auto sameRequest = [&](const ConstantBits &constants) {
      return std::ranges::find_if(binaries, [&](const BakedBinary &old) {
        return serves(old.driver, job.device->driver) && old.options == options &&
               old.constants == constants;
      });
    };

    std::string_view verb = "baked";
    if (outcome.status == CLC_OK) {
      auto old = sameRequest(outcome.binary.constants);
      (old == binaries.end() ? binaries.emplace_back() : *old) = std::move(outcome.binary);
      ++served;
    } else if (outcome.status != CLC_UNSUPPORTED_DEVICE) {
      verb = "failed";
      explain(inputError(request.file, "cannot bake " + what), outcome.log);
    } else if (sameRequest(*job.constants) != binaries.end()) {
      verb = "kept"; // It was recorded, or the source that it was baked from has been dropped.
      ++served;
    } else {
      verb = "skipped";
      explain(warning(request.file, "cannot bake " + what), outcome.log);
    }
    request.progress(fmt::format("[{}/{}] {} {}\n", ++finished, total, verb, what));
  }

  void explain(Diagnostic problem, std::string_view log) {
    diagnostics.push_back(std::move(problem));
    for (std::string_view line : split(log, "\n"))
      diagnostics.push_back(note(request.file, printable(line)));
  }

  Container &container;
  const BakeRequest &request;
  std::mutex mutex;
  std::vector<std::string> underWay;
  Diagnostics diagnostics;
  std::size_t total = 0, finished = 0, served = 0;
};

} // namespace

Apis apisOf(const Container &container) {
  Apis apis = {.openCL = false};
  for (const ModuleContents &contents : container.contents) {
    apis.openCL |= !contents.lacksGeneric;
    for (const DeviceBuild &build : contents.builds)
      (build.form == VulkanForm ? apis.vulkan : apis.openCL) = true;
  }
  return apis;
}

Status bake(Container &container, const BakeRequest &request) {
  return Baker(container, request).run();
}

} // namespace clc
