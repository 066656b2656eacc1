#include "Layer/Compile.h"

#include "Layer/Protocol.h"
#include "Layer/Tools.h"
#include "Runtime/Device.h"
#include "Runtime/Ptx.h"
#include "Runtime/System.h"

#include <cstring>

namespace clc::layer {
namespace {

/// The runtime's program for one device, and the container that it reads.
struct Loaded {
  std::string container;
  Owned<clc_pack *, clc_pack_close> pack;
  Owned<clc_program *, clc_program_release> program;
};

Arguments optionsFor(const Request &request, cl_device_id device) {
  if (request.step == Step::Link)
    return {};
  Arguments options = {"--options", clc_system_variable(compileVariable)};
  if (takesSpirv(device))
    options.insert(options.end(), {"--device", std::string(deviceFile)});
  else
    options.insert(options.end(), {"--for", std::string(deviceFile), "--no-generic"});
  return options;
}

/// Null on failure. Either way the driver's messages are added to the log.
std::shared_ptr<Loaded> load(std::string container, cl_context context, cl_device_id device,
                             std::string &log) {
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
    status = clc_program_use_cache(program, nullptr);
  if (status == CLC_OK)
    status = clc_program_build(program, context, device, nullptr);
  if (status == CLC_OK)
    return loaded;
  log += program ? clc_program_log(program) : clc_status_string(status);
  return nullptr;
}

OwnedProgram joined(const Request &request, const std::vector<cl_program> &programs) {
  if (programs.size() == 1) {
    clRetainProgram(programs[0]);
    return OwnedProgram(programs[0]);
  }
  std::vector<std::string> binaries(programs.size());
  for (std::size_t i = 0; i < programs.size(); ++i)
    for (std::string &binary : fetchBinaries(programs[i], {request.devices[i]}))
      binaries[i] = std::move(binary);
  return loadBinaries(request, {binaries.begin(), binaries.end()});
}

bool buildAsPtx(const Request &request, Outcome &outcome) {
  if (request.step != Step::Build) {
    outcome.logs[0] = "error: for this driver SPIR-V can be built, but not compiled to be linked\n";
    return false;
  }
  Made made = lowerToPtx(request);
  std::ranges::fill(outcome.logs, made.messages);
  if (made.bytes.empty())
    return false;
  for (const auto &[id, value] : request.source.constants) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, value.data(), std::min(value.size(), sizeof bits));
    clc_set_ptx_constant(made.bytes.data(), id, bits);
  }
  outcome.twin =
      loadBinaries(request, std::vector<std::string_view>(request.devices.size(), made.bytes));
  return bool(outcome.twin);
}

bool compileEach(const Request &request, Outcome &outcome) {
  std::vector<cl_program> programs;
  for (std::size_t i = 0; i < request.devices.size(); ++i) {
    Made made = runTools(request, i, optionsFor(request, request.devices[i]));
    outcome.logs[i] = std::move(made.messages);
    if (made.bytes.empty())
      return false;
    if (outcome.binaryType != CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
      outcome.containers.push_back(std::move(made.bytes));
      continue;
    }
    auto loaded = load(std::move(made.bytes), request.context, request.devices[i], outcome.logs[i]);
    if (!loaded)
      return false;
    programs.push_back(clc_program_handle(loaded->program.get()));
    outcome.facts = readFacts(loaded->pack.get(), 0);
    outcome.held.push_back(std::move(loaded));
  }
  if (programs.empty())
    return true;
  outcome.twin = joined(request, programs);
  return bool(outcome.twin);
}

} // namespace

bool replacesFrontEnd() {
  static const bool isSet = clc_system_variable(compileVariable);
  return isSet;
}

bool lendsSpirv(cl_device_id device) {
  return replacesFrontEnd() && clc_is_on_platform(device, CLC_NVIDIA) && !takesSpirv(device);
}

bool compilesOurselves(const Request &request) {
  return request.source.isSpirv ? lendsSpirv(request.devices[0]) : replacesFrontEnd();
}

void compileOurselves(const Request &request, Outcome &outcome) {
  outcome.logs.resize(request.devices.size());
  if (request.source.isSpirv ? buildAsPtx(request, outcome) : compileEach(request, outcome))
    return;
  outcome.containers.clear();
  outcome.binaryType = CL_PROGRAM_BINARY_TYPE_NONE;
  outcome.code = request.step == Step::Build     ? CL_BUILD_PROGRAM_FAILURE
                 : request.step == Step::Compile ? CL_COMPILE_PROGRAM_FAILURE
                                                 : CL_LINK_PROGRAM_FAILURE;
}

} // namespace clc::layer
