#include "Batch.h"

#include "Common/Streams.h"
#include "Support/Limits.h"
#include "Support/Parallel.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc::tool {
namespace {

std::vector<std::string> withoutStream(std::vector<std::string> paths) {
  std::erase(paths, "-");
  return paths;
}

Result<CompileOutput> compile(Compiler &compiler, const Batch &batch, const Task &task) {
  Diagnostics errors;
  CompileRequest request{{}, batch.options, batch.headers, task.output};
  for (const std::string &path : task.sources) {
    if (Result<std::string> bytes = readInput(path, limits::sourceSize))
      request.sources.push_back({inputName(path), std::move(*bytes)});
    else
      append(errors, bytes.diagnostics());
  }
  return errors.empty() ? compiler.compile(request) : errors;
}

Status write(const Batch &batch, const Task &task, const CompileOutput &compiled) {
  std::vector<std::string> headers = withoutStream(batch.headerPaths);
  for (const std::string &path : compiled.dependencies)
    if (std::ranges::count(task.sources, path) + std::ranges::count(batch.headerPaths, path) == 0)
      headers.push_back(path);

  std::vector<FileToWrite> files;
  if (!task.output.empty())
    files.push_back({task.output, compiled.bytes});
  Result<std::string> rule = std::string();
  if (!task.depfile.empty()) {
    rule = makeDepfile(batch.depfile, task.target, withoutStream(task.sources), headers);
    if (!rule)
      return rule.diagnostics();
    files.push_back({task.depfile, *rule});
  }
  for (const FileToWrite &file : files)
    for (const auto &inputs : {std::cref(task.sources), std::cref(headers)})
      if (Status distinct = refuseToOverwrite(file.path, inputs); !distinct)
        return distinct;
  return after(rule.diagnostics(), writeOutputs(std::move(files)));
}

Status finish(const Batch &batch, const Task &task, const Result<CompileOutput> &compiled) {
  if (!compiled)
    return compiled.diagnostics();
  return after(compiled.diagnostics(), write(batch, task, *compiled));
}

/// Shows the diagnostics of each task, below which a terminal has a line of progress.
class Reporter {
public:
  Reporter(std::size_t total, bool showsProgress) : total(total), showsProgress(showsProgress) {
    showProgress();
  }

  void report(const Status &status) {
    Diagnostics fresh;
    for (const Diagnostic &diagnostic : status.diagnostics()) {
      if (diagnostic.severity == Severity::Error)
        worstFault = std::max(worstFault, diagnostic.fault);
      // A complaint about the options or the device comes with every task.
      if (!diagnostic.rendered.empty() || shown.insert(formatDiagnostic(diagnostic)).second)
        fresh.push_back(diagnostic);
    }
    ++done;
    failed += status ? 0 : 1;
    if (showsProgress)
      printToErrors("\r\033[K");
    printDiagnostics(toolName, fresh);
    showProgress();
  }

  Status summary() const {
    if (failed == 0)
      return ok();
    return Diagnostic{.fault = worstFault,
                      .message = fmt::format("{} of {} sources failed", failed, total)};
  }

private:
  void showProgress() const {
    if (showsProgress && done < total)
      printToErrors(fmt::format("[{}/{}] compiling", done, total));
  }

  std::size_t total;
  bool showsProgress;
  std::size_t done = 0;
  std::size_t failed = 0;
  Fault worstFault = Fault::Input;
  std::set<std::string> shown;
};

} // namespace

Status runBatch(const Batch &batch, const CompilerSettings &settings) {
  Compiler compiler(settings);
  const std::vector<Task> &tasks = batch.tasks;
  if (tasks.size() == 1)
    return finish(batch, tasks.front(), compile(compiler, batch, tasks.front()));

  bool printsResults = tasks.front().output == "-" || tasks.front().depfile == "-";
  Reporter reporter(tasks.size(), errorsGoToTerminal() && !settings.log && !printsResults);
  std::vector<std::optional<Result<CompileOutput>>> results(tasks.size());
  // Files are written on this thread, which puts off Ctrl-C while a temporary file exists.
  runInParallel(
      tasks.size(), settings.jobs,
      [&](std::size_t i) { results[i] = compile(compiler, batch, tasks[i]); },
      [&](std::size_t i) {
        reporter.report(finish(batch, tasks[i], *results[i]));
        results[i].reset();
      });
  return reporter.summary();
}

} // namespace clc::tool
