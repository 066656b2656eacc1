#include "layer/Serve.h"

#include "Support/Text.h"
#include "layer/Cache.h"
#include "layer/Compile.h"
#include "layer/Drivers.h"
#include "layer/Hooks.h"
#include "layer/Record.h"
#include "layer/Replay.h"
#include "layer/Watch.h"

#include <fmt/core.h>

namespace clc::layer {
namespace {

/// `built` is null after a failure.
std::string subjectOf(const Order &order, cl_program built) {
  constexpr const char *steps[] = {"build", "compile", "link"};
  std::string names;
  if (built && order.makesExecutable())
    names = askText(
        [&](auto... rest) { return clGetProgramInfo(built, CL_PROGRAM_KERNEL_NAMES, rest...); });
  std::vector<std::string_view> kernels = split(names, ";");
  std::string what = fmt::format("{} bytes of {}", order.source.text.size(),
                                 order.source.isSpirv ? "SPIR-V" : "source");
  if (!kernels.empty())
    what = fmt::format("'{}'{}", kernels[0],
                       kernels.size() > 1 ? fmt::format(" and {} more", kernels.size() - 1) : "");
  else if (order.step == Step::Link)
    what = fmt::format("{} input(s)", order.inputs.size());
  return fmt::format("the {} of {}", steps[static_cast<int>(order.step)], what);
}

} // namespace

Attempt::Attempt(Request asked, const std::string &obstacle)
    : request(std::move(asked)), report{.reason = obstacle}, hasObstacle(!obstacle.empty()) {}

/// Adds an error to the report's reasons.
template <typename T>
bool Attempt::passes(const Result<T> &result) {
  if (!result && !report.reason.ends_with(result.diagnostics()[0].message))
    report.reason += (report.reason.empty() ? "" : "; ") + result.diagnostics()[0].message;
  return bool(result);
}

bool Attempt::load(auto source) {
  std::vector<Entry> entries;
  for (cl_device_id device : request.devices) {
    Result<Entry> entry = source(outcome->name, device);
    if (!passes(entry))
      return false;
    entries.push_back(std::move(*entry));
  }
  outcome->twin = loadEntries(request.order, request.context, request.devices, entries);
  if (!outcome->twin)
    return passes(Status(inputError({}, "the driver refused the stored binary")));
  outcome->entries = std::move(entries);
  return true;
}

bool Attempt::lookUp() {
  Result<std::string> name = nameOf(request.order);
  if (!passes(name) || !passes(checkBinaryIsFaithful(request, *name)))
    return false;
  if (mayBypassTwins())
    return passes(Status(inputError({}, "the application uses an unknown extension's function "
                                        "that may take a program")));
  outcome->name = std::move(*name);
  if (isReplaying() && load(loadFromRecording)) {
    report.verdict = Verdict::Replayed;
    for (Entry &entry : outcome->entries)
      restoreFromRecording(entry, request.order);
  } else if (passes(checkEntryIsFree(request)) && load(loadFromCache)) {
    report.verdict = Verdict::Cached;
  }
  return bool(outcome->twin);
}

void Attempt::forgoName(const std::string &reason) {
  outcome->name.clear();
  report.reason = reason;
}

bool Attempt::answer(const Outcome *earlier) {
  if (hasObstacle)
    return false;
  outcome->devices = request.devices;
  if (compilesOurselves(request)) {
    compileOurselves(request, earlier, *outcome);
    report.verdict = Verdict::Compiled;
    return true;
  }
  try {
    return lookUp();
  } catch (const std::exception &) { // It costs only the driver's own build.
    outcome->name.clear();
    outcome->twin.reset();
    return false;
  }
}

cl_int Attempt::finishAnswered(Program &program) {
  report.microseconds = microsecondsSince(start);
  std::uint64_t spared = outcome->entries[0].microseconds;
  report.microsecondsSaved = spared - std::min(spared, report.microseconds);
  if (isRecording() && !outcome->name.empty())
    record(outcome->entries);
  send(outcome->twin.get());
  for (Entry &entry : outcome->entries)
    std::string().swap(entry.binary);
  program.noteBuild(request.order.options, outcome->name, /*hasFailed=*/false);
  outcome->isOurs = true;
  outcome->twinReferences = outcome->twin ? referencesOf(outcome->twin.get()) : 0;
  hand(program);
  return outcome->code;
}

void Attempt::hand(Program &program) {
  outcome->order = std::move(request.order);
  if (outcome->order.makesExecutable() && !isChecking())
    outcome->order.source = {};
  else
    outcome->inputs = std::move(request.inputs);
  program.setOutcome(outcome);
}

void Attempt::keep(cl_program built) {
  std::uint64_t buildTime = microsecondsSince(start);
  bool isFree = passes(checkEntryIsFree(request));
  bool isStored = isFree && passes(prepareCache());
  if (Result<std::string> name = nameOf(request.order); !name || *name != outcome->name)
    return forgoName("a header changed while the driver built it");
  std::vector<Entry> entries(request.devices.size(), {buildTime});
  for (std::size_t i = 0; i < entries.size() && (isStored || (isFree && isRecording())); ++i) {
    entries[i] = takeEntry(request.order, built, request.devices[i]);
    entries[i].microseconds = buildTime;
    if (entries[i].binary.empty())
      return forgoName("the driver gives no binary of it");
    isStored = isStored && passes(storeInCache(outcome->name, request.devices[i], entries[i]));
  }
  report.verdict = isStored ? Verdict::Missed : Verdict::Uncached;
  if (isRecording())
    record(std::move(entries));
}

void Attempt::record(std::vector<Entry> entries) {
  Result<RecordedBuild> build = describeForRecording(request, outcome->name, std::move(entries));
  if (passes(build))
    report.recorded = std::move(*build);
}

void Attempt::finishBuilt(Program *program, bool hasSucceeded) noexcept try {
  if (!hasSucceeded && hasObstacle) // The call was faulty, and no build.
    return;
  if (hasSucceeded && isNamed())
    keep(program->handle);
  if (program)
    program->noteBuild(request.order.options, outcome->name, !hasSucceeded);
  if (!hasSucceeded)
    report = {Verdict::Failed};
  report.microseconds = microsecondsSince(start);
  send(hasSucceeded ? program->handle : nullptr);
  if (hasSucceeded && isNamed())
    hand(*program);
} catch (const std::exception &) {
  reportLoss();
}

void Attempt::send(cl_program program) {
  if (!isReporting())
    return;
  report.subject = subjectOf(request.order, program);
  sendReport(std::move(report));
}

} // namespace clc::layer
