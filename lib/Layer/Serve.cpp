#include "Layer/Serve.h"

#include "Layer/Compile.h"
#include "Layer/Postpone.h"
#include "Layer/Protocol.h"
#include "Layer/Record.h"
#include "Layer/Replay.h"
#include "Runtime/Device.h"
#include "Runtime/System.h"

#include <fmt/core.h>

#include <cstdio>

namespace clc::layer {
namespace {

bool isExecutable(const Outcome &outcome) {
  return outcome.binaryType == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
}

/// PoCL compiles a kernel at its first launch, and keeps for good the first binary that it is asked
/// for.
bool compilesLate(const Outcome &outcome) {
  return isExecutable(outcome) && std::ranges::any_of(outcome.devices, [](cl_device_id device) {
           return clc_is_on_platform(device, CLC_POCL);
         });
}

std::optional<Duration> loadCached(const Request &request, Outcome &outcome) {
  if (compilesLate(outcome))
    awaitPromise(request, outcome.name);
  return loadFromCache(request, outcome);
}

} // namespace

Attempt::Attempt(Request asked) : request(std::move(asked)) {
  outcome->options = request.options;
  outcome->binaryType = request.binaryType();
  outcome->devices = request.devices;
  if (compilesOurselves(request)) {
    compileOurselves(request, *outcome);
    answeredBy = compiledBuild;
  } else if (outcome->name = nameOf(request); outcome->name.empty()) {
    return;
  } else if (loadFromRecording(request, *outcome)) {
    answeredBy = replayedBuild;
  } else if (std::optional<Duration> buildTime = loadCached(request, *outcome)) {
    answeredBy = cachedBuild;
    spared = *buildTime;
  }
  outcome->isOurs = !answeredBy.empty();
}

cl_int Attempt::finishAnswered(Program &program) {
  count(answeredBy);
  if (isRecording()) {
    recordProgram(request, *outcome);
    if (isExecutable(*outcome))
      recordBinaries(request.context, *outcome, std::exchange(outcome->binaries, {}));
  }
  program.setOutcome(outcome);
  return outcome->code;
}

void Attempt::finishBuilt(Program &program, cl_int code) {
  Duration buildTime = elapsed();
  outcome->code = code;
  // A header may have changed while the driver read it.
  if (code != CL_SUCCESS || (!outcome->name.empty() && nameOf(request) != outcome->name))
    outcome->name.clear();
  if (code == CL_SUCCESS && isRecording())
    recordProgram(request, *outcome);

  auto keep = [context = request.context, handle = program.handle, outcome = outcome, buildTime] {
    std::vector<std::string> binaries = fetchBinaries(handle, outcome->devices);
    storeInCache(handle, *outcome, binaries, buildTime);
    if (isRecording() && isExecutable(*outcome))
      recordBinaries(context, *outcome, std::move(binaries));
    else if (isRecording())
      outcome->binaries = std::move(binaries);
  };
  bool isKept = !outcome->name.empty() && (canCache() || isRecording());
  bool isLate = isKept && compilesLate(*outcome);
  if (isKept && !isLate)
    keep();
  bool waits = isLate && !postponeStoring(request, outcome->name, buildTime);
  program.setOutcome(outcome, waits ? keep : std::function<void()>());
  count(isKept ? missedBuild : uncachedBuild);
}

Duration Attempt::elapsed() const {
  return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start);
}

void Attempt::count(std::string_view how) const {
  static const char *const path = clc_system_variable(statsVariable);
  if (!path)
    return;
  Duration took = elapsed();
  Duration saved = std::max(spared - took, Duration());
  if (Owned<std::FILE *, std::fclose> file{std::fopen(path, "ae")})
    std::fputs(fmt::format("{} {} {}\n", how, took.count(), saved.count()).c_str(), file.get());
}

} // namespace clc::layer
