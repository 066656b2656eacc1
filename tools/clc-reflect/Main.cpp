// clc-reflect: prints what a module or a container says about its kernels.

#include "Bindings/Bindings.h"
#include "Common/Streams.h"
#include "Common/Tool.h"
#include "Disassemble.h"
#include "Driver/Inspect.h"
#include "Reflection/Json.h"
#include "Reflection/Table.h"
#include "Select.h"
#include "Support/Limits.h"
#include "Support/Text.h"
#include "Target/Device.h"

#include <unistd.h>

namespace clc::tool {
namespace {

struct Settings {
  bool json = false;
  bool disassemble = false;
  std::optional<std::string> kernel;
  std::optional<std::string> extract;
  std::optional<std::string> device;
  std::optional<std::string> emit;
  std::optional<std::string> name;
  std::string output = "-";
};

Tool define(Settings &settings) {
  return {.name = "clc-reflect",
          .summary = "describe the kernels of a SPIR-V module or a .clpack container",
          .operands = "[FILE]",
          .options = {{.spec = {"--json", "", "Print JSON instead of a table"},
                       .variable = &settings.json,
                       .excludes = {"--disassemble", "--extract", "--emit"}},
                      {.spec = {"--kernel", "NAME", "Describe or check only this kernel"},
                       .variable = &settings.kernel,
                       .excludes = {"--disassemble", "--extract", "--emit"}},
                      {.spec = {"--disassemble", "", "Print SPIR-V assembly"},
                       .variable = &settings.disassemble,
                       .excludes = {"--extract", "--emit", "--device"}},
                      {.spec = {"--extract", "MODULE",
                                "Write a container's module, given by name or index"},
                       .variable = &settings.extract,
                       .excludes = {"--emit"}},
                      {{"--device", "FILE[:N]",
                        "Check that a device, as clinfo --json describes it, can run it"},
                       &settings.device},
                      {{"--emit", "c|c++",
                        "Write a header that embeds the file; c++ adds typed launchers"},
                       &settings.emit},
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
                       {"clc-reflect --extract f32 gemm.clpack -o f32.spv", "Take a module out"},
                       {"clc-reflect --emit=c++ app.clpack -o app.hpp", "Generate host code"}}};
}

Status checkUsage(const Settings &settings, const std::string &input) {
  if (settings.extract && settings.output == "-" && isatty(STDOUT_FILENO))
    return usageError("a module is not written to a terminal; name a file with -o");
  if (input == "-" && isatty(STDIN_FILENO))
    return usageError("no input file");
  std::vector filesRead = {input};
  if (settings.device)
    filesRead.push_back(deviceFileOf(*settings.device));
  return refuseToOverwrite(settings.output, filesRead);
}

/// Checks only what --extract or --kernel picks: the other variants may be for other devices.
Status checkAgainstDevice(const Settings &settings, const Container &container,
                          std::string_view file) {
  auto device = loadDevice(*settings.device);
  if (!device)
    return device.diagnostics();
  const Reflection &all = container.reflection;
  if (settings.extract) {
    auto index = findModule(all, *settings.extract, file);
    // The source does not come out with the module.
    return index ? checkDevice(*device, withOnlyModule(all, *index), file) : index.diagnostics();
  }
  if (!settings.kernel)
    return checkDevice(*device, all, file, hasAllSources(container));
  return checkDevice(*device, withOnlyModulesInUse(withOnlyKernel(all, *settings.kernel)), file,
                     hasAllSources(container));
}

/// All but the disassembly, which needs no reflection and so also serves modules that have none.
Result<std::string> render(const Settings &settings, const Container &container,
                           const std::string &input, const std::string &bytes) {
  const Reflection &reflection = container.reflection;
  if (settings.extract) {
    auto index = findModule(reflection, *settings.extract, inputName(input));
    if (!index)
      return index.diagnostics();
    return container.contents[*index].spirv;
  }
  if (settings.emit) {
    std::string name = settings.name.value_or(input == "-" ? "kernels" : stemOf(input));
    return (settings.emit == "c" ? bindings::emitC : bindings::emitCxx)(reflection, bytes, name);
  }
  BinariesByModule binaries = binariesOf(container);
  if (!settings.json)
    return toTable(reflection, settings.kernel, binaries);
  return settings.kernel ? toJson(withOnlyKernel(reflection, *settings.kernel), binaries)
                         : toJson(reflection, binaries);
}

Status write(const Settings &settings, const Result<std::string> &text, Diagnostics warnings) {
  Status written = text ? writeOutput(settings.output, *text) : text.diagnostics();
  return written ? ok(std::move(warnings)) : written;
}

Status reflectFile(const Settings &settings, const CommandLine &commandLine) {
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
  if (settings.disassemble)
    return write(settings, disassembleAll(file, *bytes), {});

  auto container = readAsContainer(file, *bytes);
  if (!container)
    return container.diagnostics();
  Diagnostics warnings = container.diagnostics();
  if (settings.kernel)
    if (Status found = checkKernelExists(container->reflection, *settings.kernel, file); !found)
      return found;
  if (settings.device) {
    Status runnable = checkAgainstDevice(settings, *container, file);
    if (!runnable || !(settings.json || settings.extract || settings.emit))
      return runnable;
    append(warnings, runnable.diagnostics());
  }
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
