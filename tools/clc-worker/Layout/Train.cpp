// train-worker WORKER SOURCE OUTPUT: has a worker compile the source in the usual ways, and writes
// all the modules to one file.

#include "Support/File.h"
#include "Support/Limits.h"
#include "Worker/Process.h"

#include <fmt/core.h>

namespace clc {
namespace {

std::vector<CompileOptions> usualOptions() {
  // Enough of one kind for the worker to precompile its prelude.
  std::vector<CompileOptions> all(8, {.macros = {"-DUNREACHED=0"}});
  all.push_back({.optLevel = OptLevel::O0, .debugInfo = true});
  all.push_back({.language = "CL3.0", .strip = true, .buildFlags = {"-cl-fast-relaxed-math"}});
  all.push_back({.language = "CLC++2021"});
  all.push_back({.wholeProgram = true, .macros = {"-DUNREACHED=1"}});
  all.push_back({.wholeProgram = true, .macros = {"-DUNREACHED=1"}, .warningFlags = {"-w"}});
  return all;
}

Diagnostics train(const std::string &workerPath, const std::string &sourcePath,
                  const std::string &outputPath) {
  Result<std::string> text = readFile(sourcePath, limits::sourceSize);
  if (!text)
    return text.diagnostics();
  Result<std::unique_ptr<Worker>> worker = Worker::start(workerPath);
  if (!worker)
    return worker.diagnostics();
  std::string modules;
  for (const CompileOptions &options : usualOptions()) {
    JobResult result = (*worker)->run(
        {.source = {sourcePath, *text}, .workingDirectory = "/", .options = options}, {});
    if (result.output.empty())
      return result.diagnostics;
    modules += result.output;
  }
  (*worker)->waitForExit();
  return writeFile(outputPath, modules).diagnostics();
}

} // namespace
} // namespace clc

int main(int argc, char **argv) {
  if (argc != 4)
    return static_cast<int>(clc::Fault::Usage);
  clc::Diagnostics problems = clc::train(argv[1], argv[2], argv[3]);
  for (const clc::Diagnostic &problem : problems)
    fmt::print(stderr, "{}: {}\n", problem.file, problem.message);
  return problems.empty() ? 0 : 1;
}
