// replaceUses and renumber of Transforms.h.

#include "SPIRV/Transforms.h"

namespace clc::spirv {

void replaceUses(Module &module, const std::unordered_map<Id, Id> &replacements) {
  if (replacements.empty())
    return;
  std::vector<Id> table(module.bound);
  for (auto [from, to] : replacements)
    table[from] = to;
  auto replace = [&](Id &id) { id = table[id] ? table[id] : id; };
  auto replaceIn = [&](Instruction &instruction) { forEachUse(instruction, replace); };

  for (auto section : moduleSections)
    if (section != &Module::names && section != &Module::decorations)
      for (Instruction &instruction : module.*section)
        replaceIn(instruction);
  for (Instruction &decoration : module.decorations)
    for (Operand &operand : std::span(decoration.operands).subspan(1))
      if (operand.isId)
        replace(operand.word);
  for (Function &function : module.functions)
    forEachInstruction(function, replaceIn);
}

void renumber(Module &module) {
  std::vector<Id> newIds(module.bound);
  module.bound = 1;
  auto update = [&](Id &id) {
    if (!newIds[id])
      newIds[id] = module.newId();
    id = newIds[id];
  };
  auto updateAll = [&](Instruction &instruction) {
    forEachUse(instruction, update);
    if (instruction.result)
      update(instruction.result);
  };

  for (auto section : moduleSections)
    for (Instruction &instruction : module.*section)
      updateAll(instruction);
  for (Function &function : module.functions) {
    forEachInstruction(function, updateAll);
    for (Block &block : function.blocks)
      update(block.label);
  }
}

} // namespace clc::spirv
