#include "SPIRV/Link/Contraction.h"

#include "SPIRV/Index.h"

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;

/// Only shaders have a use of their own for it.
constexpr spv::Decoration mark = spv::Decoration::NoContraction;

bool isRelaxed(const Instruction &instruction, const Index &index) {
  const auto unsafe = spv::FPFastMathModeMask::Fast | spv::FPFastMathModeMask::AllowRecip;
  const Instruction *mode = index.decoration(instruction.result, spv::Decoration::FPFastMathMode);
  return mode && (mode->operand(2) & static_cast<Word>(unsafe)) != 0;
}

/// Where the language lets them fuse, Clang has already made one instruction of the two.
bool addsProduct(const Instruction &sum, const Index &index) {
  return (sum.opcode == OpFAdd || sum.opcode == OpFSub) && !isRelaxed(sum, index) &&
         std::ranges::any_of(sum.operands, [&](Operand term) {
           return index.definition(term.word).opcode == OpFMul;
         });
}

} // namespace

void markUnfusedFunctions(Module &module) {
  Instructions marks;
  Index index(module);
  for (const Function &function : module.functions) {
    bool isUnfused = false;
    forEachInstruction(function,
                       [&](const Instruction &each) { isUnfused |= addsProduct(each, index); });
    if (isUnfused)
      marks.push_back({OpDecorate, 0, 0, {idOperand(function.id()), literal(mark)}});
  }
  module.decorations.insert(module.decorations.end(), marks.begin(), marks.end());
}

void turnContractionOff(Merged &merged, std::span<const std::size_t> inputs) {
  Module &module = merged.module;
  std::unordered_set<Id> unfused, kernelsWithMode;
  std::erase_if(module.decorations, [&](const Instruction &decoration) {
    bool isMark = decoration.opcode == OpDecorate && decoration.operand<spv::Decoration>(1) == mark;
    if (isMark)
      unfused.insert(decoration.operand(0));
    return isMark;
  });
  if (unfused.empty())
    return;
  constexpr auto off = spv::ExecutionMode::ContractionOff;
  for (const Instruction &mode : module.executionModes)
    if (mode.operand<spv::ExecutionMode>(1) == off)
      kernelsWithMode.insert(mode.operand(0));

  Instructions added;
  Index index(module);
  ReferenceGraph graph(module, index);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Id kernel = module.entryPoints[i].operand(1);
    if (!kernelsWithMode.contains(kernel) &&
        std::ranges::any_of(graph.reachableFrom(kernel), [&](Id callee) {
          return unfused.contains(callee) && merged.origins.inputOf(callee) != inputs[i];
        }))
      added.push_back({OpExecutionMode, 0, 0, {idOperand(kernel), literal(off)}});
  }
  module.executionModes.insert(module.executionModes.end(), added.begin(), added.end());
}

} // namespace clc::spirv
