#include "Backend/SPIRV/Repair/Passes.h"

#include <algorithm>
#include <unordered_set>

namespace clc::backend {
namespace {

using enum spv::Op;

void repairLoopMerge(Block &header, std::unordered_set<Id> &mergeBlocks) {
  Instructions &instructions = header.instructions;
  auto isMerge = [](const Instruction &instruction) { return instruction.opcode == OpLoopMerge; };
  auto found = std::ranges::find_if(instructions, isMerge);
  if (found == instructions.end())
    return;
  Instruction merge = *found;
  std::erase_if(instructions, isMerge);

  // It is only a hint, so one that can't be valid is dropped.
  spv::Op branch = instructions.back().opcode;
  Id mergeBlock = merge.operand(0);
  if ((branch == OpBranch || branch == OpBranchConditional) && mergeBlock != header.label &&
      mergeBlock != merge.operand(1) && mergeBlocks.insert(mergeBlock).second)
    instructions.insert(instructions.end() - 1, std::move(merge));
}

} // namespace

void mergeRepeatedPhiInputs(Module &module) {
  std::vector<Id> lastPhiOf(module.bound);
  forEachInstruction(module, [&](Instruction &phi) {
    if (phi.opcode != OpPhi)
      return;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < phi.operands.size(); i += 2) {
      Id &lastPhi = lastPhiOf[phi.operand(i + 1)];
      if (lastPhi == phi.result)
        continue;
      lastPhi = phi.result;
      phi.operands[kept++] = phi.operands[i];
      phi.operands[kept++] = phi.operands[i + 1];
    }
    phi.operands.resize(kept);
  });
}

void repairLoopMerges(Module &module) {
  std::unordered_set<Id> mergeBlocks;
  for (Function &function : module.functions)
    for (Block &block : function.blocks)
      repairLoopMerge(block, mergeBlocks);
}

} // namespace clc::backend
