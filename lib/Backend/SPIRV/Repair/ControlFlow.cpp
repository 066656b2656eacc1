#include "Backend/SPIRV/Repair/Passes.h"

#include <algorithm>
#include <map>
#include <unordered_map>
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

bool isPhi(const Instruction &instruction) { return instruction.opcode == OpPhi; }

/// Gives each block with phis, to which several cases of `source` lead, a new one in between.
std::vector<Block> forwardSharedCases(Module &module, Block &source,
                                      const std::unordered_map<Id, Block *> &blocksWithPhis) {
  std::map<Id, std::vector<Operand *>> cases;
  if (Instruction &last = source.instructions.back(); last.opcode == OpSwitch)
    for (Operand &target : std::span(last.operands).subspan(1))
      if (target.isId && blocksWithPhis.contains(target.word))
        cases[target.word].push_back(&target);

  std::vector<Block> added;
  for (const auto &[target, uses] : cases) {
    if (uses.size() == 1)
      continue;
    Id label = module.newId();
    added.push_back({label, {{OpBranch, 0, 0, {idOperand(target)}}}});
    for (Operand *use : uses)
      use->word = label;
    for (Instruction &phi : blocksWithPhis.at(target)->instructions)
      if (isPhi(phi))
        std::ranges::replace(phi.operands, idOperand(source.label), idOperand(label));
  }
  return added;
}

} // namespace

void hoistVariables(Module &module) {
  auto isVariable = [](const Instruction &instruction) { return instruction.opcode == OpVariable; };
  auto isCode = [](const Instruction &instruction) {
    return instruction.opcode != OpVariable && instruction.opcode != OpLine &&
           instruction.opcode != OpNoLine;
  };
  for (Function &function : module.functions) {
    Instructions late;
    for (Block &block : function.blocks) {
      Instructions &all = block.instructions;
      auto code =
          &block == &function.blocks.front() ? std::ranges::find_if(all, isCode) : all.begin();
      std::copy_if(code, all.end(), std::back_inserter(late), isVariable);
      all.erase(std::remove_if(code, all.end(), isVariable), all.end());
    }
    if (!late.empty()) {
      Instructions &entry = function.blocks.front().instructions;
      entry.insert(entry.begin(), late.begin(), late.end());
    }
  }
}

void splitSharedEdges(Module &module) {
  for (Function &function : module.functions) {
    std::unordered_map<Id, Block *> blocksWithPhis;
    for (Block &block : function.blocks)
      if (std::ranges::any_of(block.instructions, isPhi))
        blocksWithPhis[block.label] = &block;
    std::vector<std::vector<Block>> added(function.blocks.size());
    for (std::size_t i = 0; i < added.size(); ++i)
      added[i] = forwardSharedCases(module, function.blocks[i], blocksWithPhis);

    std::vector<Block> blocks;
    for (std::size_t i = 0; i < added.size(); ++i) {
      blocks.push_back(std::move(function.blocks[i]));
      std::ranges::move(added[i], std::back_inserter(blocks));
    }
    function.blocks = std::move(blocks);
  }
}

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
