// clc-bake: adds the binaries of this machine's drivers to a container.

#include "Bake/Bake.h"
#include "Bake/Constants.h"
#include "Bake/Repeat.h"
#include "Common/Streams.h"
#include "Common/Supervisor.h"
#include "Common/Tool.h"
#include "Support/Limits.h"
#include "Support/Parallel.h"
#include "Support/Text.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <cstring>

namespace clc::tool {
namespace {

struct Settings {
  std::string output;
  std::vector<std::string> deviceNames;
  std::vector<std::string> constants;
  std::string buildOptions;
  std::vector<std::string> localSizes;
  bool dropSource = false;
  std::string jobs = "0";
  bool quiet = false;
  std::optional<std::string> recordedBuild; ///< From clc-run.
};

Tool define(Settings &settings) {
  return {
      .name = "clc-bake",
      .summary = "add the binaries of this machine's drivers to a .clpack container",
      .operands = "FILE",
      .options = {{{"--output", "FILE", "Where to write the container; it may be the input"},
                   &settings.output,
                   "-o"},
                  {{"--device-name", "TEXT",
                    "Bake only for devices or platforms with TEXT in their name"},
                   &settings.deviceNames},
                  {{"--spec-constant", "NAME=VALUE,...",
                    "Bake for these values of a constant, given by name or id"},
                   &settings.constants},
                  {{"--build-options", "TEXT", "The options that the application builds with"},
                   &settings.buildOptions},
                  {{"--local-size", "X[,Y[,Z]]",
                    "A local size of the launches, for PoCL and Vulkan to compile now"},
                   &settings.localSizes},
                  {{"--drop-source", "", "Leave the embedded source out"}, &settings.dropSource},
                  {{"--jobs", "N", "Build N modules at once (default: one a processor)"},
                   &settings.jobs,
                   "-j"},
                  {{"--quiet", "", "Show no progress"}, &settings.quiet, "-q"},
                  {{"--finish-recorded-build", "FILE", ""}, &settings.recordedBuild}},
      .examples = {{"clc-bake app.clpack -o baked.clpack", "Bake for every device of this machine"},
                   {"clc-bake app.clpack --spec-constant taps=3,9 -o baked.clpack",
                    "Bake for two values of a constant"},
                   {"clc-bake app.clpack --device-name AMD --drop-source -o baked.clpack",
                    "Ship no source to a device that takes no SPIR-V"}}};
}

Result<WorkGroupSize> parseLocalSize(std::string_view text) {
  constexpr std::uint64_t mostWorkItems = 4096; // PoCL's limit.
  std::vector<std::string_view> numbers = split(text, ",");
  WorkGroupSize size = {1, 1, 1};
  bool isValid = !numbers.empty() && numbers.size() <= size.size();
  for (std::uint64_t i = 0, room = mostWorkItems; i < numbers.size() && isValid; ++i) {
    std::uint64_t number = parseUnsigned(numbers[i]).value_or(0);
    isValid = number > 0 && number <= room;
    size[i] = static_cast<std::uint32_t>(number);
    room /= isValid ? number : 1;
  }
  if (!isValid)
    return usageError(fmt::format("--local-size takes X, X,Y or X,Y,Z, with 1 to {} work-items in "
                                  "all, not '{}'",
                                  mostWorkItems, printable(text)));
  return size;
}

/// All of the request that needs neither the container nor a driver.
Result<BakeRequest> readUsage(const Settings &settings, const std::vector<std::string> &operands) {
  constexpr std::uint64_t mostJobs = 256;
  if (operands.size() != 1)
    return usageError(fmt::format("expected one container, but got {}", operands.size()));
  if (settings.output.empty())
    return usageError("name the output with -o");
  if (settings.output.ends_with(".spv"))
    return usageError("the output is a container, so name it *.clpack");
  std::optional<std::uint64_t> jobs = parseUnsigned(settings.jobs);
  if (!jobs)
    return usageError(fmt::format("-j takes a number of jobs, not '{}'", printable(settings.jobs)));

  BakeRequest request = {.file = inputName(operands[0]),
                         .options = settings.buildOptions,
                         .jobs = *jobs == 0 ? processorCount()
                                            : static_cast<unsigned>(std::min(*jobs, mostJobs)),
                         .progress = [quiet = settings.quiet](const std::string &line) {
                           if (!quiet)
                             printToErrors(line);
                         }};
  for (const std::string &text : settings.localSizes) {
    Result<WorkGroupSize> size = parseLocalSize(text);
    if (!size)
      return size.diagnostics();
    request.localSizes.insert(*size);
  }
  return request;
}

Result<Container> readContainerFile(const std::string &path) {
  Result<std::string> bytes = readInput(path, limits::containerSize);
  if (!bytes)
    return bytes.diagnostics();
  if (!isContainer(*bytes))
    return inputError(inputName(path), "not a .clpack container; clc-compile and clc-link make one "
                                       "for an output of that ending");
  return readContainer(inputName(path), *bytes);
}

Status bakeInto(Container &container, const Settings &settings, BakeRequest request) {
  Result<std::vector<LocalDevice>> devices = findDevices(settings.deviceNames, apisOf(container));
  if (!devices)
    return devices.diagnostics();
  request.devices = std::move(*devices);
  return bake(container, request);
}

Status write(Container container, const Settings &settings) {
  if (settings.dropSource)
    for (ModuleContents &contents : container.contents) {
      contents.sources.clear();
      for (DeviceBuild &build : contents.builds)
        if (build.form == SourceForm)
          build.code.sources.clear();
    }
  Result<std::string> bytes = writeContainer(settings.output, container);
  return bytes ? writeOutputs({{settings.output, *bytes, /*isDurable=*/true}})
               : bytes.diagnostics();
}

/// What the child leaves where its parent can read it after a crash.
struct Trace {
  char builds[1024];
  bool hasFinished;
};

/// A driver compiles every kernel for a binary, and may crash on one. So a child does the work and
/// prints its diagnostics, and this process ends as that one did unless it crashed.
Diagnostics bakeInChild(Container &container, const Settings &settings, BakeRequest request) {
  auto *trace = static_cast<Trace *>(
      mmap(nullptr, sizeof(Trace), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  if (trace == MAP_FAILED)
    throw std::bad_alloc();
  request.announce = [&](const std::string &builds) {
    std::snprintf(trace->builds, sizeof trace->builds, "%s", builds.c_str());
  };
  std::optional<Supervisor> supervisor(std::in_place);
  if (Result<std::string> folder = supervisor->folder())
    movePoclCache(*folder);
  else
    return folder.diagnostics();
  Result<int> status = supervisor->run([&] {
    int code = report("clc-bake", [&] {
      Status baked = bakeInto(container, settings, request);
      return baked ? after(baked.diagnostics(), write(std::move(container), settings)) : baked;
    });
    trace->hasFinished = true;
    return code;
  });
  if (!status)
    return status.diagnostics();
  bool isInterrupted = supervisor->wasInterrupted();
  supervisor.reset();
  if (trace->hasFinished || isInterrupted)
    endAs(*status);
  return {inputError(
              request.file,
              fmt::format("the driver crashed{}{}: {}", *trace->builds ? " on " : "", trace->builds,
                          WIFSIGNALED(*status) ? strsignal(WTERMSIG(*status)) : "it exited")),
          note(request.file, "to give a binary, it compiles every kernel, launched or not")};
}

Status bakeFile(const Settings &settings, const std::vector<std::string> &operands) {
  Result<BakeRequest> request = readUsage(settings, operands);
  if (!request)
    return request.diagnostics();
  Result<Container> container = readContainerFile(operands[0]);
  if (!container)
    return container.diagnostics();
  printDiagnostics("clc-bake", container.diagnostics());
  auto constants = combineConstants(container->reflection, settings.constants, request->file);
  if (!constants)
    return constants.diagnostics();
  request->constants = std::move(*constants);
  return bakeInChild(*container, settings, std::move(*request));
}

} // namespace
} // namespace clc::tool

int main(int argc, char **argv) {
  using namespace clc;
  using namespace clc::tool;
  Settings settings;
  return run(define(settings), argc, argv, [&](const CommandLine &commandLine) {
    return settings.recordedBuild ? finishRecordedBuild(*settings.recordedBuild)
                                  : bakeFile(settings, commandLine.operands);
  });
}
