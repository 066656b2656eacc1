#include "Backend/SPIRV/Repair/Passes.h"

#include "SPIRV/Index.h"

#include <map>
#include <unordered_set>

namespace clc::backend {

void removeRepeatedDecorations(Module &module) {
  std::unordered_set<std::uint64_t> seen;
  std::erase_if(module.decorations, [&](const Instruction &decoration) {
    if (decoration.opcode != spv::Op::OpDecorate)
      return false;
    auto kind = decoration.operand<spv::Decoration>(1);
    // A parameter may have several attributes; other decorations stand once.
    std::uint64_t variant = kind == spv::Decoration::FuncParamAttr ? decoration.operand(2) : 0;
    return !seen.insert(decoration.operand<std::uint64_t>(0) << 32 | variant << 16 |
                        decoration.operand(1))
                .second;
  });
}

void alignFillPatterns(Module &module) {
  std::map<Id, Word> needed;
  Index index(module);
  forEachInstruction(module, [&](const Instruction &copy) {
    if (copy.opcode != spv::Op::OpCopyMemorySized || copy.operands.size() < 5 ||
        !(copy.operand(3) & Word(spv::MemoryAccessMask::Aligned)))
      return;
    const Instruction *source = &index.definition(copy.operand(1));
    if (source->opcode == spv::Op::OpBitcast)
      source = &index.definition(source->operand(0));
    if (source->opcode == spv::Op::OpVariable &&
        !index.decoration(source->result, spv::Decoration::Alignment))
      needed[source->result] = std::max(needed[source->result], copy.operand(4));
  });
  for (auto [variable, alignment] : needed)
    module.decorations.push_back(
        {spv::Op::OpDecorate,
         0,
         0,
         {idOperand(variable), literal(spv::Decoration::Alignment), literal(alignment)}});
}

} // namespace clc::backend
