// clc-run: starts an unchanged application under the OpenCL layer.

#include "Common/Tool.h"
#include "Run.h"

#include <algorithm>

namespace clc::tool {
namespace {

Tool define(RunSettings &settings) {
  return {
      .name = "clc-run",
      .summary =
          "run an OpenCL application with its builds cached, or its kernels checked or timed",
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
           {.spec = {"--check", "", "Skip and report each access out of bounds; status 1 if any"},
            .variable = &settings.check,
            .excludes = {"--record", "--replay", "--profile"}},
           {{"--profile", "[=FILE]",
             "Print the times of kernels and transfers; write a trace to FILE",
             /*joined=*/true},
            &settings.profile},
           {{"--stats", "", "At the end, print builds, hits, misses and the time saved"},
            &settings.stats},
           {{"--explain", "", "Say of each build why it was or wasn't served"}, &settings.explain}},
      .examples = {
          {"clc-run -- darktable-cli in.raw out.jpg", "Cache every build"},
          {"clc-run --check -- app", "Find accesses out of bounds"},
          {"clc-run --profile=trace.json -- app", "Find slow kernels, with a trace for Perfetto"},
          {"clc-run --record app.clpack -- app", "Gather the programs of a run"},
          {"clc-run --replay app.clpack -- app", "Start from them, with an empty cache"}}};
}

} // namespace
} // namespace clc::tool

int main(int argc, char **argv) {
  using namespace clc;
  using namespace clc::tool;
  InheritedSignals signals;
  RunSettings settings;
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
