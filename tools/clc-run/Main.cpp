// clc-run: starts an unchanged application under the OpenCL layer.

#include "Common/Streams.h"
#include "Common/Tool.h"
#include "Launch.h"
#include "Recording.h"
#include "Stats.h"
#include "clc-tools/reader.h"
#include "layer/protocol/Channel.h"

#include <sys/wait.h>

#include <algorithm>
#include <filesystem>

namespace clc::tool {
namespace {

struct Settings {
  std::optional<std::string> record;
  std::optional<std::string> replay;
  bool compile = false;
  std::string compileOptions;
  bool embedSource = false;
  bool stats = false;
  bool explain = false;
};

Tool define(Settings &settings) {
  return {
      .name = "clc-run",
      .summary = "run an OpenCL application with its program builds cached, replayed or compiled",
      .operands = "-- APPLICATION [ARGUMENT...]",
      .options =
          {{.spec = {"--record", "FILE", "Add each program that it builds to a container"},
            .variable = &settings.record,
            .excludes = {"--replay", "--compile"}},
           {.spec = {"--embed-source", "", "Record the source too, in readable form, for clc-bake"},
            .variable = &settings.embedSource,
            .needs = "--record"},
           {.spec = {"--replay", "FILE", "Answer builds from a recorded container"},
            .variable = &settings.replay,
            .excludes = {"--compile"}},
           {{"--compile", "", "Use clc-compile in the place of the driver's front end"},
            &settings.compile},
           {.spec = {"--compile-options", "TEXT", "More options for clc-compile, such as -O0"},
            .variable = &settings.compileOptions,
            .needs = "--compile"},
           {{"--stats", "", "At the end, print builds, hits, misses and the time saved"},
            &settings.stats},
           {{"--explain", "", "Say of each build why it was or wasn't served"}, &settings.explain}},
      .examples = {{"clc-run -- darktable-cli in.raw out.jpg", "Cache every build"},
                   {"clc-run --record app.clpack -- app", "Gather the programs of a run"},
                   {"clc-run --replay app.clpack -- app", "Start from them, with an empty cache"}}};
}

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

class Run {
public:
  explicit Run(const Settings &settings) : settings(settings) {}

  Status prepare() {
    if (settings.record)
      if (Status usable = checkRecording(*settings.record); !usable)
        return usable;
    if (settings.compile)
      setVariable(layer::compileVariable, settings.compileOptions);
    // From its own cache, PyOpenCL would hand the driver binaries in the place of source.
    if (needsSource())
      setenv("PYOPENCL_NO_CACHE", "1", /*overwrite=*/0);
    Status selected = after(settings.replay ? selectRecording(*settings.replay) : Diagnostics(),
                            selectLayer(/*isNeeded=*/needsSource()));
    if (!selected || !(needsSource() || settings.stats || settings.explain))
      return selected;
    return after(selected.diagnostics(), listen());
  }

  /// Returns the status as wait() gives it, unless this process can simply become the application.
  int complete(const Arguments &command, const InheritedSignals &signals) {
    auto launch = [&]() -> int {
      signals.restore();
      become(command);
    };
    if (!supervisor)
      launch();
    Result<int> status = supervisor->run(
        launch, [&] { listener.start([this](std::string_view message) { receive(message); }); });
    listener.stop();
    Diagnostics problems = status ? finish() : status.diagnostics();
    append(problems, listener.checkNothingIsLost().diagnostics());
    printDiagnostics("clc-run", problems);
    if (settings.stats)
      printToErrors(stats.summary());
    recording.reset();
    supervisor.reset();
    return hasErrors(problems) && (!status || *status == 0) ? W_EXITCODE(1, 0) : *status;
  }

private:
  bool needsSource() const { return settings.record || settings.compile; }

  Status listen() {
    Result<std::string> folder = supervisor.emplace().folder();
    if (!folder)
      return folder.diagnostics();
    std::string socket = *folder + "/socket";
    setVariable(settings.record ? layer::recordVariable : layer::reportVariable, socket);
    if (settings.record) {
      recording.emplace(*settings.record, settings.embedSource, *folder);
      // The application too, so that a binary gets the kernels as they were launched.
      movePoclCache(*folder);
    }
    return listener.open(socket);
  }

  void receive(std::string_view message) try {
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

  Diagnostics finish() try {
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

  const Settings &settings;
  std::optional<Supervisor> supervisor;
  std::optional<Recording> recording;
  Stats stats;
  layer::Listener listener;
};

} // namespace
} // namespace clc::tool

int main(int argc, char **argv) {
  using namespace clc;
  using namespace clc::tool;
  InheritedSignals signals;
  Settings settings;
  Run application(settings);
  // What follows "--" is the application's, even if it looks like a response file.
  char **end = std::find(argv, argv + argc, std::string_view("--"));
  Arguments command(std::min(end + 1, argv + argc), argv + argc);
  bool isPrepared = false;
  int status = run(define(settings), static_cast<int>(end - argv), argv,
                   [&](const CommandLine &commandLine) -> Status {
                     if (command.empty() || !commandLine.operands.empty())
                       return usageError("name the application after '--', as in: clc-run -- app");
                     isPrepared = true;
                     return application.prepare();
                   });
  if (status != 0 || !isPrepared)
    return status;
  endAs(application.complete(command, signals));
}
