#include "layer/Compile.h"

#include "Support/Text.h"
#include "layer/Lower.h"
#include "layer/Tools.h"
#include "layer/Watch.h"
#include "layer/keys/KernelFacts.h"
#include "runtime/base/System.h"
#include "runtime/opencl/Device.h"

namespace clc::layer {
namespace {

/// The runtime's program for one device, and the container that it reads.
struct Loaded {
  std::string container;
  Owned<clc_pack *, clc_pack_close> pack;
  Owned<clc_program *, clc_program_release> program;
};

Arguments optionsFor(const Request &request, cl_device_id device) {
  if (request.order.step == Step::Link)
    return {};
  Arguments options = {"--options", clc_system_variable(compileVariable)};
  if (isChecking())
    options.emplace_back(clc_is_on_platform(device, "Intel(R) OpenCL") ? "-fcheck-bounds-late"
                                                                       : "-fcheck-bounds");
  if (takesSpirv(device))
    options.insert(options.end(), {"--device", std::string(deviceFile)});
  else
    options.insert(options.end(), {"--for", std::string(deviceFile), "--no-generic"});
  return options;
}

/// Null on failure. Either way the driver's messages are added to the log.
std::shared_ptr<Loaded> load(std::string container, cl_context context, cl_device_id device,
                             bool usesCache, std::string &log) {
  auto loaded = std::make_shared<Loaded>();
  const std::string &bytes = loaded->container = std::move(container);
  clc_pack *pack = nullptr;
  clc_program *program = nullptr;
  clc_status status = clc_pack_open_memory(bytes.data(), bytes.size(), &pack, nullptr);
  loaded->pack.reset(pack);
  if (status == CLC_OK)
    status = clc_program_create(pack, 0, &program);
  loaded->program.reset(program);
  if (status == CLC_OK)
    status = clc_program_use_cache(program, usesCache ? nullptr : "");
  if (status == CLC_OK)
    status = clc_program_build(program, context, device, nullptr);
  if (status == CLC_OK)
    return loaded;
  log += program ? clc_program_log(program) : clc_status_string(status);
  return nullptr;
}

bool needsOnlyLowering(const Order &order) { return order.source.isSpirv && !isChecking(); }

bool compileEach(const Request &request, const Outcome *earlier, Outcome &outcome) {
  for (std::size_t i = 0; i < request.devices.size(); ++i) {
    const Source &source = request.order.source;
    Made made = source.isContainer ? Made{source.text}
                                   : runTools(request, i, optionsFor(request, request.devices[i]));
    outcome.entries[i].log = std::move(made.messages);
    if (outcome.containers.emplace_back(std::move(made.bytes)).empty())
      return false;
  }
  for (std::size_t i = 0; earlier && i < earlier->containers.size(); ++i)
    if (earlier->order.step == request.order.step &&
        std::ranges::count(outcome.devices, earlier->devices[i]) == 0) {
      outcome.devices.push_back(earlier->devices[i]);
      outcome.entries.push_back(earlier->entries[i]);
      outcome.containers.push_back(earlier->containers[i]);
    }
  return true;
}

/// Builds the SPIR-V of the first device for all of them.
bool buildForAll(cl_program program, const Devices &devices) {
  std::string options = askText([&](auto... rest) {
    return clGetProgramBuildInfo(program, devices[0], CL_PROGRAM_BUILD_OPTIONS, rest...);
  });
  return clBuildProgram(program, devices.size(), devices.data(), options.c_str(), nullptr,
                        nullptr) == CL_SUCCESS;
}

/// The runtime builds for one device. Only binaries can give one program different code for each.
bool makeTwin(const Request &request, Outcome &outcome) {
  const Devices &devices = outcome.devices;
  bool isAlone = devices.size() == 1;
  bool isShared =
      takesSpirv(devices[0]) &&
      std::ranges::count(outcome.containers, outcome.containers[0]) == std::ssize(devices);
  for (std::size_t i = 0; i < devices.size(); ++i) {
    Entry &entry = outcome.entries[i];
    Owned<cl_context, clReleaseContext> own;
    if (!isAlone && !isShared)
      own.reset(clCreateContext(nullptr, 1, &devices[i], nullptr, nullptr, nullptr));
    auto loaded = load(outcome.containers[i], own ? own.get() : request.context, devices[i],
                       isAlone, entry.log);
    if (!loaded)
      return false;
    cl_program program = clc_program_handle(loaded->program.get());
    entry.facts = readFacts(loaded->pack.get(), 0);
    if (own) {
      entry.binary = fetchBinary(program, devices[i]);
      continue;
    }
    std::ranges::fill(outcome.entries, Entry(entry));
    if (!isAlone && !buildForAll(program, devices))
      return false;
    clRetainProgram(program);
    outcome.twin.reset(program);
    outcome.held.push_back(std::move(loaded));
    return true;
  }
  outcome.twin = loadEntries({}, request.context, devices, outcome.entries);
  return bool(outcome.twin);
}

Diagnostic explainFailure(const Request &request, const Outcome &outcome) {
  for (cl_device_id device : request.devices)
    if (!takesSpirv(device) && !canLowerFor(device))
      return refusalOfChecks();
  for (const Entry &entry : outcome.entries)
    for (std::string_view line : split(entry.log, "\n"))
      if (line.find("error") != line.npos)
        return warning({}, "a program failed to build with checks: " + printable(line));
  return warning({}, "a program failed to build with checks");
}

} // namespace

bool replacesFrontEnd() {
  static const bool isSet = clc_system_variable(compileVariable);
  return isSet;
}

bool lendsSpirv(cl_device_id device) {
  return replacesFrontEnd() && !takesSpirv(device) && canLowerFor(device);
}

bool compilesOurselves(const Request &request) {
  return needsOnlyLowering(request.order) ? lendsSpirv(request.devices[0]) : replacesFrontEnd();
}

void compileOurselves(const Request &request, const Outcome *earlier, Outcome &outcome) {
  const Order &order = request.order;
  outcome.entries.resize(request.devices.size());
  if (needsOnlyLowering(order) ? buildLowered(request, outcome)
                               : compileEach(request, earlier, outcome) &&
                                     (!order.makesExecutable() || makeTwin(request, outcome)))
    return;
  if (isChecking())
    reportProblem(explainFailure(request, outcome));
  outcome.containers.clear();
  outcome.code = order.step == Step::Build     ? CL_BUILD_PROGRAM_FAILURE
                 : order.step == Step::Compile ? CL_COMPILE_PROGRAM_FAILURE
                                               : CL_LINK_PROGRAM_FAILURE;
}

} // namespace clc::layer
