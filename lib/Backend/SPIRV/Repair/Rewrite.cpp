#include "Backend/SPIRV/Repair/Rewrite.h"

#include <algorithm>
#include <utility>

namespace clc::backend {

Id hoistType(Module &module, Instructions &globals, Instruction type) {
  auto found = std::ranges::find_if(module.globals, [&](const Instruction &global) {
    return global.opcode == type.opcode && global.operands == type.operands;
  });
  type.result = found == module.globals.end() ? module.newId() : found->result;
  if (found != module.globals.end())
    module.globals.erase(found);
  return globals.emplace_back(std::move(type)).result;
}

Id Rewriter::global(Instruction wanted) {
  for (const Instructions *known : {&module.globals, &addedGlobals})
    for (const Instruction &global : *known)
      if (global.opcode == wanted.opcode && global.type == wanted.type &&
          global.operands == wanted.operands)
        return global.result;
  wanted.result = module.newId();
  return addedGlobals.emplace_back(std::move(wanted)).result;
}

Id Rewriter::emit(Instruction instruction) {
  if (instruction.type && !instruction.result)
    instruction.result = module.newId();
  return emitted.emplace_back(std::move(instruction)).result;
}

void rewriteEach(Module &module, const std::function<bool(const Instruction &)> &isCandidate,
                 const std::function<void(Rewriter &, Instruction)> &rewrite) {
  struct Replacement {
    Block *block;
    std::size_t position;
    Instructions instructions;
  };
  std::vector<Replacement> replacements;
  std::optional<Rewriter> rewriter;
  for (Function &function : module.functions) {
    for (Block &block : function.blocks) {
      for (std::size_t i = 0; i < block.instructions.size(); ++i) {
        if (!isCandidate(block.instructions[i]))
          continue;
        if (!rewriter)
          rewriter.emplace(module);
        rewrite(*rewriter, block.instructions[i]);
        if (!rewriter->emitted.empty())
          replacements.push_back({&block, i, std::exchange(rewriter->emitted, {})});
      }
    }
  }

  for (; !replacements.empty(); replacements.pop_back()) {
    auto &[block, position, instructions] = replacements.back();
    auto at = block->instructions.erase(block->instructions.begin() + position);
    block->instructions.insert(at, instructions.begin(), instructions.end());
  }
  if (rewriter)
    module.globals.insert(module.globals.end(), rewriter->addedGlobals.begin(),
                          rewriter->addedGlobals.end());
}

} // namespace clc::backend
