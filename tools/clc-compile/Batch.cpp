#include "Batch.h"

#include "Common/Streams.h"
#include "Support/Limits.h"
#include "Support/Parallel.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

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

/// Sources of more than the mean size go first, so that no long compile is left for the end. The
/// others keep their order, in which they are reported.
std::vector<std::size_t> orderOfStarting(const std::vector<Task> &tasks, unsigned jobs) {
  std::vector<std::size_t> order(tasks.size());
  std::iota(order.begin(), order.end(), 0);
  if (jobs == 1)
    return order;
  std::vector<std::uintmax_t> sizes;
  for (const Task &task : tasks) {
    std::error_code unreadable;
    std::uintmax_t size = std::filesystem::file_size(task.sources.front(), unreadable);
    sizes.push_back(unreadable ? 0 : size);
  }
  std::uintmax_t mean = std::reduce(sizes.begin(), sizes.end()) / sizes.size();
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t i) { return std::max(sizes[i], mean); });
  return order;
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
  std::vector<std::size_t> order = orderOfStarting(tasks, settings.jobs);
  std::vector<bool> isCompiled(tasks.size());
  std::size_t next = 0;
  // Files are written on this thread, which puts off Ctrl-C while a temporary file exists.
  runInParallel(
      tasks.size(), settings.jobs,
      [&](std::size_t i) { results[order[i]] = compile(compiler, batch, tasks[order[i]]); },
      [&](std::size_t i) {
        isCompiled[order[i]] = true;
        for (; next < tasks.size() && isCompiled[next]; ++next) {
          reporter.report(finish(batch, tasks[next], *results[next]));
          results[next].reset();
        }
      });
  return reporter.summary();
}

} // namespace clc::tool
