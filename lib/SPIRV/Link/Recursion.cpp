#include "SPIRV/Link/Recursion.h"

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;

Diagnostic recursionError(const Merged &merged, std::span<const Id> cycle) {
  return inputError({}, "these functions call each other, but OpenCL does not allow recursion" +
                            listSymbols(merged, cycle));
}

} // namespace

Status checkForRecursion(const Merged &merged, const Bindings &bindings) {
  // A callee leaves its list once it has been visited from there.
  std::unordered_map<Id, std::vector<Id>> callees;
  for (const Function &function : merged.module.functions)
    forEachInstruction(function, [&](const Instruction &call) {
      if (call.opcode != OpFunctionCall)
        return;
      auto bound = bindings.find(call.operand(0));
      callees[function.id()].push_back(bound == bindings.end() ? call.operand(0) : bound->second);
    });

  std::vector<bool> isOnPath(merged.module.bound);
  for (const Instruction &entry : merged.module.entryPoints) {
    for (std::vector<Id> path = {entry.operand(1)}; !path.empty();) {
      std::vector<Id> &left = callees[path.back()];
      isOnPath[path.back()] = !left.empty();
      if (left.empty()) {
        path.pop_back();
        continue;
      }
      Id callee = left.back();
      left.pop_back();
      if (isOnPath[callee])
        return recursionError(merged, {std::ranges::find(path, callee), path.end()});
      path.push_back(callee);
    }
  }
  return ok();
}

} // namespace clc::spirv
