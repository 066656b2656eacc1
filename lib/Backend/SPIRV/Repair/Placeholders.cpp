// The other half of Legalize/Placeholders.cpp.

#include "Backend/SPIRV/Repair/Passes.h"
#include "SPIRV/ReservedNames.h"

#include <unordered_map>

namespace clc::backend {

void expandPlaceholders(Module &module) {
  std::unordered_map<Id, spv::Op> opcodes;
  for (const Instruction &decoration : module.decorations)
    if (auto linkage = linkageIn(decoration);
        linkage && linkage->name.starts_with(placeholderPrefix))
      opcodes[decoration.operand(0)] =
          static_cast<spv::Op>(std::stoi(linkage->name.substr(placeholderPrefix.size())));
  if (opcodes.empty())
    return;
  auto callsPlaceholder = [&](const Instruction &call) {
    return call.opcode == spv::Op::OpFunctionCall && opcodes.contains(call.operand(0));
  };
  rewriteEach(module, callsPlaceholder, [&](Rewriter &rewriter, Instruction call) {
    call.opcode = opcodes[call.operand(0)];
    call.operands.erase(call.operands.begin());
    for (Operand &operand : call.operands)
      if (const Instruction &type = rewriter.index.typeOf(operand.word);
          type.opcode == spv::Op::OpTypeInt && type.operand(0) == 8)
        operand = literal(rewriter.index.constantValue(operand.word).value_or(0));
    rewriter.emit(std::move(call));
  });
}

} // namespace clc::backend
