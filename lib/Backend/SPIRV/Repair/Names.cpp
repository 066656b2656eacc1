#include "Backend/SPIRV/Repair/Passes.h"
#include "SPIRV/ReservedNames.h"

namespace clc::backend {
namespace {

void revealName(Instruction &instruction, std::size_t position) {
  std::string name = instruction.string(position);
  if (name.starts_with(hiddenNamePrefix))
    instruction.replaceString(position, name.substr(hiddenNamePrefix.size()));
}

} // namespace

void revealNames(Module &module) {
  for (Instruction &name : module.names)
    if (name.opcode == spv::Op::OpName)
      revealName(name, 1);
  for (Instruction &decoration : module.decorations)
    if (linkageIn(decoration))
      revealName(decoration, 2);
}

} // namespace clc::backend
