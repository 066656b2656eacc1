#include "layer/Record.h"

#include "layer/Tools.h"
#include "layer/Watch.h"
#include "layer/keys/Identity.h"
#include "layer/protocol/Channel.h"
#include "runtime/base/System.h"
#include "runtime/opencl/Device.h"

#include <filesystem>

namespace clc::layer {
namespace {

void tellRecorder(std::string_view message) {
  if (const char *recorder = clc_system_variable(recordVariable))
    deliverMessage(recorder, message, Wait::UntilHandled);
}

} // namespace

bool isRecording() { return clc_system_variable(recordVariable); }

bool isReporting() { return isRecording() || clc_system_variable(reportVariable); }

Result<RecordedBuild> describeForRecording(const Request &request, const std::string &name,
                                           std::vector<Entry> entries) {
  std::error_code ignored;
  RecordedBuild build = {.name = name,
                         .order = request.order,
                         .workingDirectory = std::filesystem::current_path(ignored),
                         .device = describeDevice(request.devices[0])};
  for (char **variable = environ; *variable; ++variable)
    build.environment.emplace_back(*variable);
  for (std::size_t i = 0; i < request.devices.size(); ++i) {
    Identity identity(request.devices[i]);
    if (!identity.isKnown)
      return inputError({}, "the driver does not say what it is");
    // NVIDIA's binary is yet to become machine code.
    bool isUnfinished =
        request.order.makesExecutable() && clc_is_on_platform(request.devices[i], CLC_NVIDIA);
    build.binaries.push_back({{std::begin(identity.fields), std::end(identity.fields)},
                              identity.addressBits,
                              entries[i].binary.empty() || isUnfinished,
                              std::move(entries[i])});
    prepareForRecording(build.binaries.back().entry, request.order);
  }
  return build;
}

void sendReport(Report report) {
  if (isRecording())
    tellRecorder(serialize(report));
  report.recorded.reset();
  if (const char *listener = clc_system_variable(reportVariable))
    sendMessage(listener, serialize(report));
}

void reportLoss() noexcept {
  tellRecorder("");
  reportLostObservation();
}

} // namespace clc::layer
