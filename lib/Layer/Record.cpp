#include "Layer/Record.h"

#include "Cubin/Cubin.h"
#include "Layer/Identity.h"
#include "Layer/Protocol.h"
#include "Layer/Tools.h"
#include "Support/File.h"

namespace clc::layer {
namespace {

const char *folder() {
  static const char *const path = clc_system_variable(recordVariable);
  return path;
}

/// A file that can't be written costs only its place in the recording.
void leave(const std::string &name, std::string_view suffix, std::string_view bytes) {
  (void)writeFile(folder() + ("/" + name).append(suffix), bytes);
}

void leaveBinaries(const std::string &module, const std::string &options, const Devices &devices,
                   const std::vector<std::string> &binaries) {
  for (std::size_t i = 0; i < binaries.size(); ++i) {
    Identity identity(devices[i]);
    if (!identity.isKnown)
      continue;
    RecordedBinary binary = {module,
                             {std::begin(identity.fields), std::end(identity.fields)},
                             identity.addressBits,
                             options};
    std::size_t hash = std::hash<std::string>()(serialize(binary));
    binary.bytes = binaries[i];
    leave(module + "-" + std::to_string(hash), binarySuffix, serialize(binary));
  }
}

Made compile(const Request &request, const Outcome &outcome) {
  if (request.source.isSpirv)
    return {.messages = "it is SPIR-V already"};
  if (outcome.name.empty())
    return {.messages = "what it depends on is not known"};
  if (request.step == Step::Link)
    return runTools(request, 0, {});
  Made made = runTools(request, 0, {"--embed-source", "-w"});
  // Some programs compile only with their device's macros and builtins.
  return made.bytes.empty()
             ? runTools(request, 0,
                        {"--embed-source", "-w", "--no-generic", "--for", std::string(deviceFile)})
             : made;
}

} // namespace

bool isRecording() { return folder(); }

void recordProgram(const Request &request, Outcome &outcome) {
  Made made = compile(request, outcome);
  if (made.bytes.empty()) {
    std::size_t hash = std::hash<std::string>()(request.source.text);
    return leave(outcome.name.empty() ? std::to_string(hash) : outcome.name, failureSuffix,
                 made.messages);
  }
  if (outcome.binaryType != CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
    return outcome.containers.push_back(std::move(made.bytes));
  leave(outcome.name, containerSuffix, made.bytes);
  for (const auto &input : request.inputs)
    leaveBinaries(outcome.name, std::string(objectPrefix) + input->name, input->devices,
                  input->binaries);
}

void recordBinaries(cl_context context, const Outcome &outcome, std::vector<std::string> binaries) {
  for (std::size_t i = 0; i < binaries.size(); ++i)
    binaries[i] = preferCubin(context, outcome.devices[i], std::move(binaries[i]), outcome.options);
  leaveBinaries(outcome.name, "", outcome.devices, binaries);
}

} // namespace clc::layer
