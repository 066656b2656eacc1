// strip of Transforms.h.

#include "SPIRV/Transforms.h"

namespace clc::spirv {

using enum spv::Op;

void removeDebugInfo(Module &module) {
  std::unordered_set<Id> sets;
  std::erase_if(module.extInstImports, [&](const Instruction &import) {
    return isDebugInfoSet(import) && sets.insert(import.result).second;
  });
  if (sets.empty())
    return;
  auto isFromThem = [&](const Instruction &instruction) {
    return instruction.opcode == OpExtInst && sets.contains(instruction.operand(0));
  };
  std::erase_if(module.globals, isFromThem);
  for (Function &function : module.functions)
    for (Block &block : function.blocks)
      std::erase_if(block.instructions, isFromThem);
}

void strip(Module &module) {
  removeDebugInfo(module);
  module.names.clear();
  module.processes.clear();
  for (Function &function : module.functions)
    for (Block &block : function.blocks)
      std::erase_if(block.instructions, [](const Instruction &instruction) {
        return instruction.opcode == OpLine || instruction.opcode == OpNoLine;
      });

  // Drivers take the language version from OpSource, and the linker needs its own strings.
  std::erase_if(module.strings, [](const Instruction &instruction) {
    if (instruction.opcode == OpString)
      return !instruction.string(0).starts_with(linkerStringPrefix);
    return instruction.opcode != OpSource;
  });
  for (Instruction &source : module.strings)
    if (source.opcode == OpSource)
      source.operands.resize(2);
  removeUnused(module);
}

} // namespace clc::spirv
