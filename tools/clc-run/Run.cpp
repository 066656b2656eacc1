#include "Run.h"

#include "Common/Streams.h"
#include "Launch.h"
#include "Support/File.h"
#include "clc-tools/reader.h"

#include <sys/wait.h>

#include <algorithm>
#include <filesystem>

namespace clc::tool {
namespace {

void setVariable(const char *name, const std::string &value) {
  setenv(name, value.c_str(), /*overwrite=*/1);
}

/// A container that can't be read costs only the driver's builds.
Diagnostics selectRecording(const std::string &path) {
  clc_pack *pack = nullptr;
  clc_error error = {};
  clc_status status = clc_pack_open_file(path.c_str(), &pack, &error);
  clc_pack_close(pack);
  if (status != CLC_OK)
    return {warning(path, "nothing is replayed: " + printable(error.message))};
  setVariable(layer::replayVariable, std::filesystem::absolute(path));
  return {};
}

} // namespace

Status Run::prepare() {
  if (settings.record)
    if (Status usable = checkRecording(*settings.record); !usable)
      return usable;
  if (settings.profile) {
    profile.emplace(*settings.profile);
    // An empty trace shows now whether the file can be written.
    if (Status writable = profile->writeTrace(); !writable)
      return writable;
  }
  if (settings.compile || settings.check)
    setVariable(layer::compileVariable, settings.compileOptions);
  // From its own cache, PyOpenCL would hand the driver binaries in the place of source.
  if (needsSource())
    setenv("PYOPENCL_NO_CACHE", "1", /*overwrite=*/0);
  bool needsLayer = needsSource() || watchesLaunches();
  Status selected = after(settings.replay ? selectRecording(*settings.replay) : Diagnostics(),
                          selectLayer(needsLayer));
  if (!selected || !(needsLayer || settings.stats || settings.explain))
    return selected;
  return after(selected.diagnostics(), listen());
}

int Run::complete(const Arguments &command, const InheritedSignals &signals) {
  auto launch = [&]() -> int {
    signals.restore();
    become(command);
  };
  if (!supervisor)
    launch();
  Result<int> status = supervisor->run(launch, [&] {
    builds.start([this](std::string_view message) { receive(message); });
    if (watchesLaunches())
      launches.start([this](std::string_view message) { observe(message); });
  });
  builds.stop();
  launches.stop();
  Diagnostics problems = status ? finishBuilds() : status.diagnostics();
  if (status && watchesLaunches())
    append(problems, finishLaunches());
  for (const layer::Listener *listener : {&builds, &launches})
    append(problems, listener->checkNothingIsLost().diagnostics());
  printDiagnostics("clc-run", problems);
  if (settings.stats)
    printToErrors(stats.summary());
  recording.reset();
  supervisor.reset();
  return hasErrors(problems) && (!status || *status == 0) ? W_EXITCODE(1, 0) : *status;
}

Status Run::listen() {
  Result<std::string> folder = supervisor.emplace().folder();
  if (!folder)
    return folder.diagnostics();
  if (watchesLaunches()) {
    std::string socket = *folder + "/launches";
    setVariable(settings.check ? layer::checkVariable : layer::profileVariable, socket);
    if (Status opened = launches.open(socket); !opened)
      return opened;
  }
  std::string socket = *folder + "/socket";
  setVariable(settings.record ? layer::recordVariable : layer::reportVariable, socket);
  if (settings.record) {
    recording.emplace(*settings.record, settings.embedSource, *folder);
    // The application too, so that a binary gets the kernels as they were launched.
    movePoclCache(*folder);
  }
  return builds.open(socket);
}

void Run::receive(std::string_view message) try {
  layer::Report report = deserialize<layer::Report>(message).value();
  stats.add(report);
  if (settings.explain)
    printToErrors(explain(report));
  if (recording)
    recording->add(std::move(report));
} catch (const std::exception &) {
  if (recording)
    recording->noteLoss();
}

void Run::observe(std::string_view message) {
  layer::Observations seen = deserialize<layer::Observations>(message).value_or(layer::Observations{
      .problems = {
          inputError({}, "a report is lost, as the application ended or ran out of memory")}});
  if (seen.isBusy)
    busyProcesses.insert(seen.process);
  else
    busyProcesses.erase(seen.process);
  for (Diagnostic &problem : seen.problems)
    if (std::ranges::count(layerProblems, problem.message, &Diagnostic::message) == 0)
      layerProblems.push_back(std::move(problem));
  printToErrors(findings.add(seen));
  if (profile)
    for (const layer::Command &command : seen.commands)
      profile->add(seen.process, command);
}

Diagnostics Run::finishBuilds() try {
  Diagnostics problems = recording ? recording->finish(*supervisor).diagnostics() : Diagnostics();
  bool loadedBinaries = stats.count(layer::Verdict::Foreign) > 0;
  std::string file = settings.record.value_or("");
  if (settings.compile && stats.count(layer::Verdict::Compiled) == 0)
    problems.push_back(inputError({}, "nothing was compiled, as the application built no program "
                                      "from source"));
  else if (recording && stats.builds() == 0)
    problems.push_back((loadedBinaries ? inputError : warning)(
        file, "nothing is recorded, as the application built no program from source"));
  else if (recording && loadedBinaries)
    problems.push_back(warning(file, "programs that came from binaries are not recorded"));
  else
    return problems;
  if (loadedBinaries)
    problems.push_back(note(file,
                            "if the application has a cache of its own, empty it or turn it "
                            "off, as PYOPENCL_NO_CACHE=1 and OPENCV_OPENCL_CACHE_ENABLE=0 do"));
  return problems;
} catch (const std::exception &exception) {
  return {inputError(settings.record.value_or(""), exception.what())};
}

Diagnostics Run::finishLaunches() {
  Diagnostics problems = layerProblems;
  if (!busyProcesses.empty())
    problems.push_back(warning({}, "the application ended while commands were under way, so those "
                                   "are left out"));
  if (profile)
    printToErrors(profile->table() + stats.buildTime());
  append(problems, profile ? profile->writeTrace().diagnostics() : findings.summary());
  return problems;
}

} // namespace clc::tool
