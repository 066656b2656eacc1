// clc-link: links SPIR-V modules into an executable or a library.

#include "Common/CompilerOptions.h"
#include "Common/Streams.h"
#include "Compiler/Link/LinkArguments.h"
#include "Support/Limits.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace clc;

namespace {

Result<std::vector<Input>> readInputs(const std::vector<std::string> &paths) {
  std::vector<Input> inputs;
  Diagnostics errors;
  for (const std::string &path : paths) {
    if (Result<std::string> bytes = tool::readInput(path, limits::containerSize))
      inputs.push_back({tool::inputName(path), std::move(*bytes)});
    else
      append(errors, bytes.diagnostics());
  }
  if (!errors.empty())
    return errors;
  return inputs;
}

Status link(const tool::CommandLine &commandLine, const std::optional<std::string> &given,
            const CompilerSettings &settings) {
  // Bad usage is reported before any input is waited for.
  Result<LinkArguments> parsed = parseLinkArguments(commandLine.libraryOptions);
  if (!parsed)
    return parsed.diagnostics();
  std::string output = given.value_or(
      "out" + std::string(parsed->emitted ? parsed->emitted->backEnd->extension : ".spv"));
  std::vector<std::string> filesRead = commandLine.operands;
  if (!parsed->target.device.empty())
    filesRead.push_back(deviceFileOf(parsed->target.device));
  for (const std::string &device : parsed->devices)
    filesRead.push_back(deviceFileOf(device));
  if (Status distinct = tool::refuseToOverwrite(output, filesRead); !distinct)
    return distinct;
  Result<std::vector<Input>> inputs = readInputs(commandLine.operands);
  if (!inputs)
    return inputs.diagnostics();

  Result<std::string> linked =
      Compiler(settings).link({std::move(*inputs), commandLine.libraryOptions, output});
  if (!linked)
    return linked.diagnostics();
  return after(linked.diagnostics(), tool::writeOutput(output, *linked));
}

} // namespace

int main(int argc, char **argv) {
#ifdef __GLIBC__
  // glibc's fast bins scatter the many small blocks of a large link, which costs a fifth more time.
  mallopt(M_MXFAST, 0);
#endif
  std::optional<std::string> output;
  tool::Tool tool = {
      .name = "clc-link",
      .summary = "link SPIR-V modules into an executable or a library",
      .operands = "FILE...",
      .options = {{{"--output", "FILE",
                    "Where to write; *.clpack makes a container (default: out.spv)"},
                   &output,
                   "-o"}},
      .libraryOptions = linkOptionSpecs(),
      .examples = {
          {"clc-link a.spv b.spv -o app.spv", "Link a program"},
          {"clc-link -create-library a.spv b.spv -o lib.spv", "Make a library for later links"},
          {"clc-link app.spv --spec-constant taps=9 -o app9.spv", "Freeze a constant"},
          {"clc-link --bundle blur.spv sort.spv -o all.clpack", "Pack modules side by side"}}};
  tool::CompilerOptions compilerOptions;
  compilerOptions.addTo(tool);
  return tool::run(tool, argc, argv, [&](const tool::CommandLine &commandLine) {
    return link(commandLine, output, compilerOptions.settings());
  });
}
