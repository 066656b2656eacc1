#include "SPIRV/Link/Recursion.h"

#include "Support/DepthFirst.h"

namespace clc::spirv {
namespace {

using enum spv::Op;

Diagnostic recursionError(const Merged &merged, std::span<const Id> cycle) {
  return inputError({}, "these functions call each other, but OpenCL does not allow recursion" +
                            listSymbols(merged, cycle));
}

} // namespace

Status checkForRecursion(const Merged &merged, const Bindings &bindings) {
  std::unordered_map<Id, std::vector<Id>> callees;
  for (const Function &function : merged.module.functions)
    forEachInstruction(function, [&](const Instruction &call) {
      if (call.opcode != OpFunctionCall)
        return;
      auto bound = bindings.find(call.operand(0));
      callees[function.id()].push_back(bound == bindings.end() ? call.operand(0) : bound->second);
    });

  Status status = ok();
  DepthFirst<Id> search([&](Id function) { return std::move(callees[function]); });
  search.onCycle = [&](std::span<const Id> cycle) {
    if (status)
      status = recursionError(merged, cycle);
  };
  for (const Instruction &entry : merged.module.entryPoints)
    search.searchFrom(entry.operand(1));
  return status;
}

} // namespace clc::spirv
