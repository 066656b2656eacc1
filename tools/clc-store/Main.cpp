// clc-store: repeats the builds that the layer postponed, and stores their binaries. The layer
// starts it when the application ends, and nobody reads its output.

#include "Layer/Cache.h"
#include "Layer/Identity.h"
#include "Layer/ListOf.h"
#include "Layer/Postponed.h"
#include "Support/File.h"

#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>

namespace clc::layer {
namespace {

/// Empty unless one platform has them all.
Devices findDevices(const std::vector<std::string> &descriptions) {
  for (cl_platform_id platform : listOf<cl_platform_id>(clGetPlatformIDs)) {
    std::vector<std::string> wanted = descriptions;
    Devices found;
    for (cl_device_id device : listOf<cl_device_id>(
             [&](auto... rest) { return clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, rest...); }))
      if (std::erase(wanted, describeDevice(device)) > 0)
        found.push_back(device);
    if (wanted.empty())
      return found;
  }
  return {};
}

OwnedProgram build(const Request &request) {
  const char *text = request.source.text.c_str();
  std::size_t size = request.source.text.size();
  OwnedProgram program(clCreateProgramWithSource(request.context, 1, &text, &size, nullptr));
  cl_int code =
      clBuildProgram(program.get(), 0, nullptr, request.options.c_str(), nullptr, nullptr);
  return code == CL_SUCCESS ? std::move(program) : nullptr;
}

OwnedProgram link(Request &request, const std::vector<std::string> &inputNames) {
  std::vector<cl_program> inputs;
  for (const std::string &name : inputNames) {
    auto input = std::make_shared<Outcome>(Outcome{.name = name});
    if (!loadFromCache({Step::Compile, request.context, request.devices}, *input))
      return nullptr;
    inputs.push_back(input->twin.get());
    request.inputs.push_back(std::move(input));
  }
  cl_int code = CL_SUCCESS;
  OwnedProgram program(clLinkProgram(request.context, 0, nullptr, request.options.c_str(),
                                     inputs.size(), inputs.data(), nullptr, nullptr, &code));
  return code == CL_SUCCESS ? std::move(program) : nullptr;
}

void store(const PostponedBuild &postponed) {
  // If the folder is gone, the name below tells whether that matters.
  std::ignore = chdir(postponed.workingDirectory.c_str());
  Devices devices = findDevices(postponed.devices);
  Owned<cl_context, clReleaseContext> context(
      clCreateContext(nullptr, devices.size(), devices.data(), nullptr, nullptr, nullptr));
  if (!context)
    return;
  Request request = {postponed.step, context.get(), devices, postponed.options, {postponed.source}};
  auto isUnchanged = [&] { return nameOf(request) == postponed.name; };
  OwnedProgram program = request.step == Step::Link ? link(request, postponed.inputs)
                         : isUnchanged()            ? build(request)
                                                    : nullptr;
  if (program && isUnchanged())
    storeInCache(program.get(),
                 {.name = postponed.name, .binaryType = request.binaryType(), .devices = devices},
                 fetchBinaries(program.get(), devices), Duration(postponed.microseconds));
}

} // namespace
} // namespace clc::layer

int main() {
  using namespace clc;
  unsetenv("OPENCL_LAYERS");
  setpriority(PRIO_PROCESS, 0, 10); // At the lowest, it would starve on a busy machine.
  Result<std::string> input = readStream(STDIN_FILENO, "<stdin>", CLC_MAX_CONTAINER_SIZE);
  auto builds = deserialize<std::vector<layer::PostponedBuild>>(input ? *input : "");
  if (!builds) {
    std::fputs("clc-store: error: this program is for clc-run's layer to start\n", stderr);
    return static_cast<int>(Fault::Usage);
  }
  std::ranges::for_each(*builds, layer::store);
}
