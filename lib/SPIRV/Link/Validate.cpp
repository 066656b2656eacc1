#include "SPIRV/Link/Validate.h"

#include "SPIRV/Binary.h"

#include <unordered_map>
#include <utility>

namespace clc::spirv {
namespace {

using enum spv::Op;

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

/// Makes each call of a function that is not an entry point a call of an import of the same type.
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

} // namespace

Status validateOutput(Module module, std::string_view bytes) {
  constexpr std::size_t manyFunctions = 256;
  if (module.functions.size() < manyFunctions)
    return validate({}, bytes);
  cutCalls(module);
  // The module is freed first, so that the validator can reuse its memory.
  std::string cut = writeModule(std::exchange(module, {}));
  return validate({}, cut);
}

} // namespace clc::spirv
