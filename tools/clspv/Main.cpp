// Stands in for clspv under clvk, so that OpenCL applications run on Vulkan through this compiler.

#include "Common/CompilerOptions.h"
#include "Common/Streams.h"
#include "Support/Limits.h"
#include "Translate.h"

namespace clc::tool {
namespace {

Result<std::string> build(const ClspvCall &call, std::vector<Input> inputs) {
  Compiler compiler(CompilerOptions().settings());
  if (call.links)
    return compiler.link({std::move(inputs), call.options});
  Result<CompileOutput> compiled = compiler.compile({std::move(inputs), call.options});
  if (!compiled)
    return compiled.diagnostics();
  return {std::move(compiled->bytes), compiled.diagnostics()};
}

Status standIn(const Arguments &arguments) {
  Result<ClspvCall> call = translateClspvCall(arguments);
  if (!call)
    return call.diagnostics();
  if (Status distinct = refuseToOverwrite(call->output, call->inputs); !distinct)
    return distinct;
  std::vector<Input> inputs;
  for (const std::string &path : call->inputs) {
    Result<std::string> bytes =
        readInput(path, call->links ? limits::moduleSize : limits::sourceSize);
    if (!bytes)
      return bytes.diagnostics();
    inputs.push_back({path, std::move(*bytes)});
  }
  Result<std::string> built = build(*call, std::move(inputs));
  if (!built)
    return built.diagnostics();
  return after(built.diagnostics(), writeOutput(call->output, *built));
}

} // namespace
} // namespace clc::tool

int main(int argc, char **argv) {
  return clc::tool::report("clspv", [&] { return clc::tool::standIn({argv + 1, argv + argc}); });
}
