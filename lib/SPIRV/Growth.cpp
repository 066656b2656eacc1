#include "SPIRV/Growth.h"

#include "Reflection/Demangle.h"
#include "SPIRV/Index.h"
#include "Support/DepthFirst.h"
#include "Support/Limits.h"

#include <fmt/core.h>

namespace clc::spirv {
namespace {

constexpr std::string_view backEndLimit = "the limit for this form of output";

std::string describeFunction(const Module &module, Id function) {
  std::optional<std::string> name = Index(module).name(function);
  for (const Instruction &entry : module.entryPoints)
    if (entry.operand(1) == function)
      name = entry.string(2);
  return name ? "'" + printable(demangleWithoutParameters(withoutKernelPrefix(*name))) + "'"
              : "a function";
}

Status checkCallDepth(std::string_view file, const Module &module, std::size_t limit,
                      std::string_view limitName) {
  if (module.functions.size() <= limit)
    return ok();
  std::unordered_map<Id, std::vector<Id>> callees;
  for (const Function &function : module.functions)
    forEachInstruction(function, [&](const Instruction &instruction) {
      if (instruction.opcode == spv::Op::OpFunctionCall)
        callees[function.id()].push_back(instruction.operand(0));
    });

  std::unordered_map<Id, std::size_t> depths;
  Id deepest = 0;
  DepthFirst<Id> search([&](Id function) { return callees[function]; });
  search.onFinish = [&](Id function) {
    for (Id callee : callees[function])
      depths[function] = std::max(depths[function], depths[callee] + 1);
    if (depths[function] > depths[deepest])
      deepest = function;
  };
  for (const Function &function : module.functions)
    search.searchFrom(function.id());
  if (depths[deepest] <= limit)
    return ok();
  return inputError(file, fmt::format("{} starts a chain of {} calls; {} is {}",
                                      describeFunction(module, deepest), depths[deepest], limitName,
                                      limit));
}

} // namespace

Status checkKernelCount(std::string_view file, std::size_t kernels) {
  if (kernels <= limits::kernelsPerModule)
    return ok();
  return inputError(file, fmt::format("the module has {} kernels; the limit is {}, but --bundle "
                                      "puts several modules in one container",
                                      kernels, limits::kernelsPerModule));
}

Status checkGrowth(std::string_view file, const Module &module) {
  Status kernels = checkKernelCount(file, module.entryPoints.size());
  return kernels ? checkCallDepth(file, module, limits::callDepth, "the limit") : kernels;
}

Status checkBlockCount(std::string_view file, std::string_view function, std::size_t blocks) {
  if (blocks <= limits::backEndBlocks)
    return ok();
  return inputError(file, fmt::format("{} has {} basic blocks; {} is {}", function, blocks,
                                      backEndLimit, limits::backEndBlocks));
}

Status checkGrowthForBackEnd(std::string_view file, const Module &module) {
  for (const Function &function : module.functions)
    if (function.blocks.size() > limits::backEndBlocks)
      return checkBlockCount(file, describeFunction(module, function.id()), function.blocks.size());
  return checkCallDepth(file, module, limits::backEndCallDepth, backEndLimit);
}

} // namespace clc::spirv
