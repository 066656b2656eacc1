#include "Backend/SPIRV/Repair/Passes.h"
#include "SPIRV/ReservedNames.h"

namespace clc::backend {
namespace {

void revealName(Instruction &instruction, std::size_t position) {
  std::string name = instruction.string(position);
  if (name.starts_with(hiddenNamePrefix))
    name.erase(0, hiddenNamePrefix.size());
  for (std::size_t at = 0; (at = name.find(escapedBytePrefix, at)) != name.npos;) {
    std::string digits = name.substr(at + escapedBytePrefix.size(), 2);
    name.replace(at, escapedBytePrefix.size() + 2, 1,
                 static_cast<char>(std::strtoul(digits.c_str(), nullptr, 16)));
  }
  if (name != instruction.string(position))
    instruction.replaceString(position, name);
}

} // namespace

void revealNames(Module &module) {
  for (Instruction &entryPoint : module.entryPoints)
    revealName(entryPoint, 2);
  for (Instruction &name : module.names)
    if (name.opcode == spv::Op::OpName)
      revealName(name, 1);
  for (Instruction &decoration : module.decorations)
    if (linkageIn(decoration))
      revealName(decoration, 2);
}

} // namespace clc::backend
