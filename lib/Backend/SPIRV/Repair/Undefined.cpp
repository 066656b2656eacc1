// A driver's optimiser may take an undefined value that reaches a builtin as proof that the path is
// never taken, and drop the branch to it. Kernels do compute with variables that only some
// work-items set, so all such values become zero.

#include "Backend/SPIRV/Repair/Passes.h"

#include <unordered_map>

namespace clc::backend {
namespace {

using enum spv::Op;

bool hasNull(spv::Op type) {
  return !isBetween(type, OpTypeImage, OpTypeSampledImage) && type != OpTypePipe;
}

/// The scalar and vector variables that the function's first block doesn't begin by setting.
std::vector<Instruction *> variablesLeftUnset(Block &entry, const Index &index) {
  std::unordered_map<Id, bool> isFirstSet;
  for (const Instruction &user : entry.instructions)
    if (!isDebugInfo(user, index))
      forEachUse(user, [&](Id id) {
        isFirstSet.emplace(id, user.opcode == OpStore && id == user.operand(0));
      });
  std::vector<Instruction *> unset;
  for (Instruction &variable : entry.instructions)
    if (variable.opcode == OpVariable && variable.operands.size() == 1 &&
        !isFirstSet[variable.result] &&
        isBetween(index.definition(index.definition(variable.type).operand(1)).opcode, OpTypeBool,
                  OpTypeVector))
      unset.push_back(&variable);
  return unset;
}

} // namespace

void defineUndefined(Module &module) {
  Index index(module);
  forEachInstruction(module, [&](Instruction &instruction) {
    if (instruction.opcode == OpVectorShuffle)
      for (Operand &lane : std::span(instruction.operands).subspan(2))
        lane.word = lane.word == ~Word{0} ? 0 : lane.word;
  });
  for (Instruction &global : module.globals)
    if (global.opcode == OpUndef && hasNull(index.definition(global.type).opcode))
      global.opcode = OpConstantNull;

  Instructions zeros;
  std::unordered_map<Id, Id> zeroOfType;
  for (Function &function : module.functions) {
    if (function.blocks.empty())
      continue;
    for (Instruction *variable : variablesLeftUnset(function.blocks.front(), index)) {
      Id type = index.definition(variable->type).operand(1);
      Id &zero = zeroOfType[type];
      if (!zero)
        zero = zeros.emplace_back(Instruction{OpConstantNull, type, module.newId()}).result;
      variable->operands.push_back(idOperand(zero));
    }
  }
  module.globals.insert(module.globals.end(), zeros.begin(), zeros.end());
}

void spellOutZeros(Module &module) {
  Index index(module);
  for (Instruction &global : module.globals) {
    const Instruction &type = index.definition(global.type);
    if (global.opcode != OpConstantNull || !isBetween(type.opcode, OpTypeBool, OpTypeFloat))
      continue;
    global.opcode = type.opcode == OpTypeBool ? OpConstantFalse : OpConstant;
    global.operands.resize((type.operand(0) + 31) / 32);
  }
}

void storeInitialValues(Module &module) {
  for (Function &function : module.functions) {
    if (function.blocks.empty())
      continue;
    Instructions &entry = function.blocks.front().instructions, stores;
    auto afterVariables = entry.begin();
    for (auto variable = entry.begin(); variable != entry.end(); ++variable) {
      if (variable->opcode != OpVariable)
        continue;
      afterVariables = std::next(variable);
      if (variable->operands.size() > 1) {
        stores.push_back({OpStore, 0, 0, {idOperand(variable->result), variable->operands[1]}});
        variable->operands.pop_back();
      }
    }
    entry.insert(afterVariables, stores.begin(), stores.end());
  }
}

} // namespace clc::backend
