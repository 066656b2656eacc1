// clc-compile: OpenCL C to SPIR-V modules and containers.

#include "Batch.h"
#include "Common/CompilerOptions.h"
#include "Common/Streams.h"
#include "Database.h"
#include "Support/Limits.h"
#include "Support/Parallel.h"
#include "Target/StockDevices.h"

#include <fmt/core.h>

#include <filesystem>

namespace clc::tool {
namespace {

struct Flags {
  OutputOptions output;
  std::vector<std::string> headers;
  std::uint64_t jobs = 0;
  bool listFeatures = false;
  bool listDevices = false;
  std::optional<std::string> database; ///< -MJ
  bool driverOnly = false;
  CompilerOptions compiler;
};

Tool describeTool(Flags &flags) {
  DepfileOptions &depfile = flags.output.depfile;
  Tool tool{
      .name = toolName,
      .summary = "compile OpenCL C to SPIR-V",
      .operands = "SOURCE...",
      .options = {{{"--output", "FILE", "Write a module, or a container if FILE is *.clpack"},
                   &flags.output.file,
                   "-o"},
                  {{"--output-dir", "DIR", "Write one module a source into DIR"},
                   &flags.output.directory},
                  {{"--jobs", "N", "Compile N sources at once (default: one a processor)"},
                   &flags.jobs,
                   "-j",
                   "jobs"},
                  {{"--header", "NAME=FILE", "Let #include \"NAME\" read FILE, before any -I"},
                   &flags.headers},
                  {{"--list-features", "", "List the features, and which the options turn on"},
                   &flags.listFeatures},
                  {{"--list-devices", "", "List the stock devices that --for and --device take"},
                   &flags.listDevices},
                  {{"-MD", "", "Also write a depfile, by default beside the output"},
                   &depfile.enabled},
                  {{"-MMD"}, &depfile.enabled},
                  {{"-MF", "FILE", "Write the depfile to FILE"}, &depfile.path},
                  {{"-MT", "TARGET", "Name the depfile's target"}, &depfile.targets},
                  {{"-MQ", "TARGET", "The same, escaped for Make"}, &depfile.targetsToEscape},
                  {{"-MP", "", "Add an empty rule for each header"}, &depfile.phonyTargets},
                  {{"-MJ", "FILE", "Write entries for clangd; update a compile_commands.json"},
                   &flags.database},
                  {{"-fdriver-only", "", "Write only the file of -MJ"}, &flags.driverOnly}},
      .libraryOptions = compileOptionSpecs(),
      .examples = {
          {"clc-compile blur.cl -DTILE=16 -o blur.spv", "A module, loadable and linkable"},
          {"clc-compile blur.cl math.cl -o app.clpack", "Compile, link and pack"},
          {"clc-compile *.cl --output-dir spv -j 8", "One module a source"},
          {"clc-compile gemm.cl --variant f32=-DT=float --variant f64=-DT=double -o gemm.clpack",
           "One source, built in two ways"},
          {"clc-compile blur.cl --device gpu.json -o blur.spv",
           "For a device, after 'clinfo --json > gpu.json'"},
          {"clc-compile app.cl --for intel-gpu --for 'amd -DWAVE=32' --embed-source -o app.clpack",
           "With a build for each device"}}};
  flags.compiler.addTo(tool);
  return tool;
}

Status listFeatures(const TargetOptions &options) {
  std::optional<Result<Device>> device;
  if (!options.device.empty() && !device.emplace(loadDevice(options.device)))
    return device->diagnostics();
  Result<Target> target = makeTarget(options, device ? &**device : nullptr);
  if (!target)
    return target.diagnostics();
  std::string text;
  for (const Feature &feature : allFeatures())
    text += fmt::format("{:52} {:4} {}\n", feature.name,
                        target->features.contains(feature.name) ? "on" : "off", feature.summary);
  Diagnostics warnings = device ? device->diagnostics() : Diagnostics{};
  append(warnings, target.diagnostics());
  return after(std::move(warnings), writeOutput("-", text));
}

CompilerSettings settingsOf(const Flags &flags) {
  constexpr std::uint64_t mostJobs = 1024;
  CompilerSettings settings = flags.compiler.settings();
  settings.jobs = flags.jobs == 0 ? processorCount() : std::min(flags.jobs, mostJobs);
  return settings;
}

Status readHeaders(const std::vector<std::string> &options, Batch &batch) {
  for (const std::string &option : options) {
    std::size_t equals = option.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == option.size())
      return usageError(fmt::format("--header takes NAME=FILE, not '{}'", option));
    const std::string &path = batch.headerPaths.emplace_back(option.substr(equals + 1));
    Result<std::string> bytes = readInput(path, limits::sourceSize);
    if (!bytes)
      return bytes.diagnostics();
    batch.headers.push_back({option.substr(0, equals), std::move(*bytes)});
  }
  return ok();
}

Status makeFolder(const std::string &path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  return error ? inputError(path, "cannot make the output folder: " + error.message()) : ok();
}

Status compileAll(const Flags &flags, const CommandLine &commandLine) {
  Result<CompileArguments> arguments = parseCompileArguments(commandLine.libraryOptions);
  if (!arguments)
    return arguments.diagnostics();
  if (flags.listDevices)
    return writeOutput("-", listStockDevices());
  if (flags.listFeatures)
    return listFeatures(arguments->target);
  if (flags.database == "")
    return usageError("the name after -MJ is empty");
  if (flags.driverOnly && !flags.database)
    return usageError("-fdriver-only needs -MJ");
  if (flags.driverOnly)
    arguments->options.output = OutputKind::SyntaxOnly;
  Result<std::vector<Task>> tasks = planTasks(commandLine.operands, *arguments, flags.output);
  if (!tasks)
    return tasks.diagnostics();

  Batch batch{.tasks = std::move(*tasks),
              .options = commandLine.libraryOptions,
              .depfile = flags.output.depfile};
  if (Status read = readHeaders(flags.headers, batch); !read)
    return read;
  if (flags.output.directory)
    if (Status made = makeFolder(*flags.output.directory); !made)
      return made;
  // First, since an editor is needed most for a source that fails.
  if (flags.database)
    if (Status written = writeEditorCommands(*flags.database, batch, settingsOf(flags));
        !written || flags.driverOnly)
      return written;
  return runBatch(batch, settingsOf(flags));
}

} // namespace
} // namespace clc::tool

int main(int argc, char **argv) {
  using namespace clc::tool;
  Flags flags;
  return run(describeTool(flags), argc, argv,
             [&](const CommandLine &commandLine) { return compileAll(flags, commandLine); });
}
