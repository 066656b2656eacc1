#include "Plan.h"

#include "Support/File.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

namespace clc::tool {
namespace {

std::string_view extensionFor(const CompileArguments &arguments) {
  switch (arguments.options.output) {
  case OutputKind::Preprocessed:
    return ".i";
  case OutputKind::LlvmBitcode:
    return ".bc";
  case OutputKind::LlvmAssembly:
    return ".ll";
  default:
    return arguments.assembly  ? ".spvasm"
           : arguments.emitted ? arguments.emitted->backEnd->extension
                               : ".spv";
  }
}

std::string withExtension(const std::string &path, std::string_view extension) {
  return path.substr(0, path.rfind('/') + 1) + stemOf(path) + std::string(extension);
}

Task planTask(std::vector<std::string> sources, const CompileArguments &arguments,
              const OutputOptions &options) {
  bool readsStream = sources.front() == "-";
  std::string derived = (readsStream ? "stdin" : stemOf(sources.front()));
  derived += extensionFor(arguments);
  if (options.directory)
    derived.insert(0, *options.directory + (options.directory->ends_with('/') ? "" : "/"));

  OutputKind kind = arguments.options.output;
  Task task{.sources = std::move(sources), .target = derived};
  if (kind == OutputKind::Dependencies) {
    task.depfile = options.file.value_or(options.directory ? withExtension(derived, ".d") : "-");
  } else if (kind != OutputKind::SyntaxOnly) {
    bool prints = !options.directory && (readsStream || kind == OutputKind::Preprocessed);
    task.output = options.file.value_or(prints ? "-" : derived);
    if (task.output != "-")
      task.target = task.output;
  }
  if (!options.depfile.path.empty())
    task.depfile = options.depfile.path;
  else if (options.depfile.enabled && task.depfile.empty())
    task.depfile = withExtension(task.target, ".d");
  return task;
}

Status checkOptions(const std::vector<std::string> &sources, const CompileArguments &arguments,
                    const OutputOptions &options) {
  if (sources.empty())
    return usageError("no input files; see --help");
  if (std::ranges::count(sources, "") > 0)
    return usageError("the name of an input is empty");
  if (options.file && options.directory)
    return usageError("-o and --output-dir cannot be used together");
  if (options.file == "" || options.directory == "")
    return usageError("the name of the output is empty");

  bool makesLoadable =
      arguments.options.output == OutputKind::Module && !arguments.assembly && !arguments.linkable;
  if (sources.size() > 1 && makesLoadable && !options.file && !options.directory)
    return usageError("with several sources, give -o to link them into one file, or --output-dir "
                      "to compile each apart");

  const DepfileOptions &depfile = options.depfile;
  bool shapesDepfile =
      depfile.phonyTargets || !depfile.targets.empty() || !depfile.targetsToEscape.empty();
  if (shapesDepfile && !depfile.enabled && depfile.path.empty() &&
      arguments.options.output != OutputKind::Dependencies)
    return usageError("-MT, -MQ and -MP need -M, -MD or -MF");
  return ok();
}

Status checkForClashes(const std::vector<Task> &tasks) {
  std::map<std::filesystem::path, const Task *> writers;
  for (const Task &task : tasks)
    for (const std::string *path : {&task.output, &task.depfile}) {
      if (path->empty() || *path == "-" || *path == "/dev/null")
        continue;
      auto [earlier, isFirst] =
          writers.emplace(std::filesystem::path(*path).lexically_normal(), &task);
      if (isFirst)
        continue;
      if (earlier->second == &task)
        return usageError(fmt::format("'{}' is both the output and the depfile", *path));
      return usageError(fmt::format("'{}' and '{}' would both write '{}'",
                                    earlier->second->sources.front(), task.sources.front(), *path));
    }
  return ok();
}

} // namespace

Result<std::vector<Task>> planTasks(const std::vector<std::string> &sources,
                                    const CompileArguments &arguments,
                                    const OutputOptions &options) {
  if (Status usable = checkOptions(sources, arguments, options); !usable)
    return usable.diagnostics();
  std::vector<Task> tasks;
  if (options.file && arguments.options.output != OutputKind::SyntaxOnly)
    tasks.push_back(planTask(sources, arguments, options));
  else
    for (const std::string &source : sources)
      tasks.push_back(planTask({source}, arguments, options));
  if (Status distinct = checkForClashes(tasks); !distinct)
    return distinct.diagnostics();
  return tasks;
}

} // namespace clc::tool
