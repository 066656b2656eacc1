#include "Backend/SPIRV/Repair/Passes.h"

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

} // namespace clc::backend
