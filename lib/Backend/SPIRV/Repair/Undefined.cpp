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

} // namespace clc::backend
