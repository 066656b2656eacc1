// The repairs that concern addresses in initialisers.

#include "Backend/SPIRV/Repair/Passes.h"
#include "SPIRV/Transforms.h"

#include <algorithm>

namespace clc::backend {
namespace {

using enum spv::Op;

bool isComposite(const Instruction &global) {
  return global.opcode == OpConstantComposite || global.opcode == OpSpecConstantComposite;
}

/// A variable is no constant, but the address of its element 0 is.
void wrapVariables(Module &module) {
  Instructions globals;
  Id integer = hoistType(module, globals, {OpTypeInt, 0, 0, {literal(32), literal(0)}});
  Id zero = module.newId();
  globals.push_back({OpConstant, integer, zero, {literal(0)}});

  std::vector<Id> typeOfVariable(module.bound);
  for (Instruction &global : module.globals) {
    if (global.opcode == OpVariable)
      typeOfVariable[global.result] = global.type;
    for (Operand &part : global.operands) {
      if (!isComposite(global) || !typeOfVariable[part.word])
        continue;
      globals.push_back({OpSpecConstantOp,
                         typeOfVariable[part.word],
                         module.newId(),
                         {literal(OpInBoundsPtrAccessChain), part, idOperand(zero)}});
      part.word = globals.back().result;
    }
    globals.push_back(std::move(global));
  }
  module.globals = std::move(globals);
}

} // namespace

void orderGlobals(Module &module) {
  if (std::ranges::count(module.globals, OpSpecConstantOp, &Instruction::opcode) == 0)
    return;
  std::stable_partition(
      module.globals.begin(), module.globals.end(),
      [](const Instruction &global) { return global.opcode == OpTypeForwardPointer; });
  sortGlobals(module);
}

void repairConstantCasts(Module &module) {
  auto isCast = [](const Instruction &global) {
    return global.opcode == OpSpecConstantOp && global.operand<spv::Op>(0) == OpPtrCastToGeneric;
  };
  if (std::ranges::none_of(module.globals, isCast))
    return;
  Index index(module);
  Instructions globals;
  for (Instruction global : module.globals) {
    const Instruction &from = index.typeOf(global.operand(1));
    Id pointee = index.definition(global.type).operand(1);
    if (isCast(global) && from.operand(1) != pointee) {
      Id pointer = module.newId();
      globals.push_back({OpTypePointer, 0, pointer, {from.operands[0], idOperand(pointee)}});
      globals.push_back(
          {OpSpecConstantOp, pointer, module.newId(), {literal(OpBitcast), global.operands[1]}});
      global.operands[1].word = globals.back().result;
    }
    globals.push_back(std::move(global));
  }
  module.globals = std::move(globals);
}

void repairConstantOffsets(Module &module) {
  auto isOffset = [](const Instruction &global) {
    auto operation = global.operand<spv::Op>(0);
    return global.opcode == OpSpecConstantOp && global.operands.size() == 3 &&
           (operation == OpPtrAccessChain || operation == OpInBoundsPtrAccessChain);
  };
  if (std::ranges::none_of(module.globals, isOffset))
    return;
  Index index(module);
  Instructions globals;
  for (Instruction global : module.globals) {
    if (isOffset(global) && index.definition(global.operand(1)).type != global.type) {
      globals.push_back({OpSpecConstantOp,
                         global.type,
                         module.newId(),
                         {literal(OpBitcast), global.operands[1]}});
      global.operands[1].word = globals.back().result;
    }
    globals.push_back(std::move(global));
  }
  module.globals = std::move(globals);
}

void repairAddressConstants(Module &module) {
  bool holdsAddresses = false;
  std::vector<bool> isKnownLate(module.bound);
  for (Instruction &global : module.globals) {
    if (isComposite(global) && std::ranges::any_of(global.operands, [&](Operand part) {
          return isKnownLate[part.word];
        })) {
      global.opcode = OpSpecConstantComposite;
      holdsAddresses = true;
    }
    isKnownLate[global.result] =
        global.opcode == OpVariable ||
        (global.opcode >= OpSpecConstantTrue && global.opcode <= OpSpecConstantOp);
  }
  if (holdsAddresses)
    wrapVariables(module);
}

} // namespace clc::backend
