#include "SPIRV/Transforms.h"

#include <algorithm>
#include <utility>

namespace clc::spirv {

void insertPartsOneByOne(Module &module) {
  using enum spv::Op;
  std::unordered_map<Id, Word> lanesOfType;
  for (const Instruction &type : module.globals)
    if (type.opcode == OpTypeVector)
      lanesOfType[type.result] = type.operand(1);
  auto listsAllParts = [&](const Instruction &whole) {
    // A vector may also be made of shorter vectors.
    return whole.opcode == OpCompositeConstruct && !whole.operands.empty() &&
           lanesOfType[whole.type] <= whole.operands.size();
  };

  std::unordered_map<Id, Id> nullOfType;
  auto insertParts = [&](const Instruction &whole, Instructions &emitted) {
    Id &null = nullOfType[whole.type];
    if (!null)
      null = module.globals.emplace_back(Instruction{OpConstantNull, whole.type, module.newId()})
                 .result;
    for (std::size_t i = 0; i < whole.operands.size(); ++i)
      emitted.push_back(
          {OpCompositeInsert,
           whole.type,
           i + 1 < whole.operands.size() ? module.newId() : whole.result,
           {whole.operands[i], idOperand(i > 0 ? emitted.back().result : null), literal(i)}});
  };
  for (Function &function : module.functions)
    for (Block &block : function.blocks) {
      if (std::ranges::none_of(block.instructions, listsAllParts))
        continue;
      for (Instruction &instruction : std::exchange(block.instructions, {}))
        if (listsAllParts(instruction))
          insertParts(instruction, block.instructions);
        else
          block.instructions.push_back(std::move(instruction));
    }
}

} // namespace clc::spirv
