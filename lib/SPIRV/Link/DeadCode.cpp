#include "SPIRV/Link/DeadCode.h"

#include <spirv/unified1/OpenCL.std.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace clc::spirv {
namespace {

using enum spv::Op;

using Edges = std::set<std::pair<Id, Id>>;

/// The positions of the reachable blocks in reverse post-order. Fills in the edges between them.
std::vector<std::size_t> walkBlocks(const Function &function, Edges &edges) {
  std::unordered_map<Id, std::size_t> positions;
  for (std::size_t i = 0; i < function.blocks.size(); ++i)
    positions.emplace(function.blocks[i].label, i);

  struct Visit {
    std::size_t position;
    std::size_t operandsDone = 0;
  };
  std::vector<Visit> path = {{0}};
  std::vector<bool> seen(function.blocks.size());
  std::vector<std::size_t> order;
  while (!path.empty()) {
    const Block &block = function.blocks[path.back().position];
    const std::vector<Operand> &operands = block.instructions.back().operands;
    seen[path.back().position] = true;
    if (path.back().operandsDone == operands.size()) {
      order.push_back(path.back().position);
      path.pop_back();
      continue;
    }
    // From the last target, so that the first comes first in the result.
    Operand operand = operands[operands.size() - ++path.back().operandsDone];
    auto target = operand.isId ? positions.find(operand.word) : positions.end();
    if (target == positions.end())
      continue;
    edges.emplace(block.label, operand.word);
    if (!seen[target->second])
      path.push_back({target->second});
  }
  std::ranges::reverse(order);
  return order;
}

void dropMissingEdges(Instruction &phi, Id label, const Edges &edges) {
  std::vector<Operand> kept;
  for (std::size_t i = 0; i + 1 < phi.operands.size(); i += 2)
    if (edges.contains({phi.operand(i + 1), label}))
      kept.insert(kept.end(), {phi.operands[i], phi.operands[i + 1]});
  phi.operands = std::move(kept);
}

bool builtinHasNoEffect(OpenCLLIB::Entrypoints builtin) {
  using enum OpenCLLIB::Entrypoints;
  static constexpr std::array writers = {Fract, Frexp, Lgamma_r, Modf, Remquo, Sincos};
  bool isTransfer =
      (builtin >= Vloadn && builtin <= Vstorea_halfn_r) || builtin == Printf || builtin == Prefetch;
  return !isTransfer && std::ranges::count(writers, builtin) == 0;
}

bool hasNoEffect(const Instruction &instruction, Id builtins) {
  spv::Op opcode = instruction.opcode;
  if (opcode == OpExtInst)
    return instruction.operand(0) == builtins &&
           builtinHasNoEffect(instruction.operand<OpenCLLIB::Entrypoints>(1));
  static constexpr std::array<std::pair<spv::Op, spv::Op>, 8> ranges = {
      {{OpAccessChain, OpPtrAccessChain},
       {OpInBoundsPtrAccessChain, OpInBoundsPtrAccessChain},
       {OpVectorExtractDynamic, OpCopyObject},
       {OpConvertFToU, OpBitcast},
       {OpSNegate, OpSMulExtended},
       {OpAny, OpFUnordGreaterThanEqual},
       {OpShiftRightLogical, OpBitCount},
       {OpPhi, OpPhi}}};
  return std::ranges::any_of(
      ranges, [&](auto range) { return opcode >= range.first && opcode <= range.second; });
}

} // namespace

void removeUnreachableBlocks(Function &function) {
  Edges edges;
  std::vector<Block> blocks;
  std::unordered_set<Id> labels;
  for (std::size_t position : walkBlocks(function, edges)) {
    labels.insert(function.blocks[position].label);
    blocks.push_back(std::move(function.blocks[position]));
  }
  for (Block &block : blocks) {
    for (Instruction &instruction : block.instructions)
      if (instruction.opcode == OpPhi)
        dropMissingEdges(instruction, block.label, edges);
    // In a kernel these are only hints.
    bool goesOneWay = block.instructions.back().opcode == OpBranch;
    std::erase_if(block.instructions, [&](const Instruction &merge) {
      if (merge.opcode == OpSelectionMerge)
        return goesOneWay || !labels.contains(merge.operand(0));
      return merge.opcode == OpLoopMerge &&
             !(labels.contains(merge.operand(0)) && labels.contains(merge.operand(1)));
    });
  }
  function.blocks = std::move(blocks);
}

void removeUnusedValues(Function &function, Id builtins) {
  std::unordered_map<Id, unsigned> uses;
  forEachInstruction(function, [&](const Instruction &instruction) {
    forEachUse(instruction, [&](Id used) { ++uses[used]; });
  });
  for (Block &block : function.blocks | std::views::reverse) {
    for (Instruction &instruction : block.instructions | std::views::reverse)
      if (hasNoEffect(instruction, builtins) && uses[instruction.result] == 0) {
        forEachUse(instruction, [&](Id used) { --uses[used]; });
        instruction = {};
      }
    std::erase(block.instructions, Instruction{});
  }
}

} // namespace clc::spirv
