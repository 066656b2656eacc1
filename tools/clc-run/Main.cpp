// clc-run: starts an unchanged application under the layer of lib/Layer.

#include "Common/Streams.h"
#include "Common/Tool.h"
#include "Launch.h"
#include "Layer/Protocol.h"
#include "Recording.h"
#include "Stats.h"
#include "Support/Limits.h"
#include "Support/Subprocess.h"
#include "clc-tools/reader.h"

#include <algorithm>
#include <filesystem>

namespace clc::tool {
namespace {

struct Settings {
  std::optional<std::string> record;
  std::optional<std::string> replay;
  bool compile = false;
  std::string compileOptions;
  bool stats = false;
};

Tool define(Settings &settings) {
  return {
      .name = "clc-run",
      .summary = "run an OpenCL application with its program builds cached, replayed or compiled",
      .operands = "-- APPLICATION [ARGUMENT...]",
      .options = {{.spec = {"--record", "FILE", "Add each program that it builds to a container"},
                   .variable = &settings.record,
                   .excludes = {"--replay", "--compile"}},
                  {.spec = {"--replay", "FILE", "Answer builds from a recorded container"},
                   .variable = &settings.replay,
                   .excludes = {"--compile"}},
                  {{"--compile", "", "Use clc-compile in the place of the driver's front end"},
                   &settings.compile},
                  {.spec = {"--compile-options", "TEXT",
                            "More options for clc-compile, such as -O0"},
                   .variable = &settings.compileOptions,
                   .needs = "--compile"},
                  {{"--stats", "", "At the end, print builds, hits, misses and the time saved"},
                   &settings.stats}},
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
    if (settings.record || settings.stats) {
      if (folder.emplace().path().empty())
        return inputError({}, "cannot make a temporary folder; check TMPDIR");
      scratch = folder->path();
    }
    if (settings.record)
      setVariable(layer::recordVariable, scratch);
    if (settings.stats)
      setVariable(layer::statsVariable, statsFile());
    if (settings.compile)
      setVariable(layer::compileVariable, settings.compileOptions);
    return after(settings.replay ? selectRecording(*settings.replay) : Diagnostics(),
                 selectLayer(/*isNeeded=*/settings.record || settings.compile));
  }

  bool hasWorkAfterwards() const { return folder.has_value(); }

  /// Returns whether it went well.
  bool finish() {
    Status recorded = settings.record ? addToRecording(*settings.record, scratch) : ok();
    printDiagnostics("clc-run", recorded.diagnostics());
    if (settings.stats) {
      Result<std::string> lines = readFile(statsFile(), limits::sourceSize);
      printToErrors(summarizeBuilds(lines ? *lines : ""));
    }
    folder.reset();
    return bool(recorded);
  }

private:
  std::string statsFile() const { return scratch + "/stats"; }

  const Settings &settings;
  std::optional<TemporaryFolder> folder;
  std::string scratch;
};

} // namespace
} // namespace clc::tool

int main(int argc, char **argv) {
  using namespace clc;
  using namespace clc::tool;
  Launcher launcher;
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
  if (!application.hasWorkAfterwards())
    launcher.become(command);
  status = launcher.runAndWait(command);
  if (!application.finish() && status == 0)
    return 1;
  endAs(status);
}
