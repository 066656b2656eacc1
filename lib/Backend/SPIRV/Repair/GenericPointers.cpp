// LLVM infers address spaces only up to the calls of builtins. Here those are instructions, which
// take a pointer of any space.

#include "Backend/SPIRV/Repair/Passes.h"

#include <algorithm>
#include <ranges>

namespace clc::backend {
namespace {

using enum spv::Op;

/// Gives a pointer into the same object as its first operand.
bool movesPointer(spv::Op opcode) {
  return opcode == OpBitcast || isBetween(opcode, OpAccessChain, OpPtrAccessChain) ||
         opcode == OpInBoundsPtrAccessChain;
}

bool takesAnySpace(const Instruction &instruction) {
  spv::Op opcode = instruction.opcode;
  return opcode == OpLoad || opcode == OpStore || opcode == OpExtInst || isAtomic(opcode);
}

/// The named pointer from which a generic one comes, or 0.
Id originOf(Id pointer, const Index &index) {
  const Instruction *step = &index.definition(pointer);
  while (movesPointer(step->opcode))
    step = &index.definition(step->operand(0));
  if (step->opcode == OpSpecConstantOp && step->operand<spv::Op>(0) == OpPtrCastToGeneric)
    return step->operand(1);
  return step->opcode == OpPtrCastToGeneric ? step->operand(0) : 0;
}

/// Repeats on `origin` the steps that lead from its cast to `pointer`.
Id retrace(Rewriter &rewriter, Id pointer, Id origin) {
  Instruction step = rewriter.index.definition(pointer);
  if (!movesPointer(step.opcode))
    return origin;
  step.operands[0].word = retrace(rewriter, step.operand(0), origin);
  step.type = rewriter.pointerType(rewriter.index.typeOf(origin).operands[0],
                                   rewriter.index.definition(step.type).operand(1));
  step.result = 0;
  return rewriter.emit(std::move(step));
}

void narrow(Rewriter &rewriter, Instruction user) {
  const Index &index = rewriter.index;
  if (isDebugInfo(user, index))
    return;
  bool isChanged = false;
  // Only the first operand of a store is where it writes.
  for (Operand &operand :
       std::span(user.operands).first(user.opcode == OpExtInst ? user.operands.size() : 1)) {
    Id origin = operand.isId && index.typeOf(operand.word).opcode == OpTypePointer
                    ? originOf(operand.word, index)
                    : 0;
    // Drivers have atomics on private memory only through generic pointers.
    if (!origin || (isAtomic(user.opcode) && index.typeOf(origin).operand<spv::StorageClass>(0) ==
                                                 spv::StorageClass::Function))
      continue;
    operand.word = retrace(rewriter, operand.word, origin);
    isChanged = true;
  }
  if (isChanged)
    rewriter.emit(std::move(user));
}

void removeUnusedPointers(Module &module) {
  std::vector<unsigned> uses(module.bound);
  for (Function &function : module.functions) {
    forEachInstruction(
        function, [&](const Instruction &user) { forEachUse(user, [&](Id id) { ++uses[id]; }); });
    // Backwards, so that a use goes before what it uses.
    for (Block &block : std::span(function.blocks) | std::views::reverse) {
      for (Instruction &step : std::span(block.instructions) | std::views::reverse)
        if ((movesPointer(step.opcode) || step.opcode == OpPtrCastToGeneric) &&
            !uses[step.result]) {
          forEachUse(step, [&](Id id) { --uses[id]; });
          step = {};
        }
      std::erase(block.instructions, Instruction{});
    }
  }
}

} // namespace

void narrowGenericPointers(Module &module) {
  if (std::ranges::none_of(module.globals, [](const Instruction &type) {
        return type.opcode == OpTypePointer &&
               type.operand<spv::StorageClass>(0) == spv::StorageClass::Generic;
      }))
    return;
  rewriteEach(module, takesAnySpace, narrow);
  removeUnusedPointers(module);
}

} // namespace clc::backend
