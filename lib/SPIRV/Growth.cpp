#include "SPIRV/Growth.h"

#include "Reflection/Demangle.h"
#include "SPIRV/Index.h"
#include "Support/DepthFirst.h"
#include "Support/Limits.h"

#include <fmt/core.h>

namespace clc::spirv {
namespace {

constexpr std::string_view backEndLimit = "the limit for this form of output";

std::string nameOf(const Module &module, Id function) {
  for (const Instruction &entry : module.entryPoints)
    if (entry.operand(1) == function)
      return entry.string(2);
  return Index(module).name(function).value_or("");
}

std::string describeFunction(std::string_view name) {
  return name.empty() ? "a function"
                      : "'" + printable(demangleWithoutParameters(withoutKernelPrefix(name))) + "'";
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
                                      describeFunction(nameOf(module, deepest)), depths[deepest],
                                      limitName, limit));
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

Status checkBlockCount(std::string_view file, std::string_view function, std::size_t blocks,
                       bool isForBackEnd) {
  std::size_t limit = isForBackEnd ? limits::backEndBlocks : limits::blocks;
  if (blocks <= limit)
    return ok();
  return inputError(file,
                    fmt::format("{} has {} basic blocks; {} is {}", describeFunction(function),
                                blocks, isForBackEnd ? backEndLimit : "the limit", limit));
}

Status checkGrowthForBackEnd(std::string_view file, const Module &module) {
  for (const Function &function : module.functions)
    if (function.blocks.size() > limits::backEndBlocks)
      return checkBlockCount(file, nameOf(module, function.id()), function.blocks.size(),
                             /*isForBackEnd=*/true);
  return checkCallDepth(file, module, limits::backEndCallDepth, backEndLimit);
}

} // namespace clc::spirv
