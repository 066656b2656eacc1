// The SPIR-V environment of OpenCL 1.2 allows one scope and one order for atomics, and one of each
// for fences. The translator writes those of OpenCL 2.

#include "Backend/SPIRV/Repair/Passes.h"

namespace clc::backend {
namespace {

using enum spv::Op;
using Semantics = spv::MemorySemanticsMask;

bool isFence(spv::Op opcode) { return opcode == OpControlBarrier || opcode == OpMemoryBarrier; }

void setScopeAndOrder(Rewriter &rewriter, Instruction instruction) {
  auto number = [&](auto value) {
    return idOperand(rewriter.global({OpConstant, rewriter.integerType(32), 0, {literal(value)}}));
  };
  spv::Op opcode = instruction.opcode;
  std::size_t scope = opcode == OpMemoryBarrier ? 0 : 1;
  // Intel's sub-groups bring their own barrier to such devices.
  if (rewriter.index.constantValue(instruction.operand(scope)) != Word(spv::Scope::Subgroup))
    instruction.operands[scope] =
        number(isFence(opcode) ? spv::Scope::Workgroup : spv::Scope::Device);

  constexpr Word orders = Word(Semantics::Acquire) | Word(Semantics::Release) |
                          Word(Semantics::AcquireRelease) | Word(Semantics::SequentiallyConsistent);
  bool hasTwo = opcode == OpAtomicCompareExchange || opcode == OpAtomicCompareExchangeWeak;
  for (Operand &semantics : std::span(instruction.operands).subspan(scope + 1, hasTwo ? 2 : 1)) {
    Word memories = rewriter.index.constantValue(semantics.word).value_or(0) & ~orders;
    semantics = number(memories | (isFence(opcode) ? Word(Semantics::SequentiallyConsistent) : 0));
  }
  rewriter.emit(std::move(instruction));
}

} // namespace

void fitMemoryModel(Module &module, const Target &target) {
  if (target.openclVersion < 200)
    rewriteEach(
        module,
        [](const Instruction &each) { return isAtomic(each.opcode) || isFence(each.opcode); },
        setScopeAndOrder);
}

} // namespace clc::backend
