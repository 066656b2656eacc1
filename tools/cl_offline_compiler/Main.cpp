// The interface through which Khronos's OpenCL conformance suite drives an offline compiler.

#include "Common/CompilerOptions.h"
#include "Common/Streams.h"
#include "Support/Limits.h"

namespace clc::tool {
namespace {

struct Flags {
  std::string source;
  std::string output;
  std::string device;
  std::string mode = "spir-v";
  CompilerOptions compiler;
};

Tool describeTool(Flags &flags) {
  Tool tool{
      .name = "cl_offline_compiler",
      .summary = "compile OpenCL C to SPIR-V for the Khronos conformance suite",
      .operands = "-- BUILD-OPTIONS",
      .options = {{.spec = {"--source", "FILE", "The OpenCL C source"},
                   .variable = &flags.source,
                   .isRequired = true},
                  {.spec = {"--output", "FILE", "The module to write"},
                   .variable = &flags.output,
                   .isRequired = true},
                  {{"--cl-device-info", "FILE", "The device, as KEY=VALUE lines"}, &flags.device},
                  {{"--mode", "spir-v|binary", "The kind of output; a binary is PTX"},
                   &flags.mode}},
      .examples = {{"test_basic --compilation-mode spir-v --compilation-program "
                    "PATH/cl_offline_compiler",
                    "Run a part of the suite through this compiler"}}};
  flags.compiler.addTo(tool);
  return tool;
}

Status compile(const Flags &flags, Arguments options) {
  if (flags.mode == "binary")
    options.insert(options.begin(), "--emit-ptx");
  if (!flags.device.empty())
    options.insert(options.begin(), "--device=" + flags.device);

  Result<std::string> source = readInput(flags.source, limits::sourceSize);
  if (!source)
    return source.diagnostics();
  Result<CompileOutput> compiled =
      Compiler(flags.compiler.settings())
          .compile({{{inputName(flags.source), std::move(*source)}}, std::move(options)});
  if (!compiled)
    return compiled.diagnostics();
  compiled->dependencies.push_back(flags.source);
  if (Status distinct = refuseToOverwrite(flags.output, compiled->dependencies); !distinct)
    return distinct;
  return after(compiled.diagnostics(), writeOutput(flags.output, compiled->bytes));
}

} // namespace
} // namespace clc::tool

int main(int argc, char **argv) {
  using namespace clc::tool;
  Flags flags;
  return run(describeTool(flags), argc, argv,
             [&](const CommandLine &commandLine) { return compile(flags, commandLine.operands); });
}
