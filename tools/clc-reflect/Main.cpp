// clc-reflect: prints what a module or a container says about its kernels.

#include "Bindings/Bindings.h"
#include "Choices.h"
#include "Common/Streams.h"
#include "Common/Tool.h"
#include "Compiler/Devices/DeviceCheck.h"
#include "Compiler/Package/Compare.h"
#include "Compiler/Package/Inspect.h"
#include "Compiler/Package/Summaries.h"
#include "Compiler/Session.h"
#include "Disassemble.h"
#include "Reflection/Json.h"
#include "Reflection/Table.h"
#include "Select.h"
#include "Support/Limits.h"
#include "Support/Text.h"
#include "Target/StockDevices.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

namespace clc::tool {
namespace {

struct Settings {
  bool json = false;
  bool disassemble = false;
  std::optional<std::string> kernel;
  std::optional<std::string> extract;
  std::vector<std::string> device;
  std::vector<std::string> customers; ///< --for
  bool listDevices = false;
  std::optional<std::string> emit;
  std::optional<std::string> name;
  std::optional<std::string> dataFile;
  bool compare = false;
  std::string output = "-";
};

Tool define(Settings &settings) {
  return {
      .name = "clc-reflect",
      .summary = "describe the kernels of a SPIR-V module or a .clpack container",
      .operands = "[FILE]",
      .options =
          {{.spec = {"--json", "", "Print JSON instead of a table"},
            .variable = &settings.json,
            .excludes = {"--disassemble", "--extract", "--emit"}},
           {.spec = {"--kernel", "NAME", "Describe or check only this kernel"},
            .variable = &settings.kernel,
            .excludes = {"--disassemble", "--extract", "--emit"}},
           {.spec = {"--disassemble", "", "Print SPIR-V assembly"},
            .variable = &settings.disassemble,
            .excludes = {"--extract", "--emit", "--device"}},
           {.spec = {"--extract", "MODULE", "Write a container's module, given by name or index"},
            .variable = &settings.extract,
            .excludes = {"--emit"}},
           {{"--device", "FILE[:N]",
             "Check that a device, stock or from clinfo or vulkaninfo, can run it"},
            &settings.device},
           {.spec = {"--for", "DEVICE",
                     "Say which build this device gets, or why none; it repeats"},
            .variable = &settings.customers,
            .excludes = {"--device", "--disassemble", "--emit"}},
           {{"--list-devices", "", "List the stock devices that --for and --device take"},
            &settings.listDevices},
           {.spec = {"--compare", "", "Check that a host for the first FILE works with the second"},
            .variable = &settings.compare,
            .excludes = {"--json", "--kernel", "--disassemble", "--extract", "--device", "--for"}},
           {.spec = {"--emit", "c|c++",
                     "Write a header that embeds the file; c++ adds typed launchers"},
            .variable = &settings.emit,
            .excludes = {"--compare"}},
           {.spec = {"--data-file", "FILE",
                     "Put the bytes in this C or C++ source, not in the header"},
            .variable = &settings.dataFile,
            .needs = "--emit"},
           {.spec = {"--name", "NAME",
                     "The header's prefix and namespace; by default the file's name"},
            .variable = &settings.name,
            .needs = "--emit"},
           {{"--output", "FILE", "Write to FILE instead of standard output"},
            &settings.output,
            "-o"}},
      .examples = {{"clc-reflect blur.spv", "Show each kernel's signature and arguments"},
                   {"clc-reflect --json app.clpack --kernel blur", "One kernel, for a program"},
                   {"clc-reflect --device gpu.json app.clpack", "Can this device run it?"},
                   {"clc-reflect app.clpack --for amd --for mali", "Which build does each get?"},
                   {"clc-reflect --compare old.clpack new.clpack", "Does the old host still work?"},
                   {"clc-reflect --extract f32 gemm.clpack -o f32.spv", "Take a module out"},
                   {"clc-reflect --emit=c++ app.clpack -o app.hpp", "Generate host code"}}};
}

Status checkUsage(const Settings &settings, const std::string &input) {
  if (settings.extract && settings.output == "-" && isatty(STDOUT_FILENO))
    return usageError("a module is not written to a terminal; name a file with -o");
  if (input == "-" && isatty(STDIN_FILENO))
    return usageError("no input file");
  std::vector filesRead = {input};
  if (settings.extract && settings.customers.size() > 1)
    return usageError("--extract writes one module, so it takes one --for");
  for (const auto *devices : {&settings.device, &settings.customers})
    for (const std::string &device : *devices)
      filesRead.push_back(deviceFileOf(device));
  if (settings.dataFile) {
    if (std::filesystem::path(*settings.dataFile).lexically_normal() ==
            std::filesystem::path(settings.output).lexically_normal() ||
        isSameFile(*settings.dataFile, settings.output))
      return usageError("the header and --data-file must be two files");
    if (Status distinct = refuseToOverwrite(*settings.dataFile, filesRead); !distinct)
      return distinct;
  }
  return refuseToOverwrite(settings.output, filesRead);
}

/// The generic SPIR-V of the module that --extract names.
Result<std::string> extract(const Settings &settings, const Container &container,
                            std::string_view file) {
  auto index = findModule(container.reflection, *settings.extract, file);
  if (!index)
    return index.diagnostics();
  if (container.contents[*index].spirv.empty())
    return inputError(file,
                      fmt::format("module '{}' has no generic build; pick a device's with --for",
                                  printable(container.reflection.modules[*index].name)));
  return container.contents[*index].spirv;
}

/// Checks only what --extract or --kernel picks: the other variants may be for other devices.
Status checkAgainstDevice(const Settings &settings, const Container &container,
                          std::string_view file, std::string_view bytes) {
  Result<Device> device = loadDevice(settings.device.back());
  if (!device)
    return device.diagnostics();
  Session session({.useCache = false});
  Diagnostics warnings;
  if (settings.device.size() > 1)
    warnings.push_back(warning({}, "only the last --device counts; --for answers for several"));
  if (!settings.extract)
    return after(warnings,
                 checkRunnable(session, *device, file, bytes, {.kernel = settings.kernel}));
  // The source does not come out with the module.
  Result<std::string> module = extract(settings, container, file);
  return module ? after(warnings, checkRunnable(session, *device, file, *module))
                : module.diagnostics();
}

/// The kernels whose attributes are not the same in all builds, by ordinal.
std::set<std::size_t> kernelsThatVary(const Container &container) {
  std::set<std::size_t> ordinals;
  const std::vector<KernelInfo> &kernels = container.reflection.kernels;
  for (std::size_t i = 0; i < kernels.size(); ++i)
    for (const DeviceBuild &build : container.contents[kernels[i].module].builds)
      if (std::ranges::count(build.shapes, kernels[i].name, &KernelShape::kernel) > 0)
        ordinals.insert(i);
  return ordinals;
}

bool fileHolds(const std::string &path, const std::string &text) {
  std::error_code absent;
  if (path == "-" || !std::filesystem::is_regular_file(path, absent))
    return false;
  Result<std::string> old = readFile(path, text.size());
  return old && *old == text;
}

Status writeBindings(const Settings &settings, const Container &container, const std::string &input,
                     const std::string &bytes) {
  std::string name = settings.name.value_or(input == "-" ? "kernels" : stemOf(input));
  bindings::Embedding embedding{container.reflection, name, bytes, isContainer(bytes),
                                kernelsThatVary(container)};
  for (const ModuleContents &contents : container.contents)
    embedding.hasVulkanBuild |=
        std::ranges::count(contents.builds, VulkanForm, &DeviceBuild::form) > 0;
  if (settings.dataFile)
    embedding.bytes.reset();
  std::string header =
      settings.emit == "c" ? bindings::emitC(embedding) : bindings::emitCxx(embedding);
  if (!settings.dataFile)
    return writeOutput(settings.output, header);
  std::string data = bindings::emitData(name, bytes);
  // A header that keeps its time makes a build compile none of its users again.
  if (fileHolds(settings.output, header))
    return writeOutput(*settings.dataFile, data);
  return writeOutputs({{settings.output, header}, {*settings.dataFile, data}});
}

/// A module, a table or JSON.
Result<std::string> render(const Settings &settings, const Container &container,
                           const std::string &input, const std::string &bytes) {
  const Reflection &reflection = container.reflection;
  if (settings.extract)
    return extract(settings, container, inputName(input));
  BinariesByModule binaries = binariesOf(container);
  std::vector<BuildSummary> builds;
  if (isContainer(bytes))
    builds = buildsOf(container);
  if (!settings.json)
    return toTable(reflection, settings.kernel, binaries, builds);
  return settings.kernel ? toJson(withOnlyKernel(reflection, *settings.kernel), binaries, builds)
                         : toJson(reflection, binaries, builds);
}

Status write(const Settings &settings, const Result<std::string> &text, Diagnostics warnings) {
  Status written = text ? writeOutput(settings.output, *text) : text.diagnostics();
  return written ? ok(std::move(warnings)) : written;
}

Result<std::string> extractChosen(const Answer &answer, const Container &container,
                                  std::string_view file) {
  const std::optional<DeviceChoice::Build> &build = answer.choice.build;
  std::string device = printable(answer.deviceName);
  if (!build)
    return inputError(file, fmt::format("device '{}' gets no build of that module: {}", device,
                                        join(answer.choice.reasons, "; ")));
  const ModuleContents &code = *codeOf(container.contents[answer.module], build->number);
  if (build->isOnlyBaked)
    return inputError(file, fmt::format("device '{}' gets only a baked binary", device));
  if (build->form == SpirvForm)
    return code.spirv;
  if (code.sources.size() != 1)
    return inputError(file, fmt::format("device '{}' gets {} sources, which its driver compiles "
                                        "apart and links, so they make no one file",
                                        device, code.sources.size()));
  return code.sources[0].text;
}

Status answerDevices(const Settings &settings, const Container &container, std::string_view file,
                     std::string_view bytes) {
  if (!isContainer(bytes))
    return inputError(file, "only a container has builds to choose from; check a module with "
                            "--device");
  const Reflection &reflection = container.reflection;
  std::vector<std::uint32_t> modules = modulesWith(reflection, settings.kernel);
  if (settings.extract) {
    auto index = findModule(reflection, *settings.extract, file);
    if (!index)
      return index.diagnostics();
    modules = {static_cast<std::uint32_t>(*index)};
  }
  auto answers = answerFor(settings.customers, modules, container, file, bytes);
  if (!answers)
    return answers.diagnostics();
  if (settings.extract)
    return write(settings, extractChosen(answers->front(), container, file), answers.diagnostics());

  Status written =
      write(settings, settings.json ? answersAsJson(*answers) : answersAsText(*answers, reflection),
            answers.diagnostics());
  Diagnostics unserved = complainOfUnserved(*answers, reflection, file);
  return written && !unserved.empty() ? after(written.diagnostics(), Status(unserved)) : written;
}

Status compareFiles(const std::string &oldPath, const std::string &newPath) {
  Result<std::string> before = readInput(oldPath, limits::containerSize);
  Result<std::string> now = after(before.diagnostics(), readInput(newPath, limits::containerSize));
  if (!before || !now)
    return now.diagnostics();
  return compareInterfaces({inputName(oldPath), std::move(*before)},
                           {inputName(newPath), std::move(*now)});
}

Status reflectFile(const Settings &settings, const CommandLine &commandLine) {
  if (settings.listDevices)
    return writeOutput(settings.output, listStockDevices());
  if (settings.compare && (commandLine.operands.size() != 2 || settings.output != "-"))
    return usageError("--compare takes two files, the old and the new, and writes none");
  if (settings.compare)
    return compareFiles(commandLine.operands[0], commandLine.operands[1]);
  if (commandLine.operands.size() > 1)
    return usageError("expected one input file, but got " +
                      std::to_string(commandLine.operands.size()));
  std::string input = commandLine.operands.empty() ? "-" : commandLine.operands[0];
  if (Status usage = checkUsage(settings, input); !usage)
    return usage;
  std::string file = inputName(input);
  auto bytes = readInput(input, limits::containerSize);
  if (!bytes)
    return bytes.diagnostics();
  // It needs no reflection, and so also serves modules that have none.
  if (settings.disassemble)
    return write(settings, disassembleAll(file, *bytes), {});

  auto container = readAsContainer(file, *bytes);
  if (!container)
    return container.diagnostics();
  Diagnostics warnings = container.diagnostics();
  if (settings.kernel)
    if (Status found = checkKernelExists(container->reflection, *settings.kernel, file); !found)
      return found;
  if (!settings.customers.empty())
    return after(std::move(warnings), answerDevices(settings, *container, file, *bytes));
  if (!settings.device.empty()) {
    Status runnable = checkAgainstDevice(settings, *container, file, *bytes);
    if (!runnable || !(settings.json || settings.extract || settings.emit))
      return runnable;
    append(warnings, runnable.diagnostics());
  }
  if (settings.emit)
    return after(std::move(warnings), writeBindings(settings, *container, input, *bytes));
  if (isContainer(*bytes) && !settings.extract)
    addPrivateMemory(*container);
  return write(settings, render(settings, *container, input, *bytes), std::move(warnings));
}

} // namespace
} // namespace clc::tool

int main(int argc, char **argv) {
  using namespace clc::tool;
  Settings settings;
  return run(define(settings), argc, argv,
             [&](const CommandLine &commandLine) { return reflectFile(settings, commandLine); });
}
