// repairAddressConstants of Repair.h.

#include "SPIRV/Repair/Repair.h"

#include <algorithm>

namespace clc::spirv {

void repairAddressConstants(Module &module) {
  using enum spv::Op;
  std::vector<bool> isKnownLate(module.bound);
  for (Instruction &global : module.globals) {
    if (global.opcode == OpConstantComposite &&
        std::ranges::any_of(global.operands, [&](Operand part) { return isKnownLate[part.word]; }))
      global.opcode = OpSpecConstantComposite;
    isKnownLate[global.result] =
        global.opcode == OpVariable ||
        (global.opcode >= OpSpecConstantTrue && global.opcode <= OpSpecConstantOp);
  }
}

} // namespace clc::spirv
