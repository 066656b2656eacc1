#include "SPIRV/Link/Calls.h"

#include "Reflection/Demangle.h"
#include "SPIRV/Index.h"

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;

Diagnostic recursionError(const Merged &merged, std::span<const Id> cycle) {
  Index index(merged.module);
  std::string message = "these functions call each other, but OpenCL does not allow recursion";
  for (Id function : cycle) {
    std::optional<Linkage> linkage = index.linkage(function);
    std::string name = linkage ? linkage->name : index.name(function).value_or("a static function");
    message +=
        "\n>>> " + printable(demangle(name)) + ", defined in " + merged.origins.fileOf(function);
  }
  return inputError({}, message);
}

Function makeImportLike(Module &module, const Function &model) {
  Function import{model.definition, model.parameters, {}};
  forEachInstruction(import, [&](Instruction &own) { own.result = module.newId(); });
  Instruction linkage{
      OpDecorate, 0, 0, {idOperand(import.id()), literal(spv::Decoration::LinkageAttributes)}};
  linkage.appendString("callee." + std::to_string(import.id()));
  linkage.operands.push_back(literal(spv::LinkageType::Import));
  module.decorations.push_back(std::move(linkage));
  return import;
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

void cutCalls(Module &module) {
  std::vector<Function> imports;
  std::unordered_map<Id, Id> importOfType;
  std::unordered_map<Id, Id> standIns;
  for (const Function &function : module.functions) {
    Id &import = importOfType[function.definition.operand(1)];
    if (!import)
      import = imports.emplace_back(makeImportLike(module, function)).id();
    standIns.emplace(function.id(), import);
  }
  for (const Instruction &entry : module.entryPoints)
    standIns.erase(entry.operand(1));

  for (Function &function : module.functions)
    forEachInstruction(function, [&](Instruction &call) {
      if (call.opcode == OpFunctionCall && standIns.contains(call.operand(0)))
        call.operands[0].word = standIns.at(call.operand(0));
    });
  module.functions.insert(module.functions.begin(), imports.begin(), imports.end());
  module.capabilities.push_back({OpCapability, 0, 0, {literal(spv::Capability::Linkage)}});
}

} // namespace clc::spirv
